// A user's own instances of Poseidon2, from their files.
#pragma once

#include "cli/steps/inputs.hpp"

namespace zkgpu::cli {

Instances chosen_instances(const Options& options, const Inputs& inputs, const HashKind& hash);

inline Hash with_instances(HashId hash, const Options& options, const Inputs& inputs) {
  return {hash, chosen_instances(options, inputs, hash_of(hash))};
}

// Returns the hash of a document or of an earlier step, with the instances that it names. Throws unless the
// options give just those.
Hash with_named_instances(HashId hash, const io::InstanceLabels& labels, std::string_view name,
                          const Options& options, const Inputs& inputs);

}  // namespace zkgpu::cli
