// The number-theoretic transform, its inverse, and low-degree extension.
#pragma once

#include "engine/ops/provers.hpp"
#include "engine/ops/splitting.hpp"

namespace zkgpu {

enum class Transform {
  // y_i = sum_j a_j (shift root^i)^j. Rows of zeros pad a shorter input, which must be in natural order.
  forward,
  inverse,
  extend,  // interpolates on the subgroup of the input's size, then goes forward
};

// Transforms each column of base elements. The result has 2^log_size rows and the input's layout.
struct NttSpec {
  Transform transform = Transform::forward;
  unsigned log_size = 0;
  Element root = 1;  // of order 2^log_size
  Element shift = 1;
  Order in_order = Order::natural;
  Order out_order = Order::natural;
  // A shift may be a secret, so it is an argument: each run computes its tables, and none is kept. One that
  // is marked as public is part of the prepared operation instead, which makes later runs faster.
  bool shift_is_public = false;

  [[nodiscard]] bool shift_is_argument() const { return shift != 1 && !shift_is_public; }
  [[nodiscard]] NttSpec without_arguments() const {
    NttSpec spec = *this;
    if (shift_is_argument()) spec.shift = 2;
    return spec;
  }
  friend bool operator==(const NttSpec&, const NttSpec&) = default;
};

Shape shape_of(const NttSpec& spec, Operands operands);
SplitRule<NttSpec> split_rule(const NttSpec& spec, Operands operands);

enum class Direction { forward, inverse };
enum class ShiftKind { none, generator, negacyclic, given };

struct NttRequest {
  const Prover* prover = nullptr;
  Direction direction = Direction::forward;
  ShiftKind shift_kind = ShiftKind::none;
  Element shift = 1;  // where it is given
  std::optional<uint64_t> blowup{};
  std::optional<uint64_t> padded_rows{};
  std::optional<Element> root{};  // of any order 2^k that is large enough
  Order in_order = Order::natural;
  Order out_order = Order::natural;
};

// Makes the checks that need no input.
void check_request(const NttRequest& request);
NttSpec ntt_spec(const NttRequest& request, const Shape& input);

}  // namespace zkgpu
