// Comparing a result with a stored one, or with the reference's.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/runner/data.hpp"

namespace zkgpu {

struct Difference {
  uint64_t row;
  uint64_t place;  // among the row's base elements
  Uint384 actual;  // canonical, as is `expected`
  Uint384 expected;
};

struct Comparison {
  Shape shape;  // in which a point is a row of its coordinates
  uint64_t differing = 0;
  std::vector<Difference> first;  // a few, in the order of storage
};

// Compares element by element in storage. `expected` must have as many elements, over the same field.
Comparison compare(const Data& actual, const Matrix& expected);

// Returns a line such as "2 of 8 elements differ: row 3 is 5, expected 6; row 7 is 0, expected 1".
std::string to_string(const Comparison& comparison);

// Computes the spec again with the reference, and throws a failed check unless `outcome` is the same.
void verify(const Spec& spec, std::span<const Data> operands, const Outcome<Data>& outcome,
            const Progress& progress = {}, bool is_secret = false);

}  // namespace zkgpu
