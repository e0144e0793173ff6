#include "engine/vulkan/buffer.hpp"

#include <algorithm>

#include "engine/base/bits.hpp"
#include "engine/vulkan/allocation.hpp"

namespace zkgpu::vulkan {

Allocation::Allocation(Context& context, uint64_t bytes, Place place)
    : context_(context), bytes_(bytes), place_(place) {
  const std::string to_do =
      fmt::format("allocate {} bytes{}", bytes, place == Place::host ? " for transfers" : "");
  // Making room on the device takes transfers, so some allocations are kept for those.
  const uint32_t limit = context_.info().limits.allocations;
  if (context_.allocations() >= (place == Place::host ? limit : limit - kept_for_transfers)) {
    throw out_of_device_memory("{} cannot {}, since it allows only {} allocations", context_.info().name,
                               to_do, limit);
  }
  context_.attempt(Risk::memory, to_do, [&] { allocate(); });
  if (address_ % buffer_alignment != 0) {
    throw system_failure("{} gave a buffer that is not aligned to {} bytes", context_.info().name,
                         buffer_alignment);
  }
  ++context_.allocations();
}

Allocation::~Allocation() {
  context_.wait_until_idle();
  --context_.allocations();
}

void Allocation::allocate() {
  using Usage = vk::BufferUsageFlagBits;
  const vk::raii::Device& device = context_.device();
  vk::BufferUsageFlags usage = Usage::eTransferSrc | Usage::eTransferDst;
  if (place_ == Place::device) usage |= Usage::eStorageBuffer | Usage::eShaderDeviceAddress;
  if (place_ == Place::device && bytes_ >= context_.options().test.refused_from_bytes) {
    throw vk::OutOfDeviceMemoryError("refused for a test");
  }
  buffer_ = device.createBuffer({{}, bytes_, usage});

  const vk::MemoryRequirements needs = buffer_.getMemoryRequirements();
  const uint32_t type = choose_type(needs.memoryTypeBits);
  const vk::MemoryAllocateFlagsInfo addressable(vk::MemoryAllocateFlagBits::eDeviceAddress);
  memory_ = device.allocateMemory({needs.size, type, place_ == Place::device ? &addressable : nullptr});
  buffer_.bindMemory(*memory_, 0);

  if (place_ == Place::device) {
    address_ = device.getBufferAddress({*buffer_});
  } else {
    mapped_ = static_cast<std::byte*>(memory_.mapMemory(0, VK_WHOLE_SIZE));
    coherent_ =
        context_.options().test.optional_features &&
        context_.adapter().memory.memoryTypes[type].propertyFlags & vk::MemoryPropertyFlagBits::eHostCoherent;
  }
}

// Of two equally good types the first is taken, since drivers list the plainer one first. Staging memory
// should be cached, since the host reads uncached memory very slowly.
uint32_t Allocation::choose_type(uint32_t allowed) const {
  using Flag = vk::MemoryPropertyFlagBits;
  const Adapter& adapter = context_.adapter();
  const auto score = [&](const vk::MemoryType& type) {
    const auto has = [&](Flag flag) { return type.propertyFlags & flag ? 1 : 0; };
    if (place_ == Place::device) return has(Flag::eDeviceLocal) * (type.heapIndex == adapter.heap ? 2 : 1);
    return has(Flag::eHostVisible) * (1 + has(Flag::eHostCoherent) + 2 * has(Flag::eHostCached));
  };
  uint32_t best = 0;
  int best_score = 0;
  for (uint32_t i = 0; i < adapter.memory.memoryTypeCount; ++i) {
    const int its_score = (allowed >> i & 1) != 0 ? score(adapter.memory.memoryTypes[i]) : 0;
    if (its_score > best_score) best = i;
    best_score = std::max(best_score, its_score);
  }
  if (best_score == 0) throw system_failure("{} has no type of memory for buffers", context_.info().name);
  return best;
}

void Allocation::flush() const {
  if (coherent_) return;
  context_.attempt(Risk::memory, "take bytes from the host", [&] {
    context_.device().flushMappedMemoryRanges(vk::MappedMemoryRange(*memory_, 0, VK_WHOLE_SIZE));
  });
}

void Allocation::invalidate() const {
  if (coherent_) return;
  context_.attempt(Risk::memory, "give bytes to the host", [&] {
    context_.device().invalidateMappedMemoryRanges(vk::MappedMemoryRange(*memory_, 0, VK_WHOLE_SIZE));
  });
}

uint64_t Buffer::padded(uint64_t bytes) {
  return std::max<uint64_t>(1, ceil_div(bytes, buffer_alignment)) * buffer_alignment;
}

uint64_t Buffer::footprint(uint64_t bytes, uint64_t slab_bytes) {
  return padded(bytes) + (bytes > slab_bytes ? padded(ceil_div(bytes, slab_bytes) * sizeof(uint64_t)) : 0);
}

uint64_t Buffer::address() const {
  return slab_table_ ? slab_table_->address() | 1
                     : slabs_.at(0)->allocation->address() + slabs_.at(0)->offset;
}

std::span<std::byte> Buffer::mapped() const { return slabs_.at(0)->allocation->mapped(); }

void Buffer::flush() const { slabs_.at(0)->allocation->flush(); }

void Buffer::invalidate() const { slabs_.at(0)->allocation->invalidate(); }

}  // namespace zkgpu::vulkan
