#pragma once

#include "cli/results/result.hpp"
#include "engine/io/documents/groth16_json.hpp"

namespace zkgpu::cli {

// A proof with its public wires, which a later step may verify. Its values are its coordinates.
class Groth16Proof final : public Result {
 public:
  Groth16Proof(const Options& step_options, FieldId own_curve)
      : Result(step_options, {coordinates_shape(own_curve), io::Format::json}), curve(own_curve) {
    kind = fmt::format("proof on {}", curve_of(curve).name);
    is_stored_whole = true;
  }

  [[nodiscard]] Data values() const override { return coordinates_of(proof); }
  [[nodiscard]] const Groth16Proof* groth16_proof() const override { return this; }

  [[nodiscard]] std::optional<Expectation> read_stored(const io::Source& source,
                                                       io::Excess /*excess*/) const override {
    const auto [stored, fault] = io::read_proof(source, curve);
    if (!fault.empty()) throw bad_input("{}: {}", source.name(), fault);
    return Expectation{{format, coordinates_of(stored)}};
  }

  FieldId curve;
  Proof proof;
  Matrix public_wires;

 private:
  [[nodiscard]] std::optional<std::string> json() const override { return io::proof_json(proof); }
};

}  // namespace zkgpu::cli
