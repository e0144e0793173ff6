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
class PipelineStore;
class Queue;

struct PipelineSpec {
  std::string_view name;  // stands for the code
  std::span<const uint32_t> code;
  std::map<uint32_t, uint32_t> constants;  // by specialisation id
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

  // Within the driver's budget and Options::max_memory.
  [[nodiscard]] uint64_t bytes_available() const;
  Buffer allocate(uint64_t bytes);
  // Host memory that the device can copy to and from. It is outside the budget.
  Buffer allocate_staging(uint64_t bytes);

  // Compiles, in parallel, those that are new. They last as long as the device.
  std::vector<const Pipeline*> pipelines(std::span<const PipelineSpec> specs);
  // Empty unless the options ask for a log or for statistics, and the driver has them.
  [[nodiscard]] static const PipelineStatistics& statistics(const Pipeline& pipeline);

  // Waits only if several earlier submissions are still in flight.
  std::shared_ptr<const Receipt> submit(std::span<const Step> steps, Stamps stamps = Stamps::none);
  std::shared_ptr<const Receipt> submit(const Command& command);
  // Throws unless that submission, and all before it, ran to their ends.
  void wait(const Receipt& receipt);

 private:
  void add_slab_table(Buffer& buffer);

  std::unique_ptr<Context> context_;
  std::unique_ptr<PipelineStore> pipelines_;
  std::unique_ptr<Queue> queue_;
};

}  // namespace zkgpu::vulkan
