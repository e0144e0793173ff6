#include "cli/task/expectation.hpp"

#include "cli/task/advice.hpp"
#include "cli/terminal/console.hpp"
#include "engine/math/error.hpp"
#include "engine/runner/verify.hpp"

namespace zkgpu::cli {
namespace {

// So that the values can be found in the file.
void restate_in_form(Comparison& comparison, io::Form form) {
  const Field& field = field_of(comparison.shape.field);
  const Element factor = io::factor_into(form, field.id);
  for (Difference& difference : comparison.first) {
    difference.actual = field.multiply(difference.actual, factor);
    difference.expected = field.multiply(difference.expected, factor);
  }
}

}  // namespace

Expectation read_expected(const Step& step, Inputs& inputs) {
  const Task& task = step.task();
  const io::ReadOptions reading{.field = task.result.shape.field,
                                .form = step.form(),
                                .excess = inputs.excess(),
                                .layout = task.result.shape.layout};
  Expectation expectation;
  expectation.values =
      inputs.named(step.options().text("expect").value(), reading, [&](const io::Source& source) {
        if (task.kind == ResultKind::matrix) return io::read_matrix(source, reading);
        if (task.kind == ResultKind::witness)
          return io::read_expected_witness(source, task.heading.hash, reading.excess);
        if (io::is_document(source)) expectation.origin = FormOrigin::document;
        return io::read_expected_cap(source, task.heading.hash, reading.form, reading.excess);
      });
  return expectation;
}

void compare_with_expected(const Step& step, const Matrix& expected, FormOrigin origin) {
  const Phase phase("comparing");
  const Data& actual = step.product().values;
  if (actual.shape().elements() != expected.shape().elements()) {
    throw failed_check("--expect failed: the result has {} elements, and the expected data {}",
                       actual.shape().elements(), expected.shape().elements());
  }
  Comparison comparison = compare(actual, expected);
  if (comparison.differing == 0) return;
  restate_in_form(comparison, step.form());
  const std::string help = advice(step, expected, origin);
  throw failed_check("--expect failed: {}{}{}", to_string(comparison), help.empty() ? "" : ". ", help);
}

}  // namespace zkgpu::cli
