// Device memory, kept for reuse. Private to this folder.
#pragma once

#include <list>
#include <map>

#include "engine/vulkan/allocation.hpp"
#include "engine/vulkan/queue.hpp"

namespace zkgpu::vulkan {

// A slab that comes back may still be in use on the device, yet it is handed out again at once: there is one
// queue, so whatever its next owner records comes after whatever the last one did.
class MemoryPool {
 public:
  MemoryPool(Context& context, Queue& queue) : context_(context), queue_(queue) {}

  [[nodiscard]] uint64_t bytes_available() const;
  [[nodiscard]] uint64_t allocations_made() const { return allocations_made_; }

  [[nodiscard]] bool wipes() const { return wipes_; }
  void set_wiping(bool wiping) { wipes_ = wiping; }

  // The slab returns to the pool when the last copy of the pointer is destroyed.
  std::shared_ptr<const Slab> take(uint64_t bytes);

 private:
  bool may_add_block(uint64_t bytes);
  std::optional<Slab> carve(uint64_t bytes);
  Slab reuse_or_allocate(uint64_t bytes);
  std::shared_ptr<Allocation> allocate(uint64_t bytes);
  void shrink_idle(uint64_t most_bytes);
  void give_back(const Slab& slab);
  void free_blocks();
  void wipe(const Slab& slab);

  Context& context_;
  Queue& queue_;
  bool wipes_ = false;
  uint64_t bytes_in_use_ = 0;
  uint64_t most_bytes_in_use_ = 0;
  uint64_t allocations_made_ = 0;

  // Small slabs are carved from shared blocks, in powers of two. Drivers are slow to allocate, and some allow
  // only 4096 allocations.
  Slab uncarved_{};
  uint64_t block_bytes_made_ = 0;
  uint64_t carved_bytes_in_use_ = 0;
  std::map<uint64_t, std::vector<Slab>> idle_carved_;  // by size

  std::list<Slab> idle_;  // the most recently returned comes first
  uint64_t idle_bytes_ = 0;
};

}  // namespace zkgpu::vulkan
