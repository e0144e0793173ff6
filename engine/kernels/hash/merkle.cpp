// A Merkle tree is built in three steps: a digest for each row, the layers that compress the rows of each
// leaf, and then the layers that the result keeps.
#include "engine/kernels/planner.hpp"

#include <algorithm>
#include <map>

#include "engine/base/bits.hpp"
#include "engine/kernels/hash/permutation_table.hpp"
#include "engine/ops/spec.hpp"

namespace zkgpu::kernels {
namespace {

// Bounds on one invocation's stretch of a row. lavapipe ends all loops after 65535 iterations, and a
// permutation takes fewer than max(100, cost / 200) of them.
constexpr uint64_t most_blocks = 256;
constexpr uint64_t most_cost = 1U << 22;

// Layers up to this size leave most of a large GPU idle and last as long as one permutation, so several share
// a dispatch.
constexpr uint64_t most_fused_nodes = 1U << 15;

// Teams are used only up to these numbers of invocations, beyond which they would wait for each other. In
// layers, half of the invocations are idle.
constexpr uint64_t most_members_in_rows = 1U << 16, most_members_in_layers = 1U << 15;

// Consecutive digests in a buffer.
struct Place {
  BufferId buffer;
  uint64_t first = 0;
};

// The digests that a layer is made from. As in shaders/merkle/tree.glsl, siblings may lie apart.
struct Children {
  Place place;
  uint64_t nodes;
  uint64_t apart = 0;
};

class TreePlanner {
 public:
  TreePlanner(const MerkleSpec& spec, Operands inputs, const vulkan::Limits& limits)
      : spec_(spec),
        hash_(spec.hash),
        inputs_(inputs),
        limits_(limits),
        layers_(tree_layers(spec.leaf_count(inputs), spec.depth)) {}

  Plan finish() && {
    add_leaves();
    for (unsigned level = 0; level < spec_.depth;) level += add_layers_above(level);
    return std::move(plan_);
  }

 private:
  [[nodiscard]] uint64_t digest_bytes() const { return digests_shape(hash_, 1).bytes(); }
  [[nodiscard]] bool has_matrices(unsigned level) const {
    return std::ranges::count(spec_.levels, level) > 0;
  }

  // A CPU has no idle cores for teams to use.
  [[nodiscard]] bool takes_teams(const Permutation& permutation, uint64_t tasks,
                                 uint64_t most_members) const {
    return has_teams(permutation) && !limits_.software && tasks * permutation.width <= most_members;
  }
  [[nodiscard]] Crew crew_for_rows(uint64_t rows) const {
    return takes_teams(hash_.sponge, rows, most_members_in_rows) ? Crew::separate_team : Crew::alone;
  }
  [[nodiscard]] Crew crew_for_layer(uint64_t nodes) const {
    return takes_teams(hash_.compression, nodes, most_members_in_layers) ? Crew::team : Crew::alone;
  }

  const PermutationTable& table_of(const Permutation& permutation, Crew crew) {
    return tables_.try_emplace({permutation == hash_.sponge, crew}, plan_, permutation, limits_, crew)
        .first->second;
  }

  // All levels reuse one scratch buffer, which grows to the largest size that any needs.
  BufferId shared_scratch(std::optional<BufferId>& buffer, uint64_t bytes) {
    if (!buffer) buffer = plan_.add_scratch(bytes);
    plan_.scratch_bytes[buffer->index] = std::max(plan_.scratch_bytes[buffer->index], bytes);
    return *buffer;
  }

  // The rows' digests, and each layer from them up to the leaves, alternate between two scratch buffers.
  void add_leaves() {
    const uint64_t rows = layers_[0].nodes << spec_.log_rows_per_leaf;
    std::vector<BufferId> stages;
    for (unsigned level = 0; level < spec_.log_rows_per_leaf; ++level)
      stages.push_back(level < 2 ? plan_.add_scratch((rows >> level) * digest_bytes()) : stages[level - 2]);
    stages.push_back(result_buffer);
    if (spec_.leaves == Leaves::rows) {
      hash_rows(0, {stages[0]});
    } else {
      pad_rows(spec_.operands_at(0).front(), stages[0]);
    }
    for (size_t level = 1; level < stages.size(); ++level)
      compress({{stages[level - 1]}, rows >> (level - 1)}, {stages[level]}, 1);
  }

  void hash_rows(unsigned level, Place target) {
    const std::vector<size_t> operands = spec_.operands_at(level);
    const Crew crew = crew_for_rows(inputs_[operands.front()].rows);
    const PermutationTable& sponge = table_of(hash_.sponge, crew);
    const uint64_t block_length = hash_.block_length(),
                   stretch = std::min(most_blocks, most_cost / sponge.cost());
    uint64_t absorbed = 0;
    for (const size_t operand : operands) {
      const Shape& input = inputs_[operand];
      const uint64_t length = input.row_length(), skipped = absorbed % block_length;
      const uint64_t blocks = hash_.blocks_of(skipped + length), bytes = input.element_bytes();
      const uint64_t state_bytes = hash_.sponge.width * digests_shape(hash_, 1).element_bytes();
      const BufferId states = blocks > stretch || operands.size() > 1
                                  ? shared_scratch(states_, input.rows * state_bytes)
                                  : target.buffer;
      const uint64_t gap = (input.column_stride() - input.degree) * bytes;
      const uint64_t run = gap == 0 ? 1 : input.degree;
      for (uint64_t done = 0; done < blocks; done += stretch) {
        const uint64_t count = std::min(stretch, blocks - done);
        const uint64_t own_skipped = done == 0 ? skipped : 0,
                       place = done * block_length + own_skipped - skipped;
        const bool is_first = absorbed == 0 && done == 0;
        const bool is_last = operand == operands.back() && done + count == blocks;
        // On a CPU it is better to compile fewer pipelines, and teams gain nothing from specialised ones.
        const bool has_long_runs = run > 1 || limits_.software || crew != Crew::alone;
        const bool joins = operands.size() > 1 || crew != Crew::alone;
        plan_.dispatches.push_back(
            sponge.dispatch(crew == Crew::alone ? "merkle/rows" : "merkle/team_rows", input.rows, count,
                            {operand_buffer(operand), states, target.buffer, input.rows,
                             input.row_stride() * bytes, input.index(0, std::min(place, length - 1)) * bytes,
                             gap, target.first, word(run), word(run - place % run), word(own_skipped),
                             word(own_skipped + length - place), word(count), word(is_first ? 1 : 0),
                             word(is_last ? 1 : 0), ceil_log2(layers_[level].nodes), spec_.log_rows_per_leaf},
                            {has_long_runs, joins}));
      }
      absorbed += length;
    }
  }

  void pad_rows(size_t operand, BufferId target) {
    const Shape& input = inputs_[operand];
    const uint64_t words = input.element_bytes() / 4;
    plan_.dispatches.push_back(
        {.shader = "merkle/digests",
         .invocations = PermutationTable::invocations,
         .constants = {},
         .arguments = {operand_buffer(operand), target, input.rows, input.row_stride() * words,
                       input.column_stride() * words, word(input.degree * words),
                       word(input.row_length() * words), word(digest_bytes() / 4),
                       ceil_log2(layers_[0].nodes), spec_.log_rows_per_leaf},
         .groups = ceil_div(input.rows, PermutationTable::invocations),
         .cost = 400});
  }

  void compress(const Children& children, Place target, unsigned levels) {
    const uint64_t parents = ceil_div(children.nodes, 2);
    const Crew crew = crew_for_layer(parents);
    const PermutationTable& compression = table_of(hash_.compression, crew);
    plan_.dispatches.push_back(
        compression.dispatch(crew == Crew::alone ? "merkle/layers" : "merkle/team_layers", parents, levels,
                             {children.place.buffer, target.buffer, children.place.first, target.first,
                              children.nodes, children.apart, levels}));
  }

  // Adds one or more layers above `level`, and returns how many.
  unsigned add_layers_above(unsigned level) {
    const TreeLayer& layer = layers_[level];
    Children children{{result_buffer, layer.first}, layer.nodes};
    if (has_matrices(level + 1)) {
      const uint64_t nodes = layers_[level + 1].nodes;
      const BufferId halves = shared_scratch(halves_, 2 * nodes * digest_bytes());
      compress(children, {halves}, 1);
      hash_rows(level + 1, {halves, nodes});
      children = {{halves}, 2 * nodes, nodes};
    }
    // Idle invocations cost a CPU as much as busy ones.
    const bool fuses = layer.nodes <= (limits_.software ? 32 : most_fused_nodes);
    const auto crew_above = [&](unsigned below) { return crew_for_layer(layers_[below + 1].nodes); };
    const uint32_t tasks_in_group = table_of(hash_.compression, crew_above(level)).tasks_in_group();
    unsigned levels = 1;
    while (fuses && pow2(levels) <= tasks_in_group && level + levels < spec_.depth &&
           !has_matrices(level + levels + 1) && crew_above(level + levels) == crew_above(level))
      ++levels;
    compress(children, {result_buffer, layer.end()}, levels);
    return levels;
  }

  const MerkleSpec& spec_;
  const Hash& hash_;
  Operands inputs_;
  const vulkan::Limits& limits_;
  std::vector<TreeLayer> layers_;
  Plan plan_;
  std::map<std::pair<bool, Crew>, PermutationTable> tables_;  // by whether it is the sponge's, and crew
  std::optional<BufferId> states_, halves_;
};

}  // namespace

Plan plan(const MerkleSpec& spec, Operands operands, const vulkan::Limits& limits) {
  return TreePlanner(spec, operands, limits).finish();
}

}  // namespace zkgpu::kernels
