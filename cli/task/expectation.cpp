#include "cli/task/expectation.hpp"

#include "cli/terminal/console.hpp"
#include "engine/math/error.hpp"
#include "engine/ops/provers.hpp"
#include "engine/runner/diagnosis.hpp"
#include "engine/runner/verify.hpp"

namespace zkgpu::cli {
namespace {

// How the expected data differs from the result, and what to do for a match.
struct Finding {
  std::string cause{};
  std::string remedy{};
};

bool has_option(const Step& step, std::string_view name) {
  return step.command().usage.find(name) != nullptr;
}

Finding other_root(const Step& step, const Element& root) {
  const Field& field = field_of(step.result().shape.field);
  const unsigned log_order = step.task().transform->log_size + (step.options().has("negacyclic") ? 1 : 0);
  const std::string cause = "ordered by another root of unity";
  for (const Prover& prover : provers) {
    if (root_base(&prover, field.id) != field.generator &&
        root == field.root_from(root_base(&prover, field.id), log_order)) {
      return {cause, fmt::format("use --like {} or --root {}", prover.name, to_string(root))};
    }
  }
  return {cause, fmt::format("use --root {}", to_string(root))};
}

Finding rearrangement(const Step& step, const Diagnosis& diagnosis) {
  switch (diagnosis.rearrangement) {
    case Rearrangement::bit_reversed: {
      const bool natural = step.task().order == Order::natural;
      const std::string_view order = natural ? "bit-reversed" : "natural";
      return {"with its rows in bit-reversed order",
              has_option(step, "out-order") ? fmt::format("use --out-order {}", order)
                                            : "pass it through zkgpu convert --out-order bit-reversed"};
    }
    case Rearrangement::transposed: {
      const std::string_view layout = step.result().shape.layout == Layout::rows ? "columns" : "rows";
      return {"transposed",
              fmt::format("{} --out-layout {}",
                          has_option(step, "out-layout") ? "use" : "pass it through zkgpu convert", layout)};
    }
    case Rearrangement::other_root:
      return other_root(step, diagnosis.root);
    case Rearrangement::none:
      break;
  }
  return {};
}

Finding constant_factor(const Step& step, const Element& factor) {
  const Shape& shape = step.result().shape;
  const Field& field = field_of(shape.field);
  if (step.task().transform && factor == field.reduce(shape.rows)) {
    return {fmt::format("times n = {}, as from an inverse transform that does not divide by n", shape.rows)};
  }
  if (step.task().transform && field.multiply(factor, field.reduce(shape.rows)) == 1) {
    return {fmt::format("divided by n = {}", shape.rows)};
  }
  return {fmt::format("scaled by the constant {}", factor == field.negate(1) ? "-1" : to_string(factor))};
}

Finding scaling(const Step& step, const Diagnosis& diagnosis) {
  const Options& options = step.options();
  switch (diagnosis.scaling) {
    case Scaling::to_montgomery:
      return {"in Montgomery form",
              options.has("out-montgomery") ? "drop --in-montgomery" : "add --out-montgomery"};
    case Scaling::from_montgomery:
      if (options.has("out-montgomery"))
        return {"in canonical form, not Montgomery", "drop --out-montgomery"};
      return {"divided by the Montgomery factor", options.has("in-montgomery") ? "" : "add --in-montgomery"};
    case Scaling::constant:
      return constant_factor(step, diagnosis.factor);
    case Scaling::none:
      break;
  }
  return {};
}

std::string both(const std::string& a, const std::string& b) {
  return a.empty() || b.empty() ? a + b : a + " and " + b;
}

std::string explanation(const Step& step, const Matrix& expected) {
  if (step.task().kind == ResultKind::witness) return "";
  const auto& transform = step.task().transform;
  const auto diagnosis =
      diagnose(step.product().values.matrix(), expected, transform ? &*transform : nullptr);
  // One element is a multiple of any other.
  if (!diagnosis || (diagnosis->scaling == Scaling::constant && expected.shape().elements() == 1)) return "";
  const Finding moved = rearrangement(step, *diagnosis);
  const Finding scaled = scaling(step, *diagnosis);
  const std::string remedy = both(moved.remedy, scaled.remedy);
  return fmt::format(". The expected data is this result {}{}{}", both(moved.cause, scaled.cause),
                     remedy.empty() ? "" : ": ", remedy);
}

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

Operand read_expected(const Step& step, Inputs& inputs) {
  const Task& task = step.task();
  const io::ReadOptions reading{.field = task.result.shape.field,
                                .form = step.form(),
                                .excess = inputs.excess(),
                                .layout = task.result.shape.layout};
  return inputs.named(step.options().text("expect").value(), reading, [&](const io::Source& source) {
    if (task.kind == ResultKind::matrix) return io::read_matrix(source, reading);
    if (task.kind == ResultKind::witness)
      return io::read_expected_witness(source, task.heading.hash, reading.excess);
    return io::read_expected_cap(source, task.heading.hash, reading.form, reading.excess);
  });
}

void compare_with_expected(const Step& step, const Matrix& expected) {
  const Phase phase("comparing");
  const Data& actual = step.product().values;
  if (actual.shape().elements() != expected.shape().elements()) {
    throw failed_check("--expect failed: the result has {} elements, and the expected data {}",
                       actual.shape().elements(), expected.shape().elements());
  }
  Comparison comparison = compare(actual, expected);
  if (comparison.differing == 0) return;
  restate_in_form(comparison, step.form());
  throw failed_check("--expect failed: {}{}", to_string(comparison), explanation(step, expected));
}

}  // namespace zkgpu::cli
