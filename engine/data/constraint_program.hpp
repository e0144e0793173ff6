// The constraints of an AIR, as a straight-line program over two consecutive rows of a trace.
#pragma once

#include <memory>
#include <vector>

#include "engine/math/field.hpp"

namespace zkgpu {

// What a node or a constraint reads.
struct ProgramTerm {
  enum class Kind : uint32_t {
    constant,
    node,  // an earlier one
    local,
    next,
    periodic,
    public_value,
    first_row,
    last_row,
    transition,
  };

  Kind kind = Kind::constant;
  uint32_t index = 0;  // or a constant's canonical value
  friend bool operator==(const ProgramTerm&, const ProgramTerm&) = default;
};

struct ProgramNode {
  enum class Operation : uint32_t { add, subtract, multiply };

  ProgramTerm left;
  Operation operation = Operation::add;
  ProgramTerm right;
  friend bool operator==(const ProgramNode&, const ProgramNode&) = default;
};

constexpr bool has_programs(const Field& field) { return field.arithmetic == Arithmetic::prime31; }

// A program is valid from the moment that it is made, and never changes. Copies share their contents.
class ConstraintProgram {
 public:
  static constexpr uint64_t most_nodes = uint64_t{1} << 21;
  // This limit holds for each of the columns, the public values and the constraints.
  static constexpr uint64_t most_entries = uint64_t{1} << 20;
  // This one counts each periodic column as long as the longest.
  static constexpr uint64_t most_periodic_values = uint64_t{1} << 22;

  struct Contents {
    FieldId field = FieldId::babybear;
    uint64_t columns = 0;  // of all the matrices together
    uint64_t public_values = 0;
    std::vector<std::vector<Element>> periodic{};  // one period of each such column
    std::vector<ProgramNode> nodes{};
    std::vector<ProgramTerm> constraints{};  // each is zero on every row of a valid trace
    friend bool operator==(const Contents&, const Contents&) = default;
  };

  // Throws where a limit is passed, or a term names something that is not there.
  explicit ConstraintProgram(Contents contents);

  const Contents* operator->() const { return contents_.get(); }
  // This is 1 where no column is periodic.
  [[nodiscard]] uint64_t longest_period() const;
  // Returns the degree of the constraints as Plonky3 counts it: in multiples of a column's, for a trace of so
  // many rows. It stops growing at 2^32.
  [[nodiscard]] uint64_t degree(uint64_t rows) const;

  friend bool operator==(const ConstraintProgram& a, const ConstraintProgram& b) {
    return a.contents_ == b.contents_ || *a.contents_ == *b.contents_;
  }

 private:
  std::shared_ptr<const Contents> contents_;
};

// Returns a program of degree 3 for tests and benchmarks, with 12 nodes and a constraint for each column. It
// has two public values, and one periodic column of that period. No trace is known to satisfy it.
ConstraintProgram random_program(FieldId field, uint64_t columns, uint64_t period, uint64_t seed);

}  // namespace zkgpu
