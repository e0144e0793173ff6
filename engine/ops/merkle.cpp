#include "engine/ops/merkle.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

// A leaf's rows lie a whole layer of leaves apart, so a part gathers one stripe for each row of a leaf.
PartOf<MerkleSpec> part_of_leaves(const MerkleSpec& spec, Operands operands, const Slice& slice) {
  const Shape& input = operands[0];
  const uint64_t leaves = input.rows >> spec.log_rows_per_leaf;
  PartOf<MerkleSpec> part{spec, {input.with_rows(slice.count << spec.log_rows_per_leaf)}, {{}}, {}};
  for (uint64_t row = slice.first; row < input.rows; row += leaves) part.sources[0].push_back({row});
  const std::vector<TreeLayer> own = tree_layers(slice.count, spec.depth);
  const std::vector<TreeLayer> whole = tree_layers(leaves, spec.depth);
  for (unsigned level = 0; level <= spec.depth; ++level) {
    part.placements.push_back(
        {own[level].first, own[level].nodes, {whole[level].first + (slice.first >> level)}});
  }
  return part;
}

// The roots of the parts are the leaves of the rest.
std::optional<TwoStages<MerkleSpec>> stages_of(const MerkleSpec& spec, Operands operands,
                                               unsigned log_leaves) {
  if (spec.depth <= log_leaves) return std::nullopt;
  const Hash& hash = hash_of(spec.hash);
  const uint64_t roots = ceil_div(operands[0].rows >> spec.log_rows_per_leaf, pow2(log_leaves));
  return {{{spec.hash, spec.leaves, spec.log_rows_per_leaf, log_leaves},
           {spec.hash, Leaves::digests, 0, spec.depth - log_leaves},
           {hash.state_field(), roots, hash.digest_length}}};
}

Error needs_power_of_two(uint64_t rows) {
  return bad_input("needs a height that is a power of two, but the matrix has {} rows", rows);
}

}  // namespace

Shape shape_of(const MerkleSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 1);
  const Shape& input = operands[0];
  const Hash& hash = hash_of(spec.hash);
  if (const FieldId field = leaf_field(spec.hash, spec.leaves); input.field != field) {
    throw bad_input("these leaves of {} are over {}, but the input is over {}", hash.name,
                    field_of(field).name, field_of(input.field).name);
  }
  if (spec.leaves == Leaves::digests && input.row_length() > hash.digest_length) {
    throw bad_input("a row of {} elements is longer than a digest of {}, which has {}", input.row_length(),
                    hash.name, hash.digest_length)
        .remedy("hash it with", parameter::leaves, "rows");
  }
  if (!std::has_single_bit(input.rows)) {
    if (hash.heights == Heights::powers_of_two)
      throw needs_power_of_two(input.rows).about(parameter::hash, hash.name);
    if (spec.log_rows_per_leaf > 0) {
      throw needs_power_of_two(input.rows).about(parameter::log_rows_per_leaf, spec.log_rows_per_leaf);
    }
  }
  if (spec.log_rows_per_leaf > floor_log2(input.rows) || spec.depth > ceil_log2(element_limit)) {
    throw bad_input("{} rows make no tree of depth {} with 2^{} rows a leaf", input.rows, spec.depth,
                    spec.log_rows_per_leaf);
  }
  const uint64_t nodes = tree_layers(input.rows >> spec.log_rows_per_leaf, spec.depth).back().end();
  return {hash.state_field(), nodes, hash.digest_length};
}

SplitRule<MerkleSpec> split_rule(const MerkleSpec& spec, Operands operands) {
  return {operands[0].rows >> spec.log_rows_per_leaf, part_of_leaves, stages_of, true};
}

std::vector<TreeLayer> tree_layers(uint64_t leaves, unsigned depth) {
  std::vector<TreeLayer> layers{{0, leaves}};
  while (layers.size() <= depth) layers.push_back({layers.back().end(), ceil_div(layers.back().nodes, 2)});
  return layers;
}

FieldId leaf_field(HashId hash, Leaves leaves) {
  return leaves == Leaves::rows ? hash_of(hash).data_field : hash_of(hash).state_field();
}

std::vector<Setting> settings_of(const TreeParameters& tree) {
  return {{parameter::hash, std::string(hash_of(tree.hash).name)},
          {parameter::rows, std::to_string(tree.rows)},
          {parameter::columns, std::to_string(tree.row_length)},
          {parameter::leaves, std::string(name_of(tree.leaves))},
          {parameter::log_rows_per_leaf, std::to_string(tree.log_rows_per_leaf)},
          {parameter::cap_height, std::to_string(tree.cap_height)}};
}

void check_prover_height(const TreeParameters& tree, const Prover* prover) {
  if (prover == nullptr || !prover->tree || prover->tree->heights == Heights::any) return;
  if (!std::has_single_bit(tree.rows))
    throw needs_power_of_two(tree.rows).about(parameter::prover, prover->name);
}

MerkleSpec merkle_spec(const TreeParameters& tree) {
  const Shape matrix = tree.matrix();
  check_size(matrix);
  if (!std::has_single_bit(tree.rows) && tree.cap_height > 0) {
    throw needs_power_of_two(tree.rows).about(parameter::cap_height, tree.cap_height);
  }
  if (tree.log_rows_per_leaf > floor_log2(tree.rows)) {
    throw bad_input("is too large for {} rows; the most is {}", tree.rows, floor_log2(tree.rows))
        .about(parameter::log_rows_per_leaf, tree.log_rows_per_leaf);
  }
  const uint64_t leaves = tree.leaf_count();
  if (tree.cap_height > ceil_log2(leaves)) {
    throw bad_input("is too large for {} leaves; the most is {}", leaves, ceil_log2(leaves))
        .about(parameter::cap_height, tree.cap_height);
  }
  const MerkleSpec spec{tree.hash, tree.leaves, static_cast<unsigned>(tree.log_rows_per_leaf),
                        ceil_log2(leaves) - static_cast<unsigned>(tree.cap_height)};
  shape_of(spec, {&matrix, 1});
  return spec;
}

void check_leaf_indices(const TreeParameters& tree, std::span<const uint64_t> indices) {
  const uint64_t leaves = tree.leaf_count();
  for (const uint64_t index : indices) {
    if (index >= leaves)
      throw bad_input("names no leaf: the tree's are 0 to {}", leaves - 1).about(parameter::indices, index);
  }
}

}  // namespace zkgpu
