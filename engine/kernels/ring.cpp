#include "engine/base/bits.hpp"
#include "engine/kernels/elementwise.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/planner.hpp"
#include "engine/kernels/transforms.hpp"
#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {
namespace {

// A product is the inverse transform of a pointwise one, on the coset `twist`: the roots of the ring's
// modulus.
struct RingProduct {
  const Field& field;
  Extent a, b;
  Element root, twist;
};

Plan plan_elementwise(Operator op, Operands operands, const vulkan::Limits& limits) {
  const Combination combination{op,
                                operands[0].elements(),
                                operand_buffer(0),
                                operand_buffer(1),
                                result_buffer,
                                operands[1].elements()};
  Plan plan;
  plan.dispatches = {combine(field_of(operands[0].field), combination, limits)};
  return plan;
}

// An invocation holds two polynomials' values. In Goldilocks, 256 invocations with 16 of each take more than
// half of an H100's registers, which leaves one group of them to wait on memory alone. Twice as many with 8
// are faster.
Tile for_two_operands(Tile tile, const Field& field, const vulkan::Limits& limits) {
  const bool is_crowded = field.element_bytes == 8 && tile.log_values == 4 && tile.invocations() >= 256;
  if (is_crowded && 2 * tile.invocations() <= limits.invocations) --tile.log_values;
  return tile;
}

Plan plan_on_chip(const RingProduct& product, const Tile& tile) {
  const Field& field = product.field;
  Plan plan;
  NttTables tables(plan, field);
  const FactorTable twist{.j_ratio = product.twist, .j_bits = tile.log_size};
  const FactorTable untwist{.scale = to_montgomery(field, field.inverse(pow2(tile.log_size))),
                            .j_ratio = field.inverse(product.twist),
                            .j_bits = tile.log_size};
  plan.dispatches.push_back({
      .shader = variant_of("ring/product", field.id),
      .invocations = tile.invocations(),
      .constants = tile_constants(field, tile, product.root, {}),
      .arguments = {operand_buffer(0), operand_buffer(1), result_buffer, tables.twiddles(tile, product.root),
                    tables.factors(twist), tables.factors(untwist), product.a.batches,
                    product.b.batches > 1 ? 1U : 0U},
      .groups = ceil_div(product.a.batches, pow2(tile.log_lanes)),
      .cost = 3 * tile_cost(field, tile),
  });
  return plan;
}

Plan plan_in_passes(const RingProduct& product, const vulkan::Limits& limits) {
  const Field& field = product.field;
  Plan plan;
  TransformPlanner transforms(plan, field, limits);
  const BufferId b_values = plan.add_scratch(product.b.elements() * field.element_bytes);

  CosetTransform forward{
      .extent = product.a, .root = product.root, .in_shift = product.twist, .out_order = Order::bit_reversed};
  transforms.add(forward, operand_buffer(0), result_buffer);
  forward.extent = product.b;
  transforms.add(forward, operand_buffer(1), b_values);

  const Combination pointwise{
      Operator::montgomery_product, product.a.elements(), result_buffer, b_values, result_buffer,
      product.b.elements()};
  transforms.add(pointwise);

  CosetTransform inverse = transforms.inverse(product.a, product.root, product.twist);
  inverse.scale = to_montgomery(field, inverse.scale);
  inverse.in_order = Order::bit_reversed;
  transforms.add(inverse, result_buffer, result_buffer);
  return plan;
}

}  // namespace

Plan plan(const RingSpec& spec, Operands operands, const vulkan::Limits& limits) {
  switch (spec.op) {
    case RingOp::add:
      return plan_elementwise(Operator::add, operands, limits);
    case RingOp::subtract:
      return plan_elementwise(Operator::subtract, operands, limits);
    case RingOp::pointwise:
      return plan_elementwise(Operator::multiply, operands, limits);
    case RingOp::negacyclic_product:
    case RingOp::cyclic_product:
      break;
  }
  const Field& field = field_of(operands[0].field);
  const unsigned log_degree = floor_log2(operands[0].row_length());
  const RingProduct product{field,
                            {log_degree, 1, operands[0].rows},
                            {log_degree, 1, operands[1].rows},
                            field.root(log_degree),
                            spec.op == RingOp::cyclic_product ? 1 : field.root(log_degree + 1)};
  // Two operands of 256-bit elements do not fit the registers, and their time goes to products, not to
  // memory.
  const std::optional<Tile> tile = choose_tile(field, log_degree, product.a.elements(), limits);
  return tile && field.arithmetic != Arithmetic::prime256
             ? plan_on_chip(product, for_two_operands(*tile, field, limits))
             : plan_in_passes(product, limits);
}

}  // namespace zkgpu::kernels
