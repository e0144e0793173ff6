#include "engine/ops/stark_quotient.hpp"

#include "engine/data/commitment.hpp"
#include "engine/math/form.hpp"
#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

// A step to the next row stays within a chunk, so each group of chunks is a quotient on a coset of its own.
PartOf<StarkQuotientSpec> part_of_chunks(const StarkQuotientSpec& whole, Operands operands,
                                         const Slice& slice) {
  const Field& field = field_of(whole.program->field);
  const uint64_t points = slice.count << whole.log_rows;
  PartOf<StarkQuotientSpec> part{
      whole, {}, {}, {{0, points, residue_class(slice, Order::bit_reversed, points)}}};
  part.spec.log_chunks = floor_log2(slice.count);
  part.spec.shift = field.multiply(whole.shift, field.power(field.root(whole.log_points()), slice.index));
  for (const Shape& shape : operands) {
    const uint64_t rows = std::min(shape.rows, pow2(whole.log_points())) / slice.parts;
    part.operands.push_back(shape.with_rows(rows));
    part.sources.push_back({residue_class(slice, Order::bit_reversed, rows)});
  }
  return part;
}

void check_program_columns(const ConstraintProgram& program, Operands extensions) {
  check_operand_count(extensions, 1, most_matrices);
  uint64_t columns = 0;
  for (const Shape& shape : extensions) {
    if (shape.type != ElementType(program->field))
      throw bad_input("a matrix holds {}, and the program is over {}", shape.type.name(),
                      field_of(program->field).name);
    columns += shape.row_length();
  }
  if (columns != program->columns)
    throw bad_input("the program has {} columns, and the matrices have {}", program->columns, columns);
}

void check_quotient_arguments(const StarkQuotientSpec& spec) {
  const Field& field = field_of(spec.program->field);
  check_shift(field, spec.shift);
  if (field.power(spec.shift, pow2(spec.log_points())) == 1)
    throw bad_input("gives a coset that holds the trace's own points, where there is no quotient")
        .about(parameter::shift);
  if (spec.public_values.size() != spec.program->public_values) {
    throw bad_input("has {} values, and the program takes {}", spec.public_values.size(),
                    spec.program->public_values)
        .about(parameter::public_values);
  }
  check_canonical(field, spec.public_values, "a public value");
  const Shape& weights = spec.weights.shape();
  if (weights != Shape{field.id, std::max<uint64_t>(spec.program->constraints.size(), 1), weights.columns} ||
      weights.columns > Extension::most_degree) {
    throw bad_input("the program needs {} weights, each of 1 to {} elements",
                    spec.program->constraints.size(), Extension::most_degree);
  }
  if (find_non_canonical(field.id, spec.weights.bytes())) throw bad_input("a weight is not below the prime");
}

// Returns the periodic columns side by side, each repeated to the length of the longest.
Matrix periods_of(const ConstraintProgram& program) {
  Matrix periods({program->field, program.longest_period(), program->periodic.size()});
  for (uint64_t row = 0, index = 0; row < periods.shape().rows; ++row) {
    for (const std::vector<Element>& period : program->periodic)
      periods.set(index++, period[row % period.size()]);
  }
  return periods;
}

NttSpec extending_by(uint64_t factor, const Element& shift, Order in_order, const Shape& input) {
  return ntt_spec({.shift_kind = ShiftKind::given,
                   .shift = shift,
                   .blowup = factor,
                   .in_order = in_order,
                   .out_order = Order::bit_reversed},
                  input);
}

}  // namespace

StarkQuotientSpec StarkQuotientSpec::without_arguments() const {
  return {program,
          log_rows,
          log_chunks,
          field_of(program->field).generator,
          Matrix(weights.shape()),
          std::vector<Element>(public_values.size())};
}

Shape shape_of(const StarkQuotientSpec& spec, Operands operands) {
  const ConstraintProgram& program = spec.program;
  check_two_adicity(field_of(program->field), spec.log_points());
  if (!program->periodic.empty()) {
    const Shape periodic{program->field, program.longest_period() << spec.log_chunks,
                         program->periodic.size()};
    if (operands.empty() || operands.back() != periodic || program.longest_period() > pow2(spec.log_rows))
      throw bad_input("the last operand does not hold the program's periodic columns");
    operands = operands.first(operands.size() - 1);
  }
  check_program_columns(program, operands);
  for (const Shape& shape : operands) {
    if (shape.rows < pow2(spec.log_points()))
      throw bad_input("a matrix has {} rows, and the quotient {}", shape.rows, pow2(spec.log_points()));
  }
  check_quotient_arguments(spec);
  return {program->field, pow2(spec.log_points()), 1, spec.weights.shape().columns};
}

SplitRule<StarkQuotientSpec> split_rule(const StarkQuotientSpec& spec, Operands /*operands*/) {
  return {pow2(spec.log_chunks), part_of_chunks};
}

Matrix powers_as_weights(const ConstraintProgram& program, const ExtensionElement& alpha,
                         std::span<const Element> modulus) {
  const Extension extension = extension_for(alpha, program->field, modulus, "alpha");
  Matrix weights({program->field, std::max<uint64_t>(program->constraints.size(), 1), extension.degree});
  ExtensionElement power = extension.of(1);
  for (uint64_t row = weights.shape().rows; row-- > 0; power = extension.multiply(power, alpha)) {
    for (unsigned i = 0; i < extension.degree; ++i) weights.set(row * extension.degree + i, power[i]);
  }
  return weights;
}

StarkQuotientWork stark_quotient_work(const StarkQuotientRequest& request, Operands extensions) {
  const ConstraintProgram& program = request.program;
  const Field& field = field_of(program->field);
  check_program_columns(program, extensions);
  const uint64_t height = extensions[0].rows;
  if (!std::has_single_bit(height))
    throw bad_input("the extension has {} rows, which is not a power of two", height);
  check_two_adicity(field, floor_log2(height));
  for (const Shape& shape : extensions) {
    if (shape.rows != height) throw bad_input("one matrix has {} rows, and another {}", height, shape.rows);
  }
  check_power_in_range(parameter::blowup, request.blowup, 1, height);
  const uint64_t rows = height / request.blowup, most_chunks = pow2(field.two_adicity) / rows;
  if (program.longest_period() > rows)
    throw bad_input("a periodic column has {} values, and the trace only {} rows", program.longest_period(),
                    rows);
  const uint64_t chunks =
      request.chunks ? *request.chunks : std::bit_ceil(std::max<uint64_t>(program.degree(rows), 2) - 1);
  if (!request.chunks && chunks > most_chunks)
    throw bad_input("the program's degree is too high: {} has no domain of {} chunks of {} rows", field.name,
                    chunks, rows);
  check_power_in_range(parameter::chunks, chunks, 1, most_chunks);

  StarkQuotientWork work{{program, floor_log2(rows), floor_log2(chunks),
                          request.shift.value_or(field.generator), request.weights, request.public_values},
                         std::nullopt,
                         {}};
  check_quotient_arguments(work.spec);
  for (const Shape& shape : extensions) {
    work.transforms.emplace_back();
    if (chunks > request.blowup)
      work.transforms.back() = extending_by(chunks / request.blowup, 1, Order::bit_reversed, shape);
  }
  if (program->periodic.empty()) return work;
  // A column of period m is a polynomial in x^(n / m).
  work.periods = periods_of(program);
  work.transforms.emplace_back(extending_by(chunks,
                                            field.power(work.spec.shift, rows / program.longest_period()),
                                            Order::natural, work.periods->shape()));
  return work;
}

}  // namespace zkgpu
