// Adds whole transforms to a plan. The NTT, large ring products and H are all made of these.
#pragma once

#include <optional>

#include "engine/kernels/elementwise.hpp"
#include "engine/kernels/ntt/ntt_tables.hpp"
#include "engine/ops/spec.hpp"

namespace zkgpu::kernels {

// y_k = scale * out_shift^k * sum_j x_j in_shift^j root^(jk), on each column.
struct CosetTransform {
  Extent extent;
  Element root = 1;
  Element scale = 1;
  Element in_shift = 1;
  Element out_shift = 1;
  Order in_order = Order::natural;
  Order out_order = Order::natural;
  // Where zeros are to pad each batch, it has this many rows, in natural order.
  std::optional<uint64_t> source_rows{};
  // The source may instead hold just the first 2^-log_cosets of the x_j, in the order opposite to the
  // output's.
  unsigned log_cosets = 0;
};

class TransformPlanner {
 public:
  // `stand_ins` are as for NttTables.
  TransformPlanner(Plan& plan, const Field& field, const vulkan::Limits& limits,
                   std::vector<Element> stand_ins = {})
      : plan_(plan), field_(field), limits_(limits), tables_(plan, field, std::move(stand_ins)) {}

  // The source may be the target if the two orders differ. No other memory is used, but for tables.
  void add(const CosetTransform& job, BufferId source, BufferId target);
  // Adds one transform after another, the second of them as large or larger, with scratch for the
  // coefficients between them. It chooses the order of those, and the cosets. The first has no out_shift.
  void add_extension(CosetTransform interpolation, CosetTransform evaluation, BufferId source,
                     BufferId target);
  void add(const Combination& combination) {
    plan_.dispatches.push_back(combine(field_, combination, limits_));
  }

  // Returns the transform that undoes the forward one with this root, and with in_shift = shift.
  [[nodiscard]] CosetTransform inverse(const Extent& extent, const Element& root,
                                       const Element& shift = 1) const;

 private:
  Plan& plan_;
  const Field& field_;
  const vulkan::Limits& limits_;
  NttTables tables_;
};

}  // namespace zkgpu::kernels
