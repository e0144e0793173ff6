#include "engine/vulkan/device.hpp"

#include <algorithm>

#include "engine/vulkan/allocation.hpp"
#include "engine/vulkan/pipeline_store.hpp"
#include "engine/vulkan/queue.hpp"

namespace zkgpu::vulkan {

Device::Device(const Instance& instance, size_t index, Options options)
    : context_(std::make_unique<Context>(instance, index, std::move(options))),
      pipelines_(std::make_unique<PipelineStore>(*context_)),
      queue_(std::make_unique<Queue>(*context_, *pipelines_)) {}

Device::~Device() { context_->wait_until_idle(); }

const DeviceInfo& Device::info() const { return context_->info(); }

const Options& Device::options() const { return context_->options(); }

uint64_t Device::bytes_available() const { return context_->bytes_available(); }

Buffer Device::allocate(uint64_t bytes) {
  const uint64_t slab_bytes = info().limits.slab_bytes;
  if (const uint64_t needed = Buffer::footprint(bytes, slab_bytes); needed > bytes_available()) {
    throw system_failure("out of memory on {}: {} bytes are needed and {} are available", info().name, needed,
                         bytes_available());
  }
  Buffer buffer;
  buffer.bytes_ = Buffer::padded(bytes);
  for (uint64_t start = 0; start < buffer.bytes_; start += slab_bytes) {
    const uint64_t size = std::min(slab_bytes, buffer.bytes_ - start);
    buffer.slabs_.push_back(std::make_shared<Allocation>(*context_, size, Place::device));
  }
  if (buffer.slabs_.size() > 1) add_slab_table(buffer);
  if (options().test.poison_memory) submit(Fill{&buffer, ~0U});
  return buffer;
}

void Device::add_slab_table(Buffer& buffer) {
  std::vector<uint64_t> addresses;
  for (const auto& slab : buffer.slabs_) addresses.push_back(slab->address());
  const std::span<const std::byte> bytes = std::as_bytes(std::span(addresses));
  buffer.slab_table_ = std::make_shared<Buffer>();
  Buffer& table = *buffer.slab_table_;
  table.bytes_ = Buffer::padded(bytes.size());
  table.slabs_ = {std::make_shared<Allocation>(*context_, table.bytes_, Place::device)};
  submit(Write{&table, bytes});
}

Buffer Device::allocate_staging(uint64_t bytes) {
  Buffer buffer;
  buffer.bytes_ = Buffer::padded(bytes);
  buffer.slabs_ = {std::make_shared<Allocation>(*context_, buffer.bytes_, Place::host)};
  return buffer;
}

std::vector<const Pipeline*> Device::pipelines(std::span<const PipelineSpec> specs) {
  return pipelines_->get(specs);
}

const PipelineStatistics& Device::statistics(const Pipeline& pipeline) { return pipeline.statistics; }

std::shared_ptr<const Receipt> Device::submit(std::span<const Step> steps, Stamps stamps) {
  return queue_->submit(steps, stamps);
}

std::shared_ptr<const Receipt> Device::submit(const Command& command) {
  return submit(std::array{Step{command}});
}

void Device::wait(const Receipt& receipt) { queue_->wait(receipt); }

}  // namespace zkgpu::vulkan
