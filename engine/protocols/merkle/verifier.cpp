#include "engine/protocols/merkle/verifier.hpp"

#include <map>

namespace zkgpu {
namespace {

// Climbs from opened leaves to the cap, a layer at a time.
class Climb {
 public:
  Climb(const TreeParameters& tree, std::span<const uint64_t> leaves, std::span<const Rows> rows)
      : tree_(tree), spec_(merkle_spec(tree)), leaves_(leaves), rows_(rows) {
    for (size_t i = 0; i < leaves.size(); ++i) check_rows(leaves[i], rows[i]);
  }

  void check(std::span<const Digest> cap, std::span<const Digest> siblings, Siblings order) const {
    Layer layer = opened_at(0);
    size_t used = 0;
    for (unsigned level = 1; level <= spec_.depth; ++level) {
      std::vector<uint64_t> missing;
      for (const auto& [index, digest] : layer) {
        if (!layer.contains(index ^ 1)) missing.push_back(index ^ 1);
      }
      if (order == Siblings::shared_falling) std::ranges::reverse(missing);
      for (const uint64_t index : missing) {
        if (used == siblings.size()) throw failure("has {} siblings, which are too few", siblings.size());
        check_length(siblings[used].size(), tree_.hash.digest_length, "elements in a sibling");
        layer[index] = siblings[used++];
      }
      layer = parents_of(layer, level);
    }
    check_length(siblings.size(), used, "siblings");
    for (const auto& [index, digest] : layer) {
      if (digest != cap[index])
        throw failure("does not lead to the {}", tree_.cap_height == 0 ? "root" : "cap");
    }
  }

 private:
  using Layer = std::map<uint64_t, Digest>;

  template <class... Args>
  [[nodiscard]] Error failure(fmt::format_string<Args...> cause, Args&&... args) const {
    return failed_check("the opening of {} {}",
                        leaves_.size() == 1 ? fmt::format("leaf {}", leaves_[0]) : "the queried leaves",
                        fmt::format(cause, std::forward<Args>(args)...));
  }

  void check_length(size_t length, uint64_t expected, std::string_view what) const {
    if (length != expected) throw failure("has {} {}, not {}", length, what, expected);
  }

  void check_rows(uint64_t leaf, const Rows& rows) const {
    if (leaf >= tree_.leaf_count()) {
      throw failed_check("an opening has the index {}, but the tree's leaves are 0 to {}", leaf,
                         tree_.leaf_count() - 1);
    }
    check_length(rows.size(), tree_.matrices.size() << spec_.log_rows_per_leaf, "rows");
    for (size_t i = 0; i < rows.size(); ++i)
      check_length(rows[i].size(), tree_.matrices[i >> spec_.log_rows_per_leaf].row_length,
                   "elements in a row");
  }

  // A tree whose leaves hold several rows has just one matrix.
  [[nodiscard]] Digest digest_of(const Rows& rows, std::span<const size_t> matrices) const {
    std::vector<Digest> digests;
    for (size_t first = 0; first < rows.size(); first += tree_.matrices.size()) {
      std::vector<Element> joined;
      for (const size_t i : matrices)
        joined.insert(joined.end(), rows[first + i].begin(), rows[first + i].end());
      digests.push_back(tree_.leaves == Leaves::rows ? tree_.hash.hash_row(joined) : joined);
      digests.back().resize(tree_.hash.digest_length);
    }
    for (size_t count = digests.size() / 2; count > 0; count /= 2) {
      for (size_t i = 0; i < count; ++i) digests[i] = tree_.hash.compress(digests[2 * i], digests[2 * i + 1]);
    }
    return digests.front();
  }

  // Returns the digests of the opened rows that belong to a level.
  [[nodiscard]] Layer opened_at(unsigned level) const {
    const std::vector<size_t> matrices = spec_.operands_at(level);
    Layer layer;
    for (size_t i = 0; i < leaves_.size() && !matrices.empty(); ++i) {
      const Digest digest = digest_of(rows_[i], matrices);
      if (layer.try_emplace(leaves_[i] >> level, digest).first->second != digest)
        throw failure("gives row {} of a matrix in two ways", leaves_[i] >> level);
    }
    return layer;
  }

  [[nodiscard]] Layer parents_of(const Layer& layer, unsigned level) const {
    Layer parents;
    for (const auto& [index, digest] : layer) {
      if (index % 2 == 0) parents[index / 2] = tree_.hash.compress(digest, layer.at(index + 1));
    }
    for (const auto& [index, digest] : opened_at(level))
      parents[index] = tree_.hash.compress(parents.at(index), digest);
    return parents;
  }

  const TreeParameters& tree_;
  MerkleSpec spec_;
  std::span<const uint64_t> leaves_;
  std::span<const Rows> rows_;
};

}  // namespace

void check_count(size_t count, uint64_t expected, std::string_view what) {
  if (count != expected) throw failed_check("there are {} {}, not {}", count, what, expected);
}

void check_cap(const TreeParameters& tree, std::span<const Digest> cap) {
  const Shape shape = tree.cap();
  if (cap.size() != shape.rows)
    throw failed_check("the cap has {} digests, where its height needs {}", cap.size(), shape.rows);
  for (const Digest& digest : cap) {
    if (digest.size() != shape.columns)
      throw failed_check("a digest of the root or cap has {} elements, not {}", digest.size(), shape.columns);
  }
}

// A digest of another length equals no node, so the cap's count is all that has to be right here.
void check_opening(const TreeParameters& tree, std::span<const Digest> cap, const Opening& opening) {
  check_count(cap.size(), tree.cap().rows, "digests in the cap");
  Climb(tree, {&opening.index, 1}, {&opening.rows, 1}).check(cap, opening.siblings, Siblings::full_paths);
}

void check_openings(const TreeParameters& tree, std::span<const Digest> cap, std::span<const uint64_t> leaves,
                    const Openings& openings, Siblings siblings) {
  check_cap(tree, cap);
  check_count(openings.rows.size(), leaves.size(), "queries with values");
  check_count(openings.siblings.size(), siblings == Siblings::full_paths ? leaves.size() : 1, "paths");
  std::vector<Rows> rows;
  std::ranges::transform(openings.rows, std::back_inserter(rows), unpacked);
  if (siblings != Siblings::full_paths)
    return Climb(tree, leaves, rows).check(cap, rows_of(openings.siblings[0]), siblings);
  for (size_t i = 0; i < leaves.size(); ++i)
    check_opening(tree, cap, {leaves[i], rows[i], rows_of(openings.siblings[i])});
}

}  // namespace zkgpu
