// The JSON object of a FRI proof, whose elements are always canonical. Its parameters and lengths are the
// verifier's to judge, since wrong ones are failed checks.
#pragma once

#include "engine/io/documents/hash_heading.hpp"
#include "engine/ops/fri.hpp"

namespace zkgpu::io {

struct FriDocument {
  FriProof proof;
  InstanceLabels labels;
};

FriDocument read_fri_document(const Source& source, Excess excess = Excess::refuse);

// Returns one line, with its end.
std::string fri_json(const FriProof& proof);

// Names the first key, in the order of the protocol, in which two proofs with the same parameters differ.
std::optional<std::string> first_difference(const FriProof& proof, const FriProof& expected);

}  // namespace zkgpu::io
