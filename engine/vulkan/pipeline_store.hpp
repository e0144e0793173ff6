// Private to this folder.
#pragma once

#include <map>

#include "engine/vulkan/cache_file.hpp"
#include "engine/vulkan/context.hpp"
#include "engine/vulkan/device.hpp"

namespace zkgpu::vulkan {

struct Pipeline {
  vk::raii::Pipeline handle;
  PipelineStatistics statistics;
};

// The pipelines made so far. They have no descriptors, and so share one layout.
class PipelineStore {
 public:
  explicit PipelineStore(Context& context) : context_(context) {}

  std::vector<const Pipeline*> get(std::span<const PipelineSpec> specs);
  [[nodiscard]] vk::PipelineLayout layout() const { return *layout_; }

 private:
  [[nodiscard]] CacheFile cache_file(const PipelineSpec& spec) const;
  [[nodiscard]] Pipeline compile(const PipelineSpec& spec) const;
  [[nodiscard]] vk::raii::Pipeline create(const PipelineSpec& spec,
                                          const vk::raii::PipelineCache& cache) const;
  [[nodiscard]] PipelineStatistics statistics_of(const vk::raii::Pipeline& pipeline) const;

  Context& context_;
  vk::raii::PipelineLayout layout_{nullptr};
  std::map<std::string, Pipeline> pipelines_;
};

}  // namespace zkgpu::vulkan
