// What keys need of the powers of tau, and preparing them.
#pragma once

#include "engine/data/ceremony.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu {

// Throws unless the ceremony is on the circuit's curve, and large enough for it. This reads no point.
void check_size_suits(const PowersOfTau& ptau, const R1cs& r1cs);
// Throws where the first points are damaged, and unless `insecure_key`, where the secrets are evidently
// known.
void check_ceremony(const PowersOfTau& ptau, bool insecure_key);

// Returns the first powers of a series. Throws unless they are finite points of their curve.
Matrix checked_powers(const PowersOfTau& ptau, Series series, uint64_t count);

// Returns a series in the Lagrange basis of size 2^bits, which is the inverse NTT of its first powers. A
// prepared file has that already. Its points are tested likewise.
Matrix lagrange_basis(Runner& runner, const PowersOfTau& ptau, Series series, unsigned bits);

// Returns the file with all its Lagrange bases, made anew.
PowersOfTau prepare_powers(Runner& runner, PowersOfTau ptau);

// Returns snarkjs's root of that order.
Element key_root(FieldId curve, unsigned bits);

// Returns the refusal of a file whose points are bad.
Error damaged_powers(const PowersOfTau& ptau, std::string_view cause);

}  // namespace zkgpu
