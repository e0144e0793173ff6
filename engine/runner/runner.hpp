// The one way in which a spec is run: for a command line, a step of a job, a protocol or a C call.
#pragma once

#include <list>
#include <string_view>

#include "engine/base/error.hpp"
#include "engine/runner/data.hpp"
#include "engine/runner/timing.hpp"

namespace zkgpu {

// Takes one line about the device, a plan or a phase. It may be empty.
using Log = std::function<void(std::string_view)>;

// Runs one phase of the work on the calling thread, for a front end that shows it.
using PhaseWatcher =
    std::function<void(std::string_view name, const std::function<void(const Progress&)>& phase)>;

// What a runner does around every kernel.
struct RunPolicy {
  bool verify = false;  // computes it again with the reference, and throws a failed check where they differ
  PhaseWatcher watcher = [](std::string_view /*name*/, const auto& phase) { phase({}); };
};

// Returns the error for asking to verify the reference against itself.
Error nothing_to_verify();

// A runner and its data serve one thread at a time.
class Runner {
 public:
  // So many operations stay prepared, unless memory is short.
  static constexpr size_t most_prepared = 128;

  explicit Runner(std::unique_ptr<Backend> backend, Log log = {});

  [[nodiscard]] DeviceIdentity identity() const { return backend_->identity(); }
  [[nodiscard]] uint64_t capacity_bytes() const { return capacity_bytes_; }
  [[nodiscard]] const RunPolicy& policy() const { return policy_; }
  void set_policy(RunPolicy policy) { policy_ = std::move(policy); }

  // Checks the spec and runs it, perhaps returning before the device has finished. Operands and result stay
  // on the device. Where memory is short, what was used least recently gives way, and after that the work is
  // split. Work that cannot be split is refused before computing.
  Outcome<Data> run(const Spec& spec, std::span<const Data> operands, std::string_view phase = "computing");

  // Runs a part of a protocol under a name, for a front end that shows it.
  void in_phase(std::string_view name, const std::function<void(const Progress&)>& phase) const {
    policy_.watcher(name, phase);
  }

  // Runs work on a secret. Device memory is wiped as it comes back meanwhile, and so are the threads' stacks.
  // No message shows a value.
  void in_secret(const std::function<void()>& work);

  // Moves data to the device ahead of its use, if there is room.
  void keep_resident(const Data& data);
  // Does the same for several. If they can all fit, what was used least recently gives way to them.
  void make_resident(std::span<const Data> all);

  // Throws where any work so far has failed.
  void wait() { backend_->wait(); }

  // Uploads the operands afresh, warms up, and runs the spec for about 0.2 s.
  Timing time(const Spec& spec, std::span<const Data> operands);

  // Does the same for a protocol over those operands, by the wall clock. Its kernels are not verified
  // meanwhile.
  Timing time(const std::function<void()>& protocol, std::span<const Data> operands);

  // Whether the device has the memory that `run` needs, split or not.
  bool fits(const Spec& spec, Operands operands);

  // Throws unless each problem fits, split or not. The message gives the memory that the largest of them
  // needs.
  void require_fit(std::span<const Problem> problems);

  // Throws unless there is memory for all of `held` at once, and beside them for the work of any one of
  // `problems`, whose results are among them.
  void require_room(Operands held, std::span<const Problem> problems);

 private:
  struct Prepared {
    Problem problem;  // without its arguments
    std::unique_ptr<Operation> operation;
  };

  Outcome<Data> compute(const Problem& problem, std::span<const Data> operands, const Progress& progress);
  Outcome<Data> run_whole(Operation& operation, const Spec& spec, std::span<const Data> operands,
                          const Progress& progress);
  Outcome<Data> run_split(const Problem& problem, const Split& split, std::span<const Data> operands,
                          const Progress& progress);
  [[nodiscard]] Error too_large(uint64_t bytes) const;

  Operation& prepared(const Problem& problem);
  Value resident(const Data& data);
  void note_resident(const Data& data);
  [[nodiscard]] uint64_t bytes_to_upload(std::span<const Data> all) const;
  // These two spare the operation that was prepared last, and the operands. The first says whether that
  // sufficed.
  bool make_room(std::span<const Data> operands);
  void evict_until(uint64_t available_bytes, std::span<const Data> operands);
  void evict_all();

  std::shared_ptr<Backend> backend_;
  Log log_;
  uint64_t capacity_bytes_;
  RunPolicy policy_;
  bool is_secret_ = false;
  std::list<Prepared> prepared_;  // the last used is the first
  std::vector<std::weak_ptr<Data::Copies>> residents_;
  uint64_t uses_ = 0;
};

}  // namespace zkgpu
