// --expect: reading a stored result, and comparing with it.
#pragma once

#include "cli/task/step.hpp"

namespace zkgpu::cli {

Expectation read_expected(const Step& step, Inputs& inputs);

// Throws a failed check unless the step's product is `expected`.
void compare_with_expected(const Step& step, const Matrix& expected, FormOrigin origin);

}  // namespace zkgpu::cli
