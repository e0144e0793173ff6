#include "engine/runner/runner.hpp"

#include <algorithm>

#include "engine/base/host_memory.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/base/wipe.hpp"
#include "engine/runner/verify.hpp"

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

}  // namespace

Error nothing_to_verify() {
  return bad_input("compares a device with the CPU reference, and the device is the reference itself")
      .about(parameter::verify)
      .remedy("drop it, or choose another", parameter::device);
}

Runner::Runner(std::unique_ptr<Backend> backend, Log log)
    : backend_(std::move(backend)), log_(std::move(log)), capacity_bytes_(backend_->bytes_available()) {}

Outcome<Data> Runner::run(const Spec& spec, std::span<const Data> operands, std::string_view phase) {
  const Problem problem = checked_problem(spec, operands);
  Outcome<Data> outcome;
  in_phase(phase, [&](const Progress& progress) { outcome = compute(problem, operands, progress); });
  if (policy_.verify)
    in_phase("verifying",
             [&](const Progress& progress) { verify(spec, operands, outcome, progress, is_secret_); });
  return outcome;
}

Timing Runner::time(const Spec& spec, std::span<const Data> operands) {
  const Problem problem = checked_problem(spec, operands);
  const Split split = split_to_fit(*backend_, problem, capacity_bytes_);
  if (split.stages.empty()) throw too_large(split.bytes);
  if (split.bytes > backend_->bytes_available()) evict_all();
  return time_parts(*backend_, problem, split, on_host(operands));
}

Timing Runner::time(const std::function<void()>& protocol, std::span<const Data> operands) {
  for (const Data& operand : operands) operand.copies_->leave_device();
  wait();
  const Stopwatch uploading;
  for (const Data& operand : operands) keep_resident(operand);
  wait();
  const double upload_ms = uploading.elapsed_ms();

  const RunPolicy policy = std::exchange(policy_, {});
  Timing timing;
  const std::optional<Error> failure = failure_in([&] { timing = time_protocol(identity().type, protocol); });
  policy_ = policy;
  if (failure) throw Error(*failure);
  timing.upload_ms = upload_ms;
  return timing;
}

void Runner::in_secret(const std::function<void()>& work) {
  if (is_secret_) return work();
  const SecretWork secret;
  backend_->set_wiping(is_secret_ = true);
  const std::optional<Error> failure = failure_in(work);
  backend_->set_wiping(is_secret_ = false);
  if (failure) throw Error(*failure);
}

void Runner::keep_resident(const Data& data) {
  if (backend_->footprint(data.shape()) > backend_->bytes_available()) return;
  const std::optional<Error> failure = failure_in([&] { resident(data); });
  if (failure && failure->failure() != Failure::device_memory) throw Error(*failure);
}

void Runner::make_resident(std::span<const Data> all) {
  if (const uint64_t needed = bytes_to_upload(all); needed <= capacity_bytes_) evict_until(needed, all);
  for (const Data& data : all) {
    if (data.copies_->backend == backend_) {
      data.copies_->last_use = ++uses_;
    } else {
      keep_resident(data);
    }
  }
}

bool Runner::fits(const Spec& spec, Operands operands) {
  result_shape(spec, operands);
  return !split_to_fit(*backend_, {spec, {operands.begin(), operands.end()}}, capacity_bytes_).stages.empty();
}

void Runner::require_fit(std::span<const Problem> problems) {
  uint64_t bytes = 0;
  for (const Problem& problem : problems)
    bytes = std::max(bytes, split_to_fit(*backend_, problem, capacity_bytes_).bytes);
  if (bytes > capacity_bytes_) throw too_large(bytes);
}

void Runner::require_room(Operands held, std::span<const Problem> problems) {
  uint64_t device_bytes = 0, host_bytes = 0;
  for (const Problem& problem : problems) {
    const uint64_t result_bytes = backend_->footprint(result_shape(problem.spec, problem.operands).value());
    device_bytes = std::max(device_bytes, bytes_needed(*backend_, problem) - result_bytes);
  }
  for (const Shape& shape : held) {
    device_bytes += backend_->footprint(shape);
    host_bytes += shape.bytes();
  }
  if (device_bytes > capacity_bytes_) throw too_large(device_bytes);
  if (identity().type == DeviceType::reference || policy_.verify) require_host_memory(host_bytes);
}

// The driver may refuse memory that its budget promised, since other programs share the device. Each such
// refusal leads to another try in smaller parts.
Outcome<Data> Runner::compute(const Problem& problem, std::span<const Data> operands,
                              const Progress& progress) {
  std::optional<Error> refusal;
  const auto note_refusal = [&](const Error& error) {
    if (error.failure() != Failure::device_memory) throw;
    if (log_) log_(error.what());
    refusal = error;
  };
  try {
    Operation& operation = prepared(problem);
    if (make_room(operands)) return run_whole(operation, problem.spec, operands, progress);
  } catch (const Error& error) {
    note_refusal(error);
  }
  for (uint64_t ceiling_bytes = capacity_bytes_;;) {
    const Split split = split_to_fit(*backend_, problem, ceiling_bytes);
    if (split.stages.empty()) throw refusal.value_or(too_large(split.bytes));
    evict_all();
    try {
      return run_split(problem, split, operands, progress);
    } catch (const Error& error) {
      note_refusal(error);
      ceiling_bytes = split.bytes / 2;
    }
  }
}

Outcome<Data> Runner::run_whole(Operation& operation, const Spec& spec, std::span<const Data> operands,
                                const Progress& progress) {
  std::vector<Value> values;
  for (const Data& operand : operands) values.push_back(resident(operand));
  const Outcome<Value> outcome = operation.run(spec, values, progress);
  if (!outcome.result) return {.found = outcome.found};
  Data result(backend_, *outcome.result);
  note_resident(result);
  return {std::move(result)};
}

Outcome<Data> Runner::run_split(const Problem& problem, const Split& split, std::span<const Data> operands,
                                const Progress& progress) {
  // The memory that secret work needs may tell the size of the secret.
  if (log_ && is_secret_) {
    log_(fmt::format("split into {} parts", split.parts()));
  } else if (log_) {
    log_(fmt::format("split into {} parts of up to {} bytes: the whole needs {}", split.parts(), split.bytes,
                     bytes_needed(*backend_, problem)));
  }
  uint64_t done = 0;
  const PartRunner run_part = [&](const Part& part, std::span<const Matrix> matrices) {
    const std::vector<Data> own(matrices.begin(), matrices.end());
    Operation& operation = prepared({part.spec, part.operands});
    make_room(own);
    const Outcome<Data> outcome = run_whole(operation, part.spec, own, {});
    if (progress) progress(++done, split.parts());
    return outcome.result ? Outcome<Matrix>{outcome.result->matrix()}
                          : Outcome<Matrix>{.found = outcome.found};
  };
  const Outcome<Matrix> outcome = run_parts(problem, split, on_host(operands), run_part);
  return {outcome.result, outcome.found};
}

Error Runner::too_large(uint64_t bytes) const {
  return out_of_device_memory("out of memory on {}: this work needs {} bytes at once and {} are available",
                              identity().name, bytes, capacity_bytes_)
      .remedy("raise any limit on memory, or use", parameter::device, "cpu");
}

Operation& Runner::prepared(const Problem& problem) {
  Problem key{without_arguments(problem.spec), problem.operands};
  if (const auto known = std::ranges::find(prepared_, key, &Prepared::problem); known != prepared_.end()) {
    prepared_.splice(prepared_.begin(), prepared_, known);
  } else {
    std::unique_ptr<Operation> operation = backend_->prepare(key);
    prepared_.push_front({std::move(key), std::move(operation)});
    if (prepared_.size() > most_prepared) prepared_.pop_back();
  }
  return *prepared_.front().operation;
}

Value Runner::resident(const Data& data) {
  Data::Copies& copies = *data.copies_;
  if (copies.backend != backend_) {
    copies.leave_device();
    copies.device = backend_->upload(data.matrix());
    copies.backend = backend_;
    note_resident(data);
  }
  copies.last_use = ++uses_;
  return data.value();
}

void Runner::note_resident(const Data& data) {
  // Clearing the list only when it is full, and leaving it half empty, keeps the time of a run constant.
  if (residents_.size() == residents_.capacity()) {
    std::erase_if(residents_, [&](const auto& resident) {
      const auto copies = resident.lock();
      return !copies || copies->backend != backend_;
    });
    residents_.reserve(2 * residents_.size());
  }
  residents_.push_back(data.copies_);
  data.copies_->last_use = ++uses_;
}

uint64_t Runner::bytes_to_upload(std::span<const Data> all) const {
  uint64_t bytes = 0;
  for (const Data& data : all) {
    if (data.copies_->backend != backend_) bytes += backend_->footprint(data.shape());
  }
  return bytes;
}

bool Runner::make_room(std::span<const Data> operands) {
  const uint64_t needed = prepared_.front().operation->bytes_needed() + bytes_to_upload(operands);
  if (needed > backend_->bytes_available() && needed <= capacity_bytes_) evict_until(needed, operands);
  return needed <= backend_->bytes_available();
}

// Tables go first, since they are made again faster than data is moved.
void Runner::evict_until(uint64_t available_bytes, std::span<const Data> operands) {
  const auto is_short = [&] { return backend_->bytes_available() < available_bytes; };
  while (is_short() && prepared_.size() > 1) prepared_.pop_back();

  std::vector<std::shared_ptr<Data::Copies>> candidates;
  for (const auto& resident : residents_) {
    const auto copies = resident.lock();
    const bool is_operand = std::ranges::find(operands, copies, &Data::copies_) != operands.end();
    if (copies && copies->backend == backend_ && !is_operand) candidates.push_back(copies);
  }
  std::ranges::sort(candidates, {}, &Data::Copies::last_use);
  for (const auto& copies : candidates) {
    if (is_short()) copies->leave_device();
  }
}

void Runner::evict_all() {
  prepared_.clear();
  evict_until(capacity_bytes_, {});
}

}  // namespace zkgpu
