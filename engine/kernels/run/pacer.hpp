// Systems reset a device that is busy with one submission for two seconds, so long work goes in short ones.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/kernels/run/plan.hpp"
#include "engine/vulkan/instance.hpp"

namespace zkgpu::kernels {

// Work is counted in the unit of Dispatch::cost. Totals can pass 2^64, and need not be exact.
using Instructions = double;

Instructions work_of(std::span<const Dispatch> dispatches);

// Consecutive workgroups of one dispatch.
struct GroupRange {
  size_t dispatch;
  uint64_t first_group;
  uint32_t groups;
};

struct Submission {
  std::vector<GroupRange> ranges;
  Instructions work = 0;
};

// Cuts dispatches into submissions, one at a time so that the budget may change between them.
class SubmissionCutter {
 public:
  SubmissionCutter(std::span<const Dispatch> dispatches, uint32_t max_groups);

  [[nodiscard]] bool done() const { return dispatch_ == dispatches_.size(); }
  // Returns the next submission, whose work is within `budget` unless a single workgroup exceeds that.
  Submission next(Instructions budget);

 private:
  void skip_finished();

  std::span<const Dispatch> dispatches_;
  uint32_t max_groups_;
  size_t dispatch_ = 0;
  uint64_t group_ = 0;
};

// Learns how much work the device can be given at once.
class Pacer {
 public:
  static constexpr double limit_ms = 100;

  explicit Pacer(DeviceType type);

  // Returns the work that takes `limit_ms` at worst.
  [[nodiscard]] Instructions budget() const { return budget_; }
  // Work below a sixteenth of the budget ends too soon to tell the device's speed.
  [[nodiscard]] bool worth_timing(Instructions work) const { return work >= budget_ / 16; }
  void observe(Instructions work, double ms);

 private:
  Instructions budget_;
};

}  // namespace zkgpu::kernels
