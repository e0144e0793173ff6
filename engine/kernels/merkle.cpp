// A tree is a digest for each row, the layers inside the leaves, and then the layers that the result keeps.
#include "engine/kernels/planner.hpp"

#include <algorithm>

#include "engine/base/bits.hpp"
#include "engine/kernels/permutation_table.hpp"
#include "engine/ops/spec.hpp"

namespace zkgpu::kernels {
namespace {

// Bounds on one invocation's stretch of a row. lavapipe ends all loops after 65535 passes, of which a
// permutation takes fewer than 100.
constexpr uint64_t most_blocks = 256;
constexpr uint64_t most_cost = 1U << 22;

// Smaller layers leave most of a large GPU idle and last as long as one permutation, so several share a
// dispatch.
constexpr uint64_t most_fused_nodes = 1U << 15;
constexpr unsigned most_fused_levels = floor_log2(PermutationTable::invocations) + 1;

// Consecutive digests in a buffer.
struct Place {
  BufferId buffer;
  uint64_t first = 0;
};

uint32_t word(uint64_t value) { return static_cast<uint32_t>(std::min<uint64_t>(value, UINT32_MAX)); }

class TreePlanner {
 public:
  TreePlanner(const MerkleSpec& spec, const Shape& input, const vulkan::Limits& limits)
      : spec_(spec), hash_(hash_of(spec.hash)), input_(input), limits_(limits) {}

  Plan finish() && {
    const PermutationTable sponge(plan_, hash_.sponge);
    const PermutationTable compression =
        hash_.compression == hash_.sponge ? sponge : PermutationTable(plan_, hash_.compression);
    const std::vector<BufferId> stages = leaf_stages();
    if (spec_.leaves == Leaves::rows) {
      hash_rows(sponge, stages[0]);
    } else {
      pad_rows(stages[0]);
    }
    for (size_t level = 1; level < stages.size(); ++level) {
      add_layers(compression, {stages[level - 1]}, input_.rows >> (level - 1), {stages[level]}, 1);
    }
    add_kept_layers(compression);
    return std::move(plan_);
  }

 private:
  [[nodiscard]] uint64_t leaves() const { return input_.rows >> spec_.log_rows_per_leaf; }
  [[nodiscard]] uint64_t state_element_bytes() const { return field_of(hash_.state_field()).element_bytes; }
  [[nodiscard]] uint64_t digest_bytes() const { return hash_.digest_length * state_element_bytes(); }

  // Returns where the rows' digests go, and then each layer up to the leaves. Two scratch buffers take turns.
  std::vector<BufferId> leaf_stages() {
    std::vector<BufferId> stages;
    for (unsigned level = 0; level < spec_.log_rows_per_leaf; ++level) {
      stages.push_back(level < 2 ? plan_.add_scratch((input_.rows >> level) * digest_bytes())
                                 : stages[level - 2]);
    }
    stages.push_back(result_buffer);
    return stages;
  }

  void hash_rows(const PermutationTable& sponge, BufferId target) {
    const uint64_t row_length = input_.row_length();
    const uint64_t bytes = input_.element_bytes();
    const uint64_t blocks = hash_.blocks_of(row_length);
    const uint64_t stretch = std::min(most_blocks, most_cost / sponge.cost());
    const BufferId states =
        blocks > stretch ? plan_.add_scratch(input_.rows * hash_.state_length() * state_element_bytes())
                         : target;
    const uint64_t gap = (input_.column_stride() - input_.degree) * bytes;
    const uint64_t run = gap == 0 ? 1 : input_.degree;
    for (uint64_t done = 0; done < blocks; done += stretch) {
      const uint64_t count = std::min(stretch, blocks - done);
      const uint64_t place = done * hash_.block_length;
      plan_.dispatches.push_back(sponge.dispatch(
          "merkle/rows", input_.rows, count,
          {operand_buffer(0), states, target, input_.rows, input_.row_stride() * bytes,
           input_.index(0, std::min(place, row_length - 1)) * bytes, gap, word(run), word(run - place % run),
           word(row_length - place), word(count), word(done == 0 ? 1 : 0),
           word(done + count == blocks ? 1 : 0), ceil_log2(leaves()), spec_.log_rows_per_leaf}));
      // A CPU would sooner have fewer shaders to compile.
      plan_.dispatches.back().constants.push_back(run > 1 || limits_.software ? 1 : 0);
    }
  }

  void pad_rows(BufferId target) {
    const uint64_t words = input_.element_bytes() / 4;
    plan_.dispatches.push_back(
        {.shader = "merkle/digests",
         .invocations = PermutationTable::invocations,
         .constants = {},
         .arguments = {operand_buffer(0), target, input_.rows, input_.row_stride() * words,
                       input_.column_stride() * words, word(input_.degree * words),
                       word(input_.row_length() * words), word(digest_bytes() / 4), ceil_log2(leaves()),
                       spec_.log_rows_per_leaf},
         .groups = ceil_div(input_.rows, PermutationTable::invocations),
         .cost = 400});
  }

  void add_layers(const PermutationTable& compression, Place source, uint64_t nodes, Place target,
                  unsigned levels) {
    plan_.dispatches.push_back(
        compression.dispatch("merkle/layers", ceil_div(nodes, 2), levels,
                             {source.buffer, target.buffer, source.first, target.first, nodes, levels}));
  }

  void add_kept_layers(const PermutationTable& compression) {
    // Idle invocations cost a CPU as much as busy ones.
    const uint64_t fused_nodes = limits_.software ? 32 : most_fused_nodes;
    const std::vector<TreeLayer> layers = tree_layers(leaves(), spec_.depth);
    for (unsigned level = 0; level < spec_.depth;) {
      const TreeLayer& layer = layers[level];
      const unsigned levels =
          layer.nodes > fused_nodes ? 1 : std::min(most_fused_levels, spec_.depth - level);
      add_layers(compression, {result_buffer, layer.first}, layer.nodes, {result_buffer, layer.end()},
                 levels);
      level += levels;
    }
  }

  const MerkleSpec& spec_;
  const Hash& hash_;
  const Shape& input_;
  const vulkan::Limits& limits_;
  Plan plan_;
};

}  // namespace

Plan plan(const MerkleSpec& spec, Operands operands, const vulkan::Limits& limits) {
  return TreePlanner(spec, operands[0], limits).finish();
}

}  // namespace zkgpu::kernels
