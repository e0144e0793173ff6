#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  allow_refusal([&] {
    const io::Zkey key(io::Source::from_memory("a.zkey", input));
    const std::optional<Matrix> witness = some_witness(key.circuit());
    if (!witness) return;
    const io::ConstraintRows rows = key.evaluate(*witness);
    require(rows.a.shape().bytes() < input.size(), "memory is linear in the file");
    for (const Matrix& vector : {rows.a, rows.b}) require_canonical(vector);
  });
}
