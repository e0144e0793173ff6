#include "engine/kernels/fri/extension_shaders.hpp"
#include "engine/kernels/planner.hpp"
#include "engine/math/extension_arithmetic.hpp"

namespace zkgpu::kernels {
namespace {

// Every device allows this many invocations in a workgroup.
constexpr uint32_t invocations = 128;

// Bounds on one invocation's loop, far below the 65535 iterations at which lavapipe ends it.
constexpr uint64_t most_terms = 128, most_columns = 4096;

// Costs are in the unit of Dispatch::cost.
constexpr uint64_t term_cost = 60, resolvent_cost = 4000;

Dispatch dispatch_of(std::string_view shader, const Extension& extension,
                     std::initializer_list<bool> constants, uint64_t tasks, uint64_t cost,
                     std::vector<Argument> arguments) {
  return {.shader = variant_of(shader, extension.base),
          .invocations = invocations,
          .constants = extension_constants(extension, constants),
          .arguments = std::move(arguments),
          .groups = ceil_div(tasks, invocations),
          .cost = cost};
}

// The list of extension elements that shaders/opening/resolvent.glsl reads.
class CallData {
 public:
  CallData(const Extension& extension, const Element& shift, uint64_t rows)
      : extension_(extension), field_(field_of(extension.base)) {
    ExtensionElement coset = extension.of(shift);
    coset[1] = field_.root(floor_log2(rows));
    add(coset);
  }

  void add_canonical(const ExtensionElement& entry) {
    elements_.insert(elements_.end(), entry.begin(), entry.end());
  }
  void add(const ExtensionElement& entry) { add_canonical(extension_.scale(entry, montgomery_one_)); }

  // Adds the fraction for factor / (x - point).
  void add_resolvent(const ExtensionElement& point, const ExtensionElement& factor) {
    const Resolvent resolvent = extension_.resolvent(point);
    add(resolvent.denominator);
    for (const ExtensionElement& coefficient : resolvent.numerator)
      add(extension_.multiply(coefficient, factor));
  }

  [[nodiscard]] std::vector<std::byte> bytes() const { return element_table(field_, elements_); }

 private:
  const Extension& extension_;
  const Field& field_;
  Element montgomery_one_ = to_montgomery(field_, 1);
  std::vector<Element> elements_;
};

}  // namespace

Plan plan(const EvaluateSpec& spec, Operands operands, const vulkan::Limits& /*limits*/) {
  const Shape& input = operands[0];
  const Extension extension = spec.extension(input.field());
  const Shape values = shape_of(spec, operands);
  const uint64_t rows = input.rows >> spec.log_blowup;
  const bool is_reversed = spec.order == Order::bit_reversed;

  Plan plan;
  plan.call_bytes = values.with_rows(2 + extension.degree).bytes();
  const BufferId weights = plan.add_scratch(values.with_rows(rows).bytes());
  plan.dispatches = {dispatch_of("opening/weights", extension, {is_reversed}, rows, resolvent_cost,
                                 {call_buffer, weights, floor_log2(rows)})};

  // Bit reversal puts the smaller coset first, and natural order spreads it evenly.
  BufferId source = operand_buffer(0);
  Shape summed = input.with_rows(rows);
  uint64_t row_stride = input.row_stride() << (is_reversed ? 0 : spec.log_blowup);
  uint64_t column_stride = input.column_stride();
  for (bool is_first = true; source != result_buffer; is_first = false) {
    const uint64_t sums = ceil_div(summed.rows, most_terms), terms = summed.rows / sums;
    const BufferId target = sums == 1 ? result_buffer : plan.add_scratch(sums * values.bytes());
    plan.dispatches.push_back(dispatch_of(
        "opening/column_sums", extension, {is_first}, sums * summed.row_length(), terms * term_cost,
        {source, weights, target, summed.row_length(), row_stride, column_stride, summed.degree,
         static_cast<uint32_t>(sums), static_cast<uint32_t>(terms)}));
    source = target;
    summed = {input.field(), sums, values.elements()};
    row_stride = summed.row_stride();
    column_stride = summed.column_stride();
  }
  return plan;
}

std::vector<std::byte> call_data(const EvaluateSpec& spec, Operands operands) {
  const Field& field = field_of(operands[0].field());
  const Extension extension = spec.extension(field.id);
  const uint64_t rows = operands[0].rows >> spec.log_blowup;
  const ExtensionElement ratio =
      extension.power(extension.scale(spec.point, field.inverse(spec.shift)), rows);
  CallData call(extension, spec.shift, rows);
  call.add_resolvent(spec.point,
                     extension.scale(extension.subtract(extension.of(1), ratio), field.inverse(rows)));
  return call.bytes();
}

Plan plan(const ReduceSpec& spec, Operands operands, const vulkan::Limits& /*limits*/) {
  const Shape& input = operands[0];
  const Extension extension = spec.extension(input.field());
  const uint64_t length = input.row_length(), points = spec.claims.size();
  const uint64_t gap = input.column_stride() - input.degree;
  const bool in_quads = gap == 0 && input.element_bytes() == 4 && length % 4 == 0;

  Plan plan;
  plan.call_bytes =
      Shape{input.field(), 1 + points * (extension.degree + 3) + length, extension.degree}.bytes();
  const BufferId top = plan.add_table(top_table(extension));
  for (uint64_t first = 0; first < length; first += most_columns) {
    const uint64_t columns = std::min(most_columns, length - first);
    const bool starts_on_operand = first == 0 && operands.size() > 1;
    plan.dispatches.push_back(
        dispatch_of("opening/reduce", extension, {spec.order == Order::bit_reversed, in_quads}, input.rows,
                    columns * term_cost + points * resolvent_cost,
                    {operand_buffer(0), starts_on_operand ? operand_buffer(1) : result_buffer, result_buffer,
                     call_buffer, top, input.row_stride(), input.index(0, first), gap, word(input.degree),
                     word(input.degree - first % input.degree), word(first), word(columns),
                     floor_log2(input.rows), word(points), word(starts_on_operand || first > 0 ? 1 : 0)}));
  }
  return plan;
}

std::vector<std::byte> call_data(const ReduceSpec& spec, Operands operands) {
  const Extension extension = spec.extension(operands[0].field());
  const uint64_t length = operands[0].row_length();
  std::vector<std::byte> bytes;
  with_arithmetic(extension, [&]<class Arithmetic>(const Arithmetic& arithmetic) {
    using F = typename Arithmetic::F;
    const auto alpha = arithmetic.from(spec.alpha);
    CallData call(extension, spec.shift, operands[0].rows);
    ExtensionElement weight = spec.weight;
    for (const OpenedPoint& claim : spec.claims) {
      typename Arithmetic::Value combined;
      for (size_t c = length; c-- > 0;)
        combined = arithmetic.multiply(combined, alpha, arithmetic.load(claim.values.bytes(), c));
      call.add(weight);
      call.add_canonical(extension.multiply(weight, arithmetic.entry(combined)));
      call.add_resolvent(claim.point, extension.of(1));
      weight = extension.multiply(weight, extension.power(spec.alpha, length));
    }
    bytes = call.bytes();
    size_t end = bytes.size();
    bytes.resize(end + length * extension.degree * sizeof(F));
    typename Arithmetic::Value power{F::from(to_montgomery(F::field, 1))};
    for (; end < bytes.size(); power = arithmetic.multiply(power, alpha)) {
      for (unsigned i = 0; i < extension.degree; ++i, end += sizeof(F)) power[i].store(&bytes[end]);
    }
  });
  return bytes;
}

}  // namespace zkgpu::kernels
