#include "engine/kernels/ntt/ntt_tables.hpp"

#include <algorithm>
#include <cstring>

#include "engine/base/bits.hpp"
#include "engine/base/error.hpp"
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
  const uint64_t bytes = table.j_count() * entry_bytes << table.u_bits;
  const bool is_per_run = !stand_ins_.empty() && (table.u_ratio != 1 || table.j_ratio != 1);
  const BufferId id = is_per_run ? plan_.add_scratch(bytes) : plan_.add_unfilled_table(bytes);
  if (is_per_run) plan_.call_bytes = stand_ins_.size() * field_.element_bytes;

  const std::vector<Element> own{table.scale, table.root, table.u_ratio, table.j_ratio};
  const BufferId constants = plan_.add_table(montgomery_table(field_, own));
  const std::vector<Element>& ratios = is_per_run ? stand_ins_ : own;
  const auto place_of = [&](const Element& ratio) {
    const auto found = std::ranges::find(ratios, ratio);
    if (found == ratios.end()) throw system_failure("internal error: a ratio is no power of the shift");
    return static_cast<uint32_t>(found - ratios.begin());
  };
  // An invocation's run of j is as short as lets about 2^15 invocations share the table.
  const unsigned run_bits = std::min(table.j_bits, std::max(table.u_bits + table.j_bits, 17U) - 15);
  (is_per_run ? plan_.dispatches : plan_.setup)
      .push_back({
          .shader = variant_of("ntt/factors", field_.id),
          .invocations = invocations,
          .constants = {table.as_twiddles},
          .arguments = {id, constants, is_per_run ? call_buffer : constants, place_of(table.u_ratio),
                        place_of(table.j_ratio), table.u_bits, uint32_t{table.reverses_u}, table.j_bits,
                        run_bits, uint32_t{table.stepped}, table.u_stride(), table.j_stride()},
          .groups = ceil_div(pow2(table.u_bits + table.j_bits - run_bits), invocations),
          .cost = ((table.as_twiddles ? 3 : 1) * pow2(run_bits) + 4 * table.u_bits + 2 * table.j_bits) *
                  product_cost(field_),
      });
  factors_.emplace(table, id);
  return id;
}

}  // namespace zkgpu::kernels
