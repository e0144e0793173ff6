#include "engine/io/documents/groth16_json.hpp"
#include "engine/io/documents/groth16_reader.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  const auto source = io::Source::from_memory("proof", input);
  allow_refusal([&] { require_on_curve(io::read_verifying_key(source).public_wires); });
  for (const Curve& curve : curves) {
    allow_refusal([&] { require_canonical(io::read_public_wires(source, curve.id, 3).value); });
    std::string written;
    allow_rejection([&] {
      written =
          io::proof_json(io::read_proof(source, curve.id, {.is_ethereum = input.size() % 3 == 0}).value);
    });
    if (written.empty()) continue;
    const auto [proof, fault] = io::read_proof(io::Source::from_memory("d.json", written), curve.id);
    require(fault.empty() && io::proof_json(proof) == written, "a round trip");
  }
}
