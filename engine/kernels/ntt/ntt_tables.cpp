#include "engine/kernels/ntt/ntt_tables.hpp"

#include <algorithm>
#include <cstring>

#include "engine/base/bits.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {
namespace {

// The round that has `left` points still to combine reads entries [left, 2 left): entry f (left / values) + j
// of those is w^(f j), for the root w of order `left`.
std::vector<std::byte> lay_out_twiddles(const Field& field, const Tile& tile, const Element& root) {
  const uint64_t size = pow2(tile.log_size), values = pow2(tile.log_values);
  // A tile of one round reads no twiddle, but its shader still takes an address.
  if (size <= values) return std::vector<std::byte>(sector_bytes);
  std::vector<Element> powers{1};
  while (powers.size() < size) powers.push_back(field.multiply(powers.back(), root));
  std::vector<Element> entries(2 * size);
  for (uint64_t left = size; left > values; left /= values) {
    for (uint64_t entry = 0; entry < left; ++entry) {
      const uint64_t f = entry / (left / values), j = entry % (left / values);
      entries[left + entry] = powers[f * j * (size / left)];
    }
  }
  return twiddle_table(field, entries);
}

}  // namespace

std::vector<std::byte> twiddle_table(const Field& field, std::span<const Element> entries) {
  const size_t words = to_twiddle(field, 0).size(), piece_words = std::min<size_t>(words, 4);
  std::vector<std::byte> table(entries.size() * words * 4);
  std::map<Element, std::vector<uint32_t>> known;
  for (size_t entry = 0; entry < entries.size(); ++entry) {
    std::vector<uint32_t>& twiddle = known[entries[entry]];
    if (twiddle.empty()) twiddle = to_twiddle(field, entries[entry]);
    for (size_t word = 0; word < words; word += piece_words) {
      std::memcpy(&table[4 * (word * entries.size() + entry * piece_words)], &twiddle[word], 4 * piece_words);
    }
  }
  return table;
}

BufferId NttTables::twiddles(const Tile& tile, const Element& root) {
  const std::tuple key{tile.log_values, root};
  if (!twiddles_.contains(key)) twiddles_.emplace(key, plan_.add_table(lay_out_twiddles(field_, tile, root)));
  return twiddles_.at(key);
}

BufferId NttTables::factors(const FactorTable& table) {
  if (const auto known = factors_.find(table); known != factors_.end()) return known->second;

  constexpr uint32_t invocations = 64;
  const uint64_t entry_bytes = table.as_twiddles ? 4 * to_twiddle(field_, 0).size() : field_.element_bytes;
  const BufferId id = plan_.add_unfilled_table(table.j_count() * entry_bytes << table.u_bits);
  const BufferId constants =
      plan_.add_table(montgomery_table(field_, {table.scale, table.u_ratio, table.j_ratio, table.root}));
  plan_.setup.push_back({
      .shader = variant_of("ntt/factors", field_.id),
      .invocations = invocations,
      .constants = {table.as_twiddles},
      .arguments = {id, constants, table.u_bits, uint32_t{table.reverses_u}, 1U << table.j_bits,
                    uint32_t{table.stepped}, table.u_stride(), table.j_stride()},
      .groups = ceil_div(pow2(table.u_bits), invocations),
      .cost = ((table.as_twiddles ? 3 : 1) * table.j_count() + 4 * table.u_bits) * product_cost(field_),
  });
  factors_.emplace(table, id);
  return id;
}

}  // namespace zkgpu::kernels
