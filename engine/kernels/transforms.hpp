// Adds whole transforms to a plan. The NTT, large ring products and H are all made of these.
#pragma once

#include <optional>

#include "engine/kernels/ntt_tables.hpp"
#include "engine/ops/spec.hpp"

namespace zkgpu::kernels {

constexpr Order opposite(Order order) {
  return order == Order::natural ? Order::bit_reversed : Order::natural;
}

// y_k = scale * out_shift^k * sum_j x_j in_shift^j root^(jk), on each column.
struct Transformation {
  Extent extent;
  Element root = 1;
  Element scale = 1;
  Element in_shift = 1;
  Element out_shift = 1;
  Order in_order = Order::natural;
  Order out_order = Order::natural;
  std::optional<uint64_t> source_rows =
      {};  // in each batch, where zeros are to pad them; needs natural order
};

// a b / R - c, element by element, where R is that of to_factor. Each term is optional.
struct Combination {
  uint64_t count = 0;
  BufferId a;
  std::optional<BufferId> b = {};
  std::optional<BufferId> c = {};
  uint64_t b_mask = ~uint64_t{0};  // on the index into b
};

class Transforms {
 public:
  Transforms(Plan& plan, const Field& field, const vulkan::Limits& limits)
      : plan_(plan), field_(field), limits_(limits), tables_(plan, field) {}

  // The source may be the target if the two orders differ. No other memory is used, but for tables.
  void add(const Transformation& job, BufferId source, BufferId target);
  void add(const Combination& combination, BufferId target);

  // The transformation that undoes the forward one with this root, and with in_shift = shift.
  [[nodiscard]] Transformation inverse(const Extent& extent, const Element& root,
                                       const Element& shift = 1) const;

 private:
  Plan& plan_;
  const Field& field_;
  const vulkan::Limits& limits_;
  NttTables tables_;
};

}  // namespace zkgpu::kernels
