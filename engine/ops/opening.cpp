#include "engine/ops/opening.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

PartOf<EvaluateSpec> part_of_columns(const EvaluateSpec& spec, Operands operands, const Slice& slice) {
  const Shape& input = operands[0];
  return {spec,
          {{input.field(), input.rows, slice.count, 1, input.layout}},
          {{{.first_place = slice.first}}},
          {{0, slice.count, {slice.first}}}};
}

// With n parts, the points whose index is r mod n are a coset of their own, shifted by root^r.
PartOf<ReduceSpec> part_of_coset(const ReduceSpec& whole, Operands operands, const Slice& slice) {
  const Field& field = field_of(operands[0].field());
  const Region rows = residue_class(slice, whole.order, slice.count);
  PartOf<ReduceSpec> part{whole, {}, {}, {{0, slice.count, rows}}};
  part.spec.shift =
      field.multiply(whole.shift, field.power(field.root(floor_log2(operands[0].rows)), slice.index));
  for (const Shape& shape : operands) {
    part.operands.push_back(shape.with_rows(slice.count));
    part.sources.push_back({rows});
  }
  return part;
}

void check_domain(const Shape& matrix, const Element& shift) {
  if (!std::has_single_bit(matrix.rows))
    throw bad_input("the matrix has {} rows, which is not a power of two", matrix.rows);
  check_two_adicity(field_of(matrix.field()), floor_log2(matrix.rows));
  check_shift(field_of(matrix.field()), shift);
}

void check_point(const Extension& extension, const ExtensionElement& point, const Element& shift,
                 uint64_t rows) {
  if (is_on_coset(extension, point, shift, rows))
    throw bad_input("the point {} is one of the matrix's own, so there is no quotient by it",
                    to_string(point[0]));
}

// Returns zero of the same degree. Zero lies on no coset, so it is a valid point for any shift.
ExtensionElement zero_like(const ExtensionElement& like) { return ExtensionElement(like.size()); }

}  // namespace

EvaluateSpec EvaluateSpec::without_arguments() const { return {zero_like(point), 1, order, log_blowup}; }

Shape shape_of(const EvaluateSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 1);
  const Shape& input = operands[0];
  check_domain(input, spec.shift);
  if (spec.log_blowup > floor_log2(input.rows))
    throw bad_input("is more than the matrix's {} rows", input.rows).about(parameter::blowup);
  const Extension& extension = extension_holding(spec.point, input.field(), "the point");
  check_point(extension, spec.point, spec.shift, input.rows >> spec.log_blowup);
  return {input.field(), input.row_length(), 1, extension.degree};
}

SplitRule<EvaluateSpec> split_rule(const EvaluateSpec& /*spec*/, Operands operands) {
  return {operands[0].row_length(), part_of_columns};
}

ReduceSpec ReduceSpec::without_arguments() const {
  const OpenedPoint claim{zero_like(alpha), {claims.front().values.size(), zero_like(alpha)}};
  return {{claims.size(), claim}, zero_like(alpha), zero_like(alpha), 1, order};
}

Shape shape_of(const ReduceSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 2);
  const Shape& input = operands[0];
  check_domain(input, spec.shift);
  const Extension& extension = extension_holding(spec.alpha, input.field(), "alpha");
  const auto check_entry = [&](const ExtensionElement& entry, std::string_view what) {
    if (extension_holding(entry, input.field(), what) != extension)
      throw bad_input("{} has {} coefficients, and alpha {}", what, entry.size(), extension.degree);
  };
  check_entry(spec.weight, "the weight");
  check_claim_count(spec.claims.size());
  for (const OpenedPoint& claim : spec.claims) {
    check_entry(claim.point, "a point");
    check_point(extension, claim.point, spec.shift, input.rows);
    if (claim.values.size() != input.row_length())
      throw bad_input("a point has {} values for {} columns", claim.values.size(), input.row_length());
    for (const ExtensionElement& value : claim.values) check_entry(value, "a value");
  }
  const Shape codeword{input.field(), input.rows, 1, extension.degree};
  if (operands.size() == 2) {
    check_rows_layout(operands.last(1));
    if (operands[1].rows != input.rows || operands[1].row_length() != extension.degree) {
      throw bad_input("the codeword has {} rows of {} elements, where {} of {} are needed", operands[1].rows,
                      operands[1].row_length(), input.rows, extension.degree);
    }
  }
  return codeword;
}

SplitRule<ReduceSpec> split_rule(const ReduceSpec& /*spec*/, Operands operands) {
  return {operands[0].rows, part_of_coset};
}

void check_claim_count(size_t count) {
  if (count == 0 || count > ReduceSpec::most_claims)
    throw bad_input("a matrix is opened at 1 to {} points, and not at {}", ReduceSpec::most_claims, count);
}

const Extension& extension_holding(const ExtensionElement& entry, FieldId field, std::string_view what) {
  const Extension* extension = find_extension(field, entry.size());
  if (extension == nullptr) {
    throw bad_input("{} has {} coefficients, and {} has no extension of that degree", what, entry.size(),
                    field_of(field).name);
  }
  check_canonical(field_of(field), entry, what);
  return *extension;
}

bool is_on_coset(const Extension& extension, const ExtensionElement& point, const Element& shift,
                 uint64_t rows) {
  const Field& field = field_of(extension.base);
  return point == extension.of(point[0]) && field.power(point[0], rows) == field.power(shift, rows);
}

}  // namespace zkgpu
