// Instances of Poseidon2 with random constants, such as a user might bring.
#pragma once

#include "engine/data/random.hpp"
#include "engine/data/region.hpp"
#include "engine/math/hash.hpp"

namespace zkgpu {

// This has the published layers, where the field has some of that width.
inline Poseidon2Request random_constants(FieldId field, uint64_t width, uint64_t initial = 4,
                                         uint64_t partial = 0, uint64_t final = 4) {
  const auto rows = [&](uint64_t count, uint64_t length, uint64_t seed) {
    return count == 0 ? Poseidon2Request::Rows{} : rows_of(random_matrix({field, count, length}, seed));
  };
  if (partial == 0) partial = poseidon2_layers(field, width)->partial_rounds;
  return {field, rows(initial, width, 1), rows(1, partial, 2)[0], rows(final, width, 3)};
}

inline Permutation with_other_constants(FieldId field, uint64_t width) {
  return Permutation(requested_instance(random_constants(field, width)));
}

inline Permutation with_other_layers(FieldId field, uint64_t width, uint64_t sbox_degree = 5,
                                     uint64_t partial = 7) {
  Poseidon2Request request = random_constants(field, width, 2, partial, 3);
  request.sbox_degree = sbox_degree;
  request.block = rows_of(random_matrix({field, 4, 4}, 4));
  request.diagonal = row_of(random_matrix({field, 1, width}, 5), 0);
  return Permutation(requested_instance(request));
}

// Each of these runs every role on code that no published hash reaches.
inline std::vector<Hash> hashes_with_instances() {
  using enum FieldId;
  return {{HashId::poseidon2_babybear,
           {with_other_layers(babybear, 16), with_other_constants(babybear, 24), true}},
          {HashId::poseidon2_koalabear,
           {with_other_layers(koalabear, 16), with_other_constants(koalabear, 24), true}},
          {HashId::poseidon2_babybear,
           {with_other_constants(babybear, 16), with_other_layers(babybear, 24), true}},
          {HashId::poseidon2_koalabear, {with_other_layers(koalabear, 16)}},
          {HashId::poseidon2_goldilocks, {with_other_layers(goldilocks, 8)}}};
}

inline std::vector<Hash> every_hash() {
  std::vector<Hash> all;
  for (const HashKind& kind : hashes) all.emplace_back(kind.id);
  std::ranges::copy(hashes_with_instances(), std::back_inserter(all));
  return all;
}

}  // namespace zkgpu
