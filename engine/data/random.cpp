#include "engine/data/random.hpp"

#include "engine/base/parallel.hpp"
#include "engine/math/prime_field.hpp"
#include "engine/math/split_mix.hpp"

namespace zkgpu {
namespace {

template <class F>
typename F::Word random_word(uint64_t seed, uint64_t index) {
  if constexpr (std::is_same_v<typename F::Word, Uint256>) {
    Uint256 value;
    for (size_t i = 0; i < 4; ++i) value.words[i] = split_mix(seed, 4 * index + i);
    while (value >= F::field.modulus) value = value - F::field.modulus;
    return value;
  } else {
    return static_cast<typename F::Word>(split_mix(seed, index) % F::field.modulus.words[0]);
  }
}

}  // namespace

Matrix random_matrix(const Shape& shape, uint64_t seed, uint64_t skipped) {
  Matrix matrix(shape);
  if (shape.type.is_residue()) {
    parallel_ranges(shape.elements(), grain_for(4), [&](uint64_t begin, uint64_t end) {
      for (uint64_t i = begin; i < end; ++i)
        matrix.set(i, split_mix(seed, skipped + i) % shape.type.modulus());
    });
    return matrix;
  }
  with_field(shape.field(), [&]<class F>(F) {
    auto* words = reinterpret_cast<typename F::Word*>(matrix.writable_bytes().data());
    parallel_ranges(shape.elements(), grain_for(1), [&](uint64_t begin, uint64_t end) {
      for (uint64_t i = begin; i < end; ++i) words[i] = random_word<F>(seed, skipped + i);
    });
  });
  return matrix;
}

}  // namespace zkgpu
