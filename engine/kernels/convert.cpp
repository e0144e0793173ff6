#include "engine/base/bits.hpp"
#include "engine/kernels/elementwise.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/planner.hpp"
#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {
namespace {

// With its padding a tile fits the least shared memory, and its square root is a run of 128 bytes or more.
constexpr uint32_t tile_bytes = 8192;
constexpr uint32_t invocations = 128;

// A tile's sides are powers of two.
struct Tile {
  uint32_t row_bits = 0;
  uint32_t column_bits = 0;
  uint32_t coefficient_bits = 0;
};

bool moves_elements(const ConvertSpec& spec, const Shape& source) {
  const bool transposes = spec.layout != source.layout && source.rows > 1 && source.columns > 1;
  return transposes || (spec.reverse_rows && source.rows > 2);
}

// Whole entries come first. Then each layout wants its own fast axis long: rows want columns, and columns
// want rows. What one axis is too short to use goes to the other.
Tile choose_tile(const Shape& source, Layout target_layout) {
  unsigned spare = floor_log2(tile_bytes / source.element_bytes());
  Tile tile;
  tile.coefficient_bits = std::min(ceil_log2(source.degree), spare);
  spare -= tile.coefficient_bits;

  unsigned for_columns = spare / 2;
  if (source.layout == target_layout) for_columns = target_layout == Layout::rows ? spare : 0;
  tile.row_bits = std::min(ceil_log2(source.rows), spare - std::min(ceil_log2(source.columns), for_columns));
  tile.column_bits = std::min(ceil_log2(source.columns), spare - tile.row_bits);
  return tile;
}

// Under reversal a tile's row bits are split between the low end of the source's index and of the target's.
// This share for the source makes the runs on both sides about as long.
uint32_t source_row_bits(const Tile& tile, Layout source, Layout target) {
  const auto head_start = [&](Layout layout) { return layout == Layout::rows ? tile.column_bits : 0; };
  const uint32_t run_bits = (tile.row_bits + head_start(source) + head_start(target)) / 2;
  return std::min(run_bits - std::min(run_bits, head_start(source)), tile.row_bits);
}

uint32_t flag(bool value) { return value ? 1 : 0; }

}  // namespace

Plan plan(const ConvertSpec& spec, Operands operands, const vulkan::Limits& limits) {
  const Shape& source = operands[0];
  const Field& field = field_of(source.field());
  Plan plan;
  plan.call_bytes = field.element_bytes;
  if (!moves_elements(spec, source)) {
    const Combination scaling{
        Operator::montgomery_product, source.elements(), operand_buffer(0), call_buffer, result_buffer, 1};
    plan.dispatches = {combine(field, scaling, limits)};
    return plan;
  }

  const Tile tile = choose_tile(source, spec.layout);
  const uint64_t row_tiles = ceil_div(source.rows, pow2(tile.row_bits));
  const uint64_t column_tiles = ceil_div(source.columns, pow2(tile.column_bits));
  const uint64_t coefficient_tiles = ceil_div(source.degree, pow2(tile.coefficient_bits));
  const uint32_t source_bits =
      spec.reverse_rows ? source_row_bits(tile, source.layout, spec.layout) : tile.row_bits;
  const uint32_t target_bits = spec.reverse_rows ? tile.row_bits - source_bits : tile.row_bits;

  const auto batch = static_cast<uint32_t>(tile_bytes / field.element_bytes / invocations);
  // The shader numbers tiles in 32 bits: more would take terabytes.
  plan.dispatches = {
      {.shader = variant_of("convert/rearrange", source.field()),
       .invocations = invocations,
       .constants = {batch, flag(spec.factor != 1)},
       .arguments = {operand_buffer(0), flag(source.layout == Layout::columns), source_bits,  //
                     result_buffer, flag(spec.layout == Layout::columns), target_bits,        //
                     call_buffer, source.rows, source.columns, source.degree,                 //
                     tile.row_bits, tile.column_bits, tile.coefficient_bits,
                     static_cast<uint32_t>(column_tiles), static_cast<uint32_t>(coefficient_tiles),
                     flag(spec.reverse_rows), ceil_log2(row_tiles)},
       .groups = row_tiles * column_tiles * coefficient_tiles,
       .cost = 2000}};
  return plan;
}

std::vector<std::byte> call_data(const ConvertSpec& spec, Operands operands) {
  return montgomery_table(field_of(operands[0].field()), {spec.factor});
}

}  // namespace zkgpu::kernels
