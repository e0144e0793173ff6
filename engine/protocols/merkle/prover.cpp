#include "engine/protocols/merkle/prover.hpp"

#include <cstring>
#include <numeric>

#include "engine/base/host_memory.hpp"
#include "engine/protocols/merkle/verifier.hpp"

namespace zkgpu {
namespace {

// Rows of a tree's digests. Where there is none, a node has no sibling, and the zero digest stands in.
using NodeList = std::vector<std::optional<uint64_t>>;

// Returns the siblings that lead from these leaves to the cap, and that the leaves themselves do not give.
NodeList siblings_of(std::span<const TreeLayer> layers, std::vector<uint64_t> nodes, Siblings order) {
  NodeList siblings;
  std::ranges::sort(nodes);
  for (const TreeLayer& layer : layers.first(layers.size() - 1)) {
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    const auto before = static_cast<ptrdiff_t>(siblings.size());
    for (size_t i = 0; i < nodes.size(); ++i) {
      const uint64_t sibling = nodes[i] ^ 1;
      if (i + 1 < nodes.size() && nodes[i + 1] == sibling) {
        ++i;
      } else {
        siblings.push_back(sibling < layer.nodes ? std::optional(layer.first + sibling) : std::nullopt);
      }
    }
    if (order == Siblings::shared_falling) std::reverse(siblings.begin() + before, siblings.end());
    for (uint64_t& node : nodes) node /= 2;
  }
  return siblings;
}

std::vector<NodeList> sibling_lists(const Query& query, Siblings siblings) {
  const std::vector<TreeLayer> layers =
      tree_layers(query.tree->parameters().leaf_count(), query.tree->spec().depth);
  if (siblings != Siblings::full_paths) return {siblings_of(layers, query.leaves, siblings)};
  std::vector<NodeList> paths;
  for (const uint64_t leaf : query.leaves) paths.push_back(siblings_of(layers, {leaf}, siblings));
  return paths;
}

// An opened element may be held twice, and at its full length.
void require_room(std::span<const Query> queries) {
  Uint128 elements = 0;
  for (const auto& [tree, leaves] : queries) {
    const TreeParameters& parameters = tree->parameters();
    elements += Uint128{leaves.size()} * ((parameters.row_length() << parameters.log_rows_per_leaf) +
                                          tree->spec().depth * parameters.hash.digest_length);
  }
  require_host_memory(static_cast<uint64_t>(std::min<Uint128>(2 * sizeof(Element) * elements, UINT64_MAX)));
}

// Adds a selection of each matrix, and then one of the digests if any are wanted.
void select(const Query& query, std::span<const NodeList> lists, std::vector<Selection<Data>>& selections) {
  const MerkleTree& tree = *query.tree;
  const uint64_t leaves = tree.parameters().leaf_count();
  for (size_t i = 0; i < tree.matrices().size(); ++i) {
    std::vector<uint64_t> rows;
    for (const uint64_t leaf : query.leaves) {
      for (uint64_t row = leaf; row < tree.parameters().rows(); row += leaves)
        rows.push_back(row >> tree.spec().levels[i]);
    }
    selections.push_back({tree.matrices()[i], std::move(rows)});
  }
  std::vector<uint64_t> nodes;
  for (const NodeList& list : lists) {
    for (const auto& node : list) {
      if (node) nodes.push_back(*node);
    }
  }
  if (!nodes.empty()) selections.push_back({tree.digests(), std::move(nodes)});
}

// Takes what `select` asked for from the front of `fetched`.
Openings assemble(const Query& query, std::span<const NodeList> lists, std::span<const Matrix>& fetched) {
  Openings openings{std::vector<PackedRows>(query.leaves.size()), {}};
  for (const Matrix& rows : fetched.first(query.tree->matrices().size())) {
    const uint64_t each = rows.shape().rows / query.leaves.size();
    const Matrix flat = rows.reshaped({rows.shape().type, rows.shape().rows, rows.shape().row_length()});
    for (uint64_t row = 0; row < rows.shape().rows; ++row)
      openings.rows[row / each].push_back(flat.row_range(row, 1));
  }
  fetched = fetched.subspan(query.tree->matrices().size());
  const Hash& hash = query.tree->spec().hash;
  const size_t bytes = digests_shape(hash, 1).bytes();
  uint64_t taken = 0;
  for (const NodeList& list : lists) {
    const std::span<std::byte> digests =
        openings.siblings.emplace_back(zero_digests(hash, list.size())).writable_bytes();
    for (size_t i = 0; i < list.size(); ++i) {
      if (list[i]) std::memcpy(&digests[i * bytes], &fetched.front().bytes()[taken++ * bytes], bytes);
    }
  }
  if (taken > 0) fetched = fetched.subspan(1);
  return openings;
}

}  // namespace

MerkleTree::MerkleTree(Runner& runner, const TreeParameters& parameters, std::vector<Data> matrices)
    : parameters_(parameters),
      spec_(merkle_spec(parameters)),
      matrices_(std::move(matrices)),
      digests_(runner.run(spec_, matrices_).result.value()),
      checks_openings_(runner.policy().verify) {}

Matrix MerkleTree::cap() const {
  const TreeLayer top = tree_layers(parameters_.leaf_count(), spec_.depth).back();
  std::vector<uint64_t> rows(top.nodes);
  std::iota(rows.begin(), rows.end(), top.first);
  return digests_.rows(rows);
}

std::vector<Opening> MerkleTree::open(std::span<const uint64_t> indices) const {
  if (indices.empty()) return {};
  const Openings all =
      std::move(open(std::array{Query{this, {indices.begin(), indices.end()}}}, Siblings::full_paths)[0]);
  std::vector<Opening> openings;
  for (size_t i = 0; i < indices.size(); ++i)
    openings.push_back({indices[i], unpacked(all.rows[i]), rows_of(all.siblings[i])});
  return openings;
}

std::vector<Openings> MerkleTree::open(std::span<const Query> queries, Siblings siblings) {
  for (const Query& query : queries) check_leaf_indices(query.tree->parameters_, query.leaves);
  require_room(queries);
  std::vector<std::vector<NodeList>> lists;
  std::vector<Selection<Data>> selections;
  for (const Query& query : queries)
    select(query, lists.emplace_back(sibling_lists(query, siblings)), selections);

  const std::vector<Matrix> fetched = Data::rows(selections);
  std::span<const Matrix> rest = fetched;
  std::vector<Openings> answers;
  for (const Query& query : queries) {
    answers.push_back(assemble(query, lists[answers.size()], rest));
    // This tests the rows that were fetched, which no comparison of whole trees does.
    if (query.tree->checks_openings_)
      check_openings(query.tree->parameters_, rows_of(query.tree->cap()), query.leaves, answers.back(),
                     siblings);
  }
  return answers;
}

}  // namespace zkgpu
