#include "engine/io/documents/fri_json.hpp"
#include "engine/protocols/fri/verifier.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  const auto read = [](std::string_view text) {
    return io::read_fri_document(io::Source::from_memory("d.json", text)).proof;
  };
  std::optional<FriProof> valid;
  allow_rejection([&] {
    const FriProof proof = read(input);
    const FriParameters& parameters = proof.statement.parameters;
    require(!io::first_difference(proof, proof), "a proof equals itself");
    check_fri(proof, Transcript(parameters.hash, duplex_rule(parameters.prover, parameters.hash)),
              std::nullopt);
    valid = proof;
  });
  if (valid) require(!io::first_difference(*valid, read(io::fri_json(*valid))), "a round trip");
}
