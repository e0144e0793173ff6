// Turns a constraint program into the instructions that shaders/stark_quotient/interpret.comp runs.
#pragma once

#include "engine/data/constraint_program.hpp"

namespace zkgpu::kernels {

// The numbers of these two enumerations must match those in the shader.
enum class Opcode : uint8_t { add, subtract, multiply, accumulate };
// `previous` is the result of the instruction just before, which stays in a register. A slot is a word of
// shared memory. `column` and `next_column` are of the table, at the invocation's own row and at the next.
enum class Location : uint8_t { previous, slot, column, next_column, literal, argument };

// Sets target = left OP right. To accumulate is to add left times a weight to the sum, and then `right` is
// the number of that weight.
struct Instruction {
  Opcode opcode;
  Location target_at, left_at, right_at;
  uint32_t target, left, right;
};

// The table of one run has these columns: the program's cells, its periodic columns, and the selectors. Those
// that the strands use come after them.
struct TableColumns {
  explicit TableColumns(const ConstraintProgram& program)
      : periodic(static_cast<uint32_t>(program->columns)),
        selectors(periodic + static_cast<uint32_t>(program->periodic.size())) {}

  // They are the first row's, the last row's, the transition's, and 1 / (x^n - 1).
  static constexpr uint32_t selector_count = 4;

  uint32_t periodic;
  uint32_t selectors;
};

struct ScheduleLimits {
  uint32_t strands;
  uint32_t slots;
  uint32_t stretch;  // the instructions of a strand that one dispatch runs
};

// A strand computes some of the constraints from the table alone, so all strands can run side by side.
struct Schedule {
  std::vector<std::vector<Instruction>> strands;
  uint32_t slots = 1;    // the most that a strand uses
  uint32_t columns = 0;  // of the table, with those to which values are spilled
};

// Values are spilled to the table's columns from `first_free_column` on.
Schedule schedule_program(const ConstraintProgram& program, const ScheduleLimits& limits,
                          uint32_t first_free_column);

}  // namespace zkgpu::kernels
