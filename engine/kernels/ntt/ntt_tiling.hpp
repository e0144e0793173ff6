// How an NTT is cut into passes, and a pass into the tiles of shaders/ntt/tile.glsl.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/ops/spec.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

// A sector is the least memory that a GPU reads or writes.
inline constexpr uint64_t sector_bytes = 32;

// 2^log_lines transforms of 2^log_size points, with 2^log_values points in each invocation. A line is a
// bundle of 2^log_bundle adjacent columns.
struct Tile {
  unsigned log_size = 0;
  unsigned log_values = 0;
  unsigned log_lines = 0;
  unsigned log_bundle = 0;

  [[nodiscard]] unsigned log_threads() const { return log_size - log_values; }
  [[nodiscard]] uint32_t invocations() const { return 1U << (log_threads() + log_lines); }
};

// `batches` matrices, one after another, of 2^log_size rows that each hold `columns` elements.
struct Extent {
  unsigned log_size = 0;
  uint64_t columns = 1;
  uint64_t batches = 1;

  [[nodiscard]] uint64_t elements() const { return batches * columns << log_size; }
};

// Returns the tile for NTTs of 2^log_size points in a job of `elements`, or none if such an NTT is too long
// to stay on chip.
std::optional<Tile> choose_tile(const Field& field, unsigned log_size, uint64_t elements,
                                const vulkan::Limits& limits);

// Returns the tile of each pass. Their sizes multiply to the transform's.
std::vector<Tile> choose_passes(const Field& field, const Extent& extent, Order out_order,
                                const vulkan::Limits& limits);

// Returns the tile of a pass that ends an interpolation and starts the transforms on its cosets, given the
// tile of the latter alone. Returns none where two passes are faster.
std::optional<Tile> joined_tile(Tile tile, const Field& field, const Extent& input, unsigned log_cosets,
                                const vulkan::Limits& limits);

// Whether a pass should read each of 2^table_bits factors from a table, rather than step from one to the
// next.
bool lists_factors(const Field& field, const Extent& extent, unsigned table_bits);

// Whether a pass should list its factors as twiddles, which are larger, but cheaper to multiply by.
bool lists_twiddles(const Field& field, const Extent& extent, unsigned table_bits,
                    const vulkan::Limits& limits);

// How a tile accesses memory: the lines that lie side by side where it is read and written, and the shared
// memory that the kernel needs besides the tile's own.
struct TileAccess {
  unsigned log_run_in = 0;
  unsigned log_run_out = 0;
  uint32_t spare_words = 0;
};
// Returns the tile's specialisation constants, for a transform with this root of order 2^log_size.
std::vector<uint32_t> tile_constants(const Field& field, const Tile& tile, const Element& root,
                                     const TileAccess& access);
uint64_t tile_cost(const Field& field, const Tile& tile);

// Returns roughly the instructions in the shaders' `multiply`.
uint64_t product_cost(const Field& field);

}  // namespace zkgpu::kernels
