// The tables that transforms read. Each is added to the plan once, however many passes ask for it.
#pragma once

#include <array>
#include <map>
#include <tuple>

#include "engine/kernels/ntt/ntt_tiling.hpp"
#include "engine/kernels/run/plan.hpp"

namespace zkgpu::kernels {

// factor(u, j) = scale * u_ratio^u * (j_ratio * root^u)^j, as shaders/ntt/factors.comp fills it in.
struct FactorTable {
  Element scale = 1;
  Element u_ratio = 1;
  Element j_ratio = 1;
  Element root = 1;
  unsigned u_bits = 0;
  unsigned j_bits = 0;
  bool reverses_u = true;
  bool u_is_high = true;     // the factors of one u are adjacent; otherwise those of one j
  bool stepped = false;      // one more j holds the ratio between j + 2^j_bits and j
  bool as_twiddles = false;  // only in a wide field, and never stepped

  [[nodiscard]] uint32_t j_count() const { return (1U << j_bits) + (stepped ? 1 : 0); }
  [[nodiscard]] uint32_t u_stride() const { return u_is_high ? j_count() : 1; }
  [[nodiscard]] uint32_t j_stride() const { return u_is_high ? 1 : 1U << u_bits; }

  friend auto operator<=>(const FactorTable&, const FactorTable&) = default;
};

// Lays twiddles out as the shaders' load_twiddle reads them. Each is cut into pieces of 16 bytes, and each
// piece has its own array, so that neighbouring invocations read neighbouring bytes.
std::vector<std::byte> twiddle_table(const Field& field, std::span<const Element> entries);

class NttTables {
 public:
  // Where the shift is an argument, the plan is made for a stand-in, and `stand_ins` is what the call's data
  // would then hold. A table whose ratios are among those is scratch, which each run fills from the call's
  // real data.
  NttTables(Plan& plan, const Field& field, std::vector<Element> stand_ins = {})
      : plan_(plan), field_(field), stand_ins_(std::move(stand_ins)) {}

  // These serve the rounds of a tile, whose root has order 2^tile.log_size.
  BufferId twiddles(const Tile& tile, const Element& root);
  BufferId factors(const FactorTable& table);

 private:
  Plan& plan_;
  const Field& field_;
  std::vector<Element> stand_ins_;
  std::map<std::tuple<unsigned, Element>, BufferId> twiddles_;
  std::map<FactorTable, BufferId> factors_;
};

}  // namespace zkgpu::kernels
