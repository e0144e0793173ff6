#include "engine/math/poseidon2.hpp"

#include "engine/base/error.hpp"
#include "engine/math/poseidon2_tables.hpp"

namespace zkgpu {

using namespace poseidon2;

namespace {

template <class F, const Poseidon2& Instance>
class Rounds {
 public:
  using State = std::array<F, Instance.width()>;

  static void apply(State& state) {
    const F* constant = round_constants<F, Instance>.data();
    external_matrix(state);
    for (unsigned round = 0; round < Instance.full_rounds; ++round) {
      if (round == Instance.full_rounds / 2) {
        for (unsigned partial = 0; partial < Instance.partial_rounds; ++partial) {
          state[0] = sbox<Instance>(state[0] + *constant++);
          internal_matrix(state);
        }
      }
      for (F& word : state) word = sbox<Instance>(word + *constant++);
      external_matrix(state);
    }
  }

 private:
  // Adds by halves, so that the additions do not wait for each other.
  template <size_t Count = Instance.width()>
  static F sum(const F* words) {
    if constexpr (Count == 1) {
      return words[0];
    } else {
      return sum<Count / 2>(words) + sum<Count - Count / 2>(words + Count / 2);
    }
  }

  static void external_matrix(State& state) {
    if constexpr (Instance.width() < 4) {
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
    if constexpr (Instance.width() < 4) {
      state.back() += state.back();  // the diagonal is all ones but for a last two
      for (F& word : state) word += total;
    } else {
      for (size_t i = 0; i < Instance.width(); ++i) state[i] = state[i] * diagonal<F, Instance>[i] + total;
    }
  }
};

}  // namespace

const Poseidon2& poseidon2_of(PermutationId id) {
  for (const Poseidon2* instance : poseidon2_instances) {
    if (instance->id == id) return *instance;
  }
  throw system_failure("internal error: {} is no Poseidon2", permutation_of(id).name);
}

std::vector<Element> Poseidon2::round_constants() const {
  std::vector<Element> values(constant_count(*this));
  for (size_t i = 0; i < values.size(); ++i) values[i] = round_constant(i);
  return values;
}

std::vector<Element> Poseidon2::diagonal_elements() const {
  std::vector<Element> values(width());
  for (size_t i = 0; i < width(); ++i) {
    values[i] = with_field(field(), [&]<class F>(F) { return value_of<F>(diagonal[i]).element(); });
  }
  return values;
}

template <>
void permute<PermutationId::poseidon2_bn254_width2>(std::array<Bn254, 2>& state) {
  Rounds<Bn254, poseidon2_bn254_width2>::apply(state);
}

template <>
void permute<PermutationId::poseidon2_bn254_width3>(std::array<Bn254, 3>& state) {
  Rounds<Bn254, poseidon2_bn254_width3>::apply(state);
}

template <>
void permute<PermutationId::poseidon2_babybear>(std::array<BabyBear, 16>& state) {
  if (!permute_with_avx2(state)) permute_portably(state);
}

template <>
void permute<PermutationId::poseidon2_koalabear>(std::array<KoalaBear, 16>& state) {
  if (!permute_with_avx2(state)) permute_portably(state);
}

void poseidon2::permute_portably(std::array<BabyBear, 16>& state) {
  Rounds<BabyBear, poseidon2_babybear>::apply(state);
}

void poseidon2::permute_portably(std::array<KoalaBear, 16>& state) {
  Rounds<KoalaBear, poseidon2_koalabear>::apply(state);
}

}  // namespace zkgpu
