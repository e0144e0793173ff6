// The JSON objects of merkle and grind. Their elements are canonical here, whatever form the file has.
// Lengths of digests, states and paths are the caller's to judge, since some wrong ones are failed checks.
#pragma once

#include "engine/data/commitment.hpp"
#include "engine/io/documents/hash_heading.hpp"
#include "engine/math/transcript.hpp"

namespace zkgpu::io {

struct MerkleDocument {
  TreeParameters tree;
  Form form = Form::canonical;  // of every element in the file
  std::vector<Digest> cap{};    // the root alone where cap_height is 0
  std::vector<Opening> openings{};
  InstanceLabels labels{};  // as they were read; the tree's hash gives those that are written
};

MerkleDocument read_merkle_document(const Source& source, Excess excess = Excess::refuse);

struct TranscriptDocument {
  HashId hash{};
  TranscriptStart start;
  std::optional<InstanceLabels> labels{};  // of a merkle document
};

// A merkle document becomes the script that observes its root, under its own hash and form: the caller
// compares that hash with the one asked for. A sponge or a script needs `hash`.
TranscriptDocument read_transcript(const Source& source, std::optional<HashId> hash,
                                   Form form = Form::canonical, Excess excess = Excess::refuse);

struct GrindDocument {
  Element witness;
  uint64_t bits;
};

GrindDocument read_grind_document(const Source& source, FieldId field, Excess excess = Excess::refuse);

// These two return one line, with its end.
std::string merkle_json(const MerkleDocument& document);
std::string grind_json(const GrindDocument& document);

}  // namespace zkgpu::io
