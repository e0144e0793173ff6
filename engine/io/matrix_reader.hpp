#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/io/form.hpp"
#include "engine/io/format.hpp"
#include "engine/ops/matrix.hpp"

namespace zkgpu::io {

// As a `flat_width`: the whole of a flat list is one row.
inline constexpr uint64_t whole_list = 0;

struct ReadOptions {
  FieldId field{};
  std::optional<Format> format{};  // --from
  Form form = Form::canonical;     // --in-montgomery
  Excess excess = Excess::refuse;  // --reduce
  Layout layout = Layout::rows;
  // These three shape a flat list, and must agree with a file that has a shape of its own.
  std::optional<uint64_t> width{};   // in entries
  std::optional<uint64_t> degree{};  // --ext
  std::optional<uint64_t> rows{};    // only ever an assertion
  // The width where neither `width` nor the file gives one.
  uint64_t flat_width = 1;
  // What messages call the origin of `width` and `degree`.
  std::string width_name = "--width";
  std::string degree_name = "--ext";
};

struct Input {
  Matrix matrix;  // canonical; over the source's own bytes where those needed no change
  Format format = Format::bin;
  std::optional<Nesting> nesting{};  // of JSON
  std::vector<std::string> notices{};
};

// With no shape among the options, the matrix has the file's own, which suits a stored result.
Input read_matrix(const Source& source, const ReadOptions& options);

// The shape that read_matrix gives a bin file. No element is read, so a huge file can be refused at once.
Shape bin_shape(const Source& source, const ReadOptions& options);

}  // namespace zkgpu::io
