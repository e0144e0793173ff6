#include "engine/runner/split.hpp"

#include <algorithm>
#include <limits>

namespace zkgpu {
namespace {

// Calls `action` with the problem's own kind of spec, and the rule for splitting it.
auto with_rule(const Problem& problem, const auto& action) {
  return std::visit([&](const auto& spec) { return action(spec, split_rule(spec, problem.operands)); },
                    problem.spec);
}

uint64_t units_of(const Problem& problem) {
  return with_rule(problem, [](const auto& /*spec*/, const auto& rule) { return rule.units; });
}

// One way to cut a problem: a stage, and what is left to do after it.
struct Cut {
  Stage stage;
  std::optional<Problem> rest{};
};

// Moves the operands at `indices`, which must be ascending, to the end of `later`.
template <class Operand>
void defer(std::span<const size_t> indices, std::vector<Operand>& operands, std::vector<Operand>& later) {
  for (const size_t index : indices) later.push_back(operands[index]);
  for (size_t i = indices.size(); i-- > 0;)
    operands.erase(operands.begin() + static_cast<ptrdiff_t>(indices[i]));
}

// Cuts the problem into parts of 2^log_size units. Returns none if such parts would not shrink the problem.
std::optional<Cut> cut_into(const Problem& problem, unsigned log_size) {
  return with_rule(problem, [&](const auto& spec, const auto& rule) -> std::optional<Cut> {
    const bool has_stages = rule.stages != nullptr && pow2(log_size) < rule.units;
    const auto stages = has_stages ? rule.stages(spec, problem.operands, log_size) : std::nullopt;
    if (!stages) return Cut{{problem, pow2(log_size)}};
    Problem first{stages->first, problem.operands}, rest{stages->rest, {stages->rest_operand}};
    defer(stages->deferred, first.operands, rest.operands);
    uint64_t taken_bytes = 0;
    for (const Shape& operand : first.operands) taken_bytes += operand.bytes();
    if (log_size == 0 && stages->rest_operand.bytes() >= taken_bytes) return std::nullopt;
    return Cut{{first, pow2(log_size), stages->deferred}, rest};
  });
}

// Parts differ in size only in that the last may be smaller, yet a smaller one may have another plan.
uint64_t bytes_needed(Backend& backend, const Stage& stage) {
  const Part first = stage.part(0);
  const Part last = stage.part(stage.parts() - 1);
  const uint64_t bytes = bytes_needed(backend, Problem{first.spec, first.operands});
  if (last.operands == first.operands) return bytes;
  return std::max(bytes, bytes_needed(backend, Problem{last.spec, last.operands}));
}

std::vector<Matrix> gather(const Part& part, std::span<const Matrix> whole) {
  std::vector<Matrix> operands;
  for (size_t i = 0; i < whole.size(); ++i) {
    const Shape& shape = part.operands[i];
    if (shape == whole[i].shape()) {
      operands.push_back(whole[i]);
      continue;
    }
    if (const Region& source = part.sources[i].front(); part.sources[i].size() == 1 && source.row_step == 1 &&
                                                        shape.layout == Layout::rows &&
                                                        shape == whole[i].shape().with_rows(shape.rows)) {
      operands.push_back(whole[i].row_range(source.first_row, shape.rows));
      continue;
    }
    Matrix& operand = operands.emplace_back(shape);
    const uint64_t stripe = shape.rows / part.sources[i].size();
    for (size_t j = 0; j < part.sources[i].size(); ++j) {
      copy_region(whole[i], part.sources[i][j], operand, {j * stripe}, stripe, shape.row_length());
    }
  }
  return operands;
}

// Writes the stage's result into `result`, from `first_row` on.
void run_stage(const Stage& stage, std::span<const Matrix> operands, const PartRunner& run, Matrix& result,
               uint64_t first_row) {
  const auto add = with_rule(stage.problem, [](const auto& /*spec*/, const auto& rule) { return rule.add; });
  for (uint64_t index = 0; index < stage.parts(); ++index) {
    const Part part = stage.part(index);
    const Matrix piece = run(part, gather(part, operands)).result.value();
    if (add != nullptr && stage.parts() > 1) add(piece, result);
    for (Placement placement : part.placements) {
      placement.target.first_row += first_row;
      copy_region(piece, {placement.first_row}, result, placement.target, placement.rows,
                  piece.shape().row_length());
    }
  }
}

std::optional<uint64_t> search_parts(const Stage& stage, std::span<const Matrix> operands,
                                     const PartRunner& run) {
  for (uint64_t index = 0; index < stage.parts(); ++index) {
    const Part part = stage.part(index);
    if (const auto found = run(part, gather(part, operands)).found) return index * stage.part_size + *found;
  }
  return std::nullopt;
}

Shape result_of(const Problem& problem) { return result_shape(problem.spec, problem.operands).value(); }

// Each later stage reads the last rows of the result so far, and its own result starts with those rows.
Matrix accumulate_stages(const Problem& problem, const Split& split, std::vector<Matrix> operands,
                         const PartRunner& run) {
  Matrix result(result_of(problem));
  uint64_t end = 0;
  for (const Stage& stage : split.stages) {
    uint64_t first_row = 0;
    if (end > 0) {
      const Shape& shape = stage.problem.operands[0];
      operands.insert(operands.begin(), Matrix(shape));
      first_row = end - shape.rows;
      copy_region(result, {first_row}, operands[0], {}, shape.rows, shape.row_length());
    }
    std::vector<Matrix> later;
    defer(stage.deferred, operands, later);
    run_stage(stage, operands, run, result, first_row);
    operands = later;
    end = first_row + result_of(stage.problem).rows;
  }
  return result;
}

}  // namespace

uint64_t Stage::parts() const { return ceil_div(units_of(problem), part_size); }

Part Stage::part(uint64_t index) const {
  if (parts() == 1) {
    const std::optional<Shape> result = result_shape(problem.spec, problem.operands);
    return {problem.spec,
            problem.operands,
            {problem.operands.size(), {Region{}}},
            {{0, result ? result->rows : 0, {}}}};
  }
  return with_rule(problem, [&](const auto& spec, const auto& rule) {
    const uint64_t first = index * part_size;
    auto part =
        rule.part(spec, problem.operands, {index, parts(), first, std::min(part_size, rule.units - first)});
    return Part{std::move(part.spec), std::move(part.operands), std::move(part.sources),
                std::move(part.placements)};
  });
}

uint64_t Split::parts() const {
  uint64_t total = 0;
  for (const Stage& stage : stages) total += stage.parts();
  return total;
}

uint64_t bytes_needed(Backend& backend, const Problem& problem) {
  uint64_t bytes = backend.prepare(problem)->bytes_needed();
  for (const Shape& operand : problem.operands) bytes += backend.footprint(operand);
  return bytes;
}

Split split_to_fit(Backend& backend, const Problem& problem, uint64_t available_bytes) {
  uint64_t least_bytes = std::numeric_limits<uint64_t>::max();
  for (unsigned log_size = ceil_log2(units_of(problem)) + 1; log_size-- > 0;) {
    const std::optional<Cut> cut = cut_into(problem, log_size);
    if (!cut) continue;
    const uint64_t needed = bytes_needed(backend, cut->stage);
    least_bytes = std::min(least_bytes, needed);
    if (needed > available_bytes) continue;
    if (!cut->rest) return {{cut->stage}, needed};
    Split split = split_to_fit(backend, *cut->rest, available_bytes);
    if (split.stages.empty()) return split;
    split.stages.insert(split.stages.begin(), cut->stage);
    return {split.stages, std::max(split.bytes, needed)};
  }
  return {{}, least_bytes};
}

Outcome<Matrix> run_parts(const Problem& problem, const Split& split, std::vector<Matrix> operands,
                          const PartRunner& run) {
  if (!result_shape(problem.spec, problem.operands))
    return {.found = search_parts(split.stages[0], operands, run)};
  if (with_rule(problem, [](const auto& /*spec*/, const auto& rule) { return rule.stages_accumulate; })) {
    return {accumulate_stages(problem, split, std::move(operands), run)};
  }
  for (const Stage& stage : split.stages) {
    Matrix result(result_of(stage.problem));
    run_stage(stage, operands, run, result, 0);
    operands = {result};
  }
  return {operands[0]};
}

}  // namespace zkgpu
