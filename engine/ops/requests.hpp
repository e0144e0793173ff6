// From what a user asks for to a spec. Each function throws where the request does not suit the input, and
// returns a spec that has passed `result_shape`. Elements must be canonical.
#pragma once

#include <optional>
#include <vector>

#include "engine/ops/provers.hpp"
#include "engine/ops/spec.hpp"

namespace zkgpu {

enum class Direction { forward, inverse };
enum class ShiftKind { none, generator, negacyclic, given };

struct NttRequest {
  const Prover* prover = nullptr;
  Direction direction = Direction::forward;
  ShiftKind shift_kind = ShiftKind::none;
  Element shift = 1;  // where it is given
  std::optional<uint64_t> blowup{};
  std::optional<uint64_t> size{};
  std::optional<Element> root{};  // of any order 2^k that is large enough
  Order in_order = Order::natural;
  Order out_order = Order::natural;
};

// The checks that need no input: options that contradict each other, or are wrong in every field.
void check_request(const NttRequest& request);
NttSpec ntt_spec(const NttRequest& request, const Shape& input);

struct FoldRequest {
  const Prover* prover = nullptr;
  std::vector<std::vector<Element>> challenges{};  // one a round
  std::vector<uint64_t> arities{};                 // none for 2, one for all rounds, or one a round
  std::optional<Order> order{};
  std::optional<Element> shift{};  // of the first domain
  uint64_t folded = 0;             // halvings since the first domain
};

// The degree of the extension, which is the width of the input's rows. Makes the checks that need no input.
unsigned fold_degree(const FoldRequest& request, FieldId field);
FoldSpec fold_spec(const FoldRequest& request, const Shape& input);

struct MerkleRequest {
  const Prover* prover = nullptr;
  HashId hash{};
  Leaves leaves = Leaves::rows;
  uint64_t log_rows_per_leaf = 0;
  uint64_t cap_height = 0;
};

MerkleSpec merkle_spec(const MerkleRequest& request, const Shape& input);

struct QuotientRequest {
  const Prover* prover = nullptr;
  std::optional<QuotientForm> form{};
  std::optional<Order> out_order{};
};

QuotientSpec quotient_spec(const QuotientRequest& request, std::span<const Shape> operands);

}  // namespace zkgpu
