#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  allow_refusal([&] {
    const io::R1cs r1cs(io::Source::from_memory("a.r1cs", input));
    const std::optional<Matrix> witness = some_witness(r1cs.circuit());
    if (!witness) return;
    const io::ConstraintRows rows =
        r1cs.evaluate(*witness, input.size() % 2 == 0 ? InputRows::appended : InputRows::omitted);
    for (const Matrix& vector : {rows.a, rows.b, rows.c.value()}) require_canonical(vector);
  });
}
