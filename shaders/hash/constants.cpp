// Prints each permutation's parameters as GLSL, under the macro of its variant.
#include <fmt/format.h>

#include <string>
#include <vector>

#include "engine/math/hash.hpp"
#include "engine/math/poseidon2.hpp"
#include "engine/math/round_constants.hpp"
#include "engine/math/tip5.hpp"

namespace zkgpu {
namespace {

void print_sponge(std::string_view variant, HashId id, unsigned state_length) {
  const Hash& hash = hash_of(id);
  fmt::print("#ifdef VARIANT_{}\n", variant);
  if (const std::string_view field = field_of(hash.state_field).name; field != variant) {
    fmt::print("#define VARIANT_{}\n", field);
  }
  fmt::print("const int STATE_LENGTH = {}, DIGEST_LENGTH = {}, RATE = {};\n", state_length,
             hash.digest_length, hash.rate());
  fmt::print("const int BLOCK_LENGTH = {}, PACKING = {}, PACKED_BITS = {};\n", hash.block_length,
             hash.packing(), Hash::packed_bits);
  fmt::print("const uint64_t DATA_MODULUS = {:#x}ul;\n", field_of(hash.data_field).modulus.words[0]);
}

// The word after the first whose diagonal entry is the opposite of that of `word`, or else `word` itself. A
// pair is multiplied by the square of its entry, which shifts can do only up to the field's two-adicity.
unsigned partner(const Poseidon2& poseidon, unsigned word) {
  const Dyadic& entry = poseidon.diagonal.at(word);
  for (unsigned i = 1; i < poseidon.width; ++i) {
    const Dyadic& other = poseidon.diagonal.at(i);
    const bool opposite = other.numerator == -entry.numerator && other.halvings == entry.halvings;
    if (word > 0 && opposite && 2 * entry.halvings <= field_of(poseidon.field).two_adicity) return i;
  }
  return word;
}

void print_poseidon2(const Poseidon2& poseidon, HashId id) {
  print_sponge(poseidon.name, id, poseidon.width);
  fmt::print("const int SBOX_DEGREE = {}, FULL_ROUNDS = {}, PARTIAL_ROUNDS = {};\n", poseidon.sbox_degree,
             poseidon.full_rounds, poseidon.partial_rounds);
  std::vector<std::string> entries;
  std::vector<unsigned> partners;
  for (unsigned i = 0; i < poseidon.width; ++i) {
    const Dyadic& entry = poseidon.diagonal.at(i);
    entries.push_back(fmt::format("ivec2({}, {})", entry.numerator, entry.halvings));
    partners.push_back(partner(poseidon, i));
  }
  fmt::print("const int PARTNER[] = int[]({});\n", fmt::join(partners, ", "));
  fmt::print("const ivec2 DIAGONAL[] = ivec2[]({});\n#endif\n", fmt::join(entries, ", "));
}

void print_tip5() {
  print_sponge("tip5", HashId::tip5, hash_of(HashId::tip5).state_length);
  fmt::print("const int ROUNDS = {}, LOOKUP_WORDS = {};\n", tip5::rounds, tip5::lookup_words);
  fmt::print("const uint MATRIX_COLUMN[] = uint[]({});\n#endif\n",
             fmt::join(constants::tip5_matrix_column, ", "));
}

}  // namespace
}  // namespace zkgpu

int main() {
  using namespace zkgpu;
  print_poseidon2(poseidon2_bn254_width2, HashId::poseidon2_bn254);
  print_poseidon2(poseidon2_bn254_width3, HashId::poseidon2_bn254);
  print_poseidon2(poseidon2_babybear, HashId::poseidon2_babybear);
  print_poseidon2(poseidon2_koalabear, HashId::poseidon2_koalabear);
  print_tip5();
}
