#include "engine/runner/runner.hpp"

#include "engine/math/error.hpp"
#include "engine/ops/grind.hpp"
#include "engine/runner/split.hpp"

namespace zkgpu {
namespace {

Problem checked_problem(const Spec& spec, std::span<const Data> operands) {
  Problem problem{spec, {}};
  for (const Data& operand : operands) problem.operands.push_back(operand.shape());
  result_shape(spec, problem.operands);
  return problem;
}

std::vector<Matrix> on_host(std::span<const Data> operands) {
  std::vector<Matrix> matrices;
  for (const Data& operand : operands) matrices.push_back(operand.matrix());
  return matrices;
}

SplitPlan plan_or_refuse(const Backend& backend, const Problem& problem) {
  const uint64_t available = backend.bytes_available();
  SplitPlan plan = plan_split(backend, problem, available);
  if (plan.stages.empty()) {
    throw system_failure(
        "out of memory on {}: this work needs {} bytes at once and {} are available; raise any "
        "--max-memory, or use --device cpu",
        backend.identity().name, plan.least_bytes, available);
  }
  return plan;
}

}  // namespace

Runner::Runner(std::unique_ptr<Backend> backend, Log log)
    : backend_(std::move(backend)), log_(std::move(log)) {}

Result Runner::run(const Spec& spec, std::span<const Data> operands, const Progress& progress) {
  const Problem problem = checked_problem(spec, operands);
  uint64_t resident_bytes = 0;
  for (const Data& operand : operands) {
    if (operand.copies_->backend == backend_) resident_bytes += operand.shape().bytes();
  }
  Result result = make_room(problem, resident_bytes) ? run_whole(problem, operands, progress)
                                                     : run_split(problem, operands, progress);

  if (const auto* grind = std::get_if<GrindSpec>(&spec); grind != nullptr && result.found) {
    const uint64_t witness = *result.found;
    if (witness < grind->start || witness >= grind->end || !is_witness(*grind, witness)) {
      throw failed_check("{} found the witness {}, which fails on the CPU; try another --device",
                         identity().name, witness);
    }
  }
  return result;
}

Timing Runner::time(const Spec& spec, std::span<const Data> operands) {
  const Problem problem = checked_problem(spec, operands);
  make_room(problem, 0);
  return time_parts(*backend_, problem, plan_or_refuse(*backend_, problem), on_host(operands));
}

bool Runner::fits(const Spec& spec, std::span<const Shape> operands) {
  result_shape(spec, operands);
  const Problem problem{spec, {operands.begin(), operands.end()}};
  return make_room(problem, 0) || !plan_split(*backend_, problem, backend_->bytes_available()).stages.empty();
}

bool Runner::make_room(const Problem& problem, uint64_t resident_bytes) {
  const uint64_t needed = backend_->bytes_needed(problem.spec, problem.operands);
  std::erase_if(residents_, [](const auto& resident) { return resident.expired(); });
  if (needed - resident_bytes <= backend_->bytes_available()) return true;
  for (const auto& resident : residents_) {
    if (const auto copies = resident.lock(); copies && copies->backend == backend_) copies->leave_device();
  }
  residents_.clear();
  return needed <= backend_->bytes_available();
}

Result Runner::run_whole(const Problem& problem, std::span<const Data> operands, const Progress& progress) {
  const std::unique_ptr<Operation> operation = backend_->prepare(problem.spec, problem.operands);
  std::vector<Value> values;
  for (const Data& operand : operands) values.push_back(resident(operand));
  const Outcome outcome = operation->run(values, progress);
  if (!outcome.result.storage) return {std::nullopt, outcome.found};
  Data data(backend_, outcome.result);
  residents_.push_back(data.copies_);
  return {std::move(data), std::nullopt};
}

Result Runner::run_split(const Problem& problem, std::span<const Data> operands, const Progress& progress) {
  const SplitPlan plan = plan_or_refuse(*backend_, problem);
  if (log_) {
    log_(fmt::format("split into {} parts: the whole needs {} bytes, and {} are available", plan.parts(),
                     backend_->bytes_needed(problem.spec, problem.operands), backend_->bytes_available()));
  }
  uint64_t done = 0;
  const auto run_part = [&](const Part& part, std::span<const Matrix> matrices) {
    const Result result =
        run_whole({part.spec, part.operands}, std::vector<Data>(matrices.begin(), matrices.end()), {});
    HostOutcome outcome{std::nullopt, result.found};
    if (result.data) outcome.result = result.data->matrix();
    residents_.clear();
    if (progress) progress(++done, plan.parts());
    return outcome;
  };
  const HostOutcome outcome = run_parts(problem, plan, on_host(operands), run_part);
  return {outcome.result, outcome.found};
}

Value Runner::resident(const Data& data) {
  Data::Copies& copies = *data.copies_;
  if (copies.backend != backend_) {
    copies.leave_device();
    copies.device = backend_->upload(data.matrix());
    copies.backend = backend_;
    residents_.push_back(data.copies_);
  }
  return data.value();
}

}  // namespace zkgpu
