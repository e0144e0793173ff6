#pragma once

#include <mutex>

#include "engine/protocols/groth16/verifier.hpp"

namespace zkgpu {

// The host's test of the proofs under a key. It holds nothing of a device, so any thread may use it.
class ProofChecker {
 public:
  explicit ProofChecker(ProvingKey key) : key_(std::move(key)), verifier_(key_.verifying) {}

  [[nodiscard]] const ProvingKey& key() const { return key_; }
  // Where the proof does not verify, this throws bad input if the key shows damage, and otherwise a failed
  // check.
  void check(const Matrix& public_wires, const Proof& proof) const;
  // Throws bad input if the key shows damage.
  void require_sound_key() const;

 private:
  void check_key() const;

  ProvingKey key_;
  Groth16Verifier verifier_;
  mutable std::once_flag key_is_checked_;
  mutable std::optional<Error> damage_;
};

}  // namespace zkgpu
