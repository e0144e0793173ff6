#include "engine/ops/opening.hpp"

#include "engine/math/form.hpp"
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
  // A caller's own polynomial may have factors. Then some x - point has no inverse if their product has none.
  if (const Extension* known = find_extension(extension.base, extension.degree);
      known != nullptr && *known == extension)
    return;
  const ExtensionElement product = extension.subtract(
      extension.power(point, rows), extension.of(field_of(extension.base).power(shift, rows)));
  if (extension.inverse(product) == extension.of(0))
    throw bad_input("is reducible, and leaves no quotient by this point").about(parameter::extension);
}

// Returns zero of the same degree. Zero lies on no coset, so it is a valid point for any shift.
ExtensionElement zero_like(const ExtensionElement& like) { return ExtensionElement(like.size()); }

}  // namespace

Extension EvaluateSpec::extension(FieldId field) const {
  return extension_for(point, field, modulus, "the point");
}

EvaluateSpec EvaluateSpec::without_arguments() const {
  return {zero_like(point), 1, order, log_blowup, modulus};
}

Shape shape_of(const EvaluateSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 1);
  const Shape& input = operands[0];
  check_domain(input, spec.shift);
  if (spec.log_blowup > floor_log2(input.rows))
    throw bad_input("is more than the matrix's {} rows", input.rows).about(parameter::blowup);
  const Extension extension = spec.extension(input.field());
  check_point(extension, spec.point, spec.shift, input.rows >> spec.log_blowup);
  return {input.field(), input.row_length(), 1, extension.degree};
}

SplitRule<EvaluateSpec> split_rule(const EvaluateSpec& /*spec*/, Operands operands) {
  return {operands[0].row_length(), part_of_columns};
}

Extension ReduceSpec::extension(FieldId field) const { return extension_for(alpha, field, modulus, "alpha"); }

ReduceSpec ReduceSpec::without_arguments() const {
  const OpenedPoint claim{zero_like(alpha), Matrix(claims.front().values.shape())};
  return {{claims.size(), claim}, zero_like(alpha), zero_like(alpha), 1, order, modulus};
}

Shape shape_of(const ReduceSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 2);
  const Shape& input = operands[0];
  check_domain(input, spec.shift);
  const Extension extension = spec.extension(input.field());
  const auto check_entry = [&](const ExtensionElement& entry, std::string_view what) {
    if (entry.size() != extension.degree)
      throw bad_input("{} has {} coefficients, and alpha {}", what, entry.size(), extension.degree);
    check_canonical(field_of(input.field()), entry, what);
  };
  check_entry(spec.weight, "the weight");
  check_claim_count(spec.claims.size());
  for (const OpenedPoint& claim : spec.claims) {
    check_entry(claim.point, "a point");
    check_point(extension, claim.point, spec.shift, input.rows);
    if (claim.values.shape() != Shape{input.field(), input.row_length(), 1, extension.degree})
      throw bad_input("a point needs {} values of {} coefficients", input.row_length(), extension.degree);
    if (find_non_canonical(input.field(), claim.values.bytes()))
      throw bad_input("a value is not below the prime");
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

bool is_on_coset(const Extension& extension, const ExtensionElement& point, const Element& shift,
                 uint64_t rows) {
  const Field& field = field_of(extension.base);
  return point == extension.of(point[0]) && field.power(point[0], rows) == field.power(shift, rows);
}

}  // namespace zkgpu
