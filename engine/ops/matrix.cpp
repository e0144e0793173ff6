#include "engine/ops/matrix.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>

#include "engine/math/error.hpp"

namespace zkgpu {
namespace {

// Large blocks are mapped, so that their pages can be huge and are zeroed by the threads that first use them.
std::shared_ptr<std::byte> allocate_zeros(size_t bytes) {
  constexpr size_t large_bytes = size_t{4} << 20;
  if (bytes < large_bytes) {
    if (void* block = std::calloc(bytes, 1)) return {static_cast<std::byte*>(block), std::free};
  } else if (void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
             pages != MAP_FAILED) {
#ifdef MADV_HUGEPAGE
    madvise(pages, bytes, MADV_HUGEPAGE);
#endif
    return {static_cast<std::byte*>(pages), [bytes](std::byte* start) { munmap(start, bytes); }};
  }
  throw system_failure("out of host memory: could not allocate {} bytes", bytes);
}

}  // namespace

Matrix::Matrix(const Shape& shape) : shape_(shape) {
  check_size(shape);
  data_ = allocate_zeros(shape.bytes());
}

Element Matrix::get(uint64_t index) const {
  Element value;
  std::memcpy(value.words.data(), data_.get() + index * shape_.element_bytes(), shape_.element_bytes());
  return value;
}

void Matrix::set(uint64_t index, const Element& value) {
  std::memcpy(data_.get() + index * shape_.element_bytes(), value.words.data(), shape_.element_bytes());
}

void check_size(const Shape& shape) {
  if (shape.rows == 0 || shape.columns == 0 || shape.degree == 0) {
    throw bad_input("an operand needs at least one element");
  }
  if (shape.rows > (element_limit - 1) / shape.columns / shape.degree) {
    throw bad_input("{} rows of {} entries are past the limit: an operand holds fewer than 2^40 elements",
                    shape.rows, shape.columns);
  }
}

}  // namespace zkgpu
