#include "engine/ops/ntt.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

// Base elements transform alike whichever entry they belong to, so a part may cut through entries.
PartOf<NttSpec> part_of_columns(const NttSpec& spec, Operands operands, const Slice& slice) {
  const Shape& input = operands[0];
  const Region columns{.first_place = slice.first};
  return {spec,
          {{input.field(), input.rows, slice.count, 1, input.layout}},
          {{columns}},
          {{0, pow2(spec.log_size), columns}}};
}

void check_power_of_two(Parameter parameter, std::optional<uint64_t> value) {
  if (value && !std::has_single_bit(*value))
    throw bad_input("is not a power of two").about(parameter, *value);
}

bool may_pad(const NttRequest& request) {
  return request.direction == Direction::forward && !request.blowup && request.in_order == Order::natural;
}

unsigned output_log_size(const NttRequest& request, uint64_t rows) {
  if (const auto padded = request.padded_rows) {
    if (*padded < rows)
      throw bad_input("is less than the input's {} rows", rows).about(parameter::padded_rows, *padded);
    return floor_log2(*padded);
  }
  if (std::has_single_bit(rows)) return floor_log2(rows) + floor_log2(request.blowup.value_or(1));
  const Error error = bad_input("the input has {} rows, which is not a power of two", rows);
  throw may_pad(request) ? error.remedy("pad it with zeros by", parameter::padded_rows, std::bit_ceil(rows))
                         : error.remedy("check its length and", parameter::columns);
}

Element root_of_order(const NttRequest& request, const Field& field, unsigned log_size) {
  check_two_adicity(field, log_size);
  if (!request.root) return field.root_from(root_base(request.prover, field.id), log_size);
  return zkgpu::root_of_order(field, *request.root, log_size);
}

Element shift_of(const NttRequest& request, const Field& field, unsigned log_size) {
  switch (request.shift_kind) {
    case ShiftKind::generator:
      return field.generator;
    case ShiftKind::negacyclic:
      return root_of_order(request, field, log_size + 1);
    case ShiftKind::given:
      return request.shift;
    case ShiftKind::none:
      break;
  }
  return 1;
}

}  // namespace

Shape shape_of(const NttSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 1);
  const Shape& input = operands[0];
  check_coset(field_of(input.field()), spec.log_size, spec.root, spec.shift);
  const uint64_t size = pow2(spec.log_size);
  const bool pads = spec.transform == Transform::forward && spec.in_order == Order::natural;
  const bool may_grow = pads || (spec.transform == Transform::extend && std::has_single_bit(input.rows));
  if (input.rows > size || (input.rows < size && !may_grow)) {
    throw bad_input("an input of {} rows does not suit this transform of {}", input.rows, size);
  }
  return input.with_rows(size);
}

SplitRule<NttSpec> split_rule(const NttSpec& /*spec*/, Operands operands) {
  return {operands[0].row_length(), part_of_columns};
}

void check_request(const NttRequest& request) {
  check_power_of_two(parameter::blowup, request.blowup);
  check_power_of_two(parameter::padded_rows, request.padded_rows);
  if (request.blowup && request.direction == Direction::inverse) {
    throw bad_input("evaluates, so it does not go with an inverse transform").about(parameter::blowup);
  }
  if (request.blowup && request.shift_kind == ShiftKind::none) {
    throw bad_input("needs its shift")
        .about(parameter::blowup)
        .remedy("ask for the coset, for a negacyclic transform, or for no shift by", parameter::shift, 1);
  }
  if (request.padded_rows && !may_pad(request)) {
    throw bad_input(
        "pads coefficients in natural order, so it does not go with an inverse transform, a blowup or "
        "bit-reversed input")
        .about(parameter::padded_rows);
  }
  if (request.shift_kind == ShiftKind::given && request.shift == 0)
    throw bad_input("must not be 0").about(parameter::shift);
}

NttSpec ntt_spec(const NttRequest& request, const Shape& input) {
  check_request(request);
  check_size(input);
  const Field& field = field_of(input.field());
  const unsigned log_size = output_log_size(request, input.rows);
  NttSpec spec{.log_size = log_size,
               .shift = shift_of(request, field, log_size),
               .in_order = request.in_order,
               .out_order = request.out_order};
  spec.root = root_of_order(request, field, log_size);
  spec.shift_is_public = spec.shift == field.generator || request.shift_kind == ShiftKind::negacyclic;
  if (request.direction == Direction::inverse) spec.transform = Transform::inverse;
  if (request.blowup) spec.transform = Transform::extend;
  return spec;
}

}  // namespace zkgpu
