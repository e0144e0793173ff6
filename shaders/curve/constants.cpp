// Prints each group's constants as GLSL, under the macro of its variant.
#include <fmt/ranges.h>

#include "engine/base/bits.hpp"
#include "engine/curves/curve.hpp"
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

void print_group(const Curve& curve, unsigned degree) {
  std::string variant{curve.name};
  std::ranges::replace(variant, '-', '_');
  fmt::print("#ifdef VARIANT_{}_g{}\n#define DEGREE {}\n", variant, degree, degree);
  fmt::print("#define LIMBS {}\n#define LIMB_BITS {}\n#define BLOCK {}\n", curve.limbs, curve.limb_bits,
             curve.block_limbs);
  fmt::print("#define STORED_WORDS {}\n", curve.coordinate_bytes / 4);
  print_limbs("Q", curve, curve.modulus);
  print_fold(curve);
  print_limbs("WORKING_ONE", curve, montgomery::power_of_two(curve.limbs * curve.limb_bits, curve.modulus));
  print_limbs("STORED_ONE", curve, montgomery::power_of_two(8 * curve.coordinate_bytes, curve.modulus));
  fmt::print("const uint Q_INVERSE = {:#x}u;\n#endif\n",
             static_cast<uint32_t>(montgomery::word_inverse(curve.modulus.words[0])));
}

}  // namespace
}  // namespace zkgpu

int main() {
  for (const zkgpu::Curve& curve : zkgpu::curves) {
    for (const unsigned degree : {1U, 2U}) zkgpu::print_group(curve, degree);
  }
}
