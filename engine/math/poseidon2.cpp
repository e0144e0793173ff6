#include "engine/math/poseidon2.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/math/grain.hpp"
#include "engine/math/round_constants.hpp"

namespace zkgpu {
namespace {

// These parameters are those of gnark-crypto, Horizen Labs and Plonky3.
// clang-format off
constexpr auto published_layers = std::to_array<Poseidon2Layers>({
    {PermutationId::poseidon2_bn254_width2, 5, 6, 50, {{{1}, {2}}}},
    {PermutationId::poseidon2_bn254_width3, 5, 8, 56, {{{1}, {1}, {2}}}},
    {PermutationId::poseidon2_babybear, 7, 8, 13,
     {{{-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 2}, {1, 3}, {1, 27}, {-1, 8}, {-1, 4}, {-1, 27}}}},
    {PermutationId::poseidon2_babybear_width24, 7, 8, 21,
     {{{-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 2}, {1, 3}, {1, 4}, {1, 7}, {1, 9}, {1, 27},
       {-1, 8}, {-1, 2}, {-1, 3}, {-1, 4}, {-1, 5}, {-1, 6}, {-1, 7}, {-1, 27}}}},
    {PermutationId::poseidon2_koalabear, 3, 8, 20,
     {{{-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 3}, {1, 24}, {-1, 8}, {-1, 3}, {-1, 4}, {-1, 24}}}},
    {PermutationId::poseidon2_koalabear_width24, 3, 8, 23,
     {{{-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 8}, {1, 2}, {1, 3}, {1, 4}, {1, 5}, {1, 6}, {1, 24},
       {-1, 8}, {-1, 3}, {-1, 4}, {-1, 5}, {-1, 6}, {-1, 7}, {-1, 9}, {-1, 24}}}},
    {PermutationId::poseidon2_goldilocks, 7, 8, 22, {{{-2}, {1}, {2}, {1, 1}, {3}, {-1, 1}, {-3}, {-4}}}},
    {PermutationId::poseidon2_goldilocks_width12, 7, 8, 22,
     {{{-2}, {1}, {2}, {1, 1}, {3}, {4}, {-1, 1}, {-3}, {-4}, {1, 2}, {-1, 2}, {1, 3}}}},
});
// clang-format on

constexpr std::array<Element, 16> usual_block{2, 3, 1, 1, 1, 2, 3, 1, 1, 1, 2, 3, 3, 1, 1, 2};

Element value_of(const Field& field, Dyadic fraction) {
  const Element half = (field.modulus + 1) >> 1;
  const Element magnitude = field.multiply(static_cast<uint64_t>(std::abs(fraction.numerator)),
                                           field.power(half, fraction.halvings));
  return fraction.numerator < 0 ? field.negate(magnitude) : magnitude;
}

void append_rows(const Poseidon2Request::Rows& rows, size_t width, std::string_view name,
                 std::vector<Element>& all) {
  for (const std::vector<Element>& row : rows) {
    if (row.size() != width) {
      throw bad_input("row {} of \"{}\" has {} elements, where {} are needed", &row - rows.data(), name,
                      row.size(), width);
    }
    all.insert(all.end(), row.begin(), row.end());
  }
}

size_t width_of(const Poseidon2Request& request) {
  if (request.initial.empty() && request.final.empty())
    throw bad_input("an instance needs a full round, whose constants give its width");
  const size_t width = (request.initial.empty() ? request.final : request.initial).front().size();
  if (width == 0 || width % 4 != 0 || width > widest_state) {
    throw bad_input("a full round has {} constants, but a width is a multiple of 4 up to {}", width,
                    widest_state);
  }
  return width;
}

}  // namespace

bool Poseidon2::has_usual_block() const { return std::ranges::equal(block, usual_block); }

const Poseidon2Layers* poseidon2_layers(PermutationId id) {
  const auto* found = std::ranges::find(published_layers, id, &Poseidon2Layers::id);
  return found == published_layers.end() ? nullptr : found;
}

const Poseidon2Layers* poseidon2_layers(FieldId field, size_t width) {
  for (const Poseidon2Layers& layers : published_layers) {
    if (permutation_of(layers.id).field == field && permutation_of(layers.id).width == width) return &layers;
  }
  return nullptr;
}

Poseidon2 without_constants(const Poseidon2Layers& layers) {
  const PermutationKind& kind = permutation_of(layers.id);
  std::vector<Element> diagonal;
  for (unsigned i = 0; i < kind.width; ++i)
    diagonal.push_back(value_of(field_of(kind.field), layers.diagonal.at(i)));
  return {.field = kind.field,
          .sbox_degree = layers.sbox_degree,
          .block = {usual_block.begin(), usual_block.end()},
          .diagonal = diagonal,
          .initial_rounds = layers.full_rounds / 2,
          .partial_rounds = layers.partial_rounds,
          .final_rounds = layers.full_rounds / 2,
          .round_constants = {}};
}

Poseidon2 published_instance(const Poseidon2Layers& layers) {
  Poseidon2 instance = without_constants(layers);
  if (layers.id == PermutationId::poseidon2_bn254_width2) {
    for (const std::string_view digits : constants::poseidon2_bn254_width2)
      instance.round_constants.push_back(Uint256::from_decimal(digits));
    return instance;
  }
  Grain grain(field_of(instance.field), instance.width(), layers.full_rounds, layers.partial_rounds);
  instance.round_constants.resize(layers.full_rounds * instance.width() + layers.partial_rounds);
  std::ranges::generate(instance.round_constants, [&] { return grain.next(); });
  return instance;
}

Poseidon2 requested_instance(const Poseidon2Request& request) {
  const std::string_view field_name = field_of(request.field).name;
  const auto* general = std::ranges::find(general_permutations, request.field, &PermutationKind::field);
  if (general == general_permutations.end())
    throw bad_input("zkgpu runs no other instances of Poseidon2 over {}", field_name);
  const size_t width = width_of(request);
  if (const size_t rounds = request.initial.size() + request.partial.size() + request.final.size();
      rounds > Poseidon2::most_rounds) {
    throw bad_input("{} rounds are past the limit of {}", rounds, Poseidon2::most_rounds);
  }
  const Poseidon2Layers* published = poseidon2_layers(request.field, width);
  if (published == nullptr && !request.diagonal)
    throw bad_input("width {} has no default diagonal over {}; give \"diagonal\"", width, field_name);

  Poseidon2 instance = without_constants(published != nullptr ? *published : *poseidon2_layers(general->id));
  const uint64_t sbox_degree = request.sbox_degree.value_or(instance.sbox_degree);
  if (sbox_degree < 2 || sbox_degree > Poseidon2::most_sbox_degree)
    throw bad_input("\"sbox\" is {}, and must be from 2 to {}", sbox_degree, Poseidon2::most_sbox_degree);
  instance.sbox_degree = static_cast<unsigned>(sbox_degree);
  if (request.block) {
    if (request.block->size() != 4) throw bad_input("\"m4\" has {} rows, not 4", request.block->size());
    instance.block.clear();
    append_rows(*request.block, 4, "m4", instance.block);
  }
  instance.diagonal = request.diagonal.value_or(instance.diagonal);
  if (instance.width() != width)
    throw bad_input("\"diagonal\" has {} elements, but the width is {}", instance.diagonal.size(), width);

  instance.initial_rounds = static_cast<unsigned>(request.initial.size());
  instance.partial_rounds = static_cast<unsigned>(request.partial.size());
  instance.final_rounds = static_cast<unsigned>(request.final.size());
  append_rows(request.initial, width, "initial", instance.round_constants);
  std::ranges::copy(request.partial, std::back_inserter(instance.round_constants));
  append_rows(request.final, width, "final", instance.round_constants);
  return instance;
}

}  // namespace zkgpu
