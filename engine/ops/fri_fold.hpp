// FRI's folding of a codeword.
#pragma once

#include "engine/math/extension.hpp"
#include "engine/ops/provers.hpp"
#include "engine/ops/splitting.hpp"

namespace zkgpu {

// Halves a codeword once for each challenge. A row is one extension element, in the rows layout.
struct FriFoldSpec {
  std::vector<std::vector<Element>> challenges;
  Element shift = 1;  // of the input's domain
  Order order = Order::natural;
  std::optional<Element> own_root{};         // of that domain, where it is not the field's
  std::optional<Extension> own_extension{};  // where it is not one of `extensions`

  [[nodiscard]] Element root(const Shape& input) const {
    return own_root ? *own_root : field_of(input.field()).root(floor_log2(input.rows));
  }
  [[nodiscard]] Extension extension(const Shape& input) const {
    return own_extension ? *own_extension : *find_extension(input.field(), input.row_length());
  }

  // The challenges and the shift are arguments.
  [[nodiscard]] FriFoldSpec without_arguments() const {
    return {{challenges.size(), std::vector<Element>(challenges.front().size())},
            1,
            order,
            own_root,
            own_extension};
  }
  friend bool operator==(const FriFoldSpec&, const FriFoldSpec&) = default;
};

Shape shape_of(const FriFoldSpec& spec, Operands operands);
SplitRule<FriFoldSpec> split_rule(const FriFoldSpec& spec, Operands operands);

struct FriFoldRequest {
  const Prover* prover = nullptr;
  std::vector<std::vector<Element>> challenges{};  // one per round
  std::vector<uint64_t> arities{};                 // none for 2, one for all rounds, or one per round
  std::optional<Order> order{};
  std::optional<Element> shift{};  // of the first domain
  uint64_t halvings_before = 0;    // since the first domain
  std::optional<Element> root{};   // of any order 2^k that is large enough
  std::vector<Element> modulus{};  // the extension's monic polynomial without its leading 1, or empty
};

// Makes the checks that need no input, and returns the degree of the extension.
unsigned fold_degree(const FriFoldRequest& request, FieldId field);
FriFoldSpec fri_fold_spec(const FriFoldRequest& request, const Shape& input);

}  // namespace zkgpu
