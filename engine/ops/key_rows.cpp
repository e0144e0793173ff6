#include "engine/ops/key_rows.hpp"

#include "engine/base/parallel.hpp"
#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

PartOf<KeyRowsSpec> part_of_records(const KeyRowsSpec& spec, Operands operands, const Slice& slice) {
  return {spec, {operands[0].with_rows(slice.count), operands[1]}, {{{slice.first}}, {{0}}}, {}};
}

void add_elements(const Matrix& term, Matrix& sum) {
  const Field& field = field_of(sum.shape().field());
  parallel_ranges(sum.shape().rows, grain_for(4), [&](uint64_t row, uint64_t end) {
    for (; row < end; ++row) sum.set(row, field.add(sum.get(row), term.get(row)));
  });
}

}  // namespace

Shape shape_of(const KeyRowsSpec& spec, Operands operands) {
  check_operand_count(operands, 2, 2);
  const FieldId field = curve_of(operands[1].field()).id;
  if (operands[0] != records_shape(operands[0].rows) || operands[1] != Shape{field, operands[1].rows})
    throw bad_input("a key's rows are made from its records and a flat witness");
  return {field, spec.rows};
}

// Every part makes all the rows, so parts with far fewer records than that would only waste time.
SplitRule<KeyRowsSpec> split_rule(const KeyRowsSpec& spec, Operands operands) {
  return {.units = operands[0].rows > spec.rows ? operands[0].rows : 1,
          .part = part_of_records,
          .add = add_elements};
}

}  // namespace zkgpu
