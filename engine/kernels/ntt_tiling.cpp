#include "engine/kernels/ntt_tiling.hpp"

#include <algorithm>

#include "engine/math/bits.hpp"

namespace zkgpu::kernels {
namespace {

// What suits a size of element, as measured on an H100. All are logarithms.
struct Tuning {
  unsigned values;        // in an invocation
  unsigned usual_tile;    // points in a tile, where the work leaves the choice
  unsigned largest_tile;  // beyond which too few tiles share a multiprocessor to hide each other's waits
  unsigned least_run;     // adjacent elements that a strided access should take
};

Tuning tuning_for(const Field& field, const vulkan::Limits& limits) {
  Tuning tuning = field.element_bytes == 4   ? Tuning{4, 12, 13, 3}
                  : field.element_bytes == 8 ? Tuning{4, 11, 12, 2}
                                             : Tuning{2, 9, 10, 0};
  if (limits.software) tuning.values /= 2;
  // A tile may take three quarters of shared memory for one word of each point; padding needs the rest.
  const unsigned fits =
      std::min(floor_log2(limits.shared_bytes / 4 * 2 / 3), floor_log2(limits.invocations) + tuning.values);
  tuning.largest_tile = std::min(tuning.largest_tile, fits);
  tuning.usual_tile = std::min(tuning.usual_tile, fits);
  return tuning;
}

Tile fill_tile(unsigned log_size, const Extent& extent, unsigned least_lanes, const Tuning& tuning) {
  constexpr unsigned log_least_groups = 8, log_least_invocations = 6, log_usual_invocations = 8;
  const unsigned log_values = std::min(log_size, tuning.values);
  // Small jobs take smaller tiles, to reach more multiprocessors.
  const unsigned log_share = std::max(floor_log2(extent.elements()), log_least_groups) - log_least_groups;
  const unsigned log_points =
      std::min(tuning.usual_tile - tuning.values + log_values,
               std::clamp(log_share, log_values + log_least_invocations, log_values + log_usual_invocations));
  return {log_size, log_values, std::max(log_points, log_size + least_lanes) - log_size};
}

}  // namespace

std::vector<Tile> choose_passes(const Field& field, const Extent& extent, const vulkan::Limits& limits) {
  const Tuning tuning = tuning_for(field, limits);
  const unsigned adjacent_lanes = std::min(tuning.least_run, floor_log2(extent.columns));
  if (extent.log_size + adjacent_lanes <= tuning.largest_tile) {
    return {fill_tile(extent.log_size, extent, adjacent_lanes, tuning)};
  }

  // Digits are as even as they can be in whole rounds, since a part of a round costs all of its twiddles.
  const unsigned longest = tuning.largest_tile - tuning.least_run;
  std::vector<Tile> tiles;
  unsigned left = extent.log_size;
  for (auto passes = static_cast<unsigned>(ceil_div(left, longest)); passes > 0; --passes) {
    const auto even = static_cast<unsigned>(ceil_div(left, passes));
    const auto whole = static_cast<unsigned>(ceil_div(even, tuning.values)) * tuning.values;
    const unsigned digit = passes > 1 && whole <= longest && whole - even < 2 ? whole : even;
    tiles.push_back(fill_tile(digit, extent, tuning.least_run, tuning));
    left -= digit;
  }
  return tiles;
}

// A listed factor saves a product, but has to be read. Narrow fields are bound by memory, so they list only
// what stays in a cache or serves many columns; wide ones are bound by products.
bool lists_factors(const Field& field, const Extent& extent, unsigned table_bits) {
  const uint64_t bytes = field.element_bytes << table_bits;
  return bytes <= (field.element_bytes == 32 ? pow2(28) : pow2(22)) ||
         pow2(table_bits) <= extent.elements() / 8;
}

std::vector<uint32_t> tile_constants(const Field& field, const Tile& tile, const Element& root,
                                     const Seating& seating, const vulkan::Limits& limits) {
  const Element own = field.root(tile.log_values), wanted = field.power(root, pow2(tile.log_threads()));
  uint32_t root_power = 1;
  while (root_power < pow2(tile.log_values) && field.power(own, root_power) != wanted) root_power += 2;
  return {tile.log_size,       tile.log_values, tile.log_lanes,          seating.log_run_in,
          seating.log_run_out, root_power,      limits.shared_bytes / 4, seating.spare_words};
}

uint64_t product_cost(const Field& field) {
  return field.element_bytes == 32 ? 400 : 2 * field.element_bytes;
}

uint64_t tile_cost(const Field& field, const Tile& tile) {
  return (tile.log_size / 2 + 3) * product_cost(field) << tile.log_values;
}

}  // namespace zkgpu::kernels
