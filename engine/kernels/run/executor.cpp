#include "engine/kernels/run/executor.hpp"

#include <algorithm>
#include <cstring>

#include "engine/base/bits.hpp"
#include "engine/base/error.hpp"
#include "engine/kernels/run/extended_products.hpp"

namespace zkgpu::kernels {
namespace {

// The ids must match those in shaders/dispatch.glsl.
constexpr uint32_t invocations_id = 100;
constexpr uint32_t slab_bits_id = 101;

vulkan::Launch launch_of(const Program& program, const GroupRange& range, const BufferAddresses& addresses) {
  return {program.pipelines[range.dispatch],
          push_constants(program.dispatches[range.dispatch], range.first_group, addresses), range.groups};
}

// The ranges of one dispatch may overlap in time, so they share a batch.
bool opens_batch(std::span<const GroupRange> ranges, size_t i) {
  return i == 0 || ranges[i].dispatch != ranges[i - 1].dispatch;
}

std::vector<vulkan::Batch> batches_of(const Program& program, std::span<const GroupRange> ranges,
                                      const BufferAddresses& addresses) {
  std::vector<vulkan::Batch> batches;
  for (size_t i = 0; i < ranges.size(); ++i) {
    if (opens_batch(ranges, i)) batches.emplace_back();
    batches.back().emplace_back(launch_of(program, ranges[i], addresses));
  }
  return batches;
}

}  // namespace

vulkan::PushConstants push_constants(const Dispatch& dispatch, uint64_t first_group,
                                     const BufferAddresses& addresses) {
  vulkan::PushConstants bytes{};
  size_t end = 0;
  const auto append = [&](auto value) {
    end = (ceil_div(end, sizeof value) + 1) * sizeof value;
    if (end > bytes.size())
      throw system_failure("internal error: {} has too many arguments", dispatch.shader);
    std::memcpy(&bytes[end - sizeof value], &value, sizeof value);
  };
  append(first_group);
  for (const Argument& argument : dispatch.arguments) {
    if (const auto* word = std::get_if<uint32_t>(&argument)) append(*word);
    if (const auto* wide = std::get_if<uint64_t>(&argument)) append(*wide);
    if (const auto* buffer = std::get_if<BufferId>(&argument)) append(addresses[*buffer]);
  }
  return bytes;
}

Executor::Executor(const vulkan::Instance& instance, size_t index, vulkan::Options options,
                   std::span<const shaders::Shader> more_shaders)
    : device_(instance, index, std::move(options)) {
  for (const shaders::Shader& shader : shaders::built_in()) shaders_[shader.name] = shader.code;
  for (const shaders::Shader& shader : more_shaders) shaders_[shader.name] = shader.code;
}

vulkan::PipelineSpec Executor::pipeline_spec(const Dispatch& dispatch, const BufferSizes& sizes) {
  const vulkan::Limits& limits = device_.info().limits;
  const auto shader = shaders_.find(dispatch.shader);
  if (shader == shaders_.end())
    throw system_failure("internal error: there is no shader {}", dispatch.shader);
  if (dispatch.invocations == 0 || dispatch.invocations > limits.invocations) {
    throw system_failure("internal error: {} asks for groups of {}, and the limit is {}", dispatch.shader,
                         dispatch.invocations, limits.invocations);
  }
  const bool has_slabs = std::ranges::any_of(dispatch.arguments, [&](const Argument& argument) {
    const auto* buffer = std::get_if<BufferId>(&argument);
    return buffer != nullptr && sizes[*buffer] > limits.slab_bytes;
  });

  if (limits.extended_products && !rewritten_.contains(shader->first))
    shader->second = rewritten_[shader->first] = with_extended_products(shader->second);

  vulkan::PipelineSpec spec{shader->first, shader->second, {}};
  if (dispatch.is_short_of_registers) spec.narrow_invocations = dispatch.invocations;
  for (uint32_t id = 0; id < dispatch.constants.size(); ++id) spec.constants[id] = dispatch.constants[id];
  spec.constants[invocations_id] = dispatch.invocations;
  spec.constants[slab_bits_id] = has_slabs ? floor_log2(limits.slab_bytes) : 0;
  return spec;
}

Program Executor::compile(std::vector<Dispatch> dispatches, const BufferSizes& sizes) {
  std::vector<vulkan::PipelineSpec> specs;
  for (const Dispatch& dispatch : dispatches) specs.push_back(pipeline_spec(dispatch, sizes));
  return {std::move(dispatches), device_.pipelines(specs)};
}

Executor::TimedRun Executor::send(const Program& program, const BufferAddresses& addresses,
                                  vulkan::Stamps stamps, const Watcher& watcher) {
  const Instructions total = work_of(program.dispatches);
  Instructions work_sent = 0;
  TimedRun sent;
  for (SubmissionCutter cutter(program.dispatches, device_.info().limits.groups); !cutter.done();) {
    learn_pace();
    Submission submission = cutter.next(pacer_.budget());
    const std::vector<vulkan::Batch> batches = batches_of(program, submission.ranges, addresses);
    work_sent += submission.work;
    held_back_ += submission.work;
    // A submission costs as much as a small kernel, so small kernels share a submission while the device has
    // other work.
    if (stamps == vulkan::Stamps::none && !pacer_.worth_timing(held_back_) && device_.has_backlog()) {
      device_.enqueue(batches);
    } else {
      const bool sets_pace = pacer_.worth_timing(submission.work);
      auto receipt = device_.submit(
          batches, sets_pace && stamps == vulkan::Stamps::none ? vulkan::Stamps::ends : stamps);
      sent.push_back({std::move(submission), std::move(receipt)});
      if (sets_pace) being_timed_.push_back(sent.back());
      held_back_ = 0;
    }
    if (watcher) watcher(cutter.done() ? 1 : work_sent / total);
  }
  return sent;
}

void Executor::learn_pace() {
  for (; !being_timed_.empty() && being_timed_.front().receipt->finished; being_timed_.pop_front()) {
    const std::vector<double>& stamps = being_timed_.front().receipt->stamps_ms;
    if (!stamps.empty()) pacer_.observe(being_timed_.front().submission.work, stamps.back() - stamps.front());
  }
}

void Executor::wait_for_stamps(const TimedRun& run) {
  if (run.empty()) return;
  device_.wait(*run.back().receipt);
  if (run.back().receipt->stamps_ms.empty()) {
    throw system_failure("{} has no timestamps, so its kernels cannot be timed", device_.info().name);
  }
}

void Executor::run(const Program& program, const BufferAddresses& addresses, const Watcher& watcher) {
  send(program, addresses, vulkan::Stamps::none, watcher);
}

void Executor::record(const Program& program, const BufferAddresses& addresses) {
  for (SubmissionCutter cutter(program.dispatches, device_.info().limits.groups); !cutter.done();)
    device_.enqueue(batches_of(program, cutter.next(pacer_.budget()).ranges, addresses));
}

Executor::TimedRun Executor::run_timed(const Program& program, const BufferAddresses& addresses) {
  return send(program, addresses, vulkan::Stamps::ends, {});
}

double Executor::elapsed_ms(const TimedRun& run) {
  wait_for_stamps(run);
  return run.empty() ? 0 : run.back().receipt->stamps_ms.back() - run.front().receipt->stamps_ms.front();
}

std::vector<double> Executor::time_each_ms(const Program& program, const BufferAddresses& addresses) {
  std::vector<double> times(program.dispatches.size());
  const TimedRun sent = send(program, addresses, vulkan::Stamps::batches, {});
  wait_for_stamps(sent);
  for (const auto& [submission, receipt] : sent) {
    for (size_t i = 0, batch = 0; i < submission.ranges.size(); ++i) {
      if (!opens_batch(submission.ranges, i)) continue;
      times[submission.ranges[i].dispatch] += receipt->stamps_ms[batch + 1] - receipt->stamps_ms[batch];
      ++batch;
    }
  }
  return times;
}

}  // namespace zkgpu::kernels
