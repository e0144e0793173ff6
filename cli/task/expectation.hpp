// --expect: reading a stored result, comparing with it, and saying what would have matched.
#pragma once

#include "cli/task/step.hpp"

namespace zkgpu::cli {

Operand read_expected(const Step& step, Inputs& inputs);

// Throws a failed check unless the step's product is `expected`.
void compare_with_expected(const Step& step, const Matrix& expected);

}  // namespace zkgpu::cli
