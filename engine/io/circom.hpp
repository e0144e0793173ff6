// circom's and snarkjs's files, read where they are mapped.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/io/matrix_reader.hpp"
#include "engine/ops/provers.hpp"

namespace zkgpu::io {

// The vectors of Groth16's quotient. Row i of a .r1cs is constraint i; input rows come after the constraints,
// and always hold.
struct ConstraintRows {
  Matrix a;
  Matrix b;
  std::optional<Matrix> c;  // a .zkey has none
};

// What a .r1cs and its .zkey agree on.
struct Circuit {
  FieldId field{};
  uint64_t wires = 0;
  uint64_t public_values = 0;

  friend bool operator==(const Circuit&, const Circuit&) = default;
};

class R1cs {
 public:
  explicit R1cs(Source source);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const Circuit& circuit() const { return circuit_; }
  [[nodiscard]] uint64_t constraints() const { return constraints_; }

  // Not padded. `witness` comes from read_witness.
  [[nodiscard]] ConstraintRows evaluate(const Matrix& witness, InputRows input_rows) const;

 private:
  Source source_;
  Circuit circuit_;
  uint64_t constraints_ = 0;
  std::vector<std::span<const std::byte>> blocks_;  // of constraints, each evaluated by one thread
};

class Zkey {
 public:
  explicit Zkey(Source source);

  [[nodiscard]] const Circuit& circuit() const { return circuit_; }

  // As many rows as the key's domain has points, input rows included.
  [[nodiscard]] ConstraintRows evaluate(const Matrix& witness) const;

  // With C, and not padded. Throws unless the key was made from that circuit.
  [[nodiscard]] ConstraintRows evaluate(const Matrix& witness, const R1cs& r1cs) const;

 private:
  Source source_;
  Circuit circuit_;
  uint64_t domain_size_ = 0;
  std::vector<std::span<const std::byte>> blocks_;  // of coefficients; no two have a row in common
};

// A .wtns file or a list, with a value for each wire. Of `options`, a list obeys format, form and excess.
Input read_witness(const Source& source, const Circuit& circuit, const ReadOptions& options = {});

}  // namespace zkgpu::io
