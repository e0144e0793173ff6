#include "engine/kernels/ntt/ntt_tiling.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "engine/base/bits.hpp"

namespace zkgpu::kernels {
namespace {

// The best tile for a digit, and the cost of a pass of it: roughly its microseconds over 2^24 elements on an
// H100. Digits of 6 to 10 bits were timed; the other costs are estimates.
struct Choice {
  Tile tile;
  unsigned cost;
};

constexpr std::array<Choice, 13> choices_32{{
    {{0, 0, 8}, 48},
    {{1, 1, 8}, 48},
    {{2, 2, 8}, 48},
    {{3, 2, 7}, 48},
    {{4, 3, 7}, 50},
    {{5, 3, 6}, 51},
    {{6, 3, 5}, 52},
    {{7, 4, 5}, 56},
    {{8, 4, 4}, 61},
    {{9, 3, 3}, 85},
    {{10, 4, 3}, 100},
    {{11, 4, 1}, 140},
    {{12, 4, 0}, 180},
}};
// Bundles of four columns give long digits the lines that they need to use whole cache lines.
constexpr std::array<Choice, 11> choices_bundled{{
    {{0, 0, 8, 2}, 48},
    {{1, 1, 7, 2}, 48},
    {{2, 2, 6, 2}, 48},
    {{3, 3, 6, 2}, 48},
    {{4, 3, 6, 2}, 50},
    {{5, 3, 5, 2}, 50},
    {{6, 3, 4, 2}, 50},
    {{7, 3, 4, 2}, 51},
    {{8, 3, 3, 2}, 63},
    {{9, 3, 3, 2}, 67},
    {{10, 4, 3, 2}, 74},
}};
constexpr std::array<Choice, 13> choices_64{{
    {{0, 0, 8}, 100},
    {{1, 1, 8}, 100},
    {{2, 2, 8}, 100},
    {{3, 2, 7}, 102},
    {{4, 3, 7}, 105},
    {{5, 3, 6}, 108},
    {{6, 3, 5}, 112},
    {{7, 4, 4}, 137},
    {{8, 4, 3}, 143},
    {{9, 3, 2}, 160},
    {{10, 4, 1}, 250},
    {{11, 4, 0}, 300},
    {{12, 4, 0}, 350},
}};
constexpr std::array<Choice, 11> choices_256{{
    {{0, 0, 7}, 400},
    {{1, 1, 7}, 500},
    {{2, 2, 7}, 550},
    {{3, 2, 6}, 780},
    {{4, 2, 5}, 850},
    {{5, 2, 4}, 1080},
    {{6, 2, 3}, 1140},
    {{7, 2, 2}, 1370},
    {{8, 2, 1}, 1420},
    {{9, 2, 0}, 1700},
    {{10, 2, 0}, 1850},
}};

// Lavapipe's shared memory costs more than its main memory, so these tiles stay in registers.
constexpr std::array<Choice, 5> choices_cpu{
    {{{0, 0, 6}, 1}, {{1, 1, 6}, 1}, {{2, 2, 6}, 1}, {{3, 3, 6}, 1}, {{4, 4, 6}, 1}}};

// On a CPU, a job of fewer elements than this takes less time than compiling the fastest code for it.
constexpr uint64_t long_cpu_job = pow2(21);

// Without bundles, a digit of this many bits or more leaves its tile too few lines to use whole cache
// lines.
constexpr size_t long_digit = 9;

// Halves the bundles and doubles the lines, so that the tile covers the same columns.
void halve_bundles(Tile& tile) {
  --tile.log_bundle;
  ++tile.log_lines;
}

// Returns the field's table, which is indexed by the number of bits in the digit.
std::span<const Choice> choices_for(const Field& field) {
  switch (field.arithmetic) {
    case Arithmetic::prime31:
      return choices_32;
    case Arithmetic::goldilocks:
      return choices_64;
    case Arithmetic::prime256:
      break;
  }
  return choices_256;
}

// Small jobs would have too few tiles of bundles, and short rows too few lines.
bool takes_bundles(const Field& field, const Extent& extent, const vulkan::Limits& limits) {
  return field.arithmetic == Arithmetic::prime31 && !limits.software &&
         extent.elements() >= limits.filling_elements && extent.columns >= 16 && extent.columns % 2 == 0;
}

Choice bundled_choice(size_t digit, const Extent& extent) {
  Choice choice = choices_bundled.at(digit);
  if (extent.columns % 4 != 0) halve_bundles(choice.tile);
  return choice;
}

std::vector<Choice> choices_for(const Field& field, const Extent& extent, bool is_ragged,
                                const vulkan::Limits& limits) {
  if (limits.software && field.element_bytes < 32 && extent.elements() >= long_cpu_job)
    return {choices_cpu.begin(), choices_cpu.end()};
  std::vector<Choice> choices(choices_for(field).begin(), choices_for(field).end());
  if (takes_bundles(field, extent, limits)) {
    // Short digits gain only where rows end inside a cache line.
    choices.resize(choices_bundled.size());
    for (size_t digit = extent.columns % 16 == 0 ? long_digit : 0; digit < choices.size(); ++digit)
      choices[digit] = bundled_choice(digit, extent);
  } else if (is_ragged) {
    choices.resize(long_digit);
  }
  return choices;
}

// The digits of least total cost, longest first, since the first pass has no factors to apply.
std::vector<unsigned> cheapest_digits(std::span<const Choice> choices, unsigned log_size) {
  if (log_size == 0) return {0};
  std::vector<std::pair<unsigned, unsigned>> cost_and_digit(log_size + 1, {~0U, 0});
  cost_and_digit[0].first = 0;
  for (unsigned bits = 1; bits <= log_size; ++bits) {
    for (unsigned digit = 1; digit <= bits && digit < choices.size(); ++digit) {
      const unsigned cost = cost_and_digit[bits - digit].first + choices[digit].cost;
      cost_and_digit[bits] = std::min(cost_and_digit[bits], {cost, digit});
    }
  }
  std::vector<unsigned> digits;
  for (unsigned bits = log_size; bits > 0; bits -= digits.back())
    digits.push_back(cost_and_digit[bits].second);
  std::ranges::sort(digits, std::greater{});
  return digits;
}

// A small job cannot fill a GPU, and lasts as long as one invocation does, so each takes fewer values. On a
// CPU that is the code that compiles soonest.
unsigned log_values_for(const Tile& tile, const Field& field, uint64_t elements,
                        const vulkan::Limits& limits) {
  constexpr unsigned log_enough_invocations = 16, log_most_threads = 7;
  unsigned log_values = field.element_bytes == 32 ? 1 : 2;
  if (!limits.software || elements >= long_cpu_job) {
    log_values = std::max({log_values, floor_log2(elements >> log_enough_invocations | 1),
                           std::max(tile.log_size, log_most_threads) - log_most_threads});
  }
  return std::min(tile.log_values, log_values);
}

// Cuts the tile down to the device and the job.
std::optional<Tile> fit_to_device(Tile tile, const Field& field, uint64_t elements,
                                  const vulkan::Limits& limits, unsigned log_least_points = 0) {
  tile.log_values = log_values_for(tile, field, elements >> tile.log_bundle, limits);

  // One word of each point may take two thirds of shared memory, which leaves room for padding. The wide
  // fields send three words at once, or nine for up to 256 points, and either fits the least shared memory.
  unsigned log_points =
      std::min(floor_log2(limits.shared_bytes / 6), floor_log2(limits.invocations) + tile.log_values);
  if (tile.log_size > log_points) return std::nullopt;
  // Small jobs take smaller tiles, to reach more multiprocessors. A CPU always takes the least, so that fewer
  // pipelines have to be compiled.
  constexpr unsigned log_enough_groups = 8, log_least_invocations = 6;
  const unsigned log_share =
      limits.software ? 0 : floor_log2(elements >> tile.log_bundle >> log_enough_groups | 1);
  log_points =
      std::min(log_points, std::max({log_share, tile.log_values + log_least_invocations, log_least_points}));
  tile.log_lines = std::min(tile.log_lines, std::max(log_points, tile.log_size) - tile.log_size);
  return tile;
}

// For natural output the first pass writes along rows, and where those are long and end inside sectors, so
// does each of its runs. Partly written sectors are slow, so that pass takes the shortest digit and twice the
// lines.
void widen_first_pass(std::vector<Tile>& tiles, const Field& field) {
  std::ranges::reverse(tiles);
  ++tiles[0].log_lines;
  // Twice the invocations leave each half the registers.
  if (field.element_bytes == 8) tiles[0].log_values = std::min(tiles[0].log_values, 3U);
}

// With its factors, a Goldilocks pass is short of registers, so these tiles let more workgroups be in flight.
void lighten_later_passes(std::vector<Tile>& tiles, const Extent& extent, Order out_order) {
  for (Tile& tile : std::span(tiles).subspan(1)) {
    if (tile.log_size == 6 && extent.columns == 1) --tile.log_lines;
    if (tile.log_size != 8) continue;
    const bool is_last = &tile == &tiles.back(), ends_reversed = out_order == Order::bit_reversed;
    if (is_last || ends_reversed) tile.log_values = 3;
    // Each line is contiguous then, and needs no neighbours.
    if (is_last && ends_reversed && extent.columns == 1) tile.log_lines = 1;
  }
}

}  // namespace

std::optional<Tile> choose_tile(const Field& field, unsigned log_size, uint64_t elements,
                                const vulkan::Limits& limits) {
  if (log_size >= choices_for(field).size()) return std::nullopt;
  return fit_to_device(choices_for(field)[log_size].tile, field, elements, limits);
}

std::vector<Tile> choose_passes(const Field& field, const Extent& extent, Order out_order,
                                const vulkan::Limits& limits) {
  const uint64_t row_bytes = extent.columns * field.element_bytes;
  const bool is_ragged =
      out_order == Order::natural && row_bytes > 2 * sector_bytes && row_bytes % sector_bytes != 0;
  std::vector<Choice> choices = choices_for(field, extent, is_ragged, limits);
  while (!fit_to_device(choices.back().tile, field, extent.elements(), limits)) choices.pop_back();

  std::vector<Tile> tiles;
  for (const unsigned digit : cheapest_digits(choices, extent.log_size)) tiles.push_back(choices[digit].tile);
  if (is_ragged) widen_first_pass(tiles, field);
  if (field.arithmetic == Arithmetic::goldilocks) lighten_later_passes(tiles, extent, out_order);
  // The second pass of a wide field reads its factors as twiddles, so it takes the digit with the smallest
  // table.
  if (field.arithmetic == Arithmetic::prime256 && tiles.size() > 2) std::swap(tiles[1], tiles.back());
  // Between passes a line's points lie far apart, so even a small job keeps four lines of narrow elements
  // side by side, if that leaves its tile small.
  const bool keeps_lines = tiles.size() > 1 && field.element_bytes < 32 && !limits.software;
  for (Tile& tile : tiles) {
    const unsigned log_least_points = keeps_lines ? std::min(tile.log_size + 2, 10U) : 0;
    tile = fit_to_device(tile, field, extent.elements(), limits, log_least_points).value();
  }
  return tiles;
}

// Joining saves two trips through memory, which matters only in 31-bit fields. An invocation holds the
// coefficients too, and goes through the cosets one after another.
std::optional<Tile> joined_tile(Tile tile, const Field& field, const Extent& input, unsigned log_cosets,
                                const vulkan::Limits& limits) {
  constexpr unsigned most_log_cosets = 4, log_most_words = 5;
  if (field.arithmetic != Arithmetic::prime31 || limits.software ||
      input.elements() < limits.filling_elements / 4 || log_cosets > most_log_cosets) {
    return std::nullopt;
  }
  const Extent output{input.log_size, input.columns, input.batches << log_cosets};
  if (takes_bundles(field, output, limits)) tile = bundled_choice(tile.log_size, input).tile;
  if (tile.log_values + tile.log_bundle > log_most_words) halve_bundles(tile);
  return fit_to_device(tile, field, input.elements(), limits);
}

// A listed factor saves a product, but has to be read. Narrow fields are bound by memory, so they list only
// tables that stay in the cache and those that many columns share; wide ones are bound by products, and list
// all but huge tables.
bool lists_factors(const Field& field, const Extent& extent, unsigned table_bits) {
  const uint64_t bytes = field.element_bytes << table_bits;
  return bytes <= pow2(field.element_bytes == 32 ? 28 : 23) || extent.columns * extent.batches >= 16;
}

// A table of twiddles takes at most 7 MiB, and stays in a GPU's cache. A small job would only wait for it.
bool lists_twiddles(const Field& field, const Extent& extent, unsigned table_bits,
                    const vulkan::Limits& limits) {
  return field.element_bytes == 32 && table_bits <= 16 && extent.elements() >= limits.filling_elements / 64;
}

std::vector<uint32_t> tile_constants(const Field& field, const Tile& tile, const Element& root,
                                     const TileAccess& access) {
  const Element own = field.root(tile.log_values), wanted = field.power(root, pow2(tile.log_threads()));
  uint32_t root_power = 1;
  while (root_power < pow2(tile.log_values) && field.power(own, root_power) != wanted) root_power += 2;
  return {tile.log_size,      tile.log_values, tile.log_lines,    access.log_run_in,
          access.log_run_out, root_power,      access.spare_words};
}

uint64_t product_cost(const Field& field) {
  return field.element_bytes == 32 ? 400 : 2 * field.element_bytes;
}

uint64_t tile_cost(const Field& field, const Tile& tile) {
  return (tile.log_size / 2 + 3) * product_cost(field) << tile.log_values << tile.log_bundle;
}

}  // namespace zkgpu::kernels
