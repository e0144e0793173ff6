#include "engine/ops/row_range.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

PartOf<RowRangeSpec> part_of_range(const RowRangeSpec& whole, Operands operands, const Slice& slice) {
  return {{0, slice.count},
          {operands[0].with_rows(slice.count)},
          {{{whole.first + slice.first}}},
          {{0, slice.count, {slice.first}}}};
}

}  // namespace

Shape shape_of(const RowRangeSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 1);
  const uint64_t rows = operands[0].rows;
  if (spec.count == 0 || spec.first >= rows || spec.count > rows - spec.first)
    throw bad_input("there is no range of {} rows from row {} in a matrix of {}", spec.count, spec.first,
                    rows);
  return operands[0].with_rows(spec.count);
}

SplitRule<RowRangeSpec> split_rule(const RowRangeSpec& spec, Operands /*operands*/) {
  return {spec.count, part_of_range};
}

}  // namespace zkgpu
