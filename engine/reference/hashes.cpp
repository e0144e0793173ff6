// Merkle trees, grinding and bare permutations.
#include <algorithm>

#include "engine/base/parallel.hpp"
#include "engine/math/digest.hpp"
#include "engine/math/hashers.hpp"
#include "engine/ops/grind.hpp"
#include "engine/ops/region.hpp"
#include "engine/reference/compute.hpp"
#include "engine/reference/words.hpp"

namespace zkgpu::reference {
namespace {

// A permutation costs about this many field operations.
constexpr uint64_t permutation_cost = 1024;
// About this many permutations lie between two reports of progress.
constexpr uint64_t window_permutations = uint64_t{1} << 18;

template <class H>
class TreeBuilder {
 public:
  TreeBuilder(const MerkleSpec& spec, const Matrix& input)
      : spec_(spec),
        shape_(input.shape()),
        input_(input.bytes().data()),
        leaves_(shape_.rows >> spec.log_rows_per_leaf),
        tree_(*result_shape(spec, {&shape_, 1})) {}

  Matrix build(const Progress& progress) {
    const uint64_t leaf_permutations = H::hash.blocks_of(shape_.row_length()) << spec_.log_rows_per_leaf;
    const uint64_t total = leaves_ * leaf_permutations + tree_.shape().rows - leaves_;
    uint64_t done = 0;
    uint64_t end = 0;
    const auto append_layer = [&](uint64_t nodes, uint64_t permutations, const auto& node) {
      const uint64_t window = std::max<uint64_t>(window_permutations / permutations, 256);
      for (uint64_t first = 0; first < nodes; first += window) {
        const uint64_t count = std::min(window, nodes - first);
        parallel_ranges(count, grain_for(permutations * permutation_cost), [&](uint64_t from, uint64_t to) {
          for (uint64_t i = first + from; i < first + to; ++i) store(end + i, node(i));
        });
        if (progress) progress(done += count * permutations, total);
      }
      end += nodes;
    };

    append_layer(leaves_, leaf_permutations,
                 [&](uint64_t leaf) { return group(leaf, spec_.log_rows_per_leaf); });
    for (uint64_t level = 0, children = leaves_; level < spec_.depth;
         ++level, children = ceil_div(children, 2)) {
      append_layer(ceil_div(children, 2), 1, [&](uint64_t parent) {
        const uint64_t left = end - children + 2 * parent;
        return H::compress(load(left), left + 1 < end ? load(left + 1) : Node{});
      });
    }
    return tree_;
  }

 private:
  using F = typename H::F;
  using Node = typename H::Node;

  // Returns the digest of 2^log_rows rows from `first`, each the number of leaves after the last.
  [[nodiscard]] Node group(uint64_t first, unsigned log_rows) const {
    if (log_rows == 0) return row_digest(first);
    return H::compress(group(first, log_rows - 1), group(first + (leaves_ << (log_rows - 1)), log_rows - 1));
  }

  [[nodiscard]] Node row_digest(uint64_t row) const {
    if (spec_.leaves == Leaves::rows) {
      return H::hash_row(shape_.row_length(), [&](uint64_t place) {
        return unconverted<typename H::DataWord>(input_, shape_.index(row, place));
      });
    }
    Node node;
    for (uint64_t i = 0; i < shape_.row_length(); ++i)
      node[i] = F::load(input_ + shape_.index(row, i) * sizeof(F));
    return node;
  }

  [[nodiscard]] Node load(uint64_t row) const {
    const std::byte* source = tree_.bytes().data() + row * sizeof(Node);
    Node node;
    for (size_t i = 0; i < node.size(); ++i) node[i] = F::load(source + i * sizeof(F));
    return node;
  }

  void store(uint64_t row, const Node& node) {
    std::byte* target = tree_.writable_bytes().data() + row * sizeof(Node);
    for (size_t i = 0; i < node.size(); ++i) node[i].store(target + i * sizeof(F));
  }

  MerkleSpec spec_;
  Shape shape_;
  const std::byte* input_;
  uint64_t leaves_;
  Matrix tree_;
};

}  // namespace

Matrix merkle_tree(const MerkleSpec& spec, const Matrix& input, const Progress& progress) {
  return with_hasher(spec.hash, [&]<class H>(H) { return TreeBuilder<H>(spec, input).build(progress); });
}

std::optional<uint64_t> grind(const GrindSpec& spec, const Progress& progress) {
  const uint64_t grain = grain_for(permutation_cost);
  // The windows grow from one grain, so that an easy search starts no thread.
  for (uint64_t begin = spec.start, window = grain; begin < spec.end;
       window = std::min(2 * window, window_permutations)) {
    const uint64_t end = std::min(begin + window, spec.end);
    const auto passes = [&](uint64_t candidate) { return is_witness(spec, candidate); };
    if (const std::optional<uint64_t> witness = find_first(begin, end, grain, passes)) return witness;
    begin = end;
    if (progress) progress(begin - spec.start, spec.end - spec.start);
  }
  return std::nullopt;
}

uint64_t try_every_candidate(const GrindSpec& spec) {
  std::atomic<uint64_t> witnesses = 0;
  parallel_ranges(spec.end - spec.start, grain_for(permutation_cost), [&](uint64_t begin, uint64_t end) {
    for (uint64_t i = begin; i < end; ++i) {
      if (is_witness(spec, spec.start + i)) ++witnesses;
    }
  });
  return witnesses;
}

Matrix permute_rows(const PermuteSpec& spec, const Matrix& input) {
  Matrix result(input.shape());
  parallel_ranges(input.shape().rows, grain_for(permutation_cost), [&](uint64_t begin, uint64_t end) {
    for (uint64_t row = begin; row < end; ++row) {
      std::vector<Element> state = row_of(input, row);
      permute(spec.permutation, state);
      for (size_t i = 0; i < state.size(); ++i) result.set(row * state.size() + i, state[i]);
    }
  });
  return result;
}

}  // namespace zkgpu::reference
