#include "engine/io/documents/fri_json.hpp"
#include "engine/protocols/fri/plonky3.hpp"
#include "engine/protocols/fri/triton.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  const auto read = [](std::string_view text) {
    return io::read_fri_document(io::Source::from_memory("d.json", text)).proof;
  };
  const auto verify = [](const auto& proof) {
    const FriParameters& parameters = proof.statement;
    verify_fri(proof, Transcript(parameters.hash, duplex_rule(parameters.prover, parameters.hash)));
  };
  std::string written;
  allow_rejection([&] {
    const FriProof proof = read(input);
    std::visit(verify, proof);
    written = io::fri_json(proof);
  });
  if (!written.empty()) require(io::fri_json(read(written)) == written, "a round trip");
}
