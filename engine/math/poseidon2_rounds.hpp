// Poseidon2 on the CPU.
#pragma once

#include <span>

#include "engine/math/permutation.hpp"
#include "engine/math/prime_field.hpp"

namespace zkgpu {

template <class F>
std::vector<F> values_of(std::span<const Element> elements) {
  std::vector<F> values;
  for (const Element& element : elements) values.push_back(F::from(element));
  return values;
}

// The rounds as poseidon2.hpp states them, for any instance.
template <class F>
class Poseidon2Rounds {
 public:
  explicit Poseidon2Rounds(const Poseidon2& instance)
      : instance_(instance),
        has_usual_block_(instance.has_usual_block()),
        block_(values_of<F>(instance.block)),
        diagonal_(values_of<F>(instance.diagonal)),
        constants_(values_of<F>(instance.round_constants)) {}

  void operator()(F* words) const {
    run({words, instance_.width()}, [] {});
  }

  void run(std::span<F> state, const auto& after_round) const {
    const F* constant = constants_.data();
    external_matrix(state);
    for (unsigned round = 0; round < instance_.rounds(); ++round) {
      if (instance_.is_partial(round)) {
        state[0] = sbox(state[0] + *constant++);
        internal_matrix(state);
      } else {
        for (F& word : state) word = sbox(word + *constant++);
        external_matrix(state);
      }
      after_round();
    }
  }

 private:
  [[nodiscard]] F sbox(const F& x) const {
    const F square = x * x;
    if (instance_.sbox_degree == 3) return square * x;
    if (instance_.sbox_degree == 5) return square * square * x;
    if (instance_.sbox_degree == 7) return (square * square) * (square * x);
    return x.power(instance_.sbox_degree);
  }

  [[nodiscard]] std::array<F, 4> times_block(const F* x) const {
    if (has_usual_block_) {
      const F all = (x[0] + x[1]) + (x[2] + x[3]);
      return {all + x[0] + x[1] + x[1], all + x[1] + x[2] + x[2], all + x[2] + x[3] + x[3],
              all + x[3] + x[0] + x[0]};
    }
    std::array<F, 4> y;
    for (size_t i = 0; i < block_.size(); ++i) y[i / 4] += block_[i] * x[i % 4];
    return y;
  }

  static void add_sum(std::span<F> state, const auto& own_term) {
    F sum = state.back();
    for (size_t i = state.size() - 1; i-- > 0;) sum += state[i];  // the first word is the last to be ready
    for (size_t i = 0; i < state.size(); ++i) state[i] = own_term(i) + sum;
  }

  void external_matrix(std::span<F> state) const {
    if (state.size() < 4) return add_sum(state, [&](size_t i) { return state[i]; });
    std::array<F, 4> totals;
    for (size_t first = 0; first < state.size(); first += 4) {
      const std::array<F, 4> block = times_block(&state[first]);
      for (size_t i = 0; i < 4; ++i) totals[i] += state[first + i] = block[i];
    }
    for (size_t i = 0; i < state.size(); ++i) state[i] += totals[i % 4];
  }

  // At widths 2 and 3 the diagonal is all ones but for a last two.
  void internal_matrix(std::span<F> state) const {
    if (state.size() < 4)
      return add_sum(state, [&](size_t i) { return i + 1 < state.size() ? state[i] : state[i] + state[i]; });
    add_sum(state, [&](size_t i) { return state[i] * diagonal_[i]; });
  }

  Poseidon2 instance_;
  bool has_usual_block_;
  std::vector<F> block_, diagonal_, constants_;
};

// Returns the same rounds in AVX2, or an empty function if the CPU lacks AVX2 or the AVX2 code does not cover
// the instance.
template <class F>
Rounds<F> avx2_rounds(const Poseidon2& instance);

}  // namespace zkgpu
