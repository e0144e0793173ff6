// The fields as data, with arithmetic on single values. Bulk work uses the types of prime_field.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "engine/base/table.hpp"
#include "engine/math/uint.hpp"

namespace zkgpu {

// A canonical field element. It does not record its field.
using Element = Uint256;

enum class FieldId { goldilocks, babybear, koalabear, bn254, bls12_381 };

// Fields of one arithmetic share their code on the device, which is shaders/field/ARITHMETIC.glsl.
enum class Arithmetic { prime31, goldilocks, prime256 };

struct Field {
  FieldId id;
  std::string_view name;
  Uint256 modulus;
  uint64_t generator;
  unsigned two_adicity;
  size_t element_bytes;
  Arithmetic arithmetic;

  [[nodiscard]] Element reduce(const Uint256& value) const;
  [[nodiscard]] Element add(const Element& a, const Element& b) const;
  [[nodiscard]] Element negate(const Element& a) const;
  [[nodiscard]] Element multiply(const Element& a, const Element& b) const;
  [[nodiscard]] Element power(const Element& base, const Uint256& exponent) const;
  [[nodiscard]] Element inverse(const Element& a) const;

  // Returns base^((p - 1) / 2^log_order): a root of exactly that order when `base` is a non-residue.
  [[nodiscard]] Element root_from(uint64_t base, unsigned log_order) const;
  [[nodiscard]] Element root(unsigned log_order) const { return root_from(generator, log_order); }

  // Returns R = 2^(8 element_bytes) mod p, the factor of the Montgomery form in provers' files.
  [[nodiscard]] Element montgomery_factor() const { return power(2, 8 * element_bytes); }
};

inline constexpr auto fields = std::to_array<Field>({
    {FieldId::goldilocks, "goldilocks", 0xffff'ffff'0000'0001, 7, 32, 8, Arithmetic::goldilocks},
    {FieldId::babybear, "babybear", 0x7800'0001, 31, 27, 4, Arithmetic::prime31},
    {FieldId::koalabear, "koalabear", 0x7f00'0001, 3, 24, 4, Arithmetic::prime31},
    {FieldId::bn254, "bn254",
     Uint256::from_decimal("21888242871839275222246405745257275088548364400416034343698204186575808495617"),
     5, 28, 32, Arithmetic::prime256},
    {FieldId::bls12_381, "bls12-381",
     Uint256::from_decimal("52435875175126190479447740508185965837690552500527637822603658699938581184513"),
     7, 32, 32, Arithmetic::prime256},
});
static_assert(is_in_order(fields));

constexpr const Field& field_of(FieldId id) { return fields[static_cast<size_t>(id)]; }

}  // namespace zkgpu
