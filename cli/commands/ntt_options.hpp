// What ntt's step and its advice after a mismatch have in common.
#pragma once

#include "cli/steps/step.hpp"

namespace zkgpu::cli::ntt_command {

inline const auto inverse = flag("inverse", "Go from values to coefficients");
inline const auto coset = flag("coset", "Shift the domain by the field's generator");
inline const auto shift = word({"shift", "S", "Shift the domain by S"}, Syntax::word, {.excludes = {&coset}});
inline const auto negacyclic = flag("negacyclic", "Shift the domain by the root of twice the output's length",
                                    {.excludes = {&coset, &shift}});
inline const auto blowup =
    count({"blowup", "B", "Interpolate, then evaluate on B times as many points; needs a shift"},
          {.excludes = {&inverse}});
inline const auto size = count({"size", "N", "First pad the coefficients with zeros to N rows"},
                               {.parameter = parameter::padded_rows, .excludes = {&inverse, &blowup}});
inline const auto root = word({"root", "W", "Use this root of order 2^k, and its squares"}, Syntax::word);

// Returns how other options would make the expected data of the input. `ours` is what these options ask for.
std::vector<Explanation> other_transforms(const Options& options, const NttSpec& ours, const Matrix& input,
                                          const Matrix& expected);

}  // namespace zkgpu::cli::ntt_command
