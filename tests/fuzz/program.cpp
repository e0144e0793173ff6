#include "engine/data/random.hpp"
#include "engine/io/documents/program_json.hpp"
#include "engine/kernels/stark/schedule.hpp"
#include "engine/reference/compute.hpp"
#include "tests/fuzz/fuzzing.hpp"

// A program that is read can also be scheduled, and evaluated by the reference.
void zkgpu::fuzz::try_input(std::string_view input) {
  std::optional<ConstraintProgram> read;
  allow_refusal([&] { read = io::read_program(io::Source::from_memory("p.json", input)); });
  if (!read) return;
  const ConstraintProgram& program = *read;

  size_t accumulated = 0;
  for (const std::vector<kernels::Instruction>& strand :
       kernels::schedule_program(program, {4, 2, 8}, 0).strands) {
    for (const kernels::Instruction& instruction : strand) {
      accumulated += instruction.opcode == kernels::Opcode::accumulate ? 1 : 0;
      require(instruction.target_at != kernels::Location::slot || instruction.target < 2, "no further slot");
    }
  }
  require(accumulated == program->constraints.size(), "each constraint once");

  const uint64_t rows = program.longest_period();
  if (rows * (program->columns + program->public_values) > 4096) return;
  std::vector<Matrix> operands{random_matrix({program->field, rows, program->columns}, 1)};
  const StarkQuotientWork work = stark_quotient_work({program, powers_as_weights(program, {3, 5, 7, 11}),
                                                      std::vector<Element>(program->public_values), 1, 1},
                                                     std::array{operands[0].shape()});
  if (work.periods) operands.push_back(*work.periods);
  require_canonical(reference::stark_quotient(work.spec, operands));
}
