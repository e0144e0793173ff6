#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/vulkan/buffer.hpp"
#include "engine/vulkan/commands.hpp"
#include "engine/vulkan/instance.hpp"
#include "engine/vulkan/options.hpp"

namespace zkgpu::vulkan {

class Context;
class MemoryPool;
class PipelineStore;
class Queue;

struct PipelineSpec {
  std::string_view name;  // stands for the code
  std::span<const uint32_t> code;
  std::map<uint32_t, uint32_t> constants;  // by specialisation id
  // Where the pipeline wants the narrowest subgroups, this is the size of its workgroups.
  std::optional<uint32_t> narrow_invocations{};
};

// Registers, spills, code size and the like, under the driver's own names.
using PipelineStatistics = std::map<std::string, uint64_t>;

// One open device, for one thread at a time. Once a submission has failed, every later one throws.
class Device {
 public:
  // `index` is into instance.devices().
  Device(const Instance& instance, size_t index, Options options);
  ~Device();

  [[nodiscard]] const DeviceInfo& info() const;
  [[nodiscard]] const Options& options() const;

  // The available memory stays within the driver's budget and Options::max_memory.
  [[nodiscard]] uint64_t bytes_available() const;
  [[nodiscard]] uint64_t footprint(uint64_t bytes) const {
    return Buffer::footprint(bytes, info().limits.slab_bytes);
  }
  // Returns how often the driver has been asked for device memory.
  [[nodiscard]] uint64_t allocations_made() const;

  // Reuses the memory of destroyed buffers, where it can.
  Buffer allocate(uint64_t bytes);
  // Returns host memory that the device can copy to and from. It is outside the budget.
  Buffer allocate_staging(uint64_t bytes);

  // While wiping is on, buffers are zeroed as they are destroyed. Turning it off waits for the zeroing.
  void set_wiping(bool wiping);
  [[nodiscard]] bool wipes() const;

  // Returns a pipeline for each spec, and compiles the new ones in parallel. They last as long as the device.
  std::vector<const Pipeline*> pipelines(std::span<const PipelineSpec> specs);
  // The statistics are empty unless the options ask for a log or for statistics, and the driver has them.
  [[nodiscard]] static const PipelineStatistics& statistics(const Pipeline& pipeline);

  // Records commands, which reach the device with the next submission.
  void enqueue(std::span<const Batch> batches);
  void enqueue(const Command& command);
  // Submits the batches and all enqueued commands. It waits only if several earlier submissions are still in
  // flight.
  std::shared_ptr<const Receipt> submit(std::span<const Batch> batches, Stamps stamps = Stamps::none);
  // Whether the device has another submission to go on with when it ends its present one.
  [[nodiscard]] bool has_backlog() const;

  // Waits for the receipt's submission. Throws unless it, and every submission before it, ran to its end.
  void wait(const Receipt& receipt);
  // Submits and waits for all commands so far. Throws unless they all ran to their ends.
  void finish();

 private:
  void add_slab_table(Buffer& buffer);

  std::unique_ptr<Context> context_;
  std::unique_ptr<PipelineStore> pipelines_;
  std::unique_ptr<Queue> queue_;
  std::unique_ptr<MemoryPool> pool_;
};

}  // namespace zkgpu::vulkan
