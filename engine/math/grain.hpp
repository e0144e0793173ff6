// The Grain shift register, from which Poseidon's authors draw round constants
// (https://eprint.iacr.org/2019/458, appendix F).
#pragma once

#include "engine/base/bits.hpp"
#include "engine/math/field.hpp"

namespace zkgpu {

class Grain {
 public:
  Grain(const Field& field, unsigned width, unsigned full_rounds, unsigned partial_rounds)
      : modulus_(field.modulus) {
    const auto seed = [&](uint64_t value, unsigned bits) {
      while (bits-- > 0) shift_in(value >> bits & 1);
    };
    seed(1, 2);  // a prime field
    seed(0, 4);  // an S-box that is a power
    seed(modulus_.bit_width(), 12);
    seed(width, 12);
    seed(full_rounds, 10);
    seed(partial_rounds, 10);
    seed(pow2(30) - 1, 30);
    for (unsigned i = 0; i < 2 * length; ++i) step();
  }

  // Takes bits in pairs, and keeps the second where the first is set. A value of p or more is dropped.
  Element next() {
    Element value;
    for (unsigned left = modulus_.bit_width(); left > 0;) {
      const bool keeps = step() == 1;
      const uint64_t bit = step();
      if (!keeps) continue;
      --left;
      value.words.at(left / 64) |= bit << left % 64;
    }
    return value < modulus_ ? value : next();
  }

 private:
  static constexpr unsigned length = 80;

  void shift_in(uint64_t bit) { bits_ = bits_ >> 1 | Uint128{bit} << (length - 1); }

  uint64_t step() {
    const auto b = static_cast<uint64_t>(bits_);
    const uint64_t bit = (b ^ b >> 13 ^ b >> 23 ^ b >> 38 ^ b >> 51 ^ b >> 62) & 1;
    shift_in(bit);
    return bit;
  }

  Uint256 modulus_;
  Uint128 bits_ = 0;  // the oldest is the lowest
};

}  // namespace zkgpu
