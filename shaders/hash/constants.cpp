// Prints each permutation's parameters and includes as GLSL, under the macro of its variant.
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "engine/math/hash.hpp"
#include "engine/math/keccak.hpp"
#include "engine/math/round_constants.hpp"
#include "engine/math/tip5.hpp"

namespace zkgpu {
namespace {

const HashKind& hash_on(PermutationId id) {
  return *std::ranges::find_if(hashes, [&](const HashKind& hash) {
    return hash.usual_sponge == id || hash.usual_compression == id || hash.wider == id;
  });
}

void print_hash(const HashKind& hash) {
  fmt::print("const int DIGEST_LENGTH = {}, PACKED_BITS = {};\n", hash.digest_length, Hash::packed_bits);
  fmt::print("#define PACKING {}\n", hash.packing);
  fmt::print("const bool PADS = {};\n", hash.padding == Padding::one_then_zeros);
  fmt::print("#define DATUM_BYTES {}\n", field_of(hash.data_field).element_bytes);
  fmt::print("const uint64_t DATA_MODULUS = {:#x}ul;\n", field_of(hash.data_field).modulus.words[0]);
}

// Returns the word whose diagonal entry is the negative of that of `word`, or `word` itself if it has no such
// partner. Word 0 is never paired. A pair is multiplied by the square of its entry, which shifts can do only
// up to the field's two-adicity.
unsigned partner(const Poseidon2Layers& layers, unsigned word) {
  const PermutationKind& kind = permutation_of(layers.id);
  const Dyadic& entry = layers.diagonal.at(word);
  for (unsigned i = 1; i < kind.width; ++i) {
    const Dyadic& other = layers.diagonal.at(i);
    const bool opposite = other.numerator == -entry.numerator && other.halvings == entry.halvings;
    if (word > 0 && opposite && 2 * entry.halvings <= field_of(kind.field).two_adicity) return i;
  }
  return word;
}

void print_poseidon2(const Poseidon2Layers& layers) {
  fmt::print("const int SBOX_DEGREE = {}, FULL_ROUNDS = {}, PARTIAL_ROUNDS = {};\n", layers.sbox_degree,
             layers.full_rounds, layers.partial_rounds);
  fmt::print("const int INITIAL_ROUNDS = FULL_ROUNDS / 2, FINAL_ROUNDS = FULL_ROUNDS / 2;\n");
  std::vector<std::string> entries;
  std::vector<unsigned> partners;
  for (unsigned i = 0; i < permutation_of(layers.id).width; ++i) {
    const Dyadic& entry = layers.diagonal.at(i);
    entries.push_back(fmt::format("ivec2({}, {})", entry.numerator, entry.halvings));
    partners.push_back(partner(layers, i));
  }
  fmt::print("const int PARTNER[] = int[]({});\n", fmt::join(partners, ", "));
  fmt::print("const ivec2 DIAGONAL[] = ivec2[]({});\n", fmt::join(entries, ", "));
}

void print_over_field(std::string_view design) {
  fmt::print("#define DESIGN_{}\n", design);
  fmt::print("#include \"hash/field_words.glsl\"\n#include \"hash/{}.glsl\"\n#include \"hash/duplex.glsl\"\n",
             design);
}

void print_design(const PermutationKind& kind) {
  if (const Poseidon2Layers* layers = poseidon2_layers(kind.id)) print_poseidon2(*layers);
  switch (kind.design) {
    case Design::poseidon2_31:
      fmt::print("#ifdef IN_DOUBLES\n");
      print_over_field("poseidon2_31_doubles");
      fmt::print("#else\n");
      print_over_field("poseidon2_31");
      return fmt::print("#endif\n");
    case Design::poseidon2_bn254:
      return print_over_field("poseidon2_bn254");
    case Design::poseidon2_goldilocks:
      return print_over_field("poseidon2_goldilocks");
    case Design::poseidon2_plain:
      return print_over_field("poseidon2_plain");
    case Design::tip5:
      fmt::print("const int ROUNDS = {}, LOOKUP_WORDS = {};\n", tip5::rounds, tip5::lookup_words);
      fmt::print("const uint MATRIX_COLUMN[] = uint[]({});\n",
                 fmt::join(constants::tip5_matrix_column, ", "));
      return print_over_field("tip5");
    case Design::keccak:
      fmt::print("const int ROUNDS = {};\n", keccak::rounds);
      fmt::print("const int ROTATIONS[] = int[]({});\n", fmt::join(keccak::rotations, ", "));
      return fmt::print("#include \"hash/keccak.glsl\"\n");
  }
}

void open_variant(const PermutationKind& kind, unsigned width, unsigned rate) {
  fmt::print("#ifdef VARIANT_{}\n#define VARIANT_{}\n", kind.name, field_of(kind.field).name);
  fmt::print("#define STATE_ROOM {}\n#define BLOCK_ROOM {}\n", width, rate * hash_on(kind.id).packing);
  print_hash(hash_on(kind.id));
}

void print_published(const PermutationKind& kind) {
  fmt::print("#ifdef VARIANT_{0}_doubles\n#define VARIANT_{0}\n#define IN_DOUBLES\n#endif\n", kind.name);
  open_variant(kind, kind.width, kind.rate);
  fmt::print("const int STATE_LENGTH = {}, RATE = {};\n", kind.width, kind.rate);
  print_design(kind);
  fmt::print("#endif\n");
}

// engine/kernels/hash/permutation_table.cpp sets the specialisation constants, in this order.
void print_general(const PermutationKind& kind) {
  const PermutationKind& widest = permutation_of(hash_on(kind.id).wider.value());
  open_variant(kind, widest_state, widest.rate);
  unsigned id = 0;
  for (const std::string_view name :
       {"STATE_LENGTH", "RATE", "SBOX_DEGREE", "INITIAL_ROUNDS", "PARTIAL_ROUNDS", "FINAL_ROUNDS"}) {
    fmt::print("layout(constant_id = {}) const int {} = 4;\n", id++, name);
  }
  fmt::print("layout(constant_id = {}) const bool HAS_USUAL_BLOCK = true;\n", id);
  print_over_field("poseidon2_plain");
  fmt::print("#endif\n");
}

}  // namespace
}  // namespace zkgpu

int main() {
  for (const zkgpu::PermutationKind& kind : zkgpu::permutations) zkgpu::print_published(kind);
  for (const zkgpu::PermutationKind& kind : zkgpu::general_permutations) zkgpu::print_general(kind);
}
