// Groth16's verifier, and the tests that tell whether a key is fit to verify under.
#pragma once

#include "engine/base/error.hpp"
#include "engine/data/groth16.hpp"

namespace zkgpu {

// Throws a failed check unless the proof is valid. `public_wires` is the constant 1, and then the public
// values.
void verify_groth16(const VerifyingKey& key, const Matrix& public_wires, const Proof& proof);

// Returns the refusal of a key under which anyone can evidently forge proofs, or none. A key that passes may
// still be unsound: only an audit against its circuit and its ceremony excludes that.
std::optional<Error> evident_forgery(const VerifyingKey& key);
// Returns just the cause of that refusal.
std::optional<std::string> weakness_of(const VerifyingKey& key);

// Whether the key has the same delta in both groups.
bool deltas_agree(const ProvingKey& key);

// Whether the key was made from powers of tau with no contribution. Its tau is then 1, so its proofs verify
// whatever the witness is.
bool lacks_phase_1(const VerifyingKey& key);

// Throws where one of the key's IC points is outside its subgroup. The pairing does not see such a point's
// part of small order, so it might not bind its public value.
void check_public_points(const VerifyingKey& key);

}  // namespace zkgpu
