// Turns dispatches into pipelines and submissions.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "engine/kernels/run/pacer.hpp"
#include "engine/kernels/run/plan.hpp"
#include "engine/vulkan/transfers.hpp"
#include "shaders/catalogue.hpp"

namespace zkgpu::kernels {

// One number for each buffer that a plan can name.
class PerBuffer {
 public:
  void add(BufferId::Kind kind, uint64_t value) { values_.at(static_cast<size_t>(kind)).push_back(value); }
  [[nodiscard]] std::span<const uint64_t> all(BufferId::Kind kind) const {
    return values_.at(static_cast<size_t>(kind));
  }
  uint64_t operator[](BufferId id) const { return values_.at(static_cast<size_t>(id.kind)).at(id.index); }

 private:
  std::array<std::vector<uint64_t>, static_cast<size_t>(BufferId::Kind::found) + 1> values_;
};

using BufferSizes = PerBuffer;
using BufferAddresses = PerBuffer;

// Lays the arguments out as the shader's block `args` has them.
vulkan::PushConstants push_constants(const Dispatch& dispatch, uint64_t first_group,
                                     const BufferAddresses& addresses);

// Dispatches with the pipeline of each.
struct Program {
  std::vector<Dispatch> dispatches;
  std::vector<const vulkan::Pipeline*> pipelines;
};

class Executor {
 public:
  // A watcher is called with the fraction of the work that the device has been given so far.
  using Watcher = std::function<void(double)>;

  struct Sent {
    Submission submission;
    std::shared_ptr<const vulkan::Receipt> receipt;
  };
  using TimedRun = std::vector<Sent>;

  Executor(const vulkan::Instance& instance, size_t index, vulkan::Options options,
           std::span<const shaders::Shader> more_shaders);

  [[nodiscard]] const vulkan::Device& device() const { return device_; }
  [[nodiscard]] vulkan::Device& device() { return device_; }
  [[nodiscard]] vulkan::Transfers& transfers() { return transfers_; }
  [[nodiscard]] const Pacer& pacer() const { return pacer_; }

  Program compile(std::vector<Dispatch> dispatches, const BufferSizes& sizes);

  // run and run_timed may return before the device has finished.
  void run(const Program& program, const BufferAddresses& addresses, const Watcher& watcher = {});
  TimedRun run_timed(const Program& program, const BufferAddresses& addresses);
  // Records work without submitting or timing it, so that it goes with the next submission. The work should
  // be within the pacer's budget.
  void record(const Program& program, const BufferAddresses& addresses);

  // Waits, and returns the time from the start of the first dispatch to the end of the last.
  double elapsed_ms(const TimedRun& run);
  // Returns the time of each dispatch. The clock is read between them, so their sum is a little more than
  // elapsed_ms.
  std::vector<double> time_each_ms(const Program& program, const BufferAddresses& addresses);

 private:
  [[nodiscard]] vulkan::PipelineSpec pipeline_spec(const Dispatch& dispatch, const BufferSizes& sizes);
  TimedRun send(const Program& program, const BufferAddresses& addresses, vulkan::Stamps stamps,
                const Watcher& watcher);
  void wait_for_stamps(const TimedRun& run);
  void learn_pace();

  vulkan::Device device_;
  vulkan::Transfers transfers_{device_};
  Pacer pacer_{device_.info().type};
  std::deque<Sent> being_timed_;
  Instructions held_back_ = 0;  // recorded, and perhaps not yet submitted
  std::map<std::string_view, std::span<const uint32_t>> shaders_;
  std::map<std::string_view, std::vector<uint32_t>>
      rewritten_;  // holds the code of those with extended products
};

}  // namespace zkgpu::kernels
