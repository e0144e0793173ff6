#include "engine/runner/split.hpp"

#include <algorithm>
#include <limits>

namespace zkgpu {
namespace {

// Parts differ in size only in that the last may be smaller, yet a smaller one may have another plan.
uint64_t bytes_needed(const Backend& backend, const Stage& stage) {
  const Part first = stage.part(0);
  const Part last = stage.part(stage.parts() - 1);
  return std::max(backend.bytes_needed(first.spec, first.operands),
                  backend.bytes_needed(last.spec, last.operands));
}

std::vector<Matrix> gather(const Part& part, std::span<const Matrix> whole) {
  std::vector<Matrix> operands;
  for (size_t i = 0; i < whole.size(); ++i) {
    const Shape& shape = part.operands[i];
    if (shape == whole[i].shape()) {
      operands.push_back(whole[i]);
      continue;
    }
    Matrix& operand = operands.emplace_back(shape);
    const uint64_t stripe = shape.rows / part.sources[i].size();
    for (size_t j = 0; j < part.sources[i].size(); ++j) {
      copy_region(whole[i], part.sources[i][j], operand, {j * stripe}, stripe, shape.width());
    }
  }
  return operands;
}

// Writes the stage's result into `result`, from `first_row` on.
void run_stage(const Stage& stage, std::span<const Matrix> operands, const PartRunner& run, Matrix& result,
               uint64_t first_row) {
  for (uint64_t index = 0; index < stage.parts(); ++index) {
    const Part part = stage.part(index);
    const Matrix piece = run(part, gather(part, operands)).result.value();
    for (Placement placement : part.placements) {
      placement.target.first_row += first_row;
      copy_region(piece, {placement.first_row}, result, placement.target, placement.rows,
                  piece.shape().width());
    }
  }
}

std::optional<uint64_t> search_rows(const Stage& stage, std::span<const Matrix> operands,
                                    const PartRunner& run) {
  for (uint64_t index = 0; index < stage.parts(); ++index) {
    const Part part = stage.part(index);
    if (const auto found = run(part, gather(part, operands)).found) return index * stage.part_size + *found;
  }
  return std::nullopt;
}

Shape shape_of(const Problem& problem) { return result_shape(problem.spec, problem.operands).value(); }

// A later stage's leaves are the last layer so far, so its tree overlaps the earlier one in that layer.
Matrix grow_tree(const Problem& problem, const SplitPlan& plan, Matrix input, const PartRunner& run) {
  Matrix tree(shape_of(problem));
  uint64_t end = 0;
  for (const Stage& stage : plan.stages) {
    uint64_t first_row = 0;
    if (end > 0) {
      input = Matrix(stage.problem.operands[0]);
      first_row = end - input.shape().rows;
      copy_region(tree, {first_row}, input, {}, input.shape().rows, input.shape().width());
    }
    run_stage(stage, {&input, 1}, run, tree, first_row);
    end = first_row + shape_of(stage.problem).rows;
  }
  return tree;
}

}  // namespace

uint64_t SplitPlan::parts() const {
  uint64_t total = 0;
  for (const Stage& stage : stages) total += stage.parts();
  return total;
}

SplitPlan plan_split(const Backend& backend, const Problem& problem, uint64_t available_bytes) {
  uint64_t least_bytes = std::numeric_limits<uint64_t>::max();
  for (const Cut& cut : cuts_of(problem)) {
    const uint64_t needed = bytes_needed(backend, cut.stage);
    least_bytes = std::min(least_bytes, needed);
    if (needed > available_bytes) continue;
    if (!cut.rest) return {{cut.stage}};
    SplitPlan plan = plan_split(backend, *cut.rest, available_bytes);
    if (!plan.stages.empty()) plan.stages.insert(plan.stages.begin(), cut.stage);
    return plan;
  }
  return {{}, least_bytes};
}

HostOutcome run_parts(const Problem& problem, const SplitPlan& plan, std::vector<Matrix> operands,
                      const PartRunner& run) {
  if (!result_shape(problem.spec, problem.operands))
    return {std::nullopt, search_rows(plan.stages[0], operands, run)};
  if (std::holds_alternative<MerkleSpec>(problem.spec))
    return {grow_tree(problem, plan, operands[0], run), std::nullopt};
  for (const Stage& stage : plan.stages) {
    Matrix result(shape_of(stage.problem));
    run_stage(stage, operands, run, result, 0);
    operands = {result};
  }
  return {operands[0], std::nullopt};
}

}  // namespace zkgpu
