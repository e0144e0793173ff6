// snarkjs's random elements and points, which a ceremony draws from a seed.
#pragma once

#include "engine/data/ceremony.hpp"

namespace zkgpu {

class Generator {
 public:
  // Only the first 32 bytes of the seed count.
  explicit Generator(std::span<const std::byte> seed);

  Element scalar(FieldId curve);
  // Returns a point of the subgroup whose logarithm nobody knows.
  Point point(const Group& group);

 private:
  uint32_t word();
  // Returns a uniform integer below the modulus.
  template <size_t Words>
  Uint<Words> below(const Uint<Words>& modulus);

  ChaCha20 stream_;
};

Hash256 seed_of(const Beacon& beacon);

}  // namespace zkgpu
