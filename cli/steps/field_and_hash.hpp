// The field and the hash, from options, a prover and what an input says of itself. Neither is ever guessed.
#pragma once

#include "cli/steps/inputs.hpp"
#include "engine/io/documents/hash_heading.hpp"

namespace zkgpu::cli {

// Returns null without --like. Throws where the prover has no conventions for the command.
const Prover* chosen_prover(const Options& options);

// `of_input` is the field that the input names, if it does.
FieldId chosen_field(const Options& options, std::optional<FieldId> of_input);

// These go by --hash or the prover, and do not check the hash against the field.
std::optional<HashId> implied_hash(const Options& options, std::optional<FieldId> of_input);
HashId chosen_hash(const Options& options, std::optional<FieldId> of_input);

// Returns the options that choose the hash.
std::string hash_options(const HashKind& hash);

// Throws unless --hash is this hash, and --field the field of its input.
void check_hash(const Options& options, const HashKind& hash, FieldId input);

// These two add the user's own instances of Poseidon2, from their files. Where the document or the step
// `name` has labels, the options must give just those instances.
Instances chosen_instances(const Options& options, const Inputs& inputs, const HashKind& hash);
Hash with_instances(HashId hash, const Options& options, const Inputs& inputs,
                    const std::optional<io::InstanceLabels>& labels = {}, std::string_view name = "");

}  // namespace zkgpu::cli
