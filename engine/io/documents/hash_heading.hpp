// How a document names its hash: by "hash", perhaps "field", and the labels of any instances.
#pragma once

#include "engine/io/documents/json.hpp"

namespace zkgpu::io {

struct InstanceLabels {
  std::string constants, row_constants;
};

// The hash has its published permutations, whatever the labels say.
HashId read_hash(const JsonValue& root);
InstanceLabels read_labels(const JsonValue& root);

// Throws unless the reader has been given the very instances that a document names.
void check_labels(const InstanceLabels& named, const Hash& given, std::string_view document);
InstanceLabels labels_of(const Hash& hash);

// Returns the labels as members, each after a comma.
std::string labels_json(const Hash& hash);

}  // namespace zkgpu::io
