// After a mismatch: how the expected data differs from the result, and the options that would match it.
#pragma once

#include "cli/usage/options.hpp"
#include "engine/ops/ntt.hpp"

namespace zkgpu::cli {

class Result;
class Session;
struct Expectation;

// The expected matrix is the result rearranged, and multiplied by `factor`.
struct Diagnosis {
  bool is_bit_reversed = false;  // in its rows
  bool is_transposed = false;    // so it is stored in the other layout
  Element factor = 1;
};

using Phrases = std::vector<std::string>;

// One way in which the expected data could have been made, and the changes of options that would do so.
struct Explanation {
  std::string subject = "this result";
  Phrases causes{};
  Phrases changes{};
  Diagnosis rest{};  // how the expected data then still differs
};

// How a step's options bear on its result.
struct Conventions {
  unsigned input_power = 0;      // inputs times c give the result times c to this power, unless it is 0
  Order order = Order::natural;  // of the result's rows, for a command that has an option for it
  // This returns the other computations that make the expected data of the same inputs.
  std::function<std::vector<Explanation>(const Matrix& expected, Session&)> explain{};
};

// Returns a sentence, or none where no convention explains the difference.
std::optional<std::string> advice(const Result& result, const Expectation& expected, Session& session);

// These two take `expected`, which has as many elements, in the shape of `actual`.
std::optional<Diagnosis> diagnose(const Matrix& actual, const Matrix& expected);
std::string locate_differences(const Matrix& actual, const Matrix& expected);

// The expected data is `factor` times this NTT of the input.
struct TransformMatch {
  NttSpec spec;
  Element factor;
};

// Tries each direction and order, and solves for root, shift and factor. Specs nearer `ours` come first.
std::vector<TransformMatch> matching_transforms(const NttSpec& ours, const Matrix& input,
                                                const Matrix& expected);

}  // namespace zkgpu::cli
