#include "engine/ops/convert.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

PartOf<ConvertSpec> part_of_reversal(const ConvertSpec& spec, Operands operands, const Slice& slice) {
  return {spec,
          {operands[0].with_rows(slice.count)},
          {{residue_class(slice, Order::natural, slice.count)}},
          {{0, slice.count, residue_class(slice, Order::bit_reversed, slice.count)}}};
}

}  // namespace

Shape shape_of(const ConvertSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 1);
  Shape shape = operands[0];
  check_canonical(field_of(shape.field()), {&spec.factor, 1}, "the factor");
  if (spec.reverse_rows && !std::has_single_bit(shape.rows)) {
    throw bad_input("the input has {} rows, but bit-reversed order needs a power of two", shape.rows);
  }
  shape.layout = spec.layout;
  return shape;
}

SplitRule<ConvertSpec> split_rule(const ConvertSpec& spec, Operands operands) {
  return {operands[0].rows, spec.reverse_rows ? part_of_reversal : part_of_rows<ConvertSpec>};
}

}  // namespace zkgpu
