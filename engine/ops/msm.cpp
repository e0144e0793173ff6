#include "engine/ops/msm.hpp"

#include "engine/base/parallel.hpp"
#include "engine/math/split_mix.hpp"
#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

PartOf<MsmSpec> part_of_points(const MsmSpec& spec, Operands operands, const Slice& slice) {
  return {MsmSpec{},
          {operands[0].with_rows(slice.count), operands[1].with_rows(slice.count)},
          {{{spec.skipped_scalars + slice.first}}, {{slice.first}}},
          {}};
}

// Keeps three significant bits.
uint64_t rounded_up(uint64_t count) {
  const uint64_t unit = std::max<uint64_t>(std::bit_floor(count) / 4, 1);
  return ceil_div(count, unit) * unit;
}

}  // namespace

ScalarBounds bounds_of(const Matrix& scalars) {
  ScalarBounds all{1, 0, 0};
  std::mutex mutex;
  const std::byte* const stored = scalars.bytes().data();
  parallel_ranges(scalars.shape().elements(), grain_for(1), [&](uint64_t i, uint64_t end) {
    ScalarBounds own{};
    for (; i < end; ++i) {
      const auto scalar = load<Element>(stored + i * sizeof(Element));
      // Zeros and ones come in no order, so no branch tells them apart.
      const bool is_bit = (scalar.words[0] >> 1 | scalar.words[1] | scalar.words[2] | scalar.words[3]) == 0;
      const auto bits = static_cast<unsigned>(is_bit ? scalar.words[0] : scalar.bit_width());
      own = {std::max(own.widest_bits, bits), own.nonzero + std::min(bits, 1U), own.total_bits + bits};
    }
    const std::scoped_lock lock(mutex);
    all = {std::max(all.widest_bits, own.widest_bits), all.nonzero + own.nonzero,
           all.total_bits + own.total_bits};
  });
  return {all.widest_bits, rounded_up(all.nonzero), rounded_up(all.total_bits)};
}

double finite_share_of(const Matrix& points) {
  const uint64_t rows = points.shape().rows, samples = std::min<uint64_t>(rows, 256);
  double finite = 0;
  for (uint64_t i = 0; i < samples; ++i) finite += points.point(split_mix(0, i) % rows).is_infinity() ? 0 : 1;
  return rows == 0 ? 1 : finite / static_cast<double>(samples);
}

Shape shape_of(const MsmSpec& spec, Operands operands) {
  check_operand_count(operands, 2, 2);
  const Shape &scalars = operands[0], &points = operands[1];
  if (!scalars.type.is_field() || !points.type.is_point() || points.row_length() != 1)
    throw bad_input("an MSM takes a list of points, and field elements for its scalars");
  if (scalars.degree > 1)
    throw bad_input("a scalar is one element, but these entries have {}", scalars.degree);
  if (scalars.rows != spec.skipped_scalars + points.rows) {
    throw bad_input("there are {} points and {} rows of scalars; they need as many", points.rows,
                    scalars.rows);
  }
  return points.with_rows(scalars.columns);
}

SplitRule<MsmSpec> split_rule(const MsmSpec& /*spec*/, Operands operands) {
  return {.units = operands[1].rows, .part = part_of_points, .add = add_point_lists};
}

}  // namespace zkgpu
