#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  constexpr uint64_t wires = 14;  // as in the seeds
  for (const FieldId field : {FieldId::bn254, FieldId::bls12_381}) {
    allow_refusal([&] {
      require_canonical(io::read_witness(io::Source::from_memory("witness", input), {field, wires, 0}));
    });
  }
}
