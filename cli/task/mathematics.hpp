// The field and the hash, from options, a prover and what an input says of itself. Neither is ever guessed.
#pragma once

#include <optional>

#include "cli/usage/options.hpp"
#include "engine/ops/provers.hpp"

namespace zkgpu::cli {

// Null without --like.
const Prover* chosen_prover(const Options& options);
// Throws unless the prover, if there is one, has conventions for the command.
const Prover* chosen_prover(const Options& options, bool (*suits)(const Prover&));

// `of_input` is the field that the input names, if it does.
FieldId chosen_field(const Options& options, std::optional<FieldId> of_input);

// By --hash or the prover. Not yet checked against the field.
std::optional<HashId> implied_hash(const Options& options, std::optional<FieldId> of_input);
HashId chosen_hash(const Options& options, std::optional<FieldId> of_input);

// Throws unless --hash and --field agree with the hash, whose input is over `input`.
void check_hash(const Options& options, HashId hash, FieldId input);

}  // namespace zkgpu::cli
