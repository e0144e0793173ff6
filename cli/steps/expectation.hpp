// --expect: reading a stored result, and comparing with it.
#pragma once

#include "cli/steps/scope.hpp"
#include "cli/steps/step.hpp"

namespace zkgpu::cli {

// Returns none without --expect. Throws where the step needs more than it is given.
std::optional<Expectation> read_expectation(const Step& step, Scope& scope);

// Throws a failed check unless the step, which has run, gave the expected values, shape and parameters.
void check_expectation(const Step& step, const std::optional<Expectation>& expected, Session& session);

}  // namespace zkgpu::cli
