#include "engine/io/documents/documents.hpp"

#include "engine/protocols/merkle/verifier.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  const auto source = io::Source::from_memory("d.json", input);
  const HashId hash = hashes[input.size() % hashes.size()].id;
  const auto excess = static_cast<io::Excess>(input.size() / hashes.size() % 2);
  allow_refusal([&] {
    const io::TranscriptDocument document = io::read_transcript(source, hash, Form::canonical, excess);
    Transcript(document.hash, Duplex::plain, document.start).sample(1);
  });
  allow_refusal([&] { io::read_grind_document(source, hash_of(hash).data_field, excess); });
  allow_rejection([&] {
    const io::MerkleDocument document = io::read_merkle_document(source, excess);
    for (const Opening& opening : document.openings) check_opening(document.tree, document.cap, opening);
  });

  std::string written;
  allow_refusal([&] { written = io::merkle_json(io::read_merkle_document(source, excess)); });
  if (written.empty()) return;
  require(io::merkle_json(io::read_merkle_document(io::Source::from_memory("d.json", written))) == written,
          "a round trip");
}
