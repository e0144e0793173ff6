// After a mismatch: how the expected data differs from the result, and the options that would match it.
#pragma once

#include <string>

#include "cli/steps/step.hpp"

namespace zkgpu::cli {

// Returns a sentence, or nothing where no convention explains the difference.
std::string advice(const Step& step, const Matrix& expected, bool is_document);

}  // namespace zkgpu::cli
