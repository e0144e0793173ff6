#include "engine/kernels/pacer.hpp"

#include <algorithm>

#include "engine/vulkan/commands.hpp"

namespace zkgpu::kernels {
namespace {

Work group_work(const Dispatch& dispatch) {
  return static_cast<Work>(std::max<uint64_t>(dispatch.cost, 1)) * dispatch.invocations;
}

// Of a slow device of that kind. A fast one earns its budget within a few submissions.
double instructions_per_ms(vulkan::DeviceKind kind) {
  if (kind == vulkan::DeviceKind::discrete) return 1e9;
  return kind == vulkan::DeviceKind::integrated ? 2e8 : 5e6;
}

}  // namespace

Work work_of(std::span<const Dispatch> dispatches) {
  Work work = 0;
  for (const Dispatch& dispatch : dispatches)
    work += group_work(dispatch) * static_cast<Work>(dispatch.groups);
  return work;
}

Cutter::Cutter(std::span<const Dispatch> dispatches, uint32_t max_groups)
    : dispatches_(dispatches), max_groups_(max_groups) {
  skip_finished();
}

void Cutter::skip_finished() {
  for (; !done() && group_ == dispatches_[dispatch_].groups; ++dispatch_) group_ = 0;
}

Submission Cutter::next(Work budget) {
  Submission submission;
  while (!done() && submission.parts.size() < vulkan::max_steps) {
    const Dispatch& dispatch = dispatches_[dispatch_];
    const Work each = group_work(dispatch);
    const auto wanted = static_cast<Work>(std::min<uint64_t>(dispatch.groups - group_, max_groups_));
    const Work affordable = (budget - submission.work) / each;
    // A sliver of a dispatch would leave most of the device idle.
    if (affordable < wanted && !submission.parts.empty()) break;

    const auto groups = static_cast<uint32_t>(std::clamp(affordable, 1.0, wanted));
    submission.parts.push_back({dispatch_, group_, groups});
    submission.work += groups * each;
    group_ += groups;
    skip_finished();
  }
  return submission;
}

Pacer::Pacer(vulkan::DeviceKind kind) : budget_(instructions_per_ms(kind) * limit_ms) {}

// It aims at half the limit, since the next kernel's cost may be understated. One reading moves it only so
// far: some drivers compile a shader within its first dispatch.
void Pacer::observe(Work work, double ms) {
  budget_ = std::clamp(work / std::max(ms, 1e-3) * limit_ms / 2, budget_ / 8, budget_ * 2);
}

}  // namespace zkgpu::kernels
