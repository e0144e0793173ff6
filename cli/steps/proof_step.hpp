#pragma once

#include "cli/steps/step.hpp"
#include "engine/io/documents/groth16_json.hpp"

namespace zkgpu::cli {

// A step whose result is a Groth16 proof. A later step may verify it.
class ProofStep : public DocumentStep {
 public:
  ProofStep(Options options, FieldId curve) : DocumentStep(std::move(options), proof_shape(curve)) {}

  [[nodiscard]] const Proof& proof() const { return proof_; }
  [[nodiscard]] const Matrix& public_wires() const { return public_wires_; }

  [[nodiscard]] std::string document() const override { return io::proof_json(proof_); }
  [[nodiscard]] std::vector<Setting> settings() const override { return {}; }

  [[nodiscard]] io::StoredDocument read_stored(const io::Source& source,
                                               io::Excess /*excess*/) const override {
    const auto [stored, fault] = io::read_proof(source, result().shape.field);
    if (!fault.empty()) throw bad_input("{}: {}", source.name(), fault);
    return {as_matrix(stored), {}};
  }

 protected:
  void set_proof(const Proof& proof, Matrix public_wires) {
    set_values(as_matrix(proof));
    proof_ = proof;
    public_wires_ = std::move(public_wires);
  }

 private:
  Proof proof_;
  Matrix public_wires_;
};

}  // namespace zkgpu::cli
