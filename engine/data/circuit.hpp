// Rank-1 constraint systems, as views of the bytes of circom's and snarkjs's files. Readers have checked
// them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/data/matrix.hpp"

namespace zkgpu {

// What a circuit and its proving key agree on.
struct Circuit {
  FieldId field{};
  uint64_t wires = 0;
  uint64_t public_values = 0;
  friend bool operator==(const Circuit&, const Circuit&) = default;
};

// A term is a wire's number in 32 bits, then its coefficient.
inline constexpr size_t term_bytes = sizeof(uint32_t) + sizeof(Element);

struct R1csTerm {
  uint32_t matrix;  // 0 for A, 1 for B and 2 for C
  uint32_t row;
  uint32_t wire;
  const std::byte* coefficient;
};

// A reader has checked the circuit, but its mapped file may have been rewritten since.
[[noreturn]] void throw_changed_circuit();

// A constraint is its rows of A, B and C: each a count in 32 bits, then that many terms.
struct R1cs {
  static constexpr uint64_t constraints_per_block = 1024;

  Circuit circuit;
  uint64_t constraints = 0;
  std::vector<std::span<const std::byte>> blocks{};
  std::shared_ptr<const std::byte> owner{};  // keeps the blocks alive

  // After the constraints, a key has an input row for the constant 1 and for each public value.
  [[nodiscard]] uint64_t rows() const { return constraints + circuit.public_values + 1; }
  [[nodiscard]] uint64_t domain_size() const { return std::bit_ceil(std::max<uint64_t>(rows(), 2)); }
  // Returns the one term of that wire's input row.
  [[nodiscard]] R1csTerm input_term(uint32_t wire) const;

  // Calls `action` with each term of a block's constraints, in the file's order.
  void for_each_term(uint64_t block, const auto& action) const {
    const std::byte* at = blocks[block].data();
    const std::byte* const end = at + blocks[block].size();
    const auto next_word = [&](size_t item_bytes) {
      if (static_cast<size_t>(end - at) < item_bytes) throw_changed_circuit();
      return load<uint32_t>(std::exchange(at, at + item_bytes));
    };
    const uint64_t first = block * constraints_per_block;
    for (uint64_t row = first; row < std::min(first + constraints_per_block, constraints); ++row) {
      for (uint32_t matrix = 0; matrix < 3; ++matrix) {
        for (uint32_t terms = next_word(sizeof terms); terms > 0; --terms) {
          const uint32_t wire = next_word(term_bytes);
          if (wire >= circuit.wires) throw_changed_circuit();
          action(R1csTerm{matrix, static_cast<uint32_t>(row), wire, at - sizeof(Element)});
        }
      }
    }
  }
};

// A term of one of a proving key's matrices, whose coefficient is multiplied by R^2. Files align nothing.
struct KeyRecord {
  uint32_t matrix;  // 0 for A, and 1 for B
  uint32_t row;
  uint32_t wire;
  std::array<std::byte, sizeof(Element)> coefficient;
};

inline Shape records_shape(uint64_t count) {
  return {Words{sizeof(uint32_t)}, count, sizeof(KeyRecord) / sizeof(uint32_t)};
}

// The matrices A and B of a proving key, input rows included.
struct KeyMatrices {
  Circuit circuit;
  uint64_t domain_size = 0;
  Matrix records{};  // in any order
};

}  // namespace zkgpu
