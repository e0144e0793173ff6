#include "engine/base/bits.hpp"
#include "engine/kernels/elementwise.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/ntt/transforms.hpp"
#include "engine/kernels/planner.hpp"
#include "engine/kernels/ring_mul/residues.hpp"
#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {
namespace {

// A ring product is the inverse NTT of the pointwise product of two NTTs. Their domain is the coset twist
// <root>, which holds the roots of x^n + 1 or x^n - 1.
struct RingProduct {
  const Field& field;
  Extent a, b;
  Element root, twist;
  // add_in_passes writes each operand's NTT to its `values`, which may be its `source`. The product is left
  // in `a_values`.
  BufferId a_source = operand_buffer(0), b_source = operand_buffer(1), a_values = result_buffer;
  std::optional<BufferId> b_values{};
};

Dispatch combine_elements(RingOp op, Operands operands, const vulkan::Limits& limits) {
  const Operator combining = op == RingOp::add        ? Operator::add
                             : op == RingOp::subtract ? Operator::subtract
                                                      : Operator::multiply;
  return combine(field_of(operands[0].field()),
                 {combining, operands[0].elements(), operand_buffer(0), operand_buffer(1), result_buffer,
                  operands[1].elements()},
                 limits);
}

// An invocation holds two polynomials' values. In Goldilocks, 256 invocations with 16 of each take more than
// half of an H100's registers, which leaves one workgroup of them to wait on memory alone. Twice as many with
// 8 are faster.
Tile for_two_operands(Tile tile, const Field& field, const vulkan::Limits& limits) {
  const bool is_crowded = field.element_bytes == 8 && tile.log_values == 4 && tile.invocations() >= 256;
  if (is_crowded && 2 * tile.invocations() <= limits.invocations) --tile.log_values;
  return tile;
}

void add_on_chip(Plan& plan, const RingProduct& product, const Tile& tile) {
  const Field& field = product.field;
  NttTables tables(plan, field);
  const FactorTable twist{.j_ratio = product.twist, .j_bits = tile.log_size};
  const FactorTable untwist{.scale = to_montgomery(field, field.inverse(pow2(tile.log_size))),
                            .j_ratio = field.inverse(product.twist),
                            .j_bits = tile.log_size};
  plan.dispatches.push_back({
      .shader = variant_of("ring_mul/product", field.id),
      .invocations = tile.invocations(),
      .constants = tile_constants(field, tile, product.root, {}),
      .arguments = {product.a_source, product.b_source, product.a_values, tables.twiddles(tile, product.root),
                    tables.factors(twist), tables.factors(untwist), product.a.batches,
                    product.b.batches > 1 ? 1U : 0U},
      .groups = ceil_div(product.a.batches, pow2(tile.log_lines)),
      .cost = 3 * tile_cost(field, tile),
  });
}

void add_in_passes(Plan& plan, const RingProduct& product, const vulkan::Limits& limits) {
  const Field& field = product.field;
  TransformPlanner transforms(plan, field, limits);
  const BufferId a_values = product.a_values;
  const BufferId b_values =
      product.b_values ? *product.b_values : plan.add_scratch(product.b.elements() * field.element_bytes);

  CosetTransform forward{
      .extent = product.a, .root = product.root, .in_shift = product.twist, .out_order = Order::bit_reversed};
  transforms.add(forward, product.a_source, a_values);
  forward.extent = product.b;
  transforms.add(forward, product.b_source, b_values);

  const Combination pointwise{
      Operator::montgomery_product, product.a.elements(), a_values, b_values, a_values, product.b.elements()};
  transforms.add(pointwise);

  CosetTransform inverse = transforms.inverse(product.a, product.root, product.twist);
  inverse.scale = to_montgomery(field, inverse.scale);
  inverse.in_order = Order::bit_reversed;
  transforms.add(inverse, a_values, a_values);
}

RingProduct product_in(const Field& field, RingOp op, Operands operands) {
  const unsigned log_degree = floor_log2(operands[0].row_length());
  return {field,
          {log_degree, 1, operands[0].rows},
          {log_degree, 1, operands[1].rows},
          field.root(log_degree),
          op == RingOp::cyclic_product ? 1 : field.root(log_degree + 1)};
}

void add_product(Plan& plan, const RingProduct& product, const vulkan::Limits& limits) {
  // Two operands of 256-bit elements do not fit the registers, and their time goes to products, not to
  // memory.
  const Field& field = product.field;
  const std::optional<Tile> tile = choose_tile(field, product.a.log_size, product.a.elements(), limits);
  if (tile && field.arithmetic != Arithmetic::prime256) {
    add_on_chip(plan, product, for_two_operands(*tile, field, limits));
  } else {
    add_in_passes(plan, product, limits);
  }
}

// Where Goldilocks is large enough, the residues are used as its elements with no conversion.
Plan plan_residue_product(RingOp op, Operands operands, const vulkan::Limits& limits) {
  const Field& field = field_of(lifting_field(operands[0]));
  Plan plan;
  RingProduct product = product_in(field, op, operands);
  if (field.element_bytes > operands[0].element_bytes()) {
    const auto lifted = [&](size_t index) {
      const BufferId elements = plan.add_scratch(operands[index].elements() * field.element_bytes);
      plan.dispatches.push_back(
          lift_residues(operands[index], field, operand_buffer(index), elements, limits));
      return elements;
    };
    product.a_values = product.a_source = lifted(0);
    product.b_values = product.b_source = lifted(1);
  }
  add_product(plan, product, limits);
  plan.dispatches.push_back(reduce_to_residues(operands[0], field, product.a_values, result_buffer, limits));
  return plan;
}

}  // namespace

Plan plan(const RingMulSpec& spec, Operands operands, const vulkan::Limits& limits) {
  const bool has_residues = operands[0].type.is_residue();
  if (has_residues && spec.is_product()) return plan_residue_product(spec.op, operands, limits);
  Plan plan;
  if (spec.is_product()) {
    add_product(plan, product_in(field_of(operands[0].field()), spec.op, operands), limits);
  } else {
    plan.dispatches = {has_residues ? combine_residues(spec.op, operands, limits)
                                    : combine_elements(spec.op, operands, limits)};
  }
  return plan;
}

}  // namespace zkgpu::kernels
