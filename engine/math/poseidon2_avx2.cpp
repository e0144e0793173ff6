// Poseidon2 of width 16 in two AVX2 registers. Checking a large tree is nearly all this permutation, and
// compilers spend most of their own vector code for it on shuffles.
#include "engine/math/poseidon2_tables.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include <bit>

#define AVX2 [[gnu::target("avx2")]]

namespace zkgpu::poseidon2 {
namespace {

// Eight residues below p < 2^31, in the form in which F holds them.
template <class F>
struct Eight {
  static constexpr uint64_t modulus = F::field.modulus.words[0];

  __m256i words;

  AVX2 static __m256i all(uint64_t word) { return _mm256_set1_epi32(static_cast<int>(word)); }
  AVX2 static Eight load(const F* source) {
    return {_mm256_loadu_si256(reinterpret_cast<const __m256i*>(source))};
  }
  AVX2 void store(F* target) const { _mm256_storeu_si256(reinterpret_cast<__m256i*>(target), words); }

  AVX2 Eight operator+(const Eight& other) const {
    const __m256i sum = _mm256_add_epi32(words, other.words);
    return {_mm256_min_epu32(sum, _mm256_sub_epi32(sum, all(modulus)))};
  }

  // The high half of each 64-bit lane is the Montgomery product of the low halves, between -p and p.
  AVX2 static __m256i even_products(__m256i a, __m256i b) {
    const __m256i product = _mm256_mul_epu32(a, b);
    const __m256i quotient = _mm256_mul_epu32(product, all(montgomery::word_inverse(modulus)));
    return _mm256_sub_epi32(product, _mm256_mul_epu32(quotient, all(modulus)));
  }

  AVX2 Eight operator*(const Eight& other) const {
    const __m256i even = even_products(words, other.words);
    const __m256i odd = even_products(_mm256_srli_epi64(words, 32), _mm256_srli_epi64(other.words, 32));
    const __m256i product = _mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0b1010'1010);
    return {_mm256_min_epu32(product, _mm256_add_epi32(product, all(modulus)))};
  }

  // Word i of each block of four is replaced by word i + 1, or by word i + 2.
  [[nodiscard]] AVX2 Eight next() const { return {_mm256_shuffle_epi32(words, 0b00'11'10'01)}; }
  [[nodiscard]] AVX2 Eight opposite() const { return {_mm256_shuffle_epi32(words, 0b01'00'11'10)}; }
  // Each of the two blocks becomes their sum.
  [[nodiscard]] AVX2 Eight sum_of_blocks() const {
    return *this + Eight{_mm256_permute2x128_si256(words, words, 1)};
  }

  // Applies circ(2 3 1 1) to each block.
  [[nodiscard]] AVX2 Eight mixed() const {
    const Eight pairs = *this + next();
    return (pairs + pairs.opposite()) + (pairs + next());
  }
};

// `sbox` is compiled without AVX2, and vectors must not be passed between code with it and code without.
template <const Poseidon2& Instance, class F>
AVX2 Eight<F> vector_sbox(const Eight<F>& x) {
  static_assert(Instance.sbox_degree == 3 || Instance.sbox_degree == 7);
  const Eight<F> square = x * x;
  return Instance.sbox_degree == 3 ? square * x : (square * square) * (square * x);
}

template <class F>
AVX2 void external_matrix(Eight<F>& low, Eight<F>& high) {
  low = low.mixed();
  high = high.mixed();
  const Eight<F> total = (low + high).sum_of_blocks();
  low = low + total;
  high = high + total;
}

// The first word waits in a scalar register, so that its S-box overlaps the work on the others.
template <const Poseidon2& Instance, class F>
AVX2 void partial_rounds(Eight<F>& low, Eight<F>& high, const F* constants) {
  const F* factors = diagonal<F, Instance>.data();
  F first = std::bit_cast<F>(_mm256_cvtsi256_si32(low.words));
  for (unsigned round = 0; round < Instance.partial_rounds; ++round) {
    first = sbox<Instance>(first + constants[round]);
    Eight<F> others =
        (Eight<F>{_mm256_blend_epi32(low.words, _mm256_setzero_si256(), 1)} + high).sum_of_blocks();
    others = others + others.opposite();
    const F total = first + std::bit_cast<F>(_mm256_cvtsi256_si32((others + others.next()).words));
    low = low * Eight<F>::load(factors) + Eight<F>{Eight<F>::all(std::bit_cast<uint32_t>(total))};
    high = high * Eight<F>::load(factors + 8) + Eight<F>{Eight<F>::all(std::bit_cast<uint32_t>(total))};
    first = first * factors[0] + total;
  }
  low.words = _mm256_blend_epi32(low.words, Eight<F>::all(std::bit_cast<uint32_t>(first)), 1);
}

template <const Poseidon2& Instance, class F>
AVX2 [[gnu::flatten]] void apply(std::array<F, 16>& state) {
  const F* constants = round_constants<F, Instance>.data();
  Eight<F> low = Eight<F>::load(&state[0]);
  Eight<F> high = Eight<F>::load(&state[8]);
  external_matrix(low, high);
  for (unsigned round = 0; round < Instance.full_rounds; ++round, constants += 16) {
    if (round == Instance.full_rounds / 2) {
      partial_rounds<Instance>(low, high, constants);
      constants += Instance.partial_rounds;
    }
    low = vector_sbox<Instance>(low + Eight<F>::load(constants));
    high = vector_sbox<Instance>(high + Eight<F>::load(constants + 8));
    external_matrix(low, high);
  }
  low.store(&state[0]);
  high.store(&state[8]);
}

template <const Poseidon2& Instance, class F>
bool try_avx2(std::array<F, 16>& state) {
  if (!__builtin_cpu_supports("avx2")) return false;
  apply<Instance>(state);
  return true;
}

}  // namespace

bool permute_with_avx2(std::array<BabyBear, 16>& state) { return try_avx2<poseidon2_babybear>(state); }
bool permute_with_avx2(std::array<KoalaBear, 16>& state) { return try_avx2<poseidon2_koalabear>(state); }

}  // namespace zkgpu::poseidon2

#else

bool zkgpu::poseidon2::permute_with_avx2(std::array<BabyBear, 16>& /*state*/) { return false; }
bool zkgpu::poseidon2::permute_with_avx2(std::array<KoalaBear, 16>& /*state*/) { return false; }

#endif
