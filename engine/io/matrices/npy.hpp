// NumPy's .npy files, versions 1 to 3, of integers. An element of more than 64 bits is a last axis of 64-bit
// words, lowest first.
#pragma once

#include "engine/data/matrix.hpp"
#include "engine/io/files/source.hpp"
#include "engine/io/matrices/element_scanner.hpp"

namespace zkgpu::io {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

class NpyArray {
 public:
  // Reads the header, and checks it against the file's length and the size of an element.
  NpyArray(const Source& source, size_t element_bytes);

  [[nodiscard]] uint64_t elements() const;
  // Returns the axes after the first, without that of an element's words.
  [[nodiscard]] std::vector<uint64_t> inner_lengths() const;

  // The shape has as many elements. Words that fit it as they are stay unchecked, and may be the file's own.
  // Any others are brought into range here, with -x as the bound less x.
  [[nodiscard]] Matrix words(const Shape& shape, Excess excess) const;

 private:
  void read_header(std::string_view header);
  void read_type(std::string_view type);
  // Returns an integer by its index in C's order, widened with its sign.
  [[nodiscard]] uint64_t integer(uint64_t index) const;

  Source source_;
  size_t words_per_element_;
  size_t data_offset_ = 0;
  size_t integer_bytes_ = 0;
  bool is_signed_ = false;
  bool is_big_endian_ = false;
  bool is_fortran_ = false;
  std::vector<uint64_t> axes_;
};

// Returns what numpy.save writes before an array of unsigned words with these axes of elements.
std::string npy_header(std::vector<uint64_t> axes, size_t element_bytes);

}  // namespace zkgpu::io
