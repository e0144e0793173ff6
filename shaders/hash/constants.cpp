// Prints each permutation's parameters and includes as GLSL, under the macro of its variant.
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "engine/math/hash.hpp"
#include "engine/math/poseidon2.hpp"
#include "engine/math/round_constants.hpp"
#include "engine/math/tip5.hpp"

namespace zkgpu {
namespace {

void print_hash(const Hash& hash) {
  fmt::print("const int DIGEST_LENGTH = {}, RATE = {}, BLOCK_LENGTH = {};\n", hash.digest_length, hash.rate(),
             hash.block_length);
  fmt::print("const int PACKED_BITS = {};\n#define PACKING {}\n", Hash::packed_bits, hash.packing);
  fmt::print("const bool PADS = {};\n", hash.padding == Padding::one_then_zeros);
  fmt::print("#define DATUM_BYTES {}\n", field_of(hash.data_field).element_bytes);
  fmt::print("const uint64_t DATA_MODULUS = {:#x}ul;\n", field_of(hash.data_field).modulus.words[0]);
}

// Returns the word after the first whose diagonal entry is the opposite of that of `word`, or else `word`
// itself. A pair is multiplied by the square of its entry, which shifts can do only up to the field's
// two-adicity.
unsigned partner(const Poseidon2& poseidon, unsigned word) {
  const Dyadic& entry = poseidon.diagonal.at(word);
  for (unsigned i = 1; i < poseidon.width(); ++i) {
    const Dyadic& other = poseidon.diagonal.at(i);
    const bool opposite = other.numerator == -entry.numerator && other.halvings == entry.halvings;
    if (word > 0 && opposite && 2 * entry.halvings <= field_of(poseidon.field()).two_adicity) return i;
  }
  return word;
}

void print_poseidon2(const Poseidon2& poseidon) {
  fmt::print("const int SBOX_DEGREE = {}, FULL_ROUNDS = {}, PARTIAL_ROUNDS = {};\n", poseidon.sbox_degree,
             poseidon.full_rounds, poseidon.partial_rounds);
  std::vector<std::string> entries;
  std::vector<unsigned> partners;
  for (unsigned i = 0; i < poseidon.width(); ++i) {
    const Dyadic& entry = poseidon.diagonal.at(i);
    entries.push_back(fmt::format("ivec2({}, {})", entry.numerator, entry.halvings));
    partners.push_back(partner(poseidon, i));
  }
  fmt::print("const int PARTNER[] = int[]({});\n", fmt::join(partners, ", "));
  fmt::print("const ivec2 DIAGONAL[] = ivec2[]({});\n", fmt::join(entries, ", "));
}

void print_tip5() {
  fmt::print("const int ROUNDS = {}, LOOKUP_WORDS = {};\n", tip5::rounds, tip5::lookup_words);
  fmt::print("const uint MATRIX_COLUMN[] = uint[]({});\n", fmt::join(constants::tip5_matrix_column, ", "));
}

// Returns the design's include.
std::string_view print_design(const Permutation& permutation) {
  switch (permutation.design) {
    case Design::poseidon2_31:
      print_poseidon2(poseidon2_of(permutation.id));
      return "hash/poseidon2_31.glsl";
    case Design::poseidon2_bn254:
      print_poseidon2(poseidon2_of(permutation.id));
      return "hash/poseidon2_bn254.glsl";
    case Design::tip5:
      break;
  }
  print_tip5();
  return "hash/tip5.glsl";
}

void print_permutation(const Permutation& permutation) {
  fmt::print("#ifdef VARIANT_{}\n#define VARIANT_{}\n", permutation.name, field_of(permutation.field).name);
  fmt::print("const int STATE_LENGTH = {};\n", permutation.width);
  for (const Hash& hash : hashes) {
    if (hash.sponge == permutation.id || hash.compression == permutation.id) print_hash(hash);
  }
  const std::string_view include = print_design(permutation);
  fmt::print("#include \"hash/state.glsl\"\n#include \"{}\"\n#endif\n", include);
}

}  // namespace
}  // namespace zkgpu

int main() {
  for (const zkgpu::Permutation& permutation : zkgpu::permutations) zkgpu::print_permutation(permutation);
}
