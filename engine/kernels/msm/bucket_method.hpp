// The dispatches of a multi-scalar multiplication, as a pure function of spec, shapes and limits.
#pragma once

#include "engine/kernels/run/plan.hpp"
#include "engine/ops/msm.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

class BucketMethod {
 public:
  // The scalars that are sorted together. A sum has one pass, unless 32 bits could not count its digits.
  struct Pass {
    uint64_t first_row;
    uint32_t rows;
    uint64_t first_column;
    uint32_t columns;
  };

  // This is as in shaders/msm/windows.glsl.
  struct Windows {
    uint32_t count, bits, wide;
  };

  // The scratch buffers, in the plan's order.
  enum Scratch : size_t { entries, half_sorted, first_ends, starts, ends, sums, bit_sums };

  BucketMethod(const MsmSpec& spec, Operands operands, const vulkan::Limits& limits);

  // Returns the scratch, and the dispatches of the first pass where no digit is zero.
  [[nodiscard]] Plan plan() const;
  // The passes of a column come one after another.
  [[nodiscard]] std::vector<Pass> passes() const;

  [[nodiscard]] uint32_t digits_in(const Pass& pass) const { return lanes(pass) * pass.rows; }
  [[nodiscard]] uint32_t buckets_in(const Pass& pass) const { return lanes(pass) << (windows_.bits - 1); }
  // A column's result is the sum of 2^j times its bit sum j.
  [[nodiscard]] uint32_t bit_sums_per_column() const {
    return windows_.count * (windows_.bits - 1) + windows_.wide;
  }

  // These leave the number of digits that are not zero in `ends`, after the last bucket's.
  [[nodiscard]] std::vector<Dispatch> sorting(const Pass& pass) const;
  // These fill `bit_sums`, given that the sorted list is no longer than that.
  [[nodiscard]] std::vector<Dispatch> summing(const Pass& pass, uint32_t most_entries) const;

 private:
  [[nodiscard]] uint32_t lanes(const Pass& pass) const { return pass.columns * windows_.count; }
  [[nodiscard]] uint32_t sum_bytes() const;
  [[nodiscard]] uint32_t slots() const;
  [[nodiscard]] uint32_t sorters() const;
  [[nodiscard]] uint32_t second_level_bits() const;
  [[nodiscard]] uint64_t product_cost() const;
  [[nodiscard]] Dispatch light(std::string shader, uint64_t count, uint64_t cost,
                               std::vector<Argument> arguments) const;
  [[nodiscard]] Dispatch on_points(std::string_view shader, uint64_t count, uint64_t cost,
                                   std::vector<Argument> arguments) const;

  MsmSpec spec_;
  Shape scalars_, points_;
  vulkan::Limits limits_;
  Windows windows_;
  Pass largest_;
};

}  // namespace zkgpu::kernels
