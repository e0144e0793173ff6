// The field and the hash, from options, a prover and what an input says of itself. Neither is ever guessed.
#pragma once

#include "cli/usage/shared_options.hpp"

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

}  // namespace zkgpu::cli
