#pragma once

#include "cli/results/result.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/io/documents/groth16_json.hpp"
#include "engine/io/documents/groth16_reader.hpp"

namespace zkgpu::cli {

// A proof with its public wires, which a later step may verify. Its values are its coordinates.
class Groth16Proof final : public Result {
 public:
  Groth16Proof(const Options& step_options, FieldId own_curve)
      : Result(step_options, {coordinates_shape(own_curve), io::Format::json}), curve(own_curve) {
    kind = fmt::format("proof on {}", curve_of(curve).name);
    is_stored_whole = true;
    if (!options[option::ethereum]) return;
    kind += " for Ethereum";
    endian = io::Endian::big;
  }

  [[nodiscard]] Data values() const override { return coordinates(proof); }
  [[nodiscard]] const Groth16Proof* groth16_proof() const override { return this; }

  [[nodiscard]] std::optional<Expectation> read_stored(const io::Source& source,
                                                       io::Excess /*excess*/) const override {
    bool is_json = false;
    std::ignore = failure_in([&] { is_json = io::is_document(source); });
    const auto [stored, fault] =
        io::read_proof(source, curve, {{}, endian, options[option::ethereum] && !is_json});
    if (!fault.empty()) throw bad_input("{}: {}", source.name(), fault);
    return Expectation{{format, coordinates(stored)}};
  }

  FieldId curve;
  Proof proof;
  Matrix public_wires;

 private:
  [[nodiscard]] Matrix coordinates(const Proof& any) const {
    return options[option::ethereum] ? io::ethereum_coordinates_of(any) : coordinates_of(any);
  }
  [[nodiscard]] std::optional<std::string> json() const override { return io::proof_json(proof); }
};

}  // namespace zkgpu::cli
