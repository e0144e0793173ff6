#include "engine/math/poseidon2.hpp"

#include "engine/math/round_constants.hpp"
#include "engine/math/vectorized.hpp"

namespace zkgpu {
namespace {

constexpr Element published_constant(const Poseidon2& instance, size_t index) {
  if (instance.field == FieldId::babybear) return constants::poseidon2_babybear[index];
  if (instance.field == FieldId::koalabear) return constants::poseidon2_koalabear[index];
  return Uint256::from_decimal(instance.width == 2 ? constants::poseidon2_bn254_width2[index]
                                                   : constants::poseidon2_bn254_width3[index]);
}

constexpr size_t constant_count(const Poseidon2& instance) {
  return instance.full_rounds * instance.width + instance.partial_rounds;
}

template <class F>
constexpr F value_of(Dyadic fraction) {
  const int numerator = fraction.numerator;
  const F half = F::from((F::field.modulus + 1) >> 1);
  const F magnitude = F::from(static_cast<uint64_t>(numerator < 0 ? -numerator : numerator));
  return (numerator < 0 ? -magnitude : magnitude) * half.power(fraction.halvings);
}

template <class F, const Poseidon2& Instance>
class Permutation {
 public:
  using State = std::array<F, Instance.width>;

  ZKGPU_VECTORIZED static void apply(State& state) {
    const F* constant = round_constants.data();
    external_matrix(state);
    for (unsigned round = 0; round < Instance.full_rounds; ++round) {
      if (round == Instance.full_rounds / 2) {
        for (unsigned partial = 0; partial < Instance.partial_rounds; ++partial) {
          state[0] = sbox(state[0] + *constant++);
          internal_matrix(state);
        }
      }
#pragma omp simd
      for (size_t i = 0; i < Instance.width; ++i) state[i] = sbox(state[i] + constant[i]);
      constant += Instance.width;
      external_matrix(state);
    }
  }

 private:
  static constexpr auto round_constants = [] {
    std::array<F, constant_count(Instance)> values;
    for (size_t i = 0; i < values.size(); ++i) values[i] = F::from(published_constant(Instance, i));
    return values;
  }();

  static constexpr State diagonal = [] {
    State values;
    for (size_t i = 0; i < values.size(); ++i) values[i] = value_of<F>(Instance.diagonal[i]);
    return values;
  }();

  static F sbox(const F& x) {
    const F square = x * x;
    if constexpr (Instance.sbox_degree == 3) return square * x;
    if constexpr (Instance.sbox_degree == 5) return square * square * x;
    return (square * square) * (square * x);
  }

  // By halves, so that the additions do not wait for each other.
  template <size_t Count = Instance.width>
  static F sum(const F* words) {
    if constexpr (Count == 1) {
      return words[0];
    } else {
      return sum<Count / 2>(words) + sum<Count - Count / 2>(words + Count / 2);
    }
  }

  static void external_matrix(State& state) {
    if constexpr (Instance.width < 4) {
      const F total = sum(state.data());
      for (F& word : state) word += total;
    } else {
      std::array<F, 4> totals;
      for (size_t first = 0; first < state.size(); first += 4) {
        const auto [a, b, c, d] =
            std::array{state[first], state[first + 1], state[first + 2], state[first + 3]};
        const F all = (a + b) + (c + d);
        const std::array block{all + a + b + b, all + b + c + c, all + c + d + d, all + d + a + a};
        for (size_t i = 0; i < 4; ++i) totals[i] += state[first + i] = block[i];
      }
      for (size_t i = 0; i < state.size(); ++i) state[i] += totals[i % 4];
    }
  }

  static void internal_matrix(State& state) {
    const F total = sum(state.data());
    if constexpr (Instance.width < 4) {
      state.back() += state.back();  // the diagonal is all ones but for a last two
      for (F& word : state) word += total;
    } else {
#pragma omp simd
      for (size_t i = 0; i < Instance.width; ++i) state[i] = state[i] * diagonal[i] + total;
    }
  }
};

}  // namespace

std::vector<Element> Poseidon2::round_constants() const {
  std::vector<Element> values(constant_count(*this));
  for (size_t i = 0; i < values.size(); ++i) values[i] = published_constant(*this, i);
  return values;
}

std::vector<Element> Poseidon2::diagonal_elements() const {
  std::vector<Element> values(width);
  for (size_t i = 0; i < width; ++i) {
    values[i] = with_field(field, [&]<class F>(F) { return value_of<F>(diagonal[i]).element(); });
  }
  return values;
}

void permute(std::array<Bn254, 2>& state) { Permutation<Bn254, poseidon2_bn254_width2>::apply(state); }
void permute(std::array<Bn254, 3>& state) { Permutation<Bn254, poseidon2_bn254_width3>::apply(state); }
void permute(std::array<BabyBear, 16>& state) { Permutation<BabyBear, poseidon2_babybear>::apply(state); }
void permute(std::array<KoalaBear, 16>& state) { Permutation<KoalaBear, poseidon2_koalabear>::apply(state); }

}  // namespace zkgpu
