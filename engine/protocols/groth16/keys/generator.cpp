// This follows ChaCha and the functions fromRng of ffjavascript 0.3.1.
#include "engine/protocols/groth16/keys/generator.hpp"

#include "engine/curves/group_law.hpp"
#include "engine/curves/square_root.hpp"

namespace zkgpu {
namespace {

// The words of the seed are big-endian, and those of ChaCha20's key little-endian.
Hash256 cipher_key(std::span<const std::byte> seed) {
  Hash256 key;
  for (size_t i = 0; i < key.size(); ++i) key[i] = seed[i ^ 3];
  return key;
}

template <FieldId Id>
bool is_high(const Fq<Id>& value) {
  return value.value() > Fq<Id>::q >> 1;
}

template <FieldId Id>
bool is_high(const Fq2<Id>& value) {
  return is_high(value.c1 == Fq<Id>{} ? value.c0 : value.c1);
}

// Returns the number of points on the group's curve, divided by r. In BLS12, z stands for minus the
// parameter.
Uint<9> cofactor_of(const Group& group) {
  const Curve& curve = curve_of(group.curve);
  const Uint<9> z = curve.z, q = curve.modulus;
  if (curve.family == CurveFamily::bn) return group.degree == 1 ? 1 : q + q - field_of(curve.id).modulus;
  Uint<9> multiple = group.degree == 1
                         ? 3 * (z + 1) * (z + 1)
                         : ((((((z + 4) * z + 5) * z * z - 4) * z - 6) * z - 4) * z + 4) * z + 13;
  multiple.divide(9);
  return multiple;
}

}  // namespace

Generator::Generator(std::span<const std::byte> seed) : stream_(cipher_key(seed)) {}

uint32_t Generator::word() {
  uint32_t value = 0;
  stream_.fill(std::as_writable_bytes(std::span(&value, 1)));
  return value;
}

template <size_t Words>
Uint<Words> Generator::below(const Uint<Words>& modulus) {
  Uint<Words> value = modulus;
  while (value >= modulus) {
    for (uint64_t& limb : value.words) {
      limb = uint64_t{word()} << 32;
      limb |= word();
    }
    value.words.back() %= pow2(modulus.bit_width() % 64);
  }
  return value;
}

// What is drawn is a Montgomery form, here and for coordinates.
Element Generator::scalar(FieldId curve) {
  const Field& field = field_of(curve);
  return field.multiply(below(field.modulus), factor_out_of(Form::montgomery, curve));
}

Point Generator::point(const Group& group) {
  return with_group(group, [&]<class F>(F) {
    using Base = Fq<F::group.curve>;
    for (;;) {
      std::array<Base, F::group.degree> parts;
      for (Base& part : parts) part.residue = below(Base::q);
      const bool wants_high = word() % 2 == 1;
      const F x = std::bit_cast<F>(parts), square = x.squared() * x + F::curve_constant(),
              y = root_if_any(square);
      if (y.squared() == square)
        return Point::of(
            multiple(Affine<F>{x, is_high(y) == wants_high ? y : -y}, cofactor_of(group)).affine());
    }
  });
}

Hash256 seed_of(const Beacon& beacon) {
  Sha256 hash;
  Hash256 seed = hash.add(beacon.bytes).finish();
  for (uint64_t i = 1; i < pow2(beacon.log_iterations); ++i) seed = hash.add(seed).finish();
  return seed;
}

}  // namespace zkgpu
