// Where two matrices differ, when nothing says why.
#pragma once

#include <string>

#include "engine/data/matrix.hpp"

namespace zkgpu::cli {

// Returns a sentence on the pattern of the differences: a zero tail, a run, a stride, one column. It is empty
// for a lone difference. `expected` has as many bytes, and is taken in the shape of `actual`.
std::string locate_differences(const Matrix& actual, const Matrix& expected);

}  // namespace zkgpu::cli
