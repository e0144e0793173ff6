#pragma once

#include <any>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "engine/math/poseidon2.hpp"

namespace zkgpu {

// Permutes a state of field values, or of lanes, in place.
template <class Word>
using Rounds = std::function<void(Word*)>;

// A permutation with its constants: a published one, or a user's own Poseidon2. Copies are cheap. An instance
// that differs from a published one in its round constants alone is of that one's kind, and runs as fast.
class Permutation : public PermutationKind {
 public:
  Permutation(PermutationId published = {})  // NOLINT(google-explicit-constructor): the id says it all
      : PermutationKind(permutation_of(published)) {}
  // `label` is the name by which documents refer to the instance.
  explicit Permutation(const Poseidon2& instance, std::string label = {});

  [[nodiscard]] bool is_general() const { return name != permutation_of(id).name; }
  // The label is empty for a published permutation.
  [[nodiscard]] std::string_view label() const { return own_ ? own_->label : std::string_view{}; }
  // Returns null unless the permutation is a Poseidon2.
  [[nodiscard]] const Poseidon2* poseidon2() const;

  // The words are of the type that with_word, in hashers.hpp, gives.
  template <class Word>
  [[nodiscard]] const Rounds<Word>& rounds() const {
    return std::any_cast<const Rounds<Word>&>(prepared().rounds);
  }

  // apply and trace take a state of `width` canonical words.
  void apply(std::span<Element> state) const;
  // Returns the state after each round. The permutation must be a Poseidon2 or Tip5.
  [[nodiscard]] std::vector<std::vector<Element>> trace(std::span<const Element> state) const;

  friend bool operator==(const Permutation& a, const Permutation& b);

 private:
  struct Prepared {
    std::optional<Poseidon2> instance;
    std::any rounds;
    std::string label{};
  };

  static Prepared prepare(const PermutationKind& kind);
  [[nodiscard]] const Prepared& prepared() const;

  std::shared_ptr<const Prepared> own_;
};

}  // namespace zkgpu
