// Groth16's verifier, and the tests that tell whether a key is fit to verify under.
#pragma once

#include "engine/base/error.hpp"
#include "engine/curves/pairing.hpp"
#include "engine/data/groth16.hpp"

namespace zkgpu {

// A key, with the part of the pairing equation that is the same for all its proofs. Any thread may use it.
class Groth16Verifier {
 public:
  explicit Groth16Verifier(const VerifyingKey& key);

  // Throws a failed check unless the proof is valid. `public_wires` is the constant 1, and then the public
  // values.
  void verify(const Matrix& public_wires, const Proof& proof) const;

 private:
  Matrix public_points_;
  PairingTest equation_holds_;
};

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

// Throws where a key is unfit to verify under. `allows_forgery` lets an evident forgery pass.
void check_fit_to_verify(const VerifyingKey& key, bool allows_forgery);

// Throws bad input where the count of public values is not the key's, and otherwise a failed check unless the
// claims make a valid proof. `public_name` is their file's, for the message.
void verify_claims(const VerifyingKey& key, const Claim<Matrix>& public_wires, std::string_view public_name,
                   const Claim<Proof>& proof);

}  // namespace zkgpu
