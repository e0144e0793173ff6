// What to compute, as plain data. Defaults and provers' conventions are settled before a spec is made.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "engine/math/hash.hpp"
#include "engine/ops/matrix.hpp"

namespace zkgpu {

enum class Order { natural, bit_reversed };

enum class Transform {
  // y_i = sum_j a_j (shift root^i)^j. Rows of zeros pad a shorter input, which must be in natural order.
  forward,
  inverse,
  extend,  // interpolate on the subgroup of the input's size, then forward
};

// Transforms each column of base elements. The result has 2^log_size rows and the input's layout.
struct NttSpec {
  Transform transform = Transform::forward;
  unsigned log_size = 0;
  Element root = 1;  // of order 2^log_size
  Element shift = 1;
  Order in_order = Order::natural;
  Order out_order = Order::natural;
};

enum class RingOp { negacyclic_product, cyclic_product, add, subtract, pointwise };

// A and B hold a polynomial a row, in the rows layout. B has as many rows as A, or one.
struct RingSpec {
  RingOp op = RingOp::negacyclic_product;
};

// One halving of a codeword for each challenge. A row is one extension element, in the rows layout.
struct FoldSpec {
  std::vector<std::vector<Element>> challenges;
  Element shift = 1;  // of the input's domain, whose root is the field's own
  Order order = Order::natural;
};

enum class Leaves { rows, digests };

// The result is the tree, a digest a row: the layer of leaves, then `depth` more. The last is the root or
// cap. A layer of m nodes has ceil(m / 2) parents: a node with no sibling is paired with the zero digest.
struct MerkleSpec {
  HashId hash{};
  Leaves leaves = Leaves::rows;
  unsigned log_rows_per_leaf = 0;
  unsigned depth = 0;
};

// Finds the least w in [start, end) that passes: add w * weight to state[slot], permute, and take the sample
// from the last word of the rate, reduced into the data field. Its low `bits` bits must be zero. No operands.
struct GrindSpec {
  HashId hash{};
  std::vector<Element> state;  // with the pending input and the duplex rule already applied
  unsigned slot = 0;
  Element weight = 1;  // 1, or under poseidon2-bn254 the place value 2^(31 k) of w in its packed word
  unsigned bits = 0;
  uint64_t start = 0;
  uint64_t end = 0;
  bool exhaustive = false;  // go on past a witness, to time a fixed number of candidates
};

enum class QuotientForm { coefficients, odd_coset };

// Groth16's H from the vectors A, B and perhaps C, padded with zeros to 2^log_size rows. Without C, and
// always in the odd-coset form, c = a b.
struct QuotientSpec {
  QuotientForm form = QuotientForm::coefficients;
  unsigned log_size = 0;
  Element root = 1;   // of order 2^log_size
  Element shift = 1;  // of the coset on which a b - c is evaluated; shift^n is not 1
  Order out_order = Order::natural;
};

// Finds the first row of the vectors A, B and C where a b is not c.
struct RowCheckSpec {};

// Permutes each row, in the rows layout.
struct PermuteSpec {
  HashId hash{};
};

// Multiplies by a constant, and stores the result in another order or layout.
struct ConvertSpec {
  Element factor = 1;
  bool reverse_rows = false;  // row i moves to the bit reversal of i
  Layout layout = Layout::rows;
};

using Spec = std::variant<NttSpec, RingSpec, FoldSpec, MerkleSpec, GrindSpec, QuotientSpec, RowCheckSpec,
                          PermuteSpec, ConvertSpec>;

// The shape of the result, or none for the two searches. Throws where the operands do not suit the spec.
// Backends take only specs that have passed this.
std::optional<Shape> result_shape(const Spec& spec, std::span<const Shape> operands);

}  // namespace zkgpu
