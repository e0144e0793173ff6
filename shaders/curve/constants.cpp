// Prints the constants of each curve and each group as GLSL, under the macro of its variant.
#include <fmt/ranges.h>

#include "engine/base/bits.hpp"
#include "engine/curves/endomorphism.hpp"
#include "engine/math/prime_field.hpp"

namespace zkgpu {
namespace {

void print_limbs(std::string_view name, const Curve& curve, const Uint384& value, int sign = 1) {
  std::vector<int64_t> limbs;
  for (unsigned i = 0; i < curve.limbs; ++i)
    limbs.push_back(sign *
                    static_cast<int64_t>((value >> curve.limb_bits * i).words[0] % pow2(curve.limb_bits)));
  fmt::print("const int {}[LIMBS] = int[LIMBS]({});\n", name, fmt::join(limbs, ", "));
}

// Prints 1 / 2^limb_bits mod q, as the signed value of least magnitude.
void print_fold(const Curve& curve) {
  Uint384 fold = 1;
  for (unsigned i = 0; i < curve.limb_bits; ++i) fold = (fold.bit(0) ? fold + curve.modulus : fold) >> 1;
  const Uint384 opposite = curve.modulus - fold;
  print_limbs("FOLD", curve, std::min(fold, opposite), opposite < fold ? -1 : 1);
}

template <size_t Words>
void print_words(std::string_view name, const Uint<Words>& value, unsigned count) {
  const auto words = std::bit_cast<std::array<uint32_t, 2 * Words>>(value);
  fmt::print("const uint {0}[{1}] = uint[{1}]({2:#x}u);\n", name, count,
             fmt::join(std::span(words).first(count), "u, "));
}

std::string variant_of(const Curve& curve) {
  std::string variant{curve.name};
  std::ranges::replace(variant, '-', '_');
  return variant;
}

void print_prime(const Curve& curve) {
  const auto& [pi, quotient] = prime_of(curve.id);
  fmt::print("#ifdef VARIANT_{}\n", variant_of(curve));
  print_words("PI_A", pi.a, 5);
  print_words("PI_B", pi.b, 5);
  print_words("QUOTIENT_A", quotient.a, 6);
  print_words("QUOTIENT_B", quotient.b, 6);
  fmt::print("#endif\n");
}

// Prints an element of Fq in the shaders' Montgomery form.
void print_element(std::string_view name, const Curve& curve, const Uint<12>& value) {
  print_limbs(
      name, curve,
      (value * montgomery::power_of_two(curve.limbs * curve.limb_bits, curve.modulus)).divide(curve.modulus));
}

void print_group(const Curve& curve, unsigned degree) {
  fmt::print("#ifdef VARIANT_{}_g{}\n#define DEGREE {}\n", variant_of(curve), degree, degree);
  fmt::print("#define LIMBS {}\n#define LIMB_BITS {}\n#define BLOCK {}\n", curve.limbs, curve.limb_bits,
             curve.block_limbs);
  fmt::print("#define STORED_WORDS {}\n", curve.coordinate_bytes / 4);
  print_limbs("Q", curve, curve.modulus);
  print_fold(curve);
  const Uint<12> q = curve.modulus, beta = cube_root_of_one({curve.id, degree});
  print_element("WORKING_ONE", curve, 1);
  print_element("BETA", curve, beta);
  print_element("BETA_SQUARED", curve, q - beta - 1);
  const Uint<12> exponent = (degree == 1 ? q : q * q) - 2;
  fmt::print("#define INVERSE_EXPONENT_BITS {}\n", exponent.bit_width());
  print_words("INVERSE_EXPONENT", exponent, degree * static_cast<unsigned>(curve.coordinate_bytes) / 4);
  print_limbs("STORED_ONE", curve, montgomery::power_of_two(8 * curve.coordinate_bytes, curve.modulus));
  fmt::print("const uint Q_INVERSE = {:#x}u;\n#endif\n",
             static_cast<uint32_t>(montgomery::word_inverse(curve.modulus.words[0])));
}

}  // namespace
}  // namespace zkgpu

int main() {
  for (const zkgpu::Curve& curve : zkgpu::curves) {
    zkgpu::print_prime(curve);
    for (const unsigned degree : {1U, 2U}) zkgpu::print_group(curve, degree);
  }
}
