// The dispatches of a multi-scalar multiplication (MSM), as a pure function of spec, shapes and limits.
#pragma once

#include "engine/kernels/points/point_shaders.hpp"
#include "engine/ops/msm.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

class BucketMethod {
 public:
  // A block of scalars whose digits are sorted together. The rows are split among passes only where a column
  // has too many digits for 32-bit indices. Columns share a pass until they fill the device.
  struct Pass {
    uint64_t first_row;
    uint32_t rows;
    uint64_t first_column;
    uint32_t columns;
  };

  // This must match Windows in shaders/msm/windows.glsl.
  struct Windows {
    uint32_t count, bits, wide;
  };

  // The scratch buffers, in the plan's order.
  enum Scratch : size_t { entries, half_sorted, first_ends, starts, ends, sums, bit_sums };

  BucketMethod(const MsmSpec& spec, Operands operands, const vulkan::Limits& limits);

  // Returns the scratch sizes and the first pass's dispatches, sized for as many nonzero digits as the spec
  // allows.
  [[nodiscard]] Plan plan() const;
  // The passes of a column come one after another.
  [[nodiscard]] std::vector<Pass> passes() const;

  [[nodiscard]] uint32_t digits_in(const Pass& pass) const { return bucket_sets(pass) * pass.rows; }
  [[nodiscard]] uint32_t buckets_in(const Pass& pass) const {
    return bucket_sets(pass) << (windows_.bits - 1);
  }
  // A column's MSM is sum_j 2^j S_j, where S_j is its bit sum j.
  [[nodiscard]] uint32_t bit_sums_per_column() const {
    return windows_.count * (windows_.bits - 1) + windows_.wide;
  }

  // Returns steps 1 and 2, which leave the number of nonzero digits in ends[buckets_in(pass)].
  [[nodiscard]] std::vector<Dispatch> sort_dispatches(const Pass& pass) const;
  // Returns steps 3 and 4, which fill `bit_sums` from a sorted list of at most `most_entries` entries.
  [[nodiscard]] std::vector<Dispatch> addition_dispatches(const Pass& pass, uint32_t most_entries) const;

 private:
  // Each window of each column has its own set of buckets.
  [[nodiscard]] uint32_t bucket_sets(const Pass& pass) const { return pass.columns * windows_.count; }
  [[nodiscard]] uint32_t slots() const;
  [[nodiscard]] uint32_t sort_invocations() const;
  [[nodiscard]] uint32_t second_level_bits() const;
  [[nodiscard]] Dispatch plain_dispatch(std::string shader, uint64_t count, uint64_t cost,
                                        std::vector<Argument> arguments) const;

  MsmSpec spec_;
  Shape scalars_, points_;
  vulkan::Limits limits_;
  PointShaders shaders_;
  Windows windows_;
  Pass largest_;
};

}  // namespace zkgpu::kernels
