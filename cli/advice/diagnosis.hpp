// Finds the convention of storage that would turn a result into the one that was expected.
#pragma once

#include <optional>

#include "engine/data/matrix.hpp"

namespace zkgpu::cli {

// The expected matrix is the result rearranged, and multiplied by `factor`.
struct Diagnosis {
  bool is_bit_reversed = false;  // in its rows
  bool is_transposed = false;    // so it is stored in the other layout
  Element factor = 1;
};

// This is for matrices with as many elements, over one field. `expected` is taken in the shape of `actual`.
std::optional<Diagnosis> diagnose(const Matrix& actual, const Matrix& expected);

}  // namespace zkgpu::cli
