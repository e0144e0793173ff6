// Finds the convention that would turn a result into the one that was expected.
#pragma once

#include <optional>

#include "engine/ops/spec.hpp"

namespace zkgpu {

enum class Rearrangement {
  none,
  bit_reversed,  // the rows
  transposed,    // stored in the other layout
  both,
};

constexpr bool includes(Rearrangement whole, Rearrangement part) {
  return whole == part || whole == Rearrangement::both;
}

enum class Scaling { none, to_montgomery, from_montgomery, constant };

// The expected matrix is what root^root_power in place of the root would give, rearranged, and multiplied by
// `factor`.
struct Diagnosis {
  Rearrangement rearrangement = Rearrangement::none;
  Scaling scaling = Scaling::none;
  Element factor = 1;
  uint64_t root_power = 1;
};

// Row i of a transform's result goes with root^i, or in a negacyclic one with root^(2 i + 1).
enum class RootPowers { all, odd };

// This describes a result whose rows another root of unity would permute.
struct RowPowers {
  RootPowers powers = RootPowers::all;
  Order order = Order::natural;
};

// This is for matrices that differ, with as many elements over one field; `expected` is taken in the shape of
// `actual`. Other roots are tried only given `rows`.
std::optional<Diagnosis> diagnose(const Matrix& actual, const Matrix& expected,
                                  std::optional<RowPowers> rows = {});

}  // namespace zkgpu
