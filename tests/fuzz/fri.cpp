#include "engine/io/fri_json.hpp"
#include "engine/protocols/fri_check.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  std::optional<FriProof> proof;
  allow_refusal([&] {
    const FriProof read = io::read_fri_document(io::Source::from_memory("d.json", input)).proof;
    const FriParameters& parameters = read.statement.parameters;
    io::first_difference(read, read);
    const auto failure = failure_in([&] {
      check_fri(read, Transcript(parameters.hash, duplex_rule(parameters.prover, parameters.hash)),
                std::nullopt);
    });
    require(!failure || failure->failure() == Failure::check || failure->failure() == Failure::input,
            "a verdict");
    if (!failure) proof = read;
  });
  if (!proof) return;
  const FriProof again = io::read_fri_document(io::Source::from_memory("d.json", io::fri_json(*proof))).proof;
  require(!io::first_difference(*proof, again), "a round trip");
}
