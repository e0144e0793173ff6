#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>

namespace zkgpu::io {

// Bytes whose number is not known beforehand. Unlike a vector it grows with realloc, which moves the pages of
// a large block instead of copying them, and it leaves spare room untouched.
class GrowingBytes {
 public:
  // Returns room for at least `bytes` more. Throws where memory is short.
  std::span<std::byte> room(size_t bytes) {
    if (capacity_ - size_ < bytes) grow(bytes);
    return {data_.get() + size_, capacity_ - size_};
  }
  // Keeps so many bytes of the room.
  void advance(size_t bytes) {
    size_ += bytes;
    data_.get_deleter().bytes_to_wipe = size_ < large_bytes ? size_ : 0;
  }

  [[nodiscard]] size_t size() const { return size_; }
  std::shared_ptr<std::byte> release() && { return std::move(data_); }

 private:
  // Smaller blocks may lie in the heap, where a witness must not be left behind. Larger ones are mapped.
  static constexpr size_t large_bytes = size_t{32} << 20;

  struct Free {
    size_t bytes_to_wipe;
    void operator()(std::byte* block) const;
  };

  void grow(size_t bytes);

  std::unique_ptr<std::byte, Free> data_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace zkgpu::io
