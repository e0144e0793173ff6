#include "engine/runner/parts.hpp"

#include <algorithm>

#include "engine/ops/tree_layers.hpp"

namespace zkgpu {
namespace {

uint64_t units_of(const Problem& problem) {
  if (std::holds_alternative<GrindSpec>(problem.spec) || std::holds_alternative<QuotientSpec>(problem.spec))
    return 1;
  if (std::holds_alternative<NttSpec>(problem.spec)) return problem.operands[0].width();
  const auto* merkle = std::get_if<MerkleSpec>(&problem.spec);
  return problem.operands[0].rows >> (merkle != nullptr ? merkle->log_rows_per_leaf : 0);
}

// Makes one part of a stage that has several.
class PartMaker {
 public:
  PartMaker(const Stage& stage, uint64_t index)
      : operands_(stage.problem.operands),
        input_(operands_[0]),
        parts_(stage.parts()),
        index_(index),
        first_(index * stage.part_size),
        count_(std::min(stage.part_size, units_of(stage.problem) - first_)) {}

  // Base elements transform alike whichever entry they belong to, so a part may cut through entries.
  Part operator()(const NttSpec& spec) const {
    const Region columns{.first_place = first_};
    return {spec,
            {{input_.field, input_.rows, count_, 1, input_.layout}},
            {{columns}},
            {{0, pow2(spec.log_size), columns}}};
  }

  // The points whose index is r mod P are a coset of their own, shifted by root^r. Bit reversal puts them
  // side by side.
  Part operator()(FoldSpec spec) const {
    const Field& field = field_of(input_.field);
    spec.shift = field.multiply(spec.shift, field.power(field.root(floor_log2(input_.rows)), index_));
    const uint64_t folded = count_ >> spec.challenges.size();
    return {spec,
            {input_.with_rows(count_)},
            {{residue_class(spec.order, count_)}},
            {{0, folded, residue_class(spec.order, folded)}}};
  }

  // A leaf's rows lie a whole layer of leaves apart, so a part gathers one stripe for each row of a leaf.
  Part operator()(const MerkleSpec& spec) const {
    const uint64_t leaves = input_.rows >> spec.log_rows_per_leaf;
    Part part{spec, {input_.with_rows(count_ << spec.log_rows_per_leaf)}, {{}}, {}};
    for (uint64_t row = first_; row < input_.rows; row += leaves) part.sources[0].push_back({row});
    const std::vector<TreeLayer> own = tree_layers(count_, spec.depth);
    const std::vector<TreeLayer> whole = tree_layers(leaves, spec.depth);
    for (unsigned level = 0; level <= spec.depth; ++level) {
      part.placements.push_back(
          {own[level].first, own[level].nodes, {whole[level].first + (first_ >> level)}});
    }
    return part;
  }

  Part operator()(const ConvertSpec& spec) const {
    if (!spec.reverse_rows) return row_by_row(spec);
    return {spec,
            {input_.with_rows(count_)},
            {{residue_class(Order::natural, count_)}},
            {{0, count_, residue_class(Order::bit_reversed, count_)}}};
  }

  Part operator()(const auto& spec) const { return row_by_row(spec); }

 private:
  // An operand of one row serves every part.
  [[nodiscard]] Part row_by_row(const Spec& spec) const {
    Part part{spec, {}, {}, {{0, count_, {first_}}}};
    for (const Shape& shape : operands_) {
      part.operands.push_back(shape.with_rows(std::min(count_, shape.rows)));
      part.sources.push_back({{shape.rows == 1 ? 0 : first_}});
    }
    return part;
  }

  // Where the `rows` rows whose natural index is that of this part, mod the number of parts, are stored.
  [[nodiscard]] Region residue_class(Order order, uint64_t rows) const {
    if (order == Order::natural) return {index_, parts_};
    return {reverse_bits(index_, floor_log2(parts_)) * rows};
  }

  const std::vector<Shape>& operands_;
  const Shape& input_;
  uint64_t parts_;
  uint64_t index_;
  uint64_t first_;
  uint64_t count_;
};

// None where parts of that size would get nowhere.
std::optional<Cut> cut_into(const Problem& problem, unsigned log_size) {
  Cut cut{{problem, pow2(log_size)}, std::nullopt};
  const Shape& input = problem.operands[0];
  if (auto* fold = std::get_if<FoldSpec>(&cut.stage.problem.spec);
      fold != nullptr && fold->challenges.size() > log_size) {
    const FoldSpec rest{{fold->challenges.begin() + log_size, fold->challenges.end()},
                        field_of(input.field).power(fold->shift, pow2(log_size)),
                        fold->order};
    fold->challenges.resize(log_size);
    cut.rest = {rest, {input.with_rows(input.rows >> log_size)}};
  }
  if (auto* merkle = std::get_if<MerkleSpec>(&cut.stage.problem.spec);
      merkle != nullptr && merkle->depth > log_size) {
    const Hash& hash = hash_of(merkle->hash);
    cut.rest = {MerkleSpec{hash.id, Leaves::digests, 0, merkle->depth - log_size},
                {{hash.state_field, cut.stage.parts(), hash.digest_length}}};
    merkle->depth = log_size;
  }
  if (cut.rest && cut.rest->operands[0].bytes() >= input.bytes() && log_size == 0) return std::nullopt;
  return cut;
}

}  // namespace

uint64_t Stage::parts() const { return ceil_div(units_of(problem), part_size); }

Part Stage::part(uint64_t index) const {
  if (parts() > 1) return std::visit(PartMaker(*this, index), problem.spec);
  const std::optional<Shape> result = result_shape(problem.spec, problem.operands);
  return {problem.spec,
          problem.operands,
          {problem.operands.size(), {Region{}}},
          {{0, result ? result->rows : 0, {}}}};
}

std::vector<Cut> cuts_of(const Problem& problem) {
  const unsigned log_units = ceil_log2(units_of(problem));
  std::vector<Cut> cuts{{{problem, pow2(log_units)}, std::nullopt}};
  for (unsigned log_size = log_units; log_size-- > 0;) {
    if (std::optional<Cut> cut = cut_into(problem, log_size)) cuts.push_back(std::move(*cut));
  }
  return cuts;
}

}  // namespace zkgpu
