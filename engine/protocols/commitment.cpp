#include "engine/protocols/commitment.hpp"

#include <numeric>

#include "engine/base/host_memory.hpp"

namespace zkgpu {
namespace {

using Rows = std::vector<std::vector<Element>>;

Rows fetch(const Data& data, std::span<const uint64_t> indices) {
  if (indices.empty()) return {};
  const Matrix fetched = data.rows(indices);
  Rows rows;
  for (size_t i = 0; i < indices.size(); ++i) rows.push_back(row_of(fetched, i));
  return rows;
}

uint64_t sibling_of(uint64_t leaf, unsigned level) { return leaf >> level ^ 1; }

Digest leaf_digest(const TreeParameters& tree, const Opening& opening) {
  std::vector<Digest> digests;
  for (const std::vector<Element>& row : opening.rows) {
    digests.push_back(tree.leaves == Leaves::rows ? hash_row(tree.hash, row) : row);
    digests.back().resize(hash_of(tree.hash).digest_length);
  }
  for (size_t count = digests.size() / 2; count > 0; count /= 2) {
    for (size_t i = 0; i < count; ++i) digests[i] = compress(tree.hash, digests[2 * i], digests[2 * i + 1]);
  }
  return digests.front();
}

void check_lengths(const TreeParameters& tree, const Opening& opening) {
  const auto check = [&](size_t length, uint64_t expected, std::string_view what) {
    if (length != expected) {
      throw failed_check("the opening of leaf {} has {} {}, not {}", opening.index, length, what, expected);
    }
  };
  check(opening.rows.size(), pow2(static_cast<unsigned>(tree.log_rows_per_leaf)), "rows");
  for (const std::vector<Element>& row : opening.rows)
    check(row.size(), tree.row_length, "elements in a row");
  check(opening.siblings.size(), merkle_spec(tree).depth, "siblings");
  for (const Digest& sibling : opening.siblings) {
    check(sibling.size(), hash_of(tree.hash).digest_length, "elements in a sibling");
  }
}

}  // namespace

MerkleTree::MerkleTree(Runner& runner, const TreeParameters& parameters, Data matrix)
    : parameters_(parameters),
      spec_(merkle_spec(parameters)),
      matrix_(std::move(matrix)),
      digests_(runner.run(spec_, {&matrix_, 1}).result.value()),
      checks_openings_(runner.policy().verify) {}

Matrix MerkleTree::cap() const {
  const TreeLayer top = tree_layers(parameters_.leaf_count(), spec_.depth).back();
  std::vector<uint64_t> rows(top.nodes);
  std::iota(rows.begin(), rows.end(), top.first);
  return digests_.rows(rows);
}

std::vector<Opening> MerkleTree::open(std::span<const uint64_t> indices) const {
  check_leaf_indices(parameters_, indices);
  const uint64_t leaves = parameters_.leaf_count();
  // An opened element is held twice, and at its full length.
  const uint64_t elements =
      parameters_.rows / leaves * parameters_.row_length + spec_.depth * hash_of(spec_.hash).digest_length;
  require_host_memory(static_cast<uint64_t>(
      std::min<Uint128>(Uint128{2 * sizeof(Element) * elements} * indices.size(), UINT64_MAX)));
  const std::vector<TreeLayer> layers = tree_layers(leaves, spec_.depth);
  const auto has_sibling = [&](uint64_t leaf, unsigned level) {
    return sibling_of(leaf, level) < layers[level].nodes;
  };

  // All that the openings need comes in two downloads.
  std::vector<uint64_t> row_indices, node_indices;
  for (const uint64_t leaf : indices) {
    for (uint64_t row = leaf; row < parameters_.rows; row += leaves) row_indices.push_back(row);
    for (unsigned level = 0; level < spec_.depth; ++level) {
      if (has_sibling(leaf, level)) node_indices.push_back(layers[level].first + sibling_of(leaf, level));
    }
  }
  Rows rows = fetch(matrix_, row_indices), nodes = fetch(digests_, node_indices);

  std::vector<Opening> openings;
  auto next_row = std::make_move_iterator(rows.begin()), next_node = std::make_move_iterator(nodes.begin());
  for (const uint64_t leaf : indices) {
    Opening& opening = openings.emplace_back(Opening{leaf, {}, {}});
    while (opening.rows.size() < parameters_.rows / leaves) opening.rows.push_back(*next_row++);
    for (unsigned level = 0; level < spec_.depth; ++level) {
      opening.siblings.push_back(has_sibling(leaf, level) ? *next_node++
                                                          : Digest(hash_of(spec_.hash).digest_length));
    }
  }
  // This tests the rows that were fetched, which no comparison of whole trees does.
  if (checks_openings_) {
    const Matrix top = cap();
    for (const Opening& opening : openings) check_opening(parameters_, top, opening);
  }
  return openings;
}

Matrix cap_matrix(const TreeParameters& tree, std::span<const Digest> cap) {
  const Shape shape = tree.cap();
  if (cap.size() != shape.rows)
    throw failed_check("the cap has {} digests, where its height needs {}", cap.size(), shape.rows);
  Matrix matrix(shape);
  uint64_t index = 0;
  for (const Digest& digest : cap) {
    if (digest.size() != shape.columns) {
      throw failed_check("a digest of the root or cap has {} elements, not {}", digest.size(), shape.columns);
    }
    for (const Element& element : digest) matrix.set(index++, element);
  }
  return matrix;
}

void check_opening(const TreeParameters& tree, const Matrix& cap, const Opening& opening) {
  if (opening.index >= tree.leaf_count()) {
    throw failed_check("an opening has the index {}, but the tree's leaves are 0 to {}", opening.index,
                       tree.leaf_count() - 1);
  }
  const std::string_view top = tree.cap_height == 0 ? "root" : "cap";
  if (cap.shape().elements() != tree.cap().elements()) {
    throw failed_check("the {} has {} elements, not {}", top, cap.shape().elements(), tree.cap().elements());
  }
  check_lengths(tree, opening);

  Digest node = leaf_digest(tree, opening);
  uint64_t position = opening.index;
  for (const Digest& sibling : opening.siblings) {
    node = position % 2 == 0 ? compress(tree.hash, node, sibling) : compress(tree.hash, sibling, node);
    position /= 2;
  }
  if (node != row_of(cap.reshaped(tree.cap()), position)) {
    throw failed_check("the opening of leaf {} does not lead to the {}", opening.index, top);
  }
}

}  // namespace zkgpu
