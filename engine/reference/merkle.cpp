#include <algorithm>

#include "engine/base/parallel.hpp"
#include "engine/math/hashers.hpp"
#include "engine/reference/compute.hpp"
#include "engine/reference/words.hpp"

namespace zkgpu::reference {
namespace {

template <class Word>
class TreeBuilder {
 public:
  TreeBuilder(const MerkleSpec& spec, std::span<const Matrix> inputs)
      : spec_(spec), hasher_(spec.hash), levels_(spec.depth + 1) {
    std::vector<Shape> shapes;
    for (size_t i = 0; i < inputs.size(); ++i) {
      shapes.push_back(inputs[i].shape());
      levels_[spec.levels[i]].matrices.push_back(inputs[i]);
      levels_[spec.levels[i]].row_length += shapes.back().row_length();
    }
    layers_ = tree_layers(spec.leaf_count(shapes), spec.depth);
    tree_ = Matrix(shape_of(spec, shapes));
  }

  Matrix build(const Progress& progress) {
    uint64_t done = 0, total = 0;
    for (unsigned level = 0; level <= spec_.depth; ++level)
      total += layers_[level].nodes * permutations_at(level);
    for (unsigned level = 0; level <= spec_.depth; ++level) {
      const TreeLayer& layer = layers_[level];
      const uint64_t permutations = permutations_at(level);
      const uint64_t window = std::max<uint64_t>(window_permutations / permutations, 256);
      for (uint64_t first = 0; first < layer.nodes; first += window) {
        const uint64_t count = std::min(window, layer.nodes - first);
        parallel_ranges(count, grain_for(permutations * permutation_cost), [&](uint64_t from, uint64_t to) {
          for (uint64_t i = first + from; i < first + to; ++i) store(layer.first + i, node(level, i));
        });
        if (progress) progress(done += count * permutations, total);
      }
    }
    return tree_;
  }

 private:
  using Node = typename Hasher<Word>::Node;

  struct Level {
    std::vector<Matrix> matrices;
    uint64_t row_length = 0;
  };

  // Returns roughly the number of permutations for one node of the level.
  [[nodiscard]] uint64_t permutations_at(unsigned level) const {
    return 1 + (spec_.hash.blocks_of(levels_[level].row_length) << spec_.log_rows_per_leaf);
  }

  [[nodiscard]] Node node(unsigned level, uint64_t index) const {
    if (level == 0) return group(index, spec_.log_rows_per_leaf);
    const TreeLayer& below = layers_[level - 1];
    const uint64_t left = below.first + 2 * index;
    const Node parent =
        hasher_.compress(load(tree_, left), left + 1 < below.end() ? load(tree_, left + 1) : Node{});
    return levels_[level].matrices.empty() ? parent
                                           : hasher_.compress(parent, row_digest(levels_[level], index));
  }

  // Returns the digest of the rows first + i * leaves, for i < 2^log_rows.
  [[nodiscard]] Node group(uint64_t first, unsigned log_rows) const {
    if (log_rows == 0)
      return spec_.leaves == Leaves::rows ? row_digest(levels_[0], first)
                                          : load(levels_[0].matrices[0], first);
    return hasher_.compress(group(first, log_rows - 1),
                            group(first + (layers_[0].nodes << (log_rows - 1)), log_rows - 1));
  }

  [[nodiscard]] Node row_digest(const Level& level, uint64_t row) const {
    const bool is_narrow = field_of(spec_.hash.data_field).element_bytes == sizeof(uint32_t);
    const Matrix* matrix = level.matrices.data();
    const std::byte* elements = matrix->bytes().data();
    return hasher_.hash_row(level.row_length, [&, place = uint64_t{0}]() mutable {
      if (place == matrix->shape().row_length()) {
        elements = (++matrix)->bytes().data();
        place = 0;
      }
      const uint64_t index = matrix->shape().index(row, place++);
      return is_narrow ? unconverted<uint32_t>(elements, index) : unconverted<uint64_t>(elements, index);
    });
  }

  // Zeros pad a short row.
  static Node load(const Matrix& digests, uint64_t row) {
    const std::byte* words = digests.bytes().data();
    Node node;
    for (uint64_t i = 0; i < digests.shape().row_length(); ++i)
      node[i] = Word::load(words + digests.shape().index(row, i) * sizeof(Word));
    return node;
  }

  void store(uint64_t row, const Node& node) {
    std::byte* target = tree_.writable_bytes().data() + row * spec_.hash.digest_length * sizeof(Word);
    for (size_t i = 0; i < spec_.hash.digest_length; ++i) node[i].store(target + i * sizeof(Word));
  }

  const MerkleSpec& spec_;
  Hasher<Word> hasher_;
  std::vector<Level> levels_;
  std::vector<TreeLayer> layers_;
  Matrix tree_;
};

}  // namespace

Matrix merkle(const MerkleSpec& spec, std::span<const Matrix> inputs, const Progress& progress) {
  return with_word(spec.hash.sponge,
                   [&]<class Word>(Word) { return TreeBuilder<Word>(spec, inputs).build(progress); });
}

}  // namespace zkgpu::reference
