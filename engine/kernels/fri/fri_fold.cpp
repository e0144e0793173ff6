#include "engine/kernels/planner.hpp"

#include "engine/base/bits.hpp"
#include "engine/kernels/fri/extension_shaders.hpp"

namespace zkgpu::kernels {
namespace {

// A workgroup's last halving should still fill a subgroup of 32, and write long runs.
constexpr unsigned log_least_outputs = 5;

// Consecutive halvings that one dispatch makes.
struct Pass {
  unsigned first_halving;
  unsigned halvings;
  unsigned log_pairs;
  Element root;  // of its source's domain
  BufferId source;
  BufferId target;
};

// Appends the product of each subset of `factors`, in the order of binary counting.
void append_products(const Field& field, std::span<const Element> factors, std::vector<Element>& table) {
  const size_t start = table.size();
  table.push_back(to_montgomery(field, 1));
  for (const Element& factor : factors) {
    for (size_t i = start, end = table.size(); i < end; ++i)
      table.push_back(field.multiply(table[i], factor));
  }
}

// Returns what each bit of an output row contributes to 1/x in one halving of a pass. In natural order the
// root is squared from one halving to the next; in bit-reversed order the rows merely lose their top bit.
std::vector<Element> bit_factors(const Field& field, const Pass& pass, unsigned halving, Order order) {
  Element power = field.inverse(field.power(pass.root, pow2(order == Order::natural ? halving : 0)));
  std::vector<Element> factors;
  for (; factors.size() < pass.log_pairs; power = field.multiply(power, power)) factors.push_back(power);
  if (order == Order::bit_reversed) std::ranges::reverse(factors);
  return factors;
}

struct Tables {
  std::vector<Element> coarse;
  std::vector<Element> fine;
  std::vector<Element> by_slot;
};

Tables tables_of(const Field& field, const Pass& pass, unsigned fine_bits, unsigned slot_bits, Order order) {
  Tables tables;
  for (unsigned halving = 0; halving < pass.halvings; ++halving) {
    const std::vector<Element> factors = bit_factors(field, pass, halving, order);
    append_products(field, std::span(factors).first(fine_bits), tables.fine);
    append_products(field, std::span(factors).subspan(fine_bits), tables.coarse);
    // A slot's bits are the lowest bits of its row, except in natural order, where the bits that later
    // halvings consume are the row's highest.
    const unsigned later = pass.halvings - 1 - halving,
                   low_bits = slot_bits - halving - (order == Order::natural ? later : 0);
    std::vector<Element> of_slot(slot_bits, 1);
    for (unsigned bit = 0; bit < slot_bits - halving; ++bit)
      of_slot[bit] = factors[bit < low_bits ? bit : bit + pass.log_pairs - slot_bits];
    append_products(field, of_slot, tables.by_slot);
  }
  return tables;
}

void add_pass(Plan& plan, const Pass& pass, const Extension& extension, Order order,
              unsigned log_invocations) {
  const Field& field = field_of(extension.base);
  const unsigned fine_bits = (pass.log_pairs + 1) / 2;
  const unsigned log_group_pairs = std::min(log_invocations, pass.log_pairs);
  const Tables tables = tables_of(field, pass, fine_bits, log_group_pairs, order);

  plan.dispatches.push_back(
      {.shader = variant_of("fri_fold/halve", field.id),
       .invocations = 1U << log_invocations,
       .constants = extension_constants(extension, {order == Order::bit_reversed}),
       .arguments = {pass.source, pass.target, call_buffer,
                     plan.add_table(element_table(field, tables.coarse)),
                     plan.add_table(element_table(field, tables.fine)),
                     plan.add_table(element_table(field, tables.by_slot)),
                     plan.add_table(top_table(extension)), to_montgomery(field, field.inverse(2)).words[0],
                     pass.log_pairs, log_group_pairs, fine_bits, pass.first_halving, pass.halvings},
       .groups = pow2(pass.log_pairs - log_group_pairs),
       .cost = uint64_t{125} * std::max(extension.degree, 4U) * pass.halvings});
}

}  // namespace

Plan plan(const FriFoldSpec& spec, Operands operands, const vulkan::Limits& limits) {
  const Shape& input = operands[0];
  const Extension extension = spec.extension(input);
  // A workgroup's extension elements must fit the least shared memory that Vulkan guarantees, with room to
  // spare.
  const unsigned log_invocations =
      floor_log2(std::min(extension.degree > 4 ? 128U : 256U, limits.invocations));

  Plan plan;
  plan.call_bytes = spec.challenges.size() * input.with_rows(1).bytes();
  Pass pass{0, 0, floor_log2(input.rows) - 1, spec.root(input), operand_buffer(0), result_buffer};
  for (auto left = static_cast<unsigned>(spec.challenges.size()); left > 0; pass.source = pass.target) {
    const bool one_group = pass.log_pairs <= log_invocations;
    pass.halvings = one_group ? left : std::min(left, log_invocations - log_least_outputs + 1);
    left -= pass.halvings;
    const Shape folded = input.with_rows(pow2(pass.log_pairs + 1 - pass.halvings));
    pass.target = left == 0 ? result_buffer : plan.add_scratch(folded.bytes());
    add_pass(plan, pass, extension, spec.order, log_invocations);
    pass.log_pairs -= pass.halvings;
    pass.root = field_of(input.field()).power(pass.root, pow2(pass.halvings));
    pass.first_halving += pass.halvings;
  }
  return plan;
}

// Halving h gets challenge_h / (2 shift^(2^h)), where shift^(2^h) is the shift of its domain.
std::vector<std::byte> call_data(const FriFoldSpec& spec, Operands operands) {
  const Field& field = field_of(operands[0].field());
  const Element half = field.inverse(2);
  Element inverse_shift = field.inverse(spec.shift);
  std::vector<Element> scaled;
  for (const std::vector<Element>& challenge : spec.challenges) {
    const Element scale = field.multiply(half, inverse_shift);
    for (const Element& coefficient : challenge) scaled.push_back(field.multiply(coefficient, scale));
    inverse_shift = field.multiply(inverse_shift, inverse_shift);
  }
  return montgomery_table(field, scaled);
}

}  // namespace zkgpu::kernels
