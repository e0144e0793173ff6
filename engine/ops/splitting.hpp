// The terms in which an operation says how it is cut into parts, for a device that cannot hold the whole.
#pragma once

#include <optional>
#include <vector>

#include "engine/data/region.hpp"

namespace zkgpu {

// Part `index` of `parts` takes `count` of the rule's units, from `first` on.
struct Slice {
  uint64_t index;
  uint64_t parts;
  uint64_t first;
  uint64_t count;
};

// Rows of a part's result, and where they belong in the whole.
struct Placement {
  uint64_t first_row;
  uint64_t rows;
  Region target;
};

template <class Kind>
struct PartOf {
  Kind spec;
  std::vector<Shape> operands;
  // sources[i] lists where the rows of operand i lie in the whole operand, as stripes of equal height from
  // the top.
  std::vector<std::vector<Region>> sources;
  std::vector<Placement> placements;
};

// A part may be too small to finish the work, as a subtree is. The parts then compute `first`, and `rest`
// continues from the last rows of that result.
template <class Kind>
struct TwoStages {
  Kind first;
  Kind rest;
  Shape rest_operand;
  std::vector<size_t> deferred{};  // the operands that only `rest` takes, after rest_operand
};

template <class Kind>
struct SplitRule {
  // What parts are counted in, such as rows or columns. Work of one unit is never cut.
  uint64_t units = 1;
  PartOf<Kind> (*part)(const Kind&, Operands, const Slice&) = nullptr;
  // `stages` is null, or returns none, where parts of 2^log_units finish the work in one stage.
  std::optional<TwoStages<Kind>> (*stages)(const Kind&, Operands, unsigned log_units) = nullptr;
  // Whether the result of a later stage continues that of the earlier, rather than replacing it.
  bool stages_accumulate = false;
  // Where `add` is set, parts have no placements: the result starts as zeros, and each part's is added to it.
  void (*add)(const Matrix& term, Matrix& sum) = nullptr;
};

// Splits an operation that makes each row of its result from the same row of its operands. An operand of one
// row serves every part.
template <class Kind>
PartOf<Kind> part_of_rows(const Kind& spec, Operands operands, const Slice& slice) {
  PartOf<Kind> part{spec, {}, {}, {{0, slice.count, {slice.first}}}};
  for (const Shape& shape : operands) {
    part.operands.push_back(shape.with_rows(std::min(slice.count, shape.rows)));
    part.sources.push_back({{shape.rows == 1 ? 0 : slice.first}});
  }
  return part;
}

// This is the `add` of an operation whose result is sums of points.
inline void add_point_lists(const Matrix& term, Matrix& sum) {
  add_points(sum.shape().group(), term.bytes(), sum.writable_bytes());
}

// Returns where the `rows` rows are stored whose natural index i has i mod slice.parts = slice.index.
inline Region residue_class(const Slice& slice, Order order, uint64_t rows) {
  if (order == Order::natural) return {slice.index, slice.parts};
  return {reverse_bits(slice.index, floor_log2(slice.parts)) * rows};
}

}  // namespace zkgpu
