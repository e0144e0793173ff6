// After a mismatch: how the expected data differs from the result, and the options that would match it.
#pragma once

#include <string>

#include "cli/steps/step.hpp"

namespace zkgpu::cli {

// Returns a sentence, or none where no convention explains the difference.
std::optional<std::string> advice(const Step& step, const Matrix& expected, bool is_document,
                                  Session& session);

// Returns a sentence if the expected data, from bin or hex, is the result in the other byte order.
std::optional<std::string> byte_order_advice(const Step& step, const Matrix& expected);

// Returns "add FLAG" or "drop FLAG", whichever changes the options.
std::string toggle(const Options& options, const Flag& flag);

}  // namespace zkgpu::cli
