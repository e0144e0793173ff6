#include "engine/ops/opening.hpp"

#include <numeric>

#include "engine/math/error.hpp"
#include "engine/ops/region.hpp"
#include "engine/ops/tree_layers.hpp"

namespace zkgpu {
namespace {

uint64_t leaf_count(const MerkleSpec& spec, uint64_t height) { return height >> spec.log_rows_per_leaf; }

Digest leaf_digest(const MerkleSpec& spec, const Opening& opening) {
  std::vector<Digest> digests;
  for (const std::vector<Element>& row : opening.rows) {
    digests.push_back(spec.leaves == Leaves::rows ? hash_row(spec.hash, row) : row);
    digests.back().resize(hash_of(spec.hash).digest_length);
  }
  for (size_t count = digests.size() / 2; count > 0; count /= 2) {
    for (size_t i = 0; i < count; ++i) digests[i] = compress(spec.hash, digests[2 * i], digests[2 * i + 1]);
  }
  return digests.front();
}

void check_lengths(const MerkleSpec& spec, const Shape& matrix, const Opening& opening) {
  const auto check = [&](size_t length, uint64_t expected, std::string_view what) {
    if (length != expected) {
      throw failed_check("the opening of leaf {} has {} {}, not {}", opening.index, length, what, expected);
    }
  };
  check(opening.rows.size(), pow2(spec.log_rows_per_leaf), "rows");
  for (const std::vector<Element>& row : opening.rows) check(row.size(), matrix.width(), "elements in a row");
  check(opening.siblings.size(), spec.depth, "siblings");
  for (const Digest& sibling : opening.siblings) {
    check(sibling.size(), hash_of(spec.hash).digest_length, "elements in a sibling");
  }
}

// The rows that `source` has at these places, fetched together.
std::vector<std::vector<Element>> fetch(const RowSource& source, std::span<const uint64_t> rows) {
  if (rows.empty()) return {};
  const Matrix fetched = source(rows);
  std::vector<std::vector<Element>> result;
  for (size_t i = 0; i < rows.size(); ++i) result.push_back(row_of(fetched, i));
  return result;
}

}  // namespace

FieldId leaf_field(HashId hash, Leaves leaves) {
  return leaves == Leaves::rows ? hash_of(hash).data_field : hash_of(hash).state_field;
}

std::vector<uint64_t> cap_rows(const MerkleSpec& spec, uint64_t height) {
  const TreeLayer cap = tree_layers(leaf_count(spec, height), spec.depth).back();
  std::vector<uint64_t> rows(cap.nodes);
  std::iota(rows.begin(), rows.end(), cap.first);
  return rows;
}

void check_leaf_indices(const MerkleSpec& spec, uint64_t height, std::span<const uint64_t> indices) {
  const uint64_t leaves = leaf_count(spec, height);
  for (const uint64_t index : indices) {
    if (index >= leaves)
      throw bad_input("--open {} names no leaf: the tree's are 0 to {}", index, leaves - 1);
  }
}

std::vector<Opening> open_leaves(const MerkleSpec& spec, uint64_t height, std::span<const uint64_t> indices,
                                 const RowSource& matrix, const RowSource& tree) {
  check_leaf_indices(spec, height, indices);
  const uint64_t leaves = leaf_count(spec, height);
  const std::vector<TreeLayer> layers = tree_layers(leaves, spec.depth);
  const Digest zero(hash_of(spec.hash).digest_length);

  std::vector<Opening> openings;
  std::vector<uint64_t> matrix_rows;
  std::vector<uint64_t> tree_rows;
  const auto sibling = [](uint64_t index, unsigned level) { return index >> level ^ 1; };
  for (const uint64_t index : indices) {
    for (uint64_t row = index; row < height; row += leaves) matrix_rows.push_back(row);
    for (unsigned level = 0; level < spec.depth; ++level) {
      if (sibling(index, level) < layers[level].nodes)
        tree_rows.push_back(layers[level].first + sibling(index, level));
    }
  }

  std::vector<std::vector<Element>> rows = fetch(matrix, matrix_rows);
  std::vector<Digest> digests = fetch(tree, tree_rows);
  auto next_row = std::make_move_iterator(rows.begin());
  auto next_digest = digests.begin();
  for (const uint64_t index : indices) {
    Opening& opening = openings.emplace_back(Opening{index, {}, {}});
    while (opening.rows.size() < height / leaves) opening.rows.push_back(*next_row++);
    for (unsigned level = 0; level < spec.depth; ++level) {
      opening.siblings.push_back(sibling(index, level) < layers[level].nodes ? *next_digest++ : zero);
    }
  }
  return openings;
}

void check_opening(const MerkleSpec& spec, const Shape& matrix, const Matrix& cap, const Opening& opening) {
  const uint64_t leaves = leaf_count(spec, matrix.rows);
  if (opening.index >= leaves) {
    throw failed_check("an opening has the index {}, but the tree's leaves are 0 to {}", opening.index,
                       leaves - 1);
  }
  const uint64_t cap_nodes = tree_layers(leaves, spec.depth).back().nodes;
  const unsigned digest_length = hash_of(spec.hash).digest_length;
  const std::string_view top = cap_nodes == 1 ? "root" : "cap";
  if (cap.shape().elements() != cap_nodes * digest_length) {
    throw failed_check("the {} has {} elements, not {}", top, cap.shape().elements(),
                       cap_nodes * digest_length);
  }
  check_lengths(spec, matrix, opening);

  Digest node = leaf_digest(spec, opening);
  uint64_t position = opening.index;
  for (const Digest& sibling : opening.siblings) {
    node = position % 2 == 0 ? compress(spec.hash, node, sibling) : compress(spec.hash, sibling, node);
    position /= 2;
  }
  if (node != row_of(cap.reshaped({cap.shape().field, cap_nodes, digest_length}), position)) {
    throw failed_check("the opening of leaf {} does not lead to the {}", opening.index, top);
  }
}

}  // namespace zkgpu
