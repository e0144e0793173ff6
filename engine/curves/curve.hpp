// The pairing-friendly curves as data. G1 is y^2 = x^3 + b over Fq, and G2 is its twist over
// Fq2 = Fq[u] / (u^2 + 1).
#pragma once

#include <string>

#include "engine/math/field.hpp"

namespace zkgpu {

// A Barreto-Naehrig curve here has the twist y^2 = x^3 + b / xi, and a Barreto-Lynn-Scott curve has
// y^2 = x^3 + b xi.
enum class CurveFamily { bn, bls12 };

struct Curve {
  FieldId id;  // the field of its scalars, whose name it shares
  std::string_view name;
  std::string_view snarkjs_name;
  CurveFamily family;
  Uint384 modulus;  // q
  size_t coordinate_bytes;
  uint64_t b;
  uint64_t xi_real;  // xi = xi_real + u
  uint64_t z;        // the magnitude of the family's parameter, which is negative in bls12
  std::array<Uint384, 2> g1_generator;
  std::array<Uint384, 4> g2_generator;  // x.c0, x.c1, y.c0, y.c1
  // Shaders hold a coordinate in `limbs` limbs of `limb_bits` bits.
  unsigned limbs;
  unsigned limb_bits;
  unsigned block_limbs;  // for Karatsuba's method; it divides `limbs`
};

inline constexpr auto curves = std::to_array<Curve>({
    {.id = FieldId::bn254,
     .name = "bn254",
     .snarkjs_name = "bn128",
     .family = CurveFamily::bn,
     .modulus = Uint384::from_decimal(
         "21888242871839275222246405745257275088696311157297823662689037894645226208583"),
     .coordinate_bytes = 32,
     .b = 3,
     .xi_real = 9,
     .z = 4965661367192848881,
     .g1_generator = {1, 2},
     .g2_generator = {Uint384::from_decimal(
                          "10857046999023057135944570762232829481370756359578518086990519993285655852781"),
                      Uint384::from_decimal(
                          "11559732032986387107991004021392285783925812861821192530917403151452391805634"),
                      Uint384::from_decimal(
                          "8495653923123431417604973247489272438418190587263600148770280649306958101930"),
                      Uint384::from_decimal(
                          "4082367875863433681332203403145435568316851327593401208105741076214120093531")},
     .limbs = 9,
     .limb_bits = 29,
     .block_limbs = 3},
    {.id = FieldId::bls12_381,
     .name = "bls12-381",
     .snarkjs_name = "bls12381",
     .family = CurveFamily::bls12,
     .modulus = Uint384::from_hex("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                                  "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab"),
     .coordinate_bytes = 48,
     .b = 4,
     .xi_real = 1,
     .z = 0xd201'0000'0001'0000,
     .g1_generator = {Uint384::from_hex("17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
                                        "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"),
                      Uint384::from_hex("08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6"
                                        "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1")},
     .g2_generator = {Uint384::from_hex("024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02"
                                        "b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"),
                      Uint384::from_hex("13e02b6052719f607dacd3a088274f65596bd0d09920b61a"
                                        "b5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"),
                      Uint384::from_hex("0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a7"
                                        "6d429a695160d12c923ac9cc3baca289e193548608b82801"),
                      Uint384::from_hex("0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af"
                                        "267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be")},
     .limbs = 14,
     .limb_bits = 28,
     .block_limbs = 7},
});

[[noreturn]] void refuse_field_without_curve(FieldId field);

// Returns the curve whose scalar field this is. Throws if there is none.
constexpr const Curve& curve_of(FieldId field) {
  for (const Curve& curve : curves) {
    if (curve.id == field) return curve;
  }
  refuse_field_without_curve(field);
}

// G1 or G2 of a curve. `degree` is that of its coordinates over Fq: 1 for G1 and 2 for G2.
struct Group {
  FieldId curve{};
  unsigned degree = 1;

  [[nodiscard]] size_t point_bytes() const { return curve_of(curve).coordinate_bytes * 2 * degree; }
  // Whether every point of the curve is in the group. A Barreto-Naehrig curve has prime order, so it is all
  // G1.
  [[nodiscard]] bool is_whole_curve() const {
    return degree == 1 && curve_of(curve).family == CurveFamily::bn;
  }
  // Returns a name such as "bn254 G2".
  [[nodiscard]] std::string name() const;
  friend bool operator==(const Group&, const Group&) = default;
};

constexpr Group g1(FieldId curve) { return {curve, 1}; }
constexpr Group g2(FieldId curve) { return {curve, 2}; }

}  // namespace zkgpu
