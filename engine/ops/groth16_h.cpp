#include "engine/ops/groth16_h.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

void check_vectors(Operands operands) {
  for (size_t i = 0; i < operands.size(); ++i) {
    const char name = "ABC"[i];
    if (operands[i].row_length() != 1) {
      throw bad_input("{} has {} elements a row, but H is made from flat lists", name,
                      operands[i].row_length());
    }
    if (operands[i].rows != operands[0].rows) {
      throw bad_input("A has {} rows and {} has {}; they need as many", operands[0].rows, name,
                      operands[i].rows);
    }
  }
}

}  // namespace

Shape shape_of(const Groth16HSpec& spec, Operands operands) {
  check_operand_count(operands, 2, 3);
  check_vectors(operands);
  const Field& field = field_of(operands[0].field());
  check_coset(field, spec.log_size, spec.root, spec.shift);
  const uint64_t size = pow2(spec.log_size);
  if (operands[0].rows > size) throw bad_input("{} rows do not fit a domain of {}", operands[0].rows, size);
  if (field.power(spec.shift, size) == 1) throw bad_input("the coset of H must lie outside its domain");
  return {field.id, size};
}

// Every element of H depends on every row.
SplitRule<Groth16HSpec> split_rule(const Groth16HSpec& /*spec*/, Operands /*operands*/) {
  return {.units = 1};
}

std::nullopt_t shape_of(const ConstraintCheckSpec& /*spec*/, Operands operands) {
  check_operand_count(operands, 3, 3);
  check_vectors(operands);
  if (operands[0].rows > UINT32_MAX) {
    throw bad_input("{} rows are too many to check: the limit is 2^32 - 1", operands[0].rows)
        .remedy("use", parameter::unchecked);
  }
  return std::nullopt;
}

SplitRule<ConstraintCheckSpec> split_rule(const ConstraintCheckSpec& /*spec*/, Operands operands) {
  return {operands[0].rows, part_of_rows<ConstraintCheckSpec>};
}

Groth16HSpec groth16_h_spec(const Groth16HRequest& request, const Shape& a) {
  const Field& field = field_of(a.field());
  const QuotientConvention convention = quotient_convention(request.prover);
  const uint64_t base = root_base(request.prover, field.id);
  const unsigned log_size = ceil_log2(a.rows);
  check_two_adicity(field, log_size);
  Groth16HSpec spec{request.form.value_or(convention.form), log_size, field.root_from(base, log_size),
                    field.generator, request.out_order.value_or(convention.order)};
  if (spec.form == QuotientForm::odd_coset) {
    // The largest domain has no root of twice its order, and there snarkjs shifts by the square of its base.
    spec.shift = log_size < field.two_adicity ? field.root_from(base, log_size + 1) : base * base;
  }
  return spec;
}

}  // namespace zkgpu
