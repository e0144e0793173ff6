#include "engine/protocols/groth16/keys/columns.hpp"
#include "engine/protocols/groth16/keys/setup.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  allow_refusal([&] {
    const R1cs r1cs = io::read_r1cs(io::Source::from_memory("a.r1cs", input));
    const std::optional<Matrix> witness = some_witness(r1cs.circuit);
    if (!witness) return;
    std::ignore = Columns::of(r1cs);
    require(key_records(r1cs).shape().rows > r1cs.circuit.public_values, "a record for each input row");
    const InputRows input_rows = input.size() % 2 == 0 ? InputRows::appended : InputRows::omitted;
    for (const Matrix& vector : evaluate(r1cs, *witness, input_rows)) require_canonical(vector);
  });
}
