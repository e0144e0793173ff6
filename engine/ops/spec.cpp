#include "engine/ops/spec.hpp"

#include <algorithm>
#include <bit>

#include "engine/math/error.hpp"
#include "engine/math/extension.hpp"
#include "engine/ops/domain.hpp"
#include "engine/ops/opening.hpp"
#include "engine/ops/tree_layers.hpp"

namespace zkgpu {
namespace {

using Operands = std::span<const Shape>;

void check_count(Operands operands, size_t least, size_t most, std::string_view command) {
  if (operands.size() < least || operands.size() > most) {
    throw bad_input("{} cannot take {} operands", command, operands.size());
  }
}

void check_rows_layout(Operands operands, std::string_view command) {
  for (const Shape& shape : operands) {
    if (shape.layout != Layout::rows) {
      throw bad_input("{} reads rows, but its input is stored by columns; convert it with --out-layout rows",
                      command);
    }
  }
}

void check_domain(const Field& field, unsigned log_size, const Element& root, const Element& shift) {
  check_two_adicity(field, log_size);
  if (root >= field.modulus || log_order(field, root) != log_size) {
    throw bad_input("{} is not a root of order 2^{} in {}", to_string(root), log_size, field.name);
  }
  check_shift(field, shift);
}

// The operands of H: vectors of one length.
void check_vectors(Operands operands) {
  for (size_t i = 0; i < operands.size(); ++i) {
    const char name = "ABC"[i];
    if (operands[i].width() != 1) {
      throw bad_input("{} has {} elements a row, but groth16-h takes flat lists", name, operands[i].width());
    }
    if (operands[i].rows != operands[0].rows) {
      throw bad_input("A has {} rows and {} has {}; they need as many", operands[0].rows, name,
                      operands[i].rows);
    }
  }
}

std::optional<Shape> shape_of(const NttSpec& spec, Operands operands) {
  check_count(operands, 1, 1, "ntt");
  const Shape& input = operands[0];
  check_domain(field_of(input.field), spec.log_size, spec.root, spec.shift);
  const uint64_t size = pow2(spec.log_size);
  const bool may_pad = spec.transform == Transform::forward && spec.in_order == Order::natural;
  const bool may_grow = may_pad || (spec.transform == Transform::extend && std::has_single_bit(input.rows));
  if (input.rows > size || (input.rows < size && !may_grow)) {
    throw bad_input("an input of {} rows does not suit this transform of {}", input.rows, size);
  }
  return input.with_rows(size);
}

std::optional<Shape> shape_of(const RingSpec& spec, Operands operands) {
  check_count(operands, 2, 2, "ring-mul");
  check_rows_layout(operands, "ring-mul");
  const Shape& a = operands[0];
  const Shape& b = operands[1];
  if (const uint64_t degree = std::max(a.degree, b.degree); degree > 1) {
    throw bad_input(
        "ring-mul works over the base field, but {} has extension entries of {} elements; give one "
        "polynomial a row",
        a.degree > 1 ? 'A' : 'B', degree);
  }
  if (a.width() != b.width()) {
    throw bad_input("A's polynomials have {} coefficients and B's have {}; they need as many", a.width(),
                    b.width());
  }
  if (b.rows != a.rows && b.rows != 1) {
    throw bad_input("A has {} polynomials and B has {}; B needs as many, or one", a.rows, b.rows);
  }
  if (spec.op == RingOp::negacyclic_product || spec.op == RingOp::cyclic_product) {
    if (!std::has_single_bit(a.width())) {
      throw bad_input("a product needs a degree that is a power of two, not {}; check --degree", a.width());
    }
    const Field& field = field_of(a.field);
    const unsigned log_limit = field.two_adicity - (spec.op == RingOp::negacyclic_product ? 1 : 0);
    if (a.width() > pow2(log_limit)) {
      throw bad_input("degree 2^{} is past the limit of this product in {}, 2^{}", floor_log2(a.width()),
                      field.name, log_limit);
    }
  }
  return a;
}

std::optional<Shape> shape_of(const FoldSpec& spec, Operands operands) {
  check_count(operands, 1, 1, "fri-fold");
  check_rows_layout(operands, "fri-fold");
  const Shape& input = operands[0];
  const Field& field = field_of(input.field);
  if (spec.challenges.empty()) throw bad_input("fri-fold needs a --challenge");
  for (const std::vector<Element>& challenge : spec.challenges) {
    if (challenge.size() != input.width()) {
      throw bad_input("the challenge has {} coefficients, but the codeword's elements have {}",
                      challenge.size(), input.width());
    }
  }
  if (find_extension(input.field, input.width()) == nullptr) {
    throw bad_input("{} has no extension of degree {}", field.name, input.width());
  }
  if (!std::has_single_bit(input.rows)) {
    throw bad_input("the codeword has {} elements, which is not a power of two", input.rows);
  }
  const unsigned log_rows = floor_log2(input.rows);
  check_two_adicity(field, log_rows);
  check_shift(field, spec.shift);
  if (spec.challenges.size() > log_rows) {
    throw bad_input(
        "a codeword of length {} cannot be halved {} times; give fewer challenges or a lower --arity",
        input.rows, spec.challenges.size());
  }
  return input.with_rows(input.rows >> spec.challenges.size());
}

std::optional<Shape> shape_of(const MerkleSpec& spec, Operands operands) {
  check_count(operands, 1, 1, "merkle");
  const Shape& input = operands[0];
  const Hash& hash = hash_of(spec.hash);
  if (const FieldId field = leaf_field(spec.hash, spec.leaves); input.field != field) {
    throw bad_input("these leaves of {} are over {}, but the input is over {}", hash.name,
                    field_of(field).name, field_of(input.field).name);
  }
  if (spec.leaves == Leaves::digests && input.width() > hash.digest_length) {
    throw bad_input(
        "a row of {} elements is longer than a digest of {}, which has {}; hash it with --leaves rows",
        input.width(), hash.name, hash.digest_length);
  }
  if (!std::has_single_bit(input.rows)) {
    if (field_of(hash.state_field).element_bytes != 4) {
      throw bad_input("the matrix has {} rows, but a tree of {} needs a power of two", input.rows, hash.name);
    }
    if (spec.log_rows_per_leaf > 0) {
      throw bad_input("the matrix has {} rows, but --log-rows-per-query needs a power of two", input.rows);
    }
  }
  if (spec.log_rows_per_leaf > floor_log2(input.rows) || spec.depth > ceil_log2(element_limit)) {
    throw bad_input("{} rows make no tree of depth {} with 2^{} rows a leaf", input.rows, spec.depth,
                    spec.log_rows_per_leaf);
  }
  const uint64_t nodes = tree_layers(input.rows >> spec.log_rows_per_leaf, spec.depth).back().end();
  return Shape{hash.state_field, nodes, hash.digest_length};
}

std::optional<Shape> shape_of(const GrindSpec& spec, Operands operands) {
  check_count(operands, 0, 0, "grind");
  const Hash& hash = hash_of(spec.hash);
  const uint64_t modulus = field_of(hash.data_field).modulus.words[0];
  if (spec.hash == HashId::tip5 || spec.state.size() != hash.state_length || spec.slot >= hash.rate()) {
    throw bad_input("a state of {} words with the witness in word {} is no proof of work of {}",
                    spec.state.size(), spec.slot, hash.name);
  }
  if (spec.bits > floor_log2(modulus) || spec.start >= spec.end || spec.end > modulus) {
    throw bad_input("there is no search for {} bits from {} to {}", spec.bits, spec.start, spec.end);
  }
  return std::nullopt;
}

std::optional<Shape> shape_of(const QuotientSpec& spec, Operands operands) {
  check_count(operands, 2, 3, "groth16-h");
  check_vectors(operands);
  const Field& field = field_of(operands[0].field);
  check_domain(field, spec.log_size, spec.root, spec.shift);
  const uint64_t size = pow2(spec.log_size);
  if (operands[0].rows > size) throw bad_input("{} rows do not fit a domain of {}", operands[0].rows, size);
  if (field.power(spec.shift, size) == 1) throw bad_input("the coset of H must lie outside its domain");
  return Shape{field.id, size};
}

std::optional<Shape> shape_of(const RowCheckSpec& /*spec*/, Operands operands) {
  check_count(operands, 3, 3, "the check of rows");
  check_vectors(operands);
  return std::nullopt;
}

std::optional<Shape> shape_of(const PermuteSpec& spec, Operands operands) {
  check_count(operands, 1, 1, "permute");
  check_rows_layout(operands, "permute");
  const Shape& input = operands[0];
  const Hash& hash = hash_of(spec.hash);
  if (input.field != hash.state_field) {
    throw bad_input("{} permutes rows over {}, but the input is over {}", hash.name,
                    field_of(hash.state_field).name, field_of(input.field).name);
  }
  const bool also_pairs = spec.hash == HashId::poseidon2_bn254;
  if (input.width() != hash.state_length && !(also_pairs && input.width() == 2)) {
    throw bad_input("{} permutes rows of {}{} elements, not of {}; check --width", hash.name,
                    also_pairs ? "2 or " : "", hash.state_length, input.width());
  }
  return input;
}

std::optional<Shape> shape_of(const ConvertSpec& spec, Operands operands) {
  check_count(operands, 1, 1, "convert");
  Shape shape = operands[0];
  if (spec.reverse_rows && !std::has_single_bit(shape.rows)) {
    throw bad_input("the input has {} rows, but bit-reversed order needs a power of two", shape.rows);
  }
  shape.layout = spec.layout;
  return shape;
}

}  // namespace

std::optional<Shape> result_shape(const Spec& spec, Operands operands) {
  for (const Shape& shape : operands) {
    check_size(shape);
    if (shape.field != operands[0].field) {
      throw bad_input("one operand is over {} and another over {}", field_of(operands[0].field).name,
                      field_of(shape.field).name);
    }
  }
  const std::optional<Shape> shape =
      std::visit([&](const auto& kind) { return shape_of(kind, operands); }, spec);
  if (shape) check_size(*shape);
  return shape;
}

}  // namespace zkgpu
