// The one way in which a spec is run, for a command line or a step of a job.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/runner/data.hpp"
#include "engine/runner/parts.hpp"
#include "engine/runner/timing.hpp"

namespace zkgpu {

// Takes one line about the device, a plan or a phase. May be empty.
using Log = std::function<void(std::string_view)>;

class Runner {
 public:
  explicit Runner(std::unique_ptr<Backend> backend, Log log = {});

  [[nodiscard]] DeviceIdentity identity() const { return backend_->identity(); }

  // Checks the spec and runs it. Operands and result stay on the device where the work fits there whole.
  // Otherwise earlier data moves to the host, and then the work is split; where it cannot be, this throws
  // before computing. A witness has been checked again on the CPU. `progress` is called on this thread.
  Result run(const Spec& spec, std::span<const Data> operands, const Progress& progress = {});

  // Uploads the operands afresh, warms up, and runs the spec for about 0.2 s.
  Timing time(const Spec& spec, std::span<const Data> operands);

  // Whether `run` has the device memory that it needs, split or not. May move earlier data to the host.
  bool fits(const Spec& spec, std::span<const Shape> operands);

 private:
  // Whether the work fits whole, if need be once all data has moved to the host.
  bool make_room(const Problem& problem, uint64_t resident_bytes);
  Result run_whole(const Problem& problem, std::span<const Data> operands, const Progress& progress);
  Result run_split(const Problem& problem, std::span<const Data> operands, const Progress& progress);
  Value resident(const Data& data);

  std::shared_ptr<Backend> backend_;
  Log log_;
  std::vector<std::weak_ptr<Data::Copies>> residents_;
};

}  // namespace zkgpu
