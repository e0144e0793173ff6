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

// A constraint is its rows of A, B and C: each a count in 32 bits, then that many terms.
struct R1cs {
  static constexpr uint64_t constraints_per_block = 1024;

  Circuit circuit;
  uint64_t constraints = 0;
  std::vector<std::span<const std::byte>> blocks{};
  std::shared_ptr<const std::byte> owner{};  // keeps the blocks alive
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
