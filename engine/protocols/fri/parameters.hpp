// The parameters that both FRI protocols have, and the rounds that follow from a statement.
#pragma once

#include "engine/data/fri.hpp"

namespace zkgpu {

// The prover must have a convention for FRI.
FriParameters default_parameters(const Prover& prover, const Hash& hash);
// Throws where a parameter is out of range, or the hash is not the prover's.
void check_parameters(const FriParameters& parameters);
// Lists the parameters, but for the hash's instances.
std::vector<Setting> settings_of(const FriParameters& parameters);
// Returns the field of the codewords and the challenges. The parameters must have passed their check.
const Extension& extension_of(const FriParameters& parameters);

// Throws bad input unless the field has a domain of rows * blowup points.
void check_length(const Field& field, uint64_t rows, uint64_t blowup, std::string_view what);

// What each round of a proof commits to, and how it folds.
struct FriSchedule {
  struct Round {
    TreeParameters tree;
    uint64_t arity;
  };

  uint64_t first_length, last_length;  // of the codewords
  std::vector<Round> rounds{};
  uint64_t work_bits = 0;  // in each round
};

}  // namespace zkgpu
