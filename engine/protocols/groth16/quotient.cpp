#include "engine/protocols/groth16/quotient.hpp"

#include <algorithm>

#include "engine/base/parallel.hpp"
#include "engine/math/form.hpp"
#include "engine/reference/compute.hpp"
#include "engine/reference/term_adder.hpp"

namespace zkgpu {
namespace {

constexpr size_t value_bytes = sizeof(Element);

// Whether `padded` is `rows`, then zeros.
bool is_padded(const Matrix& padded, const Matrix& rows) {
  const auto all = padded.bytes();
  const auto start = rows.bytes();
  return std::memcmp(all.data(), start.data(), start.size()) == 0 &&
         std::ranges::all_of(all.subspan(start.size()), [](std::byte byte) { return byte == std::byte{0}; });
}

}  // namespace

void check_witness(const Circuit& circuit, const Shape& witness) {
  if (witness != Shape{circuit.field, circuit.wires})
    throw bad_input("the witness is not one of this circuit, which has {} wires", circuit.wires);
}

std::vector<Matrix> evaluate(const R1cs& r1cs, const Matrix& witness, InputRows input_rows) {
  const Circuit& circuit = r1cs.circuit;
  check_witness(circuit, witness.shape());
  const reference::TermAdder adder(witness, factor_into(Form::montgomery, circuit.field));
  const uint64_t appended = input_rows == InputRows::appended ? circuit.public_values + 1 : 0;
  if (r1cs.constraints + appended == 0) throw bad_input("the circuit has no constraints");
  const Shape shape{.type = circuit.field, .rows = r1cs.constraints + appended};
  std::vector vectors{Matrix(shape), Matrix(shape), Matrix(shape)};
  parallel_ranges(r1cs.blocks.size(), 1, [&](uint64_t block, uint64_t /*end*/) {
    r1cs.for_each_term(block, [&](const R1csTerm& term) {
      adder.add(term.wire, term.coefficient, &vectors[term.matrix].writable_bytes()[term.row * value_bytes]);
    });
  });
  for (uint64_t wire = 0; wire < appended; ++wire) vectors[0].set(r1cs.constraints + wire, witness.get(wire));
  return vectors;
}

std::vector<Matrix> evaluate(const KeyMatrices& key, const Matrix& witness) {
  check_witness(key.circuit, witness.shape());
  return {reference::key_rows({0, key.domain_size}, key.records, witness),
          reference::key_rows({1, key.domain_size}, key.records, witness)};
}

std::vector<Matrix> evaluate(const KeyMatrices& key, const R1cs& r1cs, const Matrix& witness) {
  const auto mismatch = [](std::string_view what) {
    return bad_input("the key was not made from the circuit: their {} differ", what);
  };
  if (key.circuit != r1cs.circuit) throw mismatch("fields, wires or public values");
  if (key.domain_size != r1cs.domain_size()) throw mismatch("sizes");
  std::vector<Matrix> vectors = evaluate(r1cs, witness, InputRows::appended);
  const std::vector<Matrix> own = evaluate(key, witness);
  if (!is_padded(own[0], vectors[0]) || !is_padded(own[1], vectors[1])) throw mismatch("constraints");
  return vectors;
}

std::optional<uint64_t> first_broken_constraint(const KeyMatrices& key, const R1cs& r1cs,
                                                const Matrix& witness) {
  const std::vector<Matrix> vectors = evaluate(key, r1cs, witness);
  return reference::first_unsatisfied_row(vectors[0], vectors[1], vectors[2]);
}

Error unsatisfied(std::string_view row_name, uint64_t row, std::string_view detail) {
  return failed_check("{} {} is not satisfied: a * b is not c{}", row_name, row, detail)
      .remedy("fix the witness, or pass", parameter::unchecked);
}

void check_constraints(Runner& runner, std::span<const Data> vectors, std::string_view row_name) {
  if (const std::optional<uint64_t> row = runner.run(ConstraintCheckSpec{}, vectors).found)
    throw unsatisfied(row_name, *row);
}

}  // namespace zkgpu
