// A transform in passes over memory, after Bailey, "FFTs in external or hierarchical memory" (1990). With
// three, the index j is the digits (j1, j2, j3) and k is (k3, k2, k1); pass i turns j_i into k_i where it
// lies. Writing ~ for a digit stored bit-reversed, rows are kept in one of two ways:
//
//   for bit-reversed output   (j1, j2, j3) -> (~k1, j2, j3) -> (~k1, ~k2, j3) -> (~k1, ~k2, ~k3)
//   for natural output     (~j3, ~j2, ~j1) -> (~j3, ~j2, k1) -> (~j3, k2, k1) -> (k3, k2, k1)
//
// Input in the other order is transposed by the first pass, whose tiles are contiguous on one side and take
// adjacent lanes on the other. So no order costs a pass of its own.
//
// Where all but the first 1 / B of the x_j are zero, a first digit of B values would only copy them. That
// pass is left out, and the next reads the same rows for each k1: B transforms on cosets, of the input's
// size.
#include "engine/kernels/transforms.hpp"

#include <algorithm>

#include "engine/base/bits.hpp"
#include "engine/kernels/field_shaders.hpp"

namespace zkgpu::kernels {
namespace {

// These two are as in shaders/ntt/pass.comp.
enum DigitOrder : uint32_t { natural, reversed, staged };
enum Factors : uint32_t { no_factors, listed, stepped, as_twiddles };

struct Pass {
  Tile tile;
  unsigned bits_done;  // by earlier passes, or by taking cosets
  unsigned bits_left;  // for later ones
  bool is_first;

  [[nodiscard]] bool is_last() const { return bits_left == 0; }
};

struct Side {
  uint32_t digit_shift;
  uint32_t reverses_rest;
  DigitOrder order;
  unsigned log_run;
};

Side make_side(const Field& field, const Extent& extent, const Tile& tile, unsigned digit_shift, Order order,
               bool reverses_rest) {
  const uint64_t adjacent = extent.columns << digit_shift;
  const DigitOrder reversal = adjacent * field.element_bytes < sector_bytes ? staged : reversed;
  return {digit_shift, reverses_rest ? 1U : 0U,
          order == Order::natural || tile.log_size < 2 ? natural : reversal,
          std::min(tile.log_lanes, ceil_log2(adjacent))};
}

std::pair<Side, Side> sides_of(const Field& field, const CosetTransform& job, const Pass& pass) {
  const bool ends_natural = job.out_order == Order::natural;
  const bool transposes = pass.is_first && job.in_order == job.out_order;
  const unsigned shift = ends_natural ? pass.bits_done : pass.bits_left;
  // The first pass finds its digit at the top of the row number or, if that is reversed, at the bottom.
  const unsigned first_shift = job.in_order == Order::natural ? pass.bits_left : 0;
  return {make_side(field, job.extent, pass.tile, pass.is_first ? first_shift : shift,
                    transposes ? job.in_order : opposite(job.out_order), transposes && !ends_natural),
          make_side(field, job.extent, pass.tile, shift, job.out_order, transposes && ends_natural)};
}

// Returns the twiddles between passes, with the input's shift, the scale, and the output's shift but for its
// top digit.
std::optional<FactorTable> factors_of(const Field& field, const CosetTransform& job, const Pass& pass,
                                      const Element& scale) {
  FactorTable table{
      .scale = scale,
      .u_ratio = pass.is_last() && pass.bits_done > 0 ? job.out_shift : 1,
      .j_ratio = field.power(job.in_shift, pow2(pass.bits_left)),
      .root = pass.bits_done == 0 ? 1 : field.power(job.root, pow2(pass.bits_left)),
      .u_bits = pass.bits_done,
      .j_bits = pass.tile.log_size,
      .u_is_high = job.out_order == Order::bit_reversed,
  };
  if (pass.bits_done == 0 && scale == 1 && table.j_ratio == 1) return std::nullopt;
  table.as_twiddles = lists_twiddles(field, table.u_bits + table.j_bits);
  if (!lists_factors(field, job.extent, table.u_bits + table.j_bits)) {
    table.j_bits = pass.tile.log_threads();
    table.stepped = true;
  }
  return table;
}

Factors form_of(const std::optional<FactorTable>& table) {
  if (!table) return no_factors;
  if (table->as_twiddles) return as_twiddles;
  return table->stepped ? stepped : listed;
}

// Narrow rows come in few shapes, so each may have pipelines of its own. A CPU would sooner compile fewer.
bool fixes_strides(const Extent& extent, const vulkan::Limits& limits) {
  return extent.columns <= 4 && !limits.software;
}

}  // namespace

void TransformPlanner::add(const CosetTransform& job, BufferId source, BufferId target) {
  const Extent& extent = job.extent;
  const Extent cosets{extent.log_size - job.log_cosets, extent.columns, extent.batches << job.log_cosets};
  const std::vector<Tile> tiles = choose_passes(field_, cosets, job.out_order, limits_);
  // The scale rides on the first pass that has factors anyway, whose table is the smallest.
  const Tile* const scaling = &tiles[tiles.size() > 1 && job.in_shift == 1 ? 1 : 0];

  unsigned bits_done = job.log_cosets;
  for (const Tile& tile : tiles) {
    const Pass pass{tile, bits_done, extent.log_size - bits_done - tile.log_size, &tile == tiles.data()};
    const auto [in, out] = sides_of(field_, job, pass);
    const Element tile_root = field_.power(job.root, pow2(extent.log_size - tile.log_size));
    const BufferId twiddles = tables_.twiddles(tile, tile_root);
    const std::optional<FactorTable> factors =
        factors_of(field_, job, pass, &tile == scaling ? job.scale : 1);
    const FactorTable lookup = factors.value_or(FactorTable{});
    const bool has_out_factors = pass.is_last() && job.out_shift != 1;
    const FactorTable out_factors{.j_ratio = field_.power(job.out_shift, pow2(bits_done)),
                                  .j_bits = tile.log_size};
    const unsigned log_cosets = pass.is_first ? job.log_cosets : 0;
    const uint64_t rows = pow2(extent.log_size - log_cosets);
    const uint64_t source_rows = pass.is_first ? job.source_rows.value_or(rows) : rows;
    const uint64_t lanes = extent.elements() >> tile.log_size;

    // Where the last two passes both sweep memory from end to end, the last starts on what is still cached.
    const bool backwards =
        pass.is_last() && !pass.is_first && (job.out_order == Order::bit_reversed || extent.batches > 1);
    const bool stages = in.order == staged || out.order == staged;
    const uint32_t staging_words = stages ? tile.invocations() << tile.log_values >> 2 : 0;
    std::vector<uint32_t> constants =
        tile_constants(field_, tile, tile_root, {in.log_run, out.log_run, staging_words});
    constants.insert(constants.end(),
                     {in.order, out.order, form_of(factors), has_out_factors,
                      source_rows<rows, pass.is_last(), backwards, log_cosets, lanes> pow2(31)});
    if (fixes_strides(extent, limits_)) {
      constants.insert(constants.end(), {static_cast<uint32_t>(extent.columns), in.digit_shift,
                                         out.digit_shift, lookup.j_stride()});
    }

    plan_.dispatches.push_back({
        .shader = variant_of("ntt/pass", field_.id),
        .invocations = tile.invocations(),
        .constants = std::move(constants),
        .arguments = {pass.is_first ? source : target, target, twiddles,
                      factors ? tables_.factors(*factors) : twiddles,
                      has_out_factors ? tables_.factors(out_factors) : twiddles, lanes, extent.columns,
                      source_rows, extent.log_size - tile.log_size, in.digit_shift, in.reverses_rest,
                      out.digit_shift, out.reverses_rest, lookup.u_is_high ? pass.bits_left : 0U,
                      lookup.u_bits, lookup.u_stride(), lookup.j_stride()},
        .groups = ceil_div(lanes, pow2(tile.log_lanes)),
        .cost = tile_cost(field_, tile),
    });
    bits_done += tile.log_size;
  }
}

CosetTransform TransformPlanner::inverse(const Extent& extent, const Element& root,
                                         const Element& shift) const {
  return {.extent = extent,
          .root = field_.inverse(root),
          .scale = field_.inverse(pow2(extent.log_size)),
          .out_shift = field_.inverse(shift)};
}

}  // namespace zkgpu::kernels
