#include "engine/math/permutation.hpp"

#include "engine/math/hashers.hpp"
#include "engine/math/poseidon2_rounds.hpp"
#include "engine/math/tip5.hpp"

namespace zkgpu {
namespace {

std::any fastest_rounds(const Poseidon2& instance) {
  return with_field(instance.field, [&]<class F>(F) -> std::any {
    if constexpr (F::field.arithmetic == Arithmetic::prime31) {
      if (Rounds<F> vector_rounds = avx2_rounds<F>(instance)) return vector_rounds;
    }
    return Rounds<F>(Poseidon2Rounds<F>(instance));
  });
}

void tip5_rounds(Goldilocks* state) {
  for (unsigned round = 0; round < tip5::rounds; ++round)
    tip5::apply_round(std::span<Goldilocks, 16>(state, 16), round);
}

PermutationKind kind_for(const Poseidon2& instance) {
  const Poseidon2Layers* published = poseidon2_layers(instance.field, instance.width());
  if (published != nullptr) {
    Poseidon2 usual = without_constants(*published);
    usual.round_constants = instance.round_constants;
    if (usual == instance) return permutation_of(published->id);
  }
  PermutationKind general = *std::ranges::find(general_permutations, instance.field, &PermutationKind::field);
  general.width = instance.width();
  general.rate = published != nullptr ? permutation_of(published->id).rate : 1;  // no hash takes other widths
  return general;
}

template <class Word>
std::vector<Element> elements_of(const std::vector<Word>& words) {
  std::vector<Element> elements;
  for (const Word& word : words) elements.push_back(word.element());
  return elements;
}

}  // namespace

Permutation::Permutation(const Poseidon2& instance, std::string label)
    : PermutationKind(kind_for(instance)),
      own_(std::make_shared<Prepared>(Prepared{instance, fastest_rounds(instance), std::move(label)})) {}

Permutation::Prepared Permutation::prepare(const PermutationKind& kind) {
  switch (kind.design) {
    case Design::tip5:
      return {std::nullopt, Rounds<Goldilocks>(tip5_rounds)};
    case Design::keccak:
      return {std::nullopt, Rounds<Lane>(keccak::permute)};
    case Design::poseidon2_31:
    case Design::poseidon2_bn254:
    case Design::poseidon2_goldilocks:
    case Design::poseidon2_plain:
      break;
  }
  const Poseidon2 instance = published_instance(*poseidon2_layers(kind.id));
  return {instance, fastest_rounds(instance)};
}

// A published permutation's constants are derived when they are first needed, and never change.
const Permutation::Prepared& Permutation::prepared() const {
  if (own_) return *own_;
  return with_constant_id<permutations>(id, []<class Id>(Id) -> const Prepared& {
    static const Prepared published = prepare(permutation_of(Id::value));
    return published;
  });
}

const Poseidon2* Permutation::poseidon2() const {
  const std::optional<Poseidon2>& instance = prepared().instance;
  return instance ? &*instance : nullptr;
}

void Permutation::apply(std::span<Element> state) const {
  with_word(*this, [&]<class Word>(Word) {
    std::array<Word, widest_state> words;
    std::ranges::transform(state, words.begin(), Word::from);
    rounds<Word>()(words.data());
    for (size_t i = 0; i < state.size(); ++i) state[i] = words[i].element();
  });
}

std::vector<std::vector<Element>> Permutation::trace(std::span<const Element> state) const {
  std::vector<std::vector<Element>> states;
  if (const Poseidon2* instance = poseidon2()) {
    with_field(field, [&]<class F>(F) {
      std::vector<F> words = values_of<F>(state);
      Poseidon2Rounds<F>(*instance).run(words, [&] { states.push_back(elements_of(words)); });
    });
    return states;
  }
  std::vector<Goldilocks> words = values_of<Goldilocks>(state);
  for (unsigned round = 0; round < tip5::rounds; ++round) {
    tip5::apply_round(std::span<Goldilocks, 16>(words), round);
    states.push_back(elements_of(words));
  }
  return states;
}

bool operator==(const Permutation& a, const Permutation& b) {
  if (!a.own_ || !b.own_) return a.own_ == b.own_ && a.id == b.id;
  return a.own_ == b.own_ || a.own_->instance == b.own_->instance;
}

}  // namespace zkgpu
