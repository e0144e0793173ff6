#include "engine/vulkan/device.hpp"

#include <algorithm>

#include "engine/vulkan/memory_pool.hpp"
#include "engine/vulkan/pipeline_store.hpp"
#include "engine/vulkan/queue.hpp"

namespace zkgpu::vulkan {

Device::Device(const Instance& instance, size_t index, Options options)
    : context_(std::make_unique<Context>(instance, index, std::move(options))),
      pipelines_(std::make_unique<PipelineStore>(*context_)),
      queue_(std::make_unique<Queue>(*context_, *pipelines_)),
      pool_(std::make_unique<MemoryPool>(*context_, *queue_)) {}

Device::~Device() { context_->wait_until_idle(); }

const DeviceInfo& Device::info() const { return context_->info(); }

const Options& Device::options() const { return context_->options(); }

uint64_t Device::bytes_available() const { return pool_->bytes_available(); }

uint64_t Device::allocations_made() const { return pool_->allocations_made(); }

Buffer Device::allocate(uint64_t bytes) {
  const uint64_t slab_bytes = info().limits.slab_bytes;
  if (const uint64_t needed = footprint(bytes); needed > bytes_available()) {
    throw out_of_device_memory("out of memory on {}: {} bytes are needed and {} are available", info().name,
                               needed, bytes_available());
  }
  Buffer buffer;
  buffer.bytes_ = Buffer::padded(bytes);
  for (uint64_t start = 0; start < buffer.bytes_; start += slab_bytes) {
    const uint64_t size = std::min(slab_bytes, buffer.bytes_ - start);
    buffer.slabs_.push_back(pool_->take(size));
  }
  if (buffer.slabs_.size() > 1) add_slab_table(buffer);
  if (options().test.poison_memory) enqueue(Fill{&buffer, ~0U});
  return buffer;
}

void Device::add_slab_table(Buffer& buffer) {
  std::vector<uint64_t> addresses;
  for (const auto& slab : buffer.slabs_) addresses.push_back(slab->allocation->address() + slab->offset);
  const std::span<const std::byte> bytes = std::as_bytes(std::span(addresses));
  buffer.slab_table_ = std::make_shared<Buffer>();
  Buffer& table = *buffer.slab_table_;
  table.bytes_ = Buffer::padded(bytes.size());
  table.slabs_ = {pool_->take(table.bytes_)};
  enqueue(Write{&table, bytes});
  // If the driver dropped this write and ran later work, shaders would follow wild addresses.
  finish();
}

Buffer Device::allocate_staging(uint64_t bytes) {
  Buffer buffer;
  buffer.bytes_ = Buffer::padded(bytes);
  auto allocation = std::make_shared<Allocation>(*context_, buffer.bytes_, Place::host);
  buffer.slabs_ = {std::make_shared<Slab>(Slab{std::move(allocation), 0, buffer.bytes_})};
  return buffer;
}

void Device::set_wiping(bool wiping) {
  pool_->set_wiping(wiping);
  if (!wiping) finish();
}

bool Device::wipes() const { return pool_->wipes(); }

std::vector<const Pipeline*> Device::pipelines(std::span<const PipelineSpec> specs) {
  return pipelines_->get(specs);
}

const PipelineStatistics& Device::statistics(const Pipeline& pipeline) { return pipeline.statistics; }

std::shared_ptr<const Receipt> Device::submit(std::span<const Batch> batches, Stamps stamps) {
  return queue_->submit(batches, stamps);
}

void Device::enqueue(std::span<const Batch> batches) { queue_->enqueue(batches); }

void Device::enqueue(const Command& command) { enqueue(std::array{Batch{command}}); }

bool Device::has_backlog() const { return queue_->has_backlog(); }

void Device::finish() { queue_->finish(); }

void Device::wait(const Receipt& receipt) { queue_->wait(receipt); }

}  // namespace zkgpu::vulkan
