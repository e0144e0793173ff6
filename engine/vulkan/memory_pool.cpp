#include "engine/vulkan/memory_pool.hpp"

#include <bit>

namespace zkgpu::vulkan {
namespace {

constexpr uint64_t block_bytes = 2 << 20;
constexpr uint64_t most_carved_bytes = 256 << 10;
constexpr size_t most_idle_slabs = 256;
// Other programs cannot use idle memory, so a new allocation first shrinks it to this size, or to twice the
// most that was ever in use at once if that is more. With less, the kernels of one proof would free each
// other's scratch in turn, and the driver takes longer to allocate it than they take to run.
constexpr uint64_t ample_idle_bytes = 256 << 20;

uint64_t carved_size(uint64_t bytes) { return std::max<uint64_t>(std::bit_ceil(bytes), 256); }

}  // namespace

std::shared_ptr<const Slab> MemoryPool::take(uint64_t bytes) {
  std::optional<Slab> slab = carve(bytes);
  if (slab) {
    carved_bytes_in_use_ += bytes;
  } else {
    slab = reuse_or_allocate(bytes);
  }
  bytes_in_use_ += bytes;
  most_bytes_in_use_ = std::max(most_bytes_in_use_, bytes_in_use_);
  return {new Slab{slab->allocation, slab->offset, bytes}, [this](const Slab* returned) {
            const std::unique_ptr<const Slab> owned(returned);
            give_back(*owned);
          }};
}

// What the blocks hold beyond the slabs in use counts against the budget, unless it has an allowance for
// them.
uint64_t MemoryPool::bytes_available() const {
  const Budget& budget = context_.budget();
  const uint64_t spare = block_bytes_made_ - carved_bytes_in_use_;
  const uint64_t taken = bytes_in_use_ + spare - std::min(spare, budget.block_bytes);
  return budget.buffer_bytes - std::min(budget.buffer_bytes, taken);
}

// Past their allowance, blocks are made only where the device is running out of allocations.
bool MemoryPool::may_add_block(uint64_t bytes) {
  if (block_bytes_made_ + block_bytes <= context_.budget().block_bytes) return true;
  if (context_.allocations() < context_.info().limits.allocations / 2 ||
      bytes_available() < bytes + 2 * block_bytes)
    return false;
  shrink_idle(bytes_available() - block_bytes);
  return true;
}

std::optional<Slab> MemoryPool::carve(uint64_t bytes) {
  if (bytes > most_carved_bytes) return std::nullopt;
  const uint64_t size = carved_size(bytes);
  if (std::vector<Slab>& idle = idle_carved_[size]; !idle.empty()) {
    Slab slab = idle.back();
    idle.pop_back();
    return slab;
  }
  if (uncarved_.bytes < size) {
    if (!may_add_block(bytes)) return std::nullopt;
    uncarved_ = {allocate(block_bytes), 0, block_bytes};
    block_bytes_made_ += block_bytes;
  }
  uncarved_.bytes -= size;
  return Slab{uncarved_.allocation, uncarved_.bytes, size};
}

Slab MemoryPool::reuse_or_allocate(uint64_t bytes) {
  if (const auto idle = std::ranges::find(idle_, bytes, &Slab::bytes); idle != idle_.end()) {
    Slab slab = *idle;
    idle_.erase(idle);
    idle_bytes_ -= bytes;
    return slab;
  }
  shrink_idle(std::min(std::max(bytes_available(), bytes) - bytes,
                       std::max(ample_idle_bytes, 2 * most_bytes_in_use_)));
  return {allocate(bytes), 0, bytes};
}

std::shared_ptr<Allocation> MemoryPool::allocate(uint64_t bytes) {
  ++allocations_made_;
  try {
    return std::make_shared<Allocation>(context_, bytes, Place::device);
  } catch (const Error& error) {
    if (error.failure() != Failure::device_memory || idle_.empty()) throw;
  }
  shrink_idle(0);
  return std::make_shared<Allocation>(context_, bytes, Place::device);
}

void MemoryPool::shrink_idle(uint64_t most_bytes) {
  for (; idle_bytes_ > most_bytes || idle_.size() > most_idle_slabs; idle_.pop_back()) {
    queue_.finish();
    idle_bytes_ -= idle_.back().bytes;
  }
}

// These two run in a destructor. A queue that fails here throws again at its next use.
void MemoryPool::free_blocks() {
  std::ignore = failure_in([&] { queue_.finish(); });
  idle_carved_.clear();
  uncarved_ = {};
  block_bytes_made_ = 0;
}

void MemoryPool::wipe(const Slab& slab) {
  std::ignore = failure_in([&] {
    Buffer whole;
    whole.slabs_ = {std::make_shared<Slab>(slab)};
    queue_.enqueue(std::array{Batch{Fill{&whole, 0}}});
  });
}

void MemoryPool::give_back(const Slab& slab) {
  if (wipes_) wipe(slab);
  bytes_in_use_ -= slab.bytes;
  if (slab.bytes < slab.allocation->bytes()) {
    carved_bytes_in_use_ -= slab.bytes;
    idle_carved_[carved_size(slab.bytes)].push_back(slab);
    if (carved_bytes_in_use_ == 0 && block_bytes_made_ > context_.budget().block_bytes) free_blocks();
  } else {
    idle_.push_front(slab);
    idle_bytes_ += slab.bytes;
  }
}

}  // namespace zkgpu::vulkan
