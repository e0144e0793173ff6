// The forms in which shaders take known multipliers. shaders/field/ holds the arithmetic on them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/math/field.hpp"

namespace zkgpu {

// A 256-bit value is worked on as nine limbs of 29 bits, lowest first.
inline constexpr unsigned limb_bits = 29;
using Limbs = std::array<uint32_t, 9>;
Limbs to_limbs(const Uint256& value);

// Returns x R mod p, for the R that the shaders' `multiply` divides by: 2^32, 2^64 or 2^261.
Element to_montgomery(const Field& field, const Element& x);

// Returns the words of the field's Twiddle: x in a precomputed form that makes products by it cheap.
std::vector<uint32_t> to_twiddle(const Field& field, const Element& x);

}  // namespace zkgpu
