#include "engine/kernels/run/plan_operation.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/wipe.hpp"
#include "engine/kernels/planner.hpp"

namespace zkgpu::kernels {
namespace {

using Kind = BufferId::Kind;

constexpr uint32_t nothing_found = ~0U;

std::string to_string(const Dispatch& dispatch) {
  return fmt::format("{} [{}], {} groups of {}", dispatch.shader, fmt::join(dispatch.constants, " "),
                     dispatch.groups, dispatch.invocations);
}

void log_plan(const Plan& plan, const vulkan::Options& options) {
  if (!options.log) return;
  for (const Table& table : plan.tables) options.log(fmt::format("table of {} bytes", table.bytes));
  for (const uint64_t bytes : plan.scratch_bytes) options.log(fmt::format("scratch of {} bytes", bytes));
  for (const Dispatch& dispatch : plan.setup) options.log("setup " + to_string(dispatch));
  for (const Dispatch& dispatch : plan.dispatches) options.log("dispatch " + to_string(dispatch));
}

}  // namespace

PlanOperation::PlanOperation(Executor& executor, Plan plan, Operands operands,
                             const std::optional<Shape>& result)
    : executor_(executor),
      plan_(std::move(plan)),
      operands_(operands.begin(), operands.end()),
      result_(result),
      sizes_(buffer_sizes(plan_, operands, result)) {}

uint64_t PlanOperation::bytes_needed() const {
  uint64_t total = 0;
  for (const Kind kind : {Kind::result, Kind::found, Kind::scratch, Kind::call, Kind::table}) {
    if (kind == Kind::table && program_) continue;
    for (const uint64_t bytes : sizes_.all(kind)) total += device().footprint(bytes);
  }
  return total;
}

Outcome<Value> PlanOperation::run(const Spec& spec, std::span<const Value> operands,
                                  const Progress& progress) {
  RunMemory memory = start(spec, operands);
  constexpr uint64_t whole = 1'000'000;
  executor_.run(program(), memory.addresses, [&](double share) {
    if (progress) progress(static_cast<uint64_t>(share * whole), whole);
  });
  if (!result_) return {.found = read_found(memory)};
  return {Value{*result_, std::make_shared<DeviceStorage>(std::move(memory.answer))}};
}

// The runs are queued back to back, since a GPU lowers its clock when it has to wait.
std::vector<double> PlanOperation::sample_ms(const Spec& spec, std::span<const Value> operands, size_t runs) {
  std::vector<Executor::TimedRun> queued(runs);
  for (Executor::TimedRun& run : queued) {
    const RunMemory memory = start(spec, operands);
    run = executor_.run_timed(program(), memory.addresses);
  }
  std::vector<double> times;
  for (const Executor::TimedRun& run : queued) times.push_back(executor_.elapsed_ms(run));
  return times;
}

void PlanOperation::log_profile(const Spec& spec, std::span<const Value> operands) {
  if (!device().options().log) return;
  const RunMemory memory = start(spec, operands);
  const std::vector<double> times = executor_.time_each_ms(program(), memory.addresses);
  for (size_t i = 0; i < times.size(); ++i) {
    device().options().log(fmt::format("{:10.4f} ms  {}", times[i], to_string(program().dispatches[i])));
  }
}

RunMemory PlanOperation::start(const Spec& spec, std::span<const Value> operands) {
  if (!std::ranges::equal(operands, operands_, {}, &Value::shape)) {
    throw system_failure("internal error: an operation was given operands of other shapes than it expects");
  }
  if (!program_) load();
  RunMemory memory{table_addresses_};
  const auto take = [&](Kind kind, uint64_t bytes) {
    vulkan::Buffer buffer = device().allocate(bytes);
    memory.addresses.add(kind, buffer.address());
    return buffer;
  };
  for (const Value& operand : operands) memory.addresses.add(Kind::operand, buffer_of(operand).address());
  for (const uint64_t bytes : plan_.scratch_bytes) memory.held.push_back(take(Kind::scratch, bytes));
  if (plan_.call_bytes > 0) {
    memory.held.push_back(take(Kind::call, plan_.call_bytes));
    std::vector<std::byte> arguments = call_data_for(spec, operands_);
    executor_.transfers().upload(arguments, memory.held.back());
    wipe(arguments.data(), arguments.size());
  }
  memory.answer = result_ ? take(Kind::result, result_->bytes()) : take(Kind::found, sizeof nothing_found);
  if (!result_) device().enqueue(vulkan::Fill{&memory.answer, nothing_found});
  return memory;
}

std::optional<uint64_t> PlanOperation::read_found(const RunMemory& memory) {
  uint32_t word = nothing_found;
  executor_.transfers().download(memory.answer, std::array{vulkan::ByteRange{0, sizeof word}},
                                 std::as_writable_bytes(std::span(&word, 1)));
  return word == nothing_found ? std::nullopt : std::optional<uint64_t>(word);
}

void PlanOperation::load() {
  // A plan may be fitted to the size of a secret.
  if (!device().wipes()) log_plan(plan_, device().options());
  std::vector<vulkan::Buffer> tables;
  BufferAddresses addresses;
  for (const Table& table : plan_.tables) {
    tables.push_back(device().allocate(table.bytes));
    addresses.add(Kind::table, tables.back().address());
    if (!table.contents.empty()) executor_.transfers().upload(table.contents, tables.back());
  }
  // Both lists go in one call first, so that all their pipelines compile side by side.
  std::vector<Dispatch> all = plan_.setup;
  all.insert(all.end(), plan_.dispatches.begin(), plan_.dispatches.end());
  executor_.compile(std::move(all), sizes_);
  executor_.run(executor_.compile(plan_.setup, sizes_), addresses);
  program_ = executor_.compile(plan_.dispatches, sizes_);
  tables_ = std::move(tables);
  table_addresses_ = std::move(addresses);
  plan_.tables.clear();
}

DeviceStorage& storage_of(const Value& value) {
  auto* storage = dynamic_cast<DeviceStorage*>(value.storage.get());
  if (storage == nullptr || value.shape.bytes() > storage->bytes()) {
    throw system_failure("internal error: a value is not in the device's memory");
  }
  return *storage;
}

BufferSizes buffer_sizes(const Plan& plan, Operands operands, const std::optional<Shape>& result) {
  BufferSizes sizes;
  for (const Shape& operand : operands) sizes.add(Kind::operand, operand.bytes());
  for (const Table& table : plan.tables) sizes.add(Kind::table, table.bytes);
  for (const uint64_t bytes : plan.scratch_bytes) sizes.add(Kind::scratch, bytes);
  if (plan.call_bytes > 0) sizes.add(Kind::call, plan.call_bytes);
  sizes.add(result ? Kind::result : Kind::found, result ? result->bytes() : sizeof nothing_found);
  return sizes;
}

std::unique_ptr<Operation> prepare_plan(Executor& executor, Plan plan, Operands operands,
                                        const std::optional<Shape>& result) {
  return std::make_unique<PlanOperation>(executor, std::move(plan), operands, result);
}

}  // namespace zkgpu::kernels
