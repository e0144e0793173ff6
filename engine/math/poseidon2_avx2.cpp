// Poseidon2 of width 16 or 24 in AVX2 registers. Verifying a large tree spends nearly all its time in this
// permutation, and the vector code that compilers make for it is mostly shuffles.
#include "engine/math/poseidon2_rounds.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include <bit>

#define AVX2 [[gnu::target("avx2")]]

namespace zkgpu {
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

  // The high half of each 64-bit word is the Montgomery product of the low halves, between -p and p.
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

template <class F, size_t Registers, unsigned SboxDegree>
class VectorRounds {
 public:
  explicit VectorRounds(const Poseidon2& instance)
      : initial_rounds_(instance.initial_rounds),
        partial_rounds_(instance.partial_rounds),
        final_rounds_(instance.final_rounds),
        diagonal_(values_of<F>(instance.diagonal)),
        constants_(values_of<F>(instance.round_constants)) {}

  AVX2 [[gnu::flatten]] void operator()(F* words) const {
    State state;
    for (size_t i = 0; i < Registers; ++i) state[i] = Eight<F>::load(words + 8 * i);
    const F* constants = constants_.data();
    external_matrix(state);
    full_rounds(state, initial_rounds_, constants);
    partial_rounds(state, constants);
    full_rounds(state, final_rounds_, constants);
    for (size_t i = 0; i < Registers; ++i) state[i].store(words + 8 * i);
  }

 private:
  using State = std::array<Eight<F>, Registers>;

  template <class Word>
  AVX2 static Word sbox(const Word& x) {
    const Word square = x * x;
    return SboxDegree == 3 ? square * x : (square * square) * (square * x);
  }

  AVX2 static Eight<F> sum_of_blocks(const State& state) {
    Eight<F> sum = state[0];
    for (size_t i = 1; i < Registers; ++i) sum = sum + state[i];
    return sum.sum_of_blocks();
  }

  AVX2 static void external_matrix(State& state) {
    for (Eight<F>& eight : state) eight = eight.mixed();
    const Eight<F> total = sum_of_blocks(state);
    for (Eight<F>& eight : state) eight = eight + total;
  }

  AVX2 static void full_rounds(State& state, unsigned rounds, const F*& constants) {
    for (unsigned round = 0; round < rounds; ++round, constants += 8 * Registers) {
      for (size_t i = 0; i < Registers; ++i) state[i] = sbox(state[i] + Eight<F>::load(constants + 8 * i));
      external_matrix(state);
    }
  }

  // The first word waits in a scalar register, so that its S-box overlaps the work on the others.
  AVX2 void partial_rounds(State& state, const F*& constants) const {
    F first = std::bit_cast<F>(_mm256_cvtsi256_si32(state[0].words));
    for (unsigned round = 0; round < partial_rounds_; ++round) {
      first = sbox(first + *constants++);
      state[0].words = _mm256_blend_epi32(state[0].words, _mm256_setzero_si256(), 1);
      Eight<F> others = sum_of_blocks(state);
      others = others + others.opposite();
      const F total = first + std::bit_cast<F>(_mm256_cvtsi256_si32((others + others.next()).words));
      const Eight<F> totals{Eight<F>::all(std::bit_cast<uint32_t>(total))};
      for (size_t i = 0; i < Registers; ++i) state[i] = state[i] * Eight<F>::load(&diagonal_[8 * i]) + totals;
      first = first * diagonal_[0] + total;
    }
    state[0].words = _mm256_blend_epi32(state[0].words, Eight<F>::all(std::bit_cast<uint32_t>(first)), 1);
  }

  unsigned initial_rounds_, partial_rounds_, final_rounds_;
  std::vector<F> diagonal_, constants_;
};

template <class F, size_t Registers>
Rounds<F> vector_rounds(const Poseidon2& instance) {
  if (instance.sbox_degree == 3) return VectorRounds<F, Registers, 3>(instance);
  if (instance.sbox_degree == 7) return VectorRounds<F, Registers, 7>(instance);
  return {};
}

}  // namespace
}  // namespace zkgpu

#endif

namespace zkgpu {

template <class F>
Rounds<F> avx2_rounds([[maybe_unused]] const Poseidon2& instance) {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !instance.has_usual_block()) return {};
  if (instance.width() == 16) return vector_rounds<F, 2>(instance);
  if (instance.width() == 24) return vector_rounds<F, 3>(instance);
#endif
  return {};
}

template Rounds<BabyBear> avx2_rounds(const Poseidon2& instance);
template Rounds<KoalaBear> avx2_rounds(const Poseidon2& instance);

}  // namespace zkgpu
