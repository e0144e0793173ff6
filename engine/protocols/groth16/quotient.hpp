// Groth16's H, from a circuit and its witness w: the vectors A w, B w and C w, their check, and the quotient.
#pragma once

#include "engine/data/circuit.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu {

// Throws unless it is a column with a value for each wire.
void check_witness(const Circuit& circuit, const Shape& witness);

// These return A w, B w and, but for a key alone, C w. Row i is constraint i. Input rows come after the
// constraints, and always hold. Only a key's vectors are padded to its domain.
std::vector<Matrix> evaluate(const R1cs& r1cs, const Matrix& witness, InputRows input_rows);
std::vector<Matrix> evaluate(const KeyMatrices& key, const Matrix& witness);
// Throws unless the key was made from that circuit.
std::vector<Matrix> evaluate(const KeyMatrices& key, const R1cs& r1cs, const Matrix& witness);

// Returns the first constraint that the witness breaks, found on the host. Throws unless the key was made
// from that circuit.
std::optional<uint64_t> first_broken_constraint(const KeyMatrices& key, const R1cs& r1cs,
                                                const Matrix& witness);
// Returns the failed check for such a row. `detail` continues its message.
Error unsatisfied(std::string_view row_name, uint64_t row, std::string_view detail = "");

// Throws a failed check that names the first row of A, B and C where a b is not c, and none of the witness's
// values.
void check_constraints(Runner& runner, std::span<const Data> vectors, std::string_view row_name = "row");

// Returns those of the vectors that the quotient reads.
template <class Vector>
std::span<const Vector> groth16_h_operands(const Groth16HSpec& spec, std::span<const Vector> vectors) {
  return spec.form == QuotientForm::odd_coset ? vectors.first(2) : vectors;
}

}  // namespace zkgpu
