#include "engine/math/shader_forms.hpp"

#include "engine/base/bits.hpp"

namespace zkgpu {
namespace {

Element times_power_of_two(const Field& field, const Element& x, unsigned exponent) {
  return field.multiply(x, field.power(2, exponent));
}

// Returns x and floor(x 2^32 / p), for Shoup's product.
std::vector<uint32_t> twiddle_31(const Field& field, const Element& x) {
  return {static_cast<uint32_t>(x.words[0]),
          static_cast<uint32_t>((x.words[0] << 32) / field.modulus.words[0])};
}

// Returns x 2^(24 i) for i < 4, each as two signed words: the four low ones, then the four high ones.
std::vector<uint32_t> twiddle_goldilocks(const Field& field, Element x) {
  constexpr uint64_t least_unreachable = 0x7fff'ffff'8000'0000;
  std::vector<uint32_t> words(8);
  for (size_t i = 0; i < 4; ++i, x = field.multiply(x, pow2(24))) {
    const uint64_t centred = x.words[0] - (x < least_unreachable ? 0 : field.modulus.words[0]);
    words[i] = static_cast<uint32_t>(centred);
    words[4 + i] = static_cast<uint32_t>((centred + pow2(31)) >> 32);
  }
  return words;
}

// Returns x 2^(87 i) for i = 1, 2, 3, each as limbs in [-2^28, 2^28), and a word of padding.
std::vector<uint32_t> twiddle_wide(const Field& field, Element x) {
  const Element three_limbs = times_power_of_two(field, 1, 3 * limb_bits);
  std::vector<uint32_t> words;
  for (int copy = 0; copy < 3; ++copy) {
    x = field.multiply(x, three_limbs);
    uint32_t carry = 0;
    for (uint32_t limb : to_limbs(x)) {
      limb += carry;
      carry = limb >= pow2(limb_bits - 1) ? 1 : 0;
      words.push_back(limb - (carry << limb_bits));
    }
  }
  words.push_back(0);
  return words;
}

}  // namespace

Limbs to_limbs(const Uint256& value) {
  Limbs limbs{};
  for (unsigned i = 0; i < limbs.size(); ++i) {
    limbs[i] = static_cast<uint32_t>((value >> limb_bits * i).words[0] % pow2(limb_bits));
  }
  return limbs;
}

Element to_montgomery(const Field& field, const Element& x) {
  const auto bits = static_cast<unsigned>(8 * field.element_bytes);
  return times_power_of_two(field, x, field.arithmetic == Arithmetic::prime256 ? 9 * limb_bits : bits);
}

std::vector<uint32_t> to_twiddle(const Field& field, const Element& x) {
  switch (field.arithmetic) {
    case Arithmetic::prime31:
      return twiddle_31(field, x);
    case Arithmetic::goldilocks:
      return twiddle_goldilocks(field, x);
    case Arithmetic::prime256:
      break;
  }
  return twiddle_wide(field, x);
}

}  // namespace zkgpu
