#include "engine/ops/merkle.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

// A leaf's rows lie a whole layer of leaves apart, so a part gathers one stripe for each row of a leaf.
PartOf<MerkleSpec> part_of_leaves(const MerkleSpec& spec, Operands operands, const Slice& slice) {
  const std::vector<TreeLayer> own = tree_layers(slice.count, spec.depth);
  const std::vector<TreeLayer> whole = tree_layers(spec.leaf_count(operands), spec.depth);
  PartOf<MerkleSpec> part{spec, {}, {}, {}};
  for (size_t i = 0; i < operands.size(); ++i) {
    const unsigned level = spec.levels[i];
    part.operands.push_back(operands[i].with_rows(own[level].nodes << spec.log_rows_per_leaf));
    std::vector<Region>& stripes = part.sources.emplace_back();
    for (uint64_t row = slice.first >> level; row < operands[i].rows; row += whole[level].nodes)
      stripes.push_back({row});
  }
  for (unsigned level = 0; level <= spec.depth; ++level) {
    part.placements.push_back(
        {own[level].first, own[level].nodes, {whole[level].first + (slice.first >> level)}});
  }
  return part;
}

// The roots of the parts are the leaves of the second stage, which also takes the matrices of higher levels.
std::optional<TwoStages<MerkleSpec>> stages_of(const MerkleSpec& spec, Operands operands,
                                               unsigned log_leaves) {
  if (spec.depth <= log_leaves) return std::nullopt;
  TwoStages<MerkleSpec> stages{
      {spec.hash, spec.leaves, spec.log_rows_per_leaf, log_leaves, {}},
      {spec.hash, Leaves::digests, 0, spec.depth - log_leaves},
      digests_shape(spec.hash, ceil_div(spec.leaf_count(operands), pow2(log_leaves)))};
  for (size_t i = 0; i < operands.size(); ++i) {
    if (spec.levels[i] <= log_leaves) {
      stages.first.levels.push_back(spec.levels[i]);
    } else {
      stages.rest.levels.push_back(spec.levels[i] - log_leaves);
      stages.deferred.push_back(i);
    }
  }
  return stages;
}

void check_leaves(const MerkleSpec& spec, const Shape& input) {
  const Hash& hash = spec.hash;
  if (spec.leaves == Leaves::digests && input.type.is_field() && hash.has_lanes()) {
    throw bad_input("does not go with {}, whose digests are no field elements", hash.name)
        .about(parameter::leaves, "digests");
  }
  const ElementType leaf = spec.leaves == Leaves::digests ? digests_shape(hash, 1).type : hash.data_field;
  if (input.type != leaf)
    throw bad_input("these leaves of {} are {}, but the input holds {}", hash.name, leaf.name(),
                    input.type.name());
  if (spec.leaves == Leaves::digests && input.row_length() > hash.digest_length) {
    throw bad_input("a row of {} elements is longer than a digest of {}, which has {}", input.row_length(),
                    hash.name, hash.digest_length)
        .remedy("hash it with", parameter::leaves, "rows");
  }
  if (hash.heights == Heights::powers_of_two)
    check_height(input.rows, {parameter::hash, std::string(hash.name)});
  if (spec.log_rows_per_leaf > 0)
    check_height(input.rows, {parameter::log_rows_per_leaf, std::to_string(spec.log_rows_per_leaf)});
  if (spec.log_rows_per_leaf > floor_log2(input.rows) || spec.depth > ceil_log2(element_limit)) {
    throw bad_input("{} rows make no tree of depth {} with 2^{} rows a leaf", input.rows, spec.depth,
                    spec.log_rows_per_leaf);
  }
}

}  // namespace

std::vector<size_t> MerkleSpec::operands_at(unsigned level) const {
  std::vector<size_t> indices;
  for (size_t i = 0; i < levels.size(); ++i) {
    if (levels[i] == level) indices.push_back(i);
  }
  return indices;
}

Shape shape_of(const MerkleSpec& spec, Operands operands) {
  check_operand_count(operands, spec.levels.size(), spec.levels.size());
  const std::vector<size_t> lowest = spec.operands_at(0);
  if (lowest.empty() || (lowest.size() > 1 && spec.leaves == Leaves::digests))
    throw bad_input("{} matrices make no layer of {}", lowest.size(), name_of(spec.leaves));
  if (operands.size() > 1 && (spec.hash.heights != Heights::any || spec.log_rows_per_leaf > 0))
    throw bad_input("this tree of {} takes one matrix", spec.hash.name);
  check_leaves(spec, operands[lowest.front()]);
  const std::vector<TreeLayer> layers = tree_layers(spec.leaf_count(operands), spec.depth);
  for (size_t i = 0; i < operands.size(); ++i) {
    const unsigned level = spec.levels[i];
    if (level > spec.depth || operands[i].rows != layers[level].nodes << spec.log_rows_per_leaf)
      throw bad_input("a matrix of {} rows is not of level {} in this tree", operands[i].rows, level);
  }
  return digests_shape(spec.hash, layers.back().end());
}

SplitRule<MerkleSpec> split_rule(const MerkleSpec& spec, Operands operands) {
  return {spec.leaf_count(operands), part_of_leaves, stages_of, true};
}

std::vector<TreeLayer> tree_layers(uint64_t leaves, unsigned depth) {
  std::vector<TreeLayer> layers{{0, leaves}};
  while (layers.size() <= depth) layers.push_back({layers.back().end(), ceil_div(layers.back().nodes, 2)});
  return layers;
}

}  // namespace zkgpu
