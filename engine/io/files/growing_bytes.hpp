#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace zkgpu::io {

// Bytes whose number is not known beforehand. Unlike a vector it moves the pages of a large block instead of
// copying them, and it leaves spare room untouched.
class GrowingBytes {
 public:
  // Returns room for at least `bytes` more. Throws where memory is short.
  std::span<std::byte> room(size_t bytes) {
    if (capacity() - size() < bytes) grow(bytes);
    return {data_.get() + size(), capacity() - size()};
  }
  // Keeps so many bytes of the room.
  void advance(size_t bytes) { data_.get_deleter().size += bytes; }

  [[nodiscard]] size_t size() const { return data_.get_deleter().size; }
  std::shared_ptr<std::byte> release() && { return std::move(data_); }

 private:
  // This wipes a block that may lie in the heap, where a witness must not be left behind.
  struct Free {
    size_t size;
    size_t capacity;
    void operator()(std::byte* block) const;
  };

  [[nodiscard]] size_t capacity() const { return data_.get_deleter().capacity; }
  void grow(size_t bytes);

  std::unique_ptr<std::byte, Free> data_;
};

}  // namespace zkgpu::io
