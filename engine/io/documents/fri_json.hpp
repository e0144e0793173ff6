// The JSON object of a FRI proof, whose elements are always canonical. Its parameters and lengths are the
// verifier's to judge, since wrong ones are failed checks.
#pragma once

#include "engine/data/fri.hpp"
#include "engine/io/documents/hash_heading.hpp"

namespace zkgpu::io {

struct FriDocument {
  FriProof proof;
  InstanceLabels labels;
};

FriDocument read_fri_document(const Source& source, Excess excess = Excess::refuse);

// Returns one line, with its end.
std::string fri_json(const FriProof& proof);

}  // namespace zkgpu::io
