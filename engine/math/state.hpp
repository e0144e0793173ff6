// A permutation's state as a value. poseidon2.hpp and tip5.hpp say which `permute` there are.
#pragma once

#include "engine/math/hash.hpp"
#include "engine/math/prime_field.hpp"

namespace zkgpu {

template <PermutationId Id>
using StateOf = std::array<PrimeField<permutation_of(Id).field>, permutation_of(Id).width>;

template <PermutationId Id>
void permute(StateOf<Id>& state) = delete;

}  // namespace zkgpu
