// The quotient of a STARK: the weighted sum of an AIR's constraints, over the trace's vanishing polynomial.
#pragma once

#include "engine/data/constraint_program.hpp"
#include "engine/math/extension.hpp"
#include "engine/ops/ntt.hpp"

namespace zkgpu {

// The trace has n = 2^log_rows rows, and the quotient q = 2^log_chunks chunks. With w the field's root of
// order q n, and c_k the program's constraint k, the result is
//
//   Q(x) = sum_k weights[k] c_k(x) / (x^n - 1)   at each x = shift w^i, in bit-reversed order.
//
// The operands are extensions in bit-reversed order, of which the first q n rows are read. Their columns, one
// matrix after another, are the program's. If the program has periodic columns, a last operand holds their
// values at the first q m points, also bit-reversed, where m is the longest period.
struct StarkQuotientSpec {
  ConstraintProgram program;
  unsigned log_rows = 0;
  unsigned log_chunks = 0;
  Element shift = 1;
  // A row for each constraint, and one row at least. Its length is the degree of the result's entries.
  Matrix weights;
  std::vector<Element> public_values;

  [[nodiscard]] unsigned log_points() const { return log_rows + log_chunks; }

  // The shift, the weights and the public values are arguments.
  [[nodiscard]] StarkQuotientSpec without_arguments() const;
  friend bool operator==(const StarkQuotientSpec&, const StarkQuotientSpec&) = default;
};

Shape shape_of(const StarkQuotientSpec& spec, Operands operands);
SplitRule<StarkQuotientSpec> split_rule(const StarkQuotientSpec& spec, Operands operands);

struct StarkQuotientRequest {
  ConstraintProgram program;
  Matrix weights;
  std::vector<Element> public_values{};
  uint64_t blowup = 2;               // of the extensions
  std::optional<uint64_t> chunks{};  // by default as many as Plonky3 takes for the program's degree
  std::optional<Element> shift{};    // of the extensions' coset; by default the field's generator
};

// Returns Plonky3's weights, in which the last constraint has 1, and each earlier one alpha times the next
// one's. `modulus` is as for `extension_for`.
Matrix powers_as_weights(const ConstraintProgram& program, const ExtensionElement& alpha,
                         std::span<const Element> modulus = {});

// The kernel for a request, and how its operands are made: each from a source, perhaps by a transform.
struct StarkQuotientWork {
  StarkQuotientSpec spec;
  std::optional<Matrix> periods;  // the source that follows the extensions, where columns are periodic
  std::vector<std::optional<NttSpec>> transforms;
};

StarkQuotientWork stark_quotient_work(const StarkQuotientRequest& request, Operands extensions);

}  // namespace zkgpu
