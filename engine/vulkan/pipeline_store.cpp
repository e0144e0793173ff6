#include "engine/vulkan/pipeline_store.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <future>

namespace zkgpu::vulkan {
namespace {

std::string label_of(const PipelineSpec& spec) {
  std::string label(spec.name);
  for (const auto& [id, value] : spec.constants) label += fmt::format(" {}={}", id, value);
  return label;
}

std::string to_string(const PipelineStatistics& statistics) {
  std::string text;
  for (const auto& [name, value] : statistics) text += fmt::format(", {} {}", name, value);
  return text;
}

}  // namespace

std::vector<const Pipeline*> PipelineStore::get(std::span<const PipelineSpec> specs) {
  if (!*layout_ && !specs.empty()) {
    const vk::PushConstantRange arguments(vk::ShaderStageFlagBits::eCompute, 0, push_constant_bytes);
    layout_ = context_.attempt(Risk::memory, "prepare for shaders", [&] {
      return context_.device().createPipelineLayout({{}, {}, arguments});
    });
  }

  std::map<std::string, std::future<Pipeline>> compiling;
  for (const PipelineSpec& spec : specs) {
    const std::string label = label_of(spec);
    if (pipelines_.contains(label) || compiling.contains(label)) continue;
    // With both policies, a system that has no thread to spare compiles on this one.
    compiling[label] = std::async(std::launch::async | std::launch::deferred, [&] { return compile(spec); });
  }
  for (auto& [label, future] : compiling) {
    const Pipeline& pipeline = pipelines_.emplace(label, future.get()).first->second;
    if (const auto& log = context_.options().log) log("pipeline " + label + to_string(pipeline.statistics));
  }

  std::vector<const Pipeline*> found;
  for (const PipelineSpec& spec : specs) found.push_back(&pipelines_.at(label_of(spec)));
  return found;
}

// Each pipeline has a file of its own, so that a run reads only what it needs and processes never undo each
// other's work. A new driver or shader replaces the file, rather than adding one.
CacheFile PipelineStore::cache_file(const PipelineSpec& spec) const {
  const std::filesystem::path& directory = context_.options().cache_directory;
  if (directory.empty()) return {};
  const vk::PhysicalDeviceProperties& device = context_.adapter().properties;
  const std::string use = fmt::format("{:x}:{:x} {} {}", device.vendorID, device.deviceID, label_of(spec),
                                      context_.captures_statistics());
  std::string name = fmt::format("{}-{:016x}", spec.name, checksum(std::as_bytes(std::span(use))));
  std::ranges::replace(name, '/', '-');
  return {directory / name,
          fmt::format("{} {} {:02x} {:x}", use, device.driverVersion, fmt::join(device.pipelineCacheUUID, ""),
                      checksum(std::as_bytes(spec.code)))};
}

Pipeline PipelineStore::compile(const PipelineSpec& spec) const {
  return context_.attempt(Risk::memory, fmt::format("compile the shader {}", spec.name), [&] {
    const CacheFile file = cache_file(spec);
    const std::vector<std::byte> saved = file.read();
    const vk::raii::PipelineCache cache(context_.device(), {{}, saved.size(), saved.data()});
    Pipeline pipeline{create(spec, cache), {}};
    // If the driver found the pipeline in the cache, the size is unchanged and the file need not be written.
    const std::vector<uint8_t> data = cache.getData();
    if (data.size() != saved.size()) file.write(std::as_bytes(std::span(data)));
    if (context_.captures_statistics()) pipeline.statistics = statistics_of(pipeline.handle);
    return pipeline;
  });
}

vk::raii::Pipeline PipelineStore::create(const PipelineSpec& spec,
                                         const vk::raii::PipelineCache& cache) const {
  std::vector<vk::SpecializationMapEntry> entries;
  std::vector<uint32_t> values;
  for (const auto& [id, value] : spec.constants) {
    entries.emplace_back(id, static_cast<uint32_t>(values.size() * sizeof value), sizeof value);
    values.push_back(value);
  }
  vk::SpecializationInfo constants;
  constants.setMapEntries(entries).setData<uint32_t>(values);

  const vk::raii::ShaderModule shader(context_.device(), {{}, spec.code.size_bytes(), spec.code.data()});
  vk::ComputePipelineCreateInfo info({}, {{}, vk::ShaderStageFlagBits::eCompute, *shader, "main", &constants},
                                     *layout_);
  const SubgroupChoice narrow = context_.adapter().narrow_subgroups.value_or(SubgroupChoice{});
  const vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo required(narrow.size);
  if (spec.narrow_invocations && *spec.narrow_invocations <= narrow.most_invocations)
    info.stage.pNext = &required;
  if (context_.captures_statistics()) info.flags = vk::PipelineCreateFlagBits::eCaptureStatisticsKHR;
  return {context_.device(), cache, info};
}

PipelineStatistics PipelineStore::statistics_of(const vk::raii::Pipeline& pipeline) const {
  using Format = vk::PipelineExecutableStatisticFormatKHR;
  PipelineStatistics statistics;
  const auto executables = context_.device().getPipelineExecutablePropertiesKHR({*pipeline});
  if (executables.empty()) return statistics;
  statistics["Subgroup size"] = executables.front().subgroupSize;
  for (const auto& statistic : context_.device().getPipelineExecutableStatisticsKHR({*pipeline, 0})) {
    if (statistic.format == Format::eUint64 || statistic.format == Format::eInt64) {
      statistics[statistic.name.data()] = statistic.value.u64;
    }
  }
  return statistics;
}

}  // namespace zkgpu::vulkan
