// The quotient is computed over one table, which has a column for everything that a program can read:
//
// 1. Copy the operands into their columns, and compute those of the selectors.
// 2. Interpret the program's strands, a stretch at a time. Each leaves its sum in columns of its own.
// 3. Add the sums, and divide by the vanishing polynomial.
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/planner.hpp"
#include "engine/kernels/stark/schedule.hpp"

namespace zkgpu::kernels {
namespace {

// Every device allows this many invocations in a workgroup, and shared memory for so many slots each.
constexpr uint32_t group_size = 128, most_slots = 32;
// A stretch is far below the 65535 iterations at which lavapipe ends a loop.
constexpr uint32_t stretch_length = 4096;
// Strands repeat some of each other's work, so there are only enough of them to fill a large GPU.
constexpr uint64_t filling_invocations = 1U << 18, most_strands = 16;
// This is the side of the square that a workgroup of load.comp moves.
constexpr uint64_t tile_side = 32;
// The call buffer opens with the shift, two roots of unity, and the public values. The weights follow.
constexpr uint64_t words_before_public_values = 3;

// The code opens with where each strand starts and ends, counted in its own entries of 16 bytes.
std::vector<std::byte> code_of(const Schedule& schedule) {
  static_assert(sizeof(Instruction) == 16);
  std::vector<std::array<uint32_t, 4>> heads;
  uint64_t end = schedule.strands.size();
  for (const std::vector<Instruction>& strand : schedule.strands) {
    heads.push_back({word(end), word(end + strand.size())});
    end += strand.size();
  }
  std::vector<std::byte> code;
  const auto append = [&](std::span<const std::byte> bytes) {
    code.insert(code.end(), bytes.begin(), bytes.end());
  };
  append(std::as_bytes(std::span(heads)));
  for (const std::vector<Instruction>& strand : schedule.strands) append(std::as_bytes(std::span(strand)));
  return code;
}

}  // namespace

Plan plan(const StarkQuotientSpec& spec, Operands operands, const vulkan::Limits& limits) {
  const ConstraintProgram& program = spec.program;
  const uint32_t log_points = spec.log_points(), degree = word(spec.weights.shape().columns);
  const uint64_t points = pow2(log_points), row_groups = ceil_div(points, group_size);
  const uint32_t selectors = TableColumns(program).selectors;
  const uint64_t wanted_strands =
      limits.software ? 1 : std::clamp<uint64_t>(filling_invocations / points, 1, most_strands);
  const Schedule schedule = schedule_program(program, {word(wanted_strands), most_slots, stretch_length},
                                             selectors + TableColumns::selector_count);
  const uint32_t strands = word(schedule.strands.size()), sums = schedule.columns;
  const uint32_t weights = word(words_before_public_values + program->public_values);

  Plan plan;
  plan.call_bytes = 4 * uint64_t{weights} + spec.weights.bytes().size();
  const BufferId code = plan.add_table(code_of(schedule));
  const BufferId table = plan.add_scratch(4 * points * (sums + uint64_t{strands} * degree));
  const auto add = [&](std::string_view shader, std::vector<uint32_t> constants, uint64_t groups,
                       uint64_t cost, std::vector<Argument> arguments) {
    arguments.insert(arguments.begin(), {table, log_points});
    plan.dispatches.push_back({variant_of(shader, program->field), group_size, std::move(constants),
                               std::move(arguments), groups, cost});
  };

  for (uint64_t i = 0, column = 0; i < operands.size(); column += operands[i++].row_length()) {
    const Shape& source = operands[i];
    const bool by_columns = source.layout == Layout::columns;
    const uint64_t column_tiles = ceil_div(source.row_length(), tile_side);
    add("stark_quotient/load", {by_columns}, ceil_div(points, tile_side) * column_tiles, 600,
        {word(column), operand_buffer(i), source.row_stride(), source.column_stride(), word(source.degree),
         word(source.row_length()), word(column_tiles),
         log_points - floor_log2(std::min(source.rows, points))});
  }
  add("stark_quotient/selectors", {}, row_groups, 1000, {selectors, call_buffer, spec.log_rows});
  const size_t longest = std::ranges::max(schedule.strands, {}, &std::vector<Instruction>::size).size();
  for (size_t done = 0; done == 0 || done < longest; done += stretch_length) {
    const size_t length = std::min<size_t>(stretch_length, longest - done);
    // Few sizes of shared memory make few pipelines.
    add("stark_quotient/interpret",
        {degree, limits.software ? most_slots : word(8 * ceil_div(schedule.slots, 8))}, row_groups * strands,
        100 + 50 * length,
        {sums, code, call_buffer, word(words_before_public_values), weights, spec.log_chunks, strands,
         word(done), word(length)});
  }
  add("stark_quotient/divide", {}, row_groups, 100 + 10 * uint64_t{strands} * degree,
      {sums, result_buffer, selectors + TableColumns::selector_count - 1, strands, degree});
  return plan;
}

std::vector<std::byte> call_data(const StarkQuotientSpec& spec, Operands /*operands*/) {
  const Field& field = field_of(spec.program->field);
  std::vector<Element> opening{spec.shift, field.root(spec.log_points()),
                               field.inverse(field.root(spec.log_rows))};
  opening.insert(opening.end(), spec.public_values.begin(), spec.public_values.end());
  std::vector<std::byte> bytes = montgomery_table(field, std::move(opening));
  bytes.insert(bytes.end(), spec.weights.bytes().begin(), spec.weights.bytes().end());
  return bytes;
}

}  // namespace zkgpu::kernels
