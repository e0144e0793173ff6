#include "engine/kernels/run/pacer.hpp"

#include <algorithm>

#include "engine/vulkan/commands.hpp"

namespace zkgpu::kernels {
namespace {

Instructions group_work(const Dispatch& dispatch) {
  return static_cast<Instructions>(std::max<uint64_t>(dispatch.cost, 1)) * dispatch.invocations;
}

// Until a submission has been timed, the device is assumed to be the slowest of its type. A fast one reaches
// its true budget within a few submissions.
double least_instructions_per_ms(DeviceType type) { return is_gpu(type) ? 2e7 : 5e6; }

}  // namespace

Instructions work_of(std::span<const Dispatch> dispatches) {
  Instructions work = 0;
  for (const Dispatch& dispatch : dispatches)
    work += group_work(dispatch) * static_cast<Instructions>(dispatch.groups);
  return work;
}

SubmissionCutter::SubmissionCutter(std::span<const Dispatch> dispatches, uint32_t max_groups)
    : dispatches_(dispatches), max_groups_(max_groups) {
  skip_finished();
}

void SubmissionCutter::skip_finished() {
  for (; !done() && group_ == dispatches_[dispatch_].groups; ++dispatch_) group_ = 0;
}

Submission SubmissionCutter::next(Instructions budget) {
  Submission submission;
  while (!done() && submission.ranges.size() < vulkan::max_batches) {
    const Dispatch& dispatch = dispatches_[dispatch_];
    const Instructions each = group_work(dispatch);
    const auto wanted = static_cast<Instructions>(std::min<uint64_t>(dispatch.groups - group_, max_groups_));
    const Instructions affordable = (budget - submission.work) / each;
    // A sliver of a dispatch would leave most of the device idle.
    if (affordable < wanted && !submission.ranges.empty()) break;

    const auto groups = static_cast<uint32_t>(std::clamp(affordable, 1.0, wanted));
    submission.ranges.push_back({dispatch_, group_, groups});
    submission.work += groups * each;
    group_ += groups;
    skip_finished();
  }
  return submission;
}

Pacer::Pacer(DeviceType type) : budget_(least_instructions_per_ms(type) * limit_ms) {}

// The budget aims at half the limit, since the next kernel's cost may be understated. One reading changes it
// by at most a factor of 8, since some drivers compile a shader within its first dispatch.
void Pacer::observe(Instructions work, double ms) {
  budget_ = std::clamp(work / std::max(ms, 1e-3) * limit_ms / 2, budget_ / 8, budget_ * 8);
}

}  // namespace zkgpu::kernels
