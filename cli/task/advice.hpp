// After a mismatch: how the expected data differs from the result, and the options that would match it.
#pragma once

#include <string>

#include "cli/task/step.hpp"

namespace zkgpu::cli {

// A sentence, or nothing where no convention explains the difference.
std::string advice(const Step& step, const Matrix& expected, FormOrigin origin);

}  // namespace zkgpu::cli
