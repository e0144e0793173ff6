#pragma once

#include "cli/steps/inputs.hpp"
#include "engine/data/circuit.hpp"

namespace zkgpu::cli {

// The files of --r1cs and --sym, which tell why a witness gives no valid proof.
class NamedCircuit {
 public:
  // `symbols` is the name of the .sym file, if there is one.
  NamedCircuit(Inputs& inputs, const std::string& r1cs, const std::optional<std::string>& symbols,
               const io::OpenOptions& opening);

  [[nodiscard]] const Circuit& circuit() const { return r1cs_.circuit; }
  // Returns the failed check that names the first broken constraint, or that blames the key or the device
  // where there is none. It shows no value, and any thread may call it.
  [[nodiscard]] Error explain(const KeyMatrices& key, std::string_view key_name, const Matrix& witness) const;

 private:
  [[nodiscard]] std::string signals_of(uint64_t constraint) const;

  R1cs r1cs_;
  std::optional<io::Source> symbols_;
};

}  // namespace zkgpu::cli
