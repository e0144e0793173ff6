#include "engine/kernels/fold.hpp"

#include "engine/kernels/field_shaders.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/extension.hpp"
#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {
namespace {

// A group's last halving should still fill a subgroup of 32, and write long runs.
constexpr unsigned log_least_outputs = 5;

// Consecutive halvings that one dispatch makes.
struct Pass {
  std::span<const std::vector<Element>> challenges;
  unsigned log_pairs;
  Element shift;
  BufferId source;
  BufferId target;
};

// For each subset of `steps`, in the order of binary counting, the entry `first` times its members.
void append_products(const Field& field, std::span<const Element> first, std::span<const Element> steps,
                     std::vector<Element>& table) {
  const size_t start = table.size();
  table.insert(table.end(), first.begin(), first.end());
  for (const Element& step : steps) {
    for (size_t i = start, end = table.size(); i < end; ++i) table.push_back(field.multiply(table[i], step));
  }
}

// What each bit of an output row contributes to 1/x in one halving of a pass. In natural order the root is
// squared from one halving to the next; in bit-reversed order the rows merely lose their top bit.
std::vector<Element> bit_factors(const Field& field, unsigned log_pairs, unsigned halving, Order order) {
  Element power = field.inverse(field.root(log_pairs + 1 - (order == Order::natural ? halving : 0)));
  std::vector<Element> factors;
  for (; factors.size() < log_pairs; power = field.multiply(power, power)) factors.push_back(power);
  if (order == Order::bit_reversed) std::ranges::reverse(factors);
  return factors;
}

struct Tables {
  std::vector<Element> coarse;
  std::vector<Element> fine;
};

Tables tables_of(const Field& field, const Pass& pass, unsigned fine_bits, Order order) {
  Tables tables;
  const Element one = to_factor(field, 1);
  Element shift = pass.shift;
  for (unsigned halving = 0; halving < pass.challenges.size(); ++halving) {
    const Element scale = field.multiply(one, field.inverse(field.add(shift, shift)));
    std::vector<Element> challenge = pass.challenges[halving];
    for (Element& coefficient : challenge) coefficient = field.multiply(coefficient, scale);

    const std::vector<Element> factors = bit_factors(field, pass.log_pairs, halving, order);
    append_products(field, std::array{one}, std::span(factors).first(fine_bits), tables.fine);
    append_products(field, challenge, std::span(factors).subspan(fine_bits), tables.coarse);
    shift = field.multiply(shift, shift);
  }
  return tables;
}

Element constant_of(const Extension& extension) {
  const auto magnitude = static_cast<uint64_t>(std::abs(extension.constant));
  return extension.constant < 0 ? field_of(extension.base).negate(magnitude) : magnitude;
}

void add_pass(Plan& plan, const Pass& pass, const Extension& extension, Order order, unsigned log_width) {
  const Field& field = field_of(extension.base);
  const unsigned fine_bits = (pass.log_pairs + 1) / 2;
  const unsigned log_group_pairs = std::min(log_width, pass.log_pairs);
  const Tables tables = tables_of(field, pass, fine_bits, order);
  const auto halvings = static_cast<uint32_t>(pass.challenges.size());
  plan.steps.push_back(
      {.shader = variant_of("fold/halve", field.id),
       .invocations = 1U << log_width,
       .constants = {extension.degree, static_cast<uint32_t>(extension.constant),
                     static_cast<uint32_t>(extension.linear), order == Order::bit_reversed ? 1U : 0U},
       .arguments = {pass.source, pass.target, plan.add_table(element_table(field, tables.coarse)),
                     plan.add_table(element_table(field, tables.fine)),
                     to_factor(field, field.inverse(2)).words[0],
                     to_factor(field, constant_of(extension)).words[0], pass.log_pairs, log_group_pairs,
                     fine_bits, halvings},
       .groups = pow2(pass.log_pairs - log_group_pairs),
       .cost = uint64_t{500} * halvings});
}

}  // namespace

Plan plan(const FoldSpec& spec, std::span<const Shape> operands, const vulkan::Limits& limits) {
  const Shape& input = operands[0];
  const Field& field = field_of(input.field);
  const unsigned log_width = floor_log2(std::min(256U, limits.invocations));

  Plan plan;
  Pass pass{{}, floor_log2(input.rows) - 1, spec.shift, operand_buffer(0), result_buffer};
  for (std::span left(spec.challenges); !left.empty(); pass.source = pass.target) {
    const bool one_group = pass.log_pairs <= log_width;
    const auto halvings = static_cast<unsigned>(
        one_group ? left.size() : std::min<size_t>(left.size(), log_width - log_least_outputs + 1));
    pass.challenges = left.first(halvings);
    left = left.subspan(halvings);
    const Shape folded = input.with_rows(pow2(pass.log_pairs + 1 - halvings));
    pass.target = left.empty() ? result_buffer : plan.add_scratch(folded.bytes());
    add_pass(plan, pass, *find_extension(input.field, input.width()), spec.order, log_width);
    pass.log_pairs -= halvings;
    pass.shift = field.power(pass.shift, pow2(halvings));
  }
  return plan;
}

}  // namespace zkgpu::kernels
