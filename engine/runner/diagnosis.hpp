// Finds the convention that would turn a result into the one that was expected.
#pragma once

#include <optional>

#include "engine/ops/spec.hpp"

namespace zkgpu {

enum class Rearrangement {
  none,
  bit_reversed,  // the rows
  transposed,    // stored in the other layout
  other_root,    // the rows, as a transform with `root` would order them
};

enum class Scaling { none, to_montgomery, from_montgomery, constant };

// The expected matrix is the actual one, rearranged and then multiplied by `factor`.
struct Diagnosis {
  Rearrangement rearrangement = Rearrangement::none;
  Scaling scaling = Scaling::none;
  Element factor = 1;
  Element root = 1;  // of the transform's order, or of twice that where its shift is the negacyclic one
};

// For matrices that differ, with as many elements over one field; `expected` is taken in the shape of
// `actual`. Other roots are tried only given the `transform` that made `actual`.
std::optional<Diagnosis> diagnose(const Matrix& actual, const Matrix& expected,
                                  const NttSpec* transform = nullptr);

}  // namespace zkgpu
