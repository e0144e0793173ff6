// The JSON objects of merkle and grind. Their elements are canonical here, whatever form the file has.
// Lengths of digests, states and paths are the caller's to judge, since some wrong ones are failed checks.
#pragma once

#include "engine/io/matrix_reader.hpp"
#include "engine/math/transcript.hpp"
#include "engine/ops/merkle.hpp"

namespace zkgpu::io {

struct MerkleDocument {
  TreeParameters tree;          // its rows and their length may be 0 where there are no openings
  Form form = Form::canonical;  // of every element in the file
  std::vector<Digest> cap{};    // the root alone where cap_height is 0
  std::vector<Opening> openings{};
};

MerkleDocument read_merkle_document(const Source& source, Excess excess = Excess::refuse);

struct GrindInput {
  HashId hash{};
  TranscriptStart start;
};

// A merkle document becomes the script that observes its root, under its own hash and form: the caller
// compares that hash with the one asked for. A sponge or a script needs `hash`.
GrindInput read_grind_input(const Source& source, std::optional<HashId> hash, Form form = Form::canonical,
                            Excess excess = Excess::refuse);

// These two return one line, with its end.
std::string merkle_json(const MerkleDocument& document);
std::string grind_json(uint64_t witness, uint64_t bits);

// A document as a stored result: its root, cap or witness, and the parameters that it states.
struct StoredDocument {
  Matrix values;
  std::vector<Setting> stated;
  Form form = Form::canonical;
  std::vector<Opening> openings{};
};

StoredDocument read_stored_cap(const Source& source, HashId hash, Excess excess);
StoredDocument read_stored_witness(const Source& source, FieldId field, Excess excess);

}  // namespace zkgpu::io
