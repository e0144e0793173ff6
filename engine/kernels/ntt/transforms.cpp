// A transform in passes over memory, after Bailey, "FFTs in external or hierarchical memory" (1990). With
// three, the index j is the digits (j1, j2, j3) and k is (k3, k2, k1); pass i turns j_i into k_i where it
// lies. Writing ~ for a digit stored bit-reversed, rows are kept in one of two ways:
//
//   for bit-reversed output   (j1, j2, j3) -> (~k1, j2, j3) -> (~k1, ~k2, j3) -> (~k1, ~k2, ~k3)
//   for natural output     (~j3, ~j2, ~j1) -> (~j3, ~j2, k1) -> (~j3, k2, k1) -> (k3, k2, k1)
//
// Input in the other order is transposed by the first pass, whose tiles are contiguous on one side and take
// adjacent lines on the other. So no order costs a pass of its own.
//
// Where all but the first 1 / B of the x_j are zero, a first digit of B values would only copy them. That
// pass is left out, and the next reads the same rows for each k1: B transforms on cosets, of the input's
// size.
#include "engine/kernels/ntt/transforms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/bits.hpp"
#include "engine/kernels/field_shaders.hpp"

namespace zkgpu::kernels {
namespace {

// These two are as in shaders/ntt/pass.glsl.
enum DigitOrder : uint32_t { natural, reversed, staged };
enum Factors : uint32_t { no_factors, listed, stepped, as_twiddles };

struct Side {
  uint32_t digit_shift;
  uint32_t reverses_rest;
  DigitOrder order;
  unsigned log_run;
};

// The cosets' first pass, where it is joined to the last of an interpolation.
struct Joined {
  uint32_t cosets;
  Element root;
  FactorTable factors;
};

struct Pass {
  CosetTransform job;
  Tile tile;
  unsigned bits_done;  // by earlier passes, or by taking cosets
  unsigned bits_left;  // for later ones
  bool is_first;
  Element scale = 1;
  Side in{}, out{};
  std::optional<Joined> joined{};

  [[nodiscard]] bool is_last() const { return bits_left == 0; }
  [[nodiscard]] uint64_t columns() const { return job.extent.columns >> tile.log_bundle; }
  [[nodiscard]] Element tile_root(const Field& field) const {
    return field.power(job.root, pow2(job.extent.log_size - tile.log_size));
  }
};

Side make_side(const Field& field, const Pass& pass, unsigned digit_shift, Order order, bool reverses_rest) {
  const uint64_t adjacent = pass.columns() << digit_shift;
  const bool is_narrow = (adjacent * field.element_bytes << pass.tile.log_bundle) < sector_bytes;
  const DigitOrder reversal = is_narrow ? staged : reversed;
  return {digit_shift, reverses_rest ? 1U : 0U,
          order == Order::natural || pass.tile.log_size < 2 ? natural : reversal,
          std::min(pass.tile.log_lines, ceil_log2(adjacent))};
}

void place_sides(const Field& field, Pass& pass) {
  const CosetTransform& job = pass.job;
  const bool ends_natural = job.out_order == Order::natural;
  const bool transposes = pass.is_first && job.in_order == job.out_order;
  const unsigned shift = ends_natural ? pass.bits_done : pass.bits_left;
  // The first pass finds its digit at the top of the row number or, if that is reversed, at the bottom.
  const unsigned first_shift = job.in_order == Order::natural ? pass.bits_left : 0;
  pass.in = make_side(field, pass, pass.is_first ? first_shift : shift,
                      pass.is_first ? job.in_order : opposite(job.out_order), transposes && !ends_natural);
  pass.out = make_side(field, pass, shift, job.out_order, transposes && ends_natural);
}

std::vector<Tile> tiles_of(const Field& field, const CosetTransform& job, const vulkan::Limits& limits) {
  const Extent& whole = job.extent;
  const Extent cosets{whole.log_size - job.log_cosets, whole.columns, whole.batches << job.log_cosets};
  return choose_passes(field, cosets, job.out_order, limits);
}

std::vector<Pass> passes_of(const Field& field, const CosetTransform& job, const std::vector<Tile>& tiles) {
  std::vector<Pass> passes;
  unsigned bits_done = job.log_cosets;
  for (const Tile& tile : tiles) {
    passes.push_back({job, tile, bits_done, job.extent.log_size - bits_done - tile.log_size, passes.empty()});
    place_sides(field, passes.back());
    bits_done += tile.log_size;
  }
  // The scale rides on the first pass that has factors anyway, whose table is the smallest.
  passes[passes.size() > 1 && job.in_shift == 1 ? 1 : 0].scale = job.scale;
  return passes;
}

// Returns the twiddles between passes, with the input's shift, the scale, and the output's shift but for its
// top digit.
FactorTable listed_factors(const Field& field, const Pass& pass) {
  const CosetTransform& job = pass.job;
  const bool ends_reversed = job.out_order == Order::bit_reversed;
  // For natural output, adjacent lines have adjacent u. A wide field may have too few lines to read whole
  // cache lines so.
  return {
      .scale = pass.scale,
      .u_ratio = pass.is_last() && pass.bits_done > 0 ? job.out_shift : 1,
      .j_ratio = field.power(job.in_shift, pow2(pass.bits_left)),
      .root = pass.bits_done == 0 ? 1 : field.power(job.root, pow2(pass.bits_left)),
      .u_bits = pass.bits_done,
      .j_bits = pass.tile.log_size,
      .reverses_u = ends_reversed,
      .u_is_high = ends_reversed || (field.element_bytes == 32 && pass.tile.log_lines <= 1),
  };
}

// Returns those in the form that suits the pass, or nothing where all are 1.
std::pair<Factors, FactorTable> factors_of(const Field& field, const Pass& pass,
                                           const vulkan::Limits& limits) {
  FactorTable table = listed_factors(field, pass);
  if (pass.bits_done == 0 && table.scale == 1 && table.j_ratio == 1) return {no_factors, {}};
  const unsigned table_bits = table.u_bits + table.j_bits;
  table.as_twiddles = lists_twiddles(field, pass.job.extent, table_bits, limits);
  if (table.as_twiddles) return {as_twiddles, table};
  if (lists_factors(field, pass.job.extent, table_bits)) return {listed, table};
  table.j_bits = pass.tile.log_threads();
  table.stepped = true;
  return {stepped, table};
}

// Narrow rows come in few shapes, so each may have pipelines of its own. A CPU would sooner compile fewer.
bool fixes_strides(const Extent& extent, const vulkan::Limits& limits) {
  return extent.columns <= 4 && !limits.software;
}

Dispatch dispatch_of(const Field& field, const Pass& pass, BufferId source, BufferId target,
                     NttTables& tables, const vulkan::Limits& limits) {
  const auto& [job, tile, bits_done, bits_left, is_first, scale, in, out, joined] = pass;
  const Extent& extent = job.extent;
  const BufferId twiddles = tables.twiddles(tile, pass.tile_root(field));
  const auto [form, factors] = factors_of(field, pass, limits);
  const bool shifts_output = pass.is_last() && job.out_shift != 1;
  const FactorTable out_factors =
      joined ? joined->factors
             : FactorTable{.j_ratio = field.power(job.out_shift, pow2(bits_done)), .j_bits = tile.log_size};
  const unsigned log_cosets = is_first ? job.log_cosets : 0;
  const uint64_t rows = pow2(extent.log_size - log_cosets);
  const uint64_t source_rows = is_first ? job.source_rows.value_or(rows) : rows;
  const uint64_t lines = extent.elements() >> tile.log_size >> tile.log_bundle;
  const uint32_t joined_cosets = joined ? joined->cosets : 0;

  // Where the last two passes both sweep memory from end to end, the last starts on what is still cached.
  const bool backwards =
      pass.is_last() && !is_first && (job.out_order == Order::bit_reversed || extent.batches > 1);
  const bool stages = in.order == staged || out.order == staged;
  const uint32_t staging_words = stages ? tile.invocations() << tile.log_values >> 2 : 0;
  const bool pads = source_rows < rows;
  const bool has_many_lines = lines > pow2(31);
  std::vector<uint32_t> constants =
      tile_constants(field, tile, pass.tile_root(field), {in.log_run, out.log_run, staging_words});
  constants.insert(constants.end(), {in.order, out.order, form, shifts_output, pads, pass.is_last(),
                                     backwards, log_cosets, has_many_lines, joined_cosets});
  if (fixes_strides(extent, limits)) {
    constants.insert(constants.end(), {static_cast<uint32_t>(pass.columns()), in.digit_shift, out.digit_shift,
                                       factors.j_stride()});
  }

  const std::string bundle = tile.log_bundle == 0 ? "" : fmt::format("_x{}", pow2(tile.log_bundle));
  return {
      .shader = variant_of(joined ? "ntt/joined_pass" : "ntt/pass", field.id) + bundle,
      .invocations = tile.invocations(),
      .constants = std::move(constants),
      .arguments = {source, target, twiddles, form == no_factors ? twiddles : tables.factors(factors),
                    shifts_output || joined ? tables.factors(out_factors) : twiddles,
                    joined ? tables.twiddles(tile, joined->root) : twiddles, lines, pass.columns(),
                    source_rows, extent.log_size - tile.log_size, in.digit_shift, in.reverses_rest,
                    out.digit_shift, out.reverses_rest, factors.reverses_u ? bits_left : 0U, factors.u_bits,
                    factors.u_stride(), factors.j_stride()},
      .groups = ceil_div(lines, pow2(tile.log_lines)),
      .cost = (1 + joined_cosets) * tile_cost(field, tile),
  };
}

}  // namespace

void TransformPlanner::add(const CosetTransform& job, BufferId source, BufferId target) {
  for (const Pass& pass : passes_of(field_, job, tiles_of(field_, job, limits_)))
    plan_.dispatches.push_back(
        dispatch_of(field_, pass, pass.is_first ? source : target, target, tables_, limits_));
}

void TransformPlanner::add_extension(CosetTransform interpolation, CosetTransform evaluation, BufferId source,
                                     BufferId target) {
  const Extent& input = interpolation.extent;
  interpolation.out_order = evaluation.in_order = opposite(evaluation.out_order);
  evaluation.log_cosets = evaluation.extent.log_size - input.log_size;
  // With one coset, the coefficients can lie in the result.
  const BufferId coefficients =
      evaluation.log_cosets == 0 ? target : plan_.add_scratch(input.elements() * field_.element_bytes);

  std::vector<Tile> tiles = tiles_of(field_, evaluation, limits_);
  const std::optional<Tile> shared = joined_tile(tiles[0], field_, input, evaluation.log_cosets, limits_);
  if (!shared || tiles.size() == 1 || evaluation.out_order == Order::natural) {
    add(interpolation, source, coefficients);
    add(evaluation, coefficients, target);
    return;
  }

  // The top digit of the coefficients is the last that one transform makes, and the first that the other
  // takes.
  tiles[0] = *shared;
  const std::vector<Pass> later = passes_of(field_, evaluation, tiles);
  std::ranges::reverse(tiles);
  // The interpolation's first pass transposes, and may have a wider tile for that.
  const Tile transposing = tiles_of(field_, interpolation, limits_)[0];
  if (transposing.log_size == tiles[0].log_size) tiles[0] = transposing;
  std::vector<Pass> passes = passes_of(field_, interpolation, tiles);
  passes.back().out = later[0].out;
  passes.back().joined = {1U << evaluation.log_cosets, later[0].tile_root(field_),
                          listed_factors(field_, later[0])};
  passes.insert(passes.end(), later.begin() + 1, later.end());
  for (size_t i = 0; i < passes.size(); ++i) {
    const BufferId next = i + 1 < tiles.size() ? coefficients : target;
    plan_.dispatches.push_back(dispatch_of(field_, passes[i], source, next, tables_, limits_));
    source = next;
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
