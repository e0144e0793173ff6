#include "engine/io/files/growing_bytes.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "engine/base/error.hpp"
#include "engine/base/host_memory.hpp"
#include "engine/base/wipe.hpp"

namespace zkgpu::io {

namespace {

// A block of this size or more is mapped, so it goes straight back to the system. malloc makes no such
// promise.
constexpr size_t mapped_bytes = size_t{32} << 20;
// Each step in the heap costs a copy and a wipe, so from here the next is to a mapped block.
constexpr size_t most_heap_bytes = size_t{1} << 20;

// Returns null where memory is short. `old` is null, or a mapping whose pages move to the new one.
void* map_pages(void* old, size_t old_bytes, size_t bytes) {
  void* const pages = old == nullptr
                          ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                          : mremap(old, old_bytes, bytes, MREMAP_MAYMOVE);
  if (pages == MAP_FAILED) return nullptr;
  madvise(pages, bytes, MADV_HUGEPAGE);
  return pages;
}

}  // namespace

void GrowingBytes::Free::operator()(std::byte* block) const {
  if (capacity >= mapped_bytes) {
    munmap(block, capacity);
  } else {
    wipe(block, size);
    std::free(block);
  }
}

// The steps are bounded, so that an endless pipe is stopped when memory is short, and not long before.
void GrowingBytes::grow(size_t bytes) {
  const size_t doubled = capacity() + std::min(capacity(), size_t{256} << 20) + bytes;
  const size_t wanted = size() < most_heap_bytes ? doubled : std::max(doubled, mapped_bytes);
  require_host_memory(wanted - size());
  const bool is_mapped = capacity() >= mapped_bytes;
  auto* const grown = static_cast<std::byte*>(
      wanted < mapped_bytes ? std::malloc(wanted)
                            : map_pages(is_mapped ? data_.get() : nullptr, capacity(), wanted));
  if (grown == nullptr) {
    throw out_of_host_memory(
        "out of host memory after {} bytes of input; a bin file, which is mapped, needs less", size());
  }
  if (is_mapped) {
    std::ignore = data_.release();
  } else {
    std::copy_n(data_.get(), size(), grown);
  }
  data_.reset(grown);
  data_.get_deleter().capacity = wanted;
}

}  // namespace zkgpu::io
