#include "engine/io/circom/zkey.hpp"

#include "engine/protocols/groth16/keys/setup.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  const auto source = io::Source::from_memory("a.zkey", input);
  allow_refusal([&] {
    const ProvingKey key = io::read_proving_key(source);
    require_on_curve(key.verifying.public_wires);
    for (const Matrix& points : {key.a, key.b_g1, key.b_g2, key.private_wires, key.h}) {
      require(points.bytes().data() + points.bytes().size() <= source.bytes().data() + input.size(),
              "points within the file");
    }
  });
  allow_refusal([&] {
    const CeremonyKey key = io::read_ceremony_key(source);
    require_round_trip(io::zkey_file(key),
                       [](const io::Source& again) { return io::zkey_file(io::read_ceremony_key(again)); });
    check_iterations(key.contributions);
    for (const Contribution& record : key.contributions) contribution_hash(record);
  });
  allow_refusal([&] {
    const KeyMatrices key = io::read_key_matrices(source);
    const std::optional<Matrix> witness = some_witness(key.circuit);
    if (!witness) return;
    for (const Matrix& vector : evaluate(key, *witness)) {
      require(vector.shape().bytes() < input.size(), "memory is linear in the file");
      require_canonical(vector);
    }
  });
}
