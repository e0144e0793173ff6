#include "engine/kernels/executor.hpp"

#include <algorithm>
#include <cstring>

#include "engine/math/bits.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::kernels {
namespace {

// As in shaders/dispatch.glsl.
constexpr uint32_t invocations_id = 100;
constexpr uint32_t slab_bits_id = 101;

vulkan::Launch launch_of(const Program& program, const Part& part, const BufferAddresses& addresses) {
  const Dispatch& dispatch = program.dispatches[part.dispatch];
  vulkan::Launch launch{.pipeline = program.pipelines[part.dispatch], .groups = part.groups};
  size_t end = 0;
  const auto append = [&](auto value) {
    end = (ceil_div(end, sizeof value) + 1) * sizeof value;
    if (end > launch.arguments.size()) {
      throw system_failure("internal error: {} has too many arguments", dispatch.shader);
    }
    std::memcpy(&launch.arguments[end - sizeof value], &value, sizeof value);
  };
  append(part.first_group);
  for (const Argument& argument : dispatch.arguments) {
    if (const auto* word = std::get_if<uint32_t>(&argument)) append(*word);
    if (const auto* wide = std::get_if<uint64_t>(&argument)) append(*wide);
    if (const auto* buffer = std::get_if<BufferId>(&argument)) append(addresses[*buffer]);
  }
  return launch;
}

bool opens_step(std::span<const Part> parts, size_t i) {
  return i == 0 || parts[i].dispatch != parts[i - 1].dispatch;
}

std::vector<vulkan::Step> steps_of(const Program& program, std::span<const Part> parts,
                                   const BufferAddresses& addresses) {
  std::vector<vulkan::Step> steps;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (opens_step(parts, i)) steps.emplace_back();
    steps.back().emplace_back(launch_of(program, parts[i], addresses));
  }
  return steps;
}

}  // namespace

Executor::Executor(const vulkan::Instance& instance, size_t index, vulkan::Options options,
                   std::span<const shaders::Shader> more_shaders)
    : device_(instance, index, std::move(options)) {
  for (const shaders::Shader& shader : shaders::built_in()) shaders_[shader.name] = shader.code;
  for (const shaders::Shader& shader : more_shaders) shaders_[shader.name] = shader.code;
}

vulkan::PipelineSpec Executor::pipeline_spec(const Dispatch& dispatch, const BufferSizes& sizes) const {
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

  vulkan::PipelineSpec spec{shader->first, shader->second, {}};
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

std::vector<Executor::Sent> Executor::send(const Program& program, const BufferAddresses& addresses,
                                           vulkan::Stamps stamps, const Watcher& watcher) {
  const Work total = work_of(program.dispatches);
  Work work_sent = 0;
  std::vector<Sent> sent;
  for (Cutter cutter(program.dispatches, device_.info().limits.groups); !cutter.done();) {
    learn_pace();
    Submission submission = cutter.next(pacer_.budget());
    const bool sets_pace = pacer_.worth_timing(submission.work);
    work_sent += submission.work;
    auto receipt =
        device_.submit(steps_of(program, submission.parts, addresses),
                       sets_pace && stamps == vulkan::Stamps::none ? vulkan::Stamps::ends : stamps);
    sent.push_back({std::move(submission), std::move(receipt)});
    if (sets_pace) being_timed_.push_back(sent.back());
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

void Executor::wait_for_stamps(const std::vector<Sent>& sent) {
  if (sent.empty()) return;
  device_.wait(*sent.back().receipt);
  if (sent.back().receipt->stamps_ms.empty()) {
    throw system_failure("{} has no timestamps, so its kernels cannot be timed", device_.info().name);
  }
}

void Executor::run(const Program& program, const BufferAddresses& addresses, const Watcher& watcher) {
  send(program, addresses, vulkan::Stamps::none, watcher);
}

double Executor::time_ms(const Program& program, const BufferAddresses& addresses) {
  return sample_ms(program, addresses, 1).front();
}

std::vector<double> Executor::sample_ms(const Program& program, const BufferAddresses& addresses,
                                        size_t runs) {
  std::vector<std::vector<Sent>> queued(runs);
  for (std::vector<Sent>& sent : queued) sent = send(program, addresses, vulkan::Stamps::ends, {});
  std::vector<double> times;
  for (const std::vector<Sent>& sent : queued) {
    wait_for_stamps(sent);
    times.push_back(
        sent.empty() ? 0 : sent.back().receipt->stamps_ms.back() - sent.front().receipt->stamps_ms.front());
  }
  return times;
}

std::vector<double> Executor::time_each_ms(const Program& program, const BufferAddresses& addresses) {
  std::vector<double> times(program.dispatches.size());
  const std::vector<Sent> sent = send(program, addresses, vulkan::Stamps::steps, {});
  wait_for_stamps(sent);
  for (const auto& [submission, receipt] : sent) {
    for (size_t i = 0, step = 0; i < submission.parts.size(); ++i) {
      if (!opens_step(submission.parts, i)) continue;
      times[submission.parts[i].dispatch] += receipt->stamps_ms[step + 1] - receipt->stamps_ms[step];
      ++step;
    }
  }
  return times;
}

}  // namespace zkgpu::kernels
