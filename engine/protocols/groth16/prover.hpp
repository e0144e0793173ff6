// Groth16's prover, as snarkjs runs it.
#pragma once

#include "engine/base/wipe.hpp"
#include "engine/protocols/groth16/proof_checker.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu {

// The scalars that hide a witness, as prover.cpp names them. Anyone who learns them can test guesses at it.
struct Blinding {
  Element rho, sigma, theta = 1;

  // Draws sigma and theta from the system's secure generator, and leaves rho zero.
  static Blinding fresh(FieldId field);
  ~Blinding() { wipe(this, sizeof *this); }
};

struct ProofRequest {
  std::optional<Blinding> blinding{};  // for tests alone
  bool unchecked = false;              // spares the proof its test
  bool insecure_key = false;           // allows a key that lacks phase 1
  Progress progress{};
};

// A key, whose parts go to the device when a proof first needs them, and stay while there is room.
class Groth16Prover {
 public:
  explicit Groth16Prover(ProvingKey proving_key);

  [[nodiscard]] const ProvingKey& key() const { return checker_->key(); }
  [[nodiscard]] const Circuit& circuit() const { return key().matrices.circuit; }
  [[nodiscard]] const std::shared_ptr<const ProofChecker>& checker() const { return checker_; }
  // Returns all that a proof with fresh blinding reads on the device, but for the witness.
  [[nodiscard]] std::vector<Data> parts() const;

  // The witness has a value for each wire, and opens with 1. Its own copy on the device is wiped too if this
  // call holds the last of it. Unless the request says otherwise, the proof has passed its test.
  Proof prove(Runner& runner, Data witness, const ProofRequest& request = {}) const;

 private:
  // A list of points that the last values of the witness multiply.
  struct WirePoints {
    Data points;
    double finite_share;

    explicit WirePoints(const Matrix& list) : points(list), finite_share(finite_share_of(list)) {}
  };

  // Returns the largest problem of each kind that a proof runs.
  [[nodiscard]] std::vector<Problem> problems() const;
  Proof compute(Runner& runner, const Data& witness, const Blinding& blinding,
                const Progress& progress) const;

  std::shared_ptr<const ProofChecker> checker_;
  Data records_, h_;
  WirePoints a_, b_g1_, b_g2_, private_wires_;
};

// Returns the constant 1 and the public values, with which a witness opens.
inline Matrix public_wires_of(const Circuit& circuit, const Matrix& witness) {
  return witness.row_range(0, circuit.public_values + 1);
}

}  // namespace zkgpu
