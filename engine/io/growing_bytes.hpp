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
  // Room for at least `bytes` more. Throws where memory is short.
  std::span<std::byte> room(size_t bytes) {
    if (capacity_ - size_ < bytes) grow(bytes);
    return {data_.get() + size_, capacity_ - size_};
  }
  // Keeps so many bytes of the room.
  void advance(size_t bytes) { size_ += bytes; }

  [[nodiscard]] size_t size() const { return size_; }
  std::shared_ptr<std::byte> release() && { return std::move(data_); }

 private:
  struct Free {
    void operator()(std::byte* block) const { std::free(block); }
  };

  void grow(size_t bytes);

  std::unique_ptr<std::byte, Free> data_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace zkgpu::io
