// Prints each field's constants as GLSL, under the macro of its variant.
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "engine/math/prime_field.hpp"
#include "engine/math/shader_forms.hpp"

namespace zkgpu {
namespace {

std::string element_literal(const Field& field, const Uint256& value) {
  if (field.element_bytes == 4) return fmt::format("{:#x}u", value.words[0]);
  if (field.element_bytes == 8) return fmt::format("{:#x}ul", value.words[0]);
  std::array<uint32_t, 8> words{};
  std::memcpy(words.data(), value.words.data(), sizeof words);
  return fmt::format("uint[8]({:#x}u)", fmt::join(words, "u, "));
}

// Prints the twiddles of w^i for i < 2^log_order / 2, where w has order 2^log_order. Butterflies in registers
// multiply by them.
void print_butterfly_twiddles(const Field& field, unsigned log_order) {
  std::vector<uint32_t> words;
  for (uint64_t i = 0; i < (1U << log_order) / 2; ++i) {
    std::ranges::copy(to_twiddle(field, field.power(field.root(log_order), i)), std::back_inserter(words));
  }
  fmt::print("const uint ROOT_{}_TWIDDLES[] = uint[]({:#x}u);\n", 1U << log_order, fmt::join(words, "u, "));
}

// Prints the limbs of the fourth root of unity times 2^29, 2^58, ... 2^261.
void print_fourth_root(const Field& field) {
  std::vector<uint32_t> limbs;
  for (uint64_t place = 1; place <= Limbs{}.size(); ++place) {
    std::ranges::copy(to_limbs(field.multiply(field.root(2), field.power(2, limb_bits * place))),
                      std::back_inserter(limbs));
  }
  fmt::print("const int FOURTH_ROOT_COPIES[] = int[]({});\n", fmt::join(limbs, ", "));
}

std::string_view macro_of(Arithmetic arithmetic) {
  switch (arithmetic) {
    case Arithmetic::prime31:
      return "ARITHMETIC_PRIME31";
    case Arithmetic::goldilocks:
      return "ARITHMETIC_GOLDILOCKS";
    case Arithmetic::prime256:
      break;
  }
  return "ARITHMETIC_PRIME256";
}

void print_field(const Field& field) {
  std::string variant{field.name};
  std::ranges::replace(variant, '-', '_');
  if (field.arithmetic == Arithmetic::prime31) {
    for (const int bundle : {2, 4})
      fmt::print("#ifdef VARIANT_{0}_x{1}\n#define VARIANT_{0}\n#define BUNDLE {1}\n#endif\n", variant,
                 bundle);
  }
  fmt::print("#ifdef VARIANT_{}\n#define ELEMENT_BYTES {}\n", variant, field.element_bytes);
  fmt::print("#define {}\n", macro_of(field.arithmetic));
  fmt::print("#define P {}\n", element_literal(field, field.modulus));
  fmt::print("#define MONTGOMERY_ONE {}\n", element_literal(field, to_montgomery(field, 1)));
  fmt::print("#define MONTGOMERY_R {}\n",
             element_literal(field, to_montgomery(field, to_montgomery(field, 1))));
  fmt::print("const uint P_INVERSE = {:#x}u;\n",
             static_cast<uint32_t>(montgomery::word_inverse(field.modulus.words[0])));
  if (field.arithmetic == Arithmetic::prime31) print_butterfly_twiddles(field, 5);
  if (field.arithmetic == Arithmetic::prime256) {
    fmt::print("const int P_LIMBS[9] = int[9]({});\n", fmt::join(to_limbs(field.modulus), ", "));
    print_fourth_root(field);
  }
  fmt::print("#endif\n");
}

}  // namespace
}  // namespace zkgpu

int main() {
  for (const zkgpu::Field& field : zkgpu::fields) zkgpu::print_field(field);
}
