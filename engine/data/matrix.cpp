#include "engine/data/matrix.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "engine/base/error.hpp"
#include "engine/base/host_memory.hpp"
#include "engine/base/wipe.hpp"

namespace zkgpu {
namespace {

// Large blocks are mapped, so that their pages can be huge and are zeroed by the threads that first use them.
// They go straight back to the system. Small ones return to the heap, so any secret in them is wiped first.
std::shared_ptr<std::byte> allocate_zeros(size_t bytes) {
  constexpr size_t large_bytes = size_t{4} << 20;
  require_host_memory(bytes);
  if (bytes < large_bytes) {
    if (void* block = std::calloc(bytes, 1)) {
      return {static_cast<std::byte*>(block), [bytes](std::byte* start) {
                wipe(start, bytes);
                std::free(start);
              }};
    }
  } else if (void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
             pages != MAP_FAILED) {
#ifdef MADV_HUGEPAGE
    madvise(pages, bytes, MADV_HUGEPAGE);
#endif
    return {static_cast<std::byte*>(pages), [bytes](std::byte* start) { munmap(start, bytes); }};
  }
  throw out_of_host_memory("out of host memory: could not allocate {} bytes", bytes);
}

}  // namespace

Matrix::Matrix(const Shape& shape) : shape_(shape) {
  check_size(shape);
  data_ = allocate_zeros(shape.bytes());
}

Matrix Matrix::row_range(uint64_t first, uint64_t count) const {
  return {shape_.with_rows(count), {data_, data_.get() + shape_.with_rows(first).bytes()}};
}

void Matrix::set_point(uint64_t row, const Point& point) {
  std::ranges::copy(point.bytes(), row_range(row, 1).writable_bytes().begin());
}

Element Matrix::get(uint64_t index) const {
  Element value;
  std::memcpy(value.words.data(), data_.get() + index * shape_.element_bytes(), shape_.element_bytes());
  return value;
}

void Matrix::set(uint64_t index, const Element& value) {
  std::memcpy(data_.get() + index * shape_.element_bytes(), value.words.data(), shape_.element_bytes());
}

bool operator==(const Matrix& a, const Matrix& b) {
  return a.shape() == b.shape() && std::ranges::equal(a.bytes(), b.bytes());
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
