#include "engine/kernels/operations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/kernels/planner.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::kernels {
namespace {

constexpr uint32_t nothing_found = ~0U;

std::string to_string(const Dispatch& dispatch) {
  return fmt::format("{} [{}], {} groups of {}", dispatch.shader, fmt::join(dispatch.constants, " "),
                     dispatch.groups, dispatch.invocations);
}

void log_plan(const Plan& plan, const vulkan::Options& options) {
  if (!options.log) return;
  for (const OwnedBuffer& buffer : plan.buffers) {
    options.log(fmt::format("{} of {} bytes", buffer.contents.empty() ? "scratch" : "table", buffer.bytes));
  }
  for (const Dispatch& dispatch : plan.setup) options.log("setup " + to_string(dispatch));
  for (const Dispatch& dispatch : plan.steps) options.log("step " + to_string(dispatch));
}

class PlanOperation : public Operation {
 public:
  PlanOperation(Executor& executor, Plan plan, std::span<const Shape> operands,
                const std::optional<Shape>& result)
      : executor_(executor), sizes_(buffer_sizes(plan, operands, result)) {
    log_plan(plan, device().options());
    allocate(plan, result);
    const Program setup = compile(std::move(plan.setup), std::move(plan.steps));
    executor_.run(setup, addresses_);
  }

  Outcome run(std::span<const Value> operands, const Progress& progress) override {
    start(operands);
    constexpr uint64_t whole = 1'000'000;
    executor_.run(steps_, addresses_, [&](double share) {
      if (progress) progress(static_cast<uint64_t>(share * whole), whole);
    });
    return {result_, read_found()};
  }

  double time_ms(std::span<const Value> operands) override {
    start(operands);
    const double ms = executor_.time_ms(steps_, addresses_);
    if (device().options().log && !std::exchange(profiled_, true)) log_profile(operands);
    return ms;
  }

  // A search has to be reset before each run, so it cannot be queued.
  std::vector<double> sample_ms(std::span<const Value> operands, size_t runs) override {
    if (found_) return Operation::sample_ms(operands, runs);
    start(operands);
    return executor_.sample_ms(steps_, addresses_, runs);
  }

 protected:
  [[nodiscard]] Executor& executor() const { return executor_; }
  [[nodiscard]] const BufferSizes& sizes() const { return sizes_; }
  [[nodiscard]] const BufferAddresses& addresses() const { return addresses_; }
  [[nodiscard]] const Program& steps() const { return steps_; }

  void start(std::span<const Value> operands) {
    const auto bytes = [](const Value& operand) { return operand.shape.bytes(); };
    if (!std::ranges::equal(operands, sizes_.operands, {}, bytes)) {
      throw system_failure("internal error: an operation was given operands of other sizes than it expects");
    }
    addresses_.operands.clear();
    for (const Value& operand : operands) {
      addresses_.operands.push_back(buffer_of(operand).address());
      if (operand.storage == result_.storage) allocate_result(result_.shape);
    }
    if (found_) device().submit(vulkan::Fill{&*found_, nothing_found});
  }

  std::optional<uint64_t> read_found() {
    uint32_t word = nothing_found;
    if (found_) {
      executor_.transfers().download(*found_, std::array{vulkan::ByteRange{0, sizeof word}},
                                     std::as_writable_bytes(std::span(&word, 1)));
    }
    return word == nothing_found ? std::nullopt : std::optional<uint64_t>(word);
  }

 private:
  [[nodiscard]] vulkan::Device& device() const { return executor_.device(); }

  void allocate(const Plan& plan, const std::optional<Shape>& result) {
    for (const OwnedBuffer& wanted : plan.buffers) {
      const vulkan::Buffer& buffer = owned_.emplace_back(device().allocate(wanted.bytes));
      addresses_.owned.push_back(buffer.address());
      if (!wanted.contents.empty()) executor_.transfers().upload(wanted.contents, buffer);
    }
    if (result) return allocate_result(*result);
    found_ = device().allocate(sizes_.found);
    addresses_.found = found_->address();
  }

  void allocate_result(Shape shape) {
    result_ = {shape, std::make_shared<DeviceStorage>(device().allocate(shape.bytes()))};
    addresses_.result = buffer_of(result_).address();
  }

  // Both lists in one batch, so that all their pipelines compile side by side. Returns the setup.
  Program compile(std::vector<Dispatch> setup, std::vector<Dispatch> steps) {
    std::vector<Dispatch> all = setup;
    all.insert(all.end(), steps.begin(), steps.end());
    executor_.compile(std::move(all), sizes_);
    steps_ = executor_.compile(std::move(steps), sizes_);
    return executor_.compile(std::move(setup), sizes_);
  }

  void log_profile(std::span<const Value> operands) {
    start(operands);
    const std::vector<double> times = executor_.time_each_ms(steps_, addresses_);
    for (size_t i = 0; i < times.size(); ++i) {
      device().options().log(fmt::format("{:10.4f} ms  {}", times[i], to_string(steps_.dispatches[i])));
    }
  }

  Executor& executor_;
  BufferSizes sizes_;
  std::vector<vulkan::Buffer> owned_;
  Value result_;
  std::optional<vulkan::Buffer> found_;
  BufferAddresses addresses_;
  Program steps_;
  bool profiled_ = false;
};

// The plan of the whole range gives the tables; each window brings its own steps.
class WindowedSearch final : public PlanOperation {
 public:
  WindowedSearch(Executor& executor, const GrindSpec& spec, const vulkan::Limits& limits)
      : PlanOperation(executor, plan_for(spec, {}, limits), {}, std::nullopt), spec_(spec), limits_(limits) {}

  Outcome run(std::span<const Value> /*operands*/, const Progress& progress) override {
    return {{}, search([&](const Program& program, uint64_t end) {
              executor().run(program, addresses());
              if (progress) progress(end - spec_.start, spec_.end - spec_.start);
            })};
  }

  double time_ms(std::span<const Value> /*operands*/) override {
    double ms = 0;
    search([&](const Program& program, uint64_t /*end*/) { ms += executor().time_ms(program, addresses()); });
    return ms;
  }

 private:
  std::optional<uint64_t> search(const std::function<void(const Program&, uint64_t end)>& run_window) {
    start({});
    // One candidate in 2^bits passes, and all that follow it in its window are wasted.
    double wanted = std::ldexp(0.125, static_cast<int>(spec_.bits));
    for (GrindSpec window = spec_; window.start < spec_.end; window.start = window.end) {
      const uint64_t size = affordable(wanted);
      window.end = window.start + std::min(size, spec_.end - window.start);
      run_window(executor().compile(plan_for(window, {}, limits_).steps, sizes()), window.end);
      if (const std::optional<uint64_t> found = read_found()) return found;
      wanted = 2 * static_cast<double>(size);
    }
    return std::nullopt;
  }

  // Enough candidates to outweigh the wait for their answer, and few enough for one submission.
  [[nodiscard]] uint64_t affordable(double wanted) const {
    const Work each = work_of(steps().dispatches) / static_cast<double>(spec_.end - spec_.start);
    const double most = executor().pacer().budget() / 2 / std::max(each, 1.0);
    constexpr uint64_t unit = 256;
    return (static_cast<uint64_t>(std::clamp(wanted, most / 128, most)) / unit + 1) * unit;
  }

  GrindSpec spec_;
  vulkan::Limits limits_;
};

}  // namespace

const vulkan::Buffer& buffer_of(const Value& value) {
  const auto* storage = dynamic_cast<const DeviceStorage*>(value.storage.get());
  if (storage == nullptr || value.shape.bytes() > storage->buffer.bytes()) {
    throw system_failure("internal error: a value is not in the device's memory");
  }
  return storage->buffer;
}

BufferSizes buffer_sizes(const Plan& plan, std::span<const Shape> operands,
                         const std::optional<Shape>& result) {
  BufferSizes sizes;
  for (const Shape& operand : operands) sizes.operands.push_back(operand.bytes());
  for (const OwnedBuffer& buffer : plan.buffers) sizes.owned.push_back(buffer.bytes);
  sizes.result = result ? result->bytes() : 0;
  sizes.found = result ? 0 : sizeof nothing_found;
  return sizes;
}

std::unique_ptr<Operation> prepare_plan(Executor& executor, Plan plan, std::span<const Shape> operands,
                                        const std::optional<Shape>& result) {
  return std::make_unique<PlanOperation>(executor, std::move(plan), operands, result);
}

std::unique_ptr<Operation> prepare_windows(Executor& executor, const GrindSpec& spec,
                                           const vulkan::Limits& limits) {
  return std::make_unique<WindowedSearch>(executor, spec, limits);
}

}  // namespace zkgpu::kernels
