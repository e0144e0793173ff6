// Cutting a spec into smaller ones whose results together are its own.
#pragma once

#include <optional>
#include <vector>

#include "engine/ops/region.hpp"
#include "engine/ops/spec.hpp"

namespace zkgpu {

// Rows of a part's result, and where they belong in the whole.
struct Placement {
  uint64_t first_row;
  uint64_t rows;
  Region target;
};

struct Part {
  Spec spec;
  std::vector<Shape> operands;
  // For each operand, where its rows lie in the whole one: stripes of equal height, from the top.
  std::vector<std::vector<Region>> sources;
  std::vector<Placement> placements;
};

// A spec with the shapes of its operands.
struct Problem {
  Spec spec;
  std::vector<Shape> operands;
};

// A problem in parts of `part_size` units, a power of two; the last part may be smaller. The units are
// columns for a transform, leaves for a tree, and otherwise rows.
struct Stage {
  Problem problem;
  uint64_t part_size;

  [[nodiscard]] uint64_t parts() const;
  [[nodiscard]] Part part(uint64_t index) const;
};

// Parts of a codeword or a tree may be too small to go all the way. Then `rest` takes up the stage's last
// codeword or layer.
struct Cut {
  Stage stage;
  std::optional<Problem> rest;
};

// Every way to cut the problem, by falling size of part. The first leaves it whole.
std::vector<Cut> cuts_of(const Problem& problem);

}  // namespace zkgpu
