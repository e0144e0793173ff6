// A secret passes through strings and vectors of ours and of the libraries: a parser's token, a message that
// is never shown. Replacing operator delete wipes them all in one place. The address sanitizer has its own.
#ifndef __SANITIZE_ADDRESS__
#include <malloc.h>

#include <new>

#include "cli/process.hpp"
#include "engine/base/wipe.hpp"

void operator delete(void* block) noexcept {
  if (zkgpu::cli::wipes_heap.load(std::memory_order_relaxed) && block != nullptr)
    zkgpu::wipe(block, malloc_usable_size(block));
  std::free(block);
}

void operator delete(void* block, size_t /*bytes*/) noexcept { operator delete(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { operator delete(block); }
void operator delete(void* block, size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  operator delete(block);
}
#endif
