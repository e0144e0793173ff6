// A spec says what one kernel computes, as plain data: defaults and provers' conventions are settled before
// it is made. Each kind has a file here, which must give its `shape_of` and its `split_rule`.
#pragma once

#include <variant>

#include "engine/ops/convert.hpp"
#include "engine/ops/fri_fold.hpp"
#include "engine/ops/grind.hpp"
#include "engine/ops/groth16_h.hpp"
#include "engine/ops/key_rows.hpp"
#include "engine/ops/merkle.hpp"
#include "engine/ops/msm.hpp"
#include "engine/ops/multiples.hpp"
#include "engine/ops/ntt.hpp"
#include "engine/ops/opening.hpp"
#include "engine/ops/permute.hpp"
#include "engine/ops/point_ntt.hpp"
#include "engine/ops/ring_mul.hpp"
#include "engine/ops/row_range.hpp"
#include "engine/ops/sparse_sum.hpp"
#include "engine/ops/stark_quotient.hpp"

namespace zkgpu {

using Spec =
    std::variant<NttSpec, RingMulSpec, FriFoldSpec, MerkleSpec, GrindSpec, Groth16HSpec, ConstraintCheckSpec,
                 PermuteSpec, ConvertSpec, MsmSpec, KeyRowsSpec, EvaluateSpec, ReduceSpec, MultiplesSpec,
                 SubgroupCheckSpec, SparseSumSpec, PointNttSpec, RowRangeSpec, StarkQuotientSpec>;

// A spec with the shapes of its operands.
struct Problem {
  Spec spec;
  std::vector<Shape> operands;
  friend bool operator==(const Problem&, const Problem&) = default;
};

// Returns the shape of the result, or none for a search. Throws where the operands do not suit the spec.
// Backends take only specs that have passed this.
std::optional<Shape> result_shape(const Spec& spec, Operands operands);

// A spec's arguments are what changes from call to call, such as a challenge. Specs that differ in nothing
// else are equal after this, and share one prepared operation.
Spec without_arguments(const Spec& spec);

}  // namespace zkgpu
