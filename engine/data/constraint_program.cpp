#include "engine/data/constraint_program.hpp"

#include <algorithm>

#include "engine/base/bits.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/math/split_mix.hpp"

namespace zkgpu {
namespace {

void check_program_limit(uint64_t count, uint64_t most, std::string_view what) {
  if (count > most)
    throw bad_input("the program has {} {}, which is past the limit of {}", count, what, most);
}

// Returns why the term is wrong in a place that follows so many nodes, or nothing.
std::string fault_of(const ProgramTerm& term, const ConstraintProgram::Contents& program, uint64_t nodes) {
  const auto unless_below = [&](uint64_t count, std::string_view one, std::string_view all) {
    return term.index < count ? ""
                              : fmt::format("reads {} {}, and there are {} {}", one, term.index, count, all);
  };
  switch (term.kind) {
    using enum ProgramTerm::Kind;
    case constant:
      return term.index < field_of(program.field).modulus ? "" : "has a constant that is not below the prime";
    case node:
      return unless_below(nodes, "node", "nodes before it");
    case local:
    case next:
      return unless_below(program.columns, "column", "columns");
    case periodic:
      return unless_below(program.periodic.size(), "periodic column", "periodic columns");
    case public_value:
      return unless_below(program.public_values, "public value", "public values");
    case first_row:
    case last_row:
    case transition:
      break;
  }
  return "";
}

}  // namespace

ConstraintProgram::ConstraintProgram(Contents contents)
    : contents_(std::make_shared<const Contents>(std::move(contents))) {
  const Contents& program = *contents_;
  if (!has_programs(field_of(program.field))) {
    throw bad_input("a program is over {}, and not over {}", alternatives(names_in(fields, has_programs)),
                    field_of(program.field).name);
  }
  if (program.columns == 0) throw bad_input("a program needs a column");
  check_program_limit(program.columns, most_entries, "columns");
  check_program_limit(program.public_values, most_entries, "public values");
  check_program_limit(program.constraints.size(), most_entries, "constraints");
  check_program_limit(program.nodes.size(), most_nodes, "nodes");
  check_program_limit(program.periodic.size() * longest_period(), most_periodic_values, "periodic values");
  for (const std::vector<Element>& period : program.periodic) {
    if (!std::has_single_bit(period.size()))
      throw bad_input("a periodic column has {} values, which is not a power of two", period.size());
    if (std::ranges::max(period) >= field_of(program.field).modulus)
      throw bad_input("a periodic column has a value that is not below the prime");
  }
  const auto check = [&](const ProgramTerm& term, uint64_t nodes, std::string_view owner, size_t number) {
    if (const std::string fault = fault_of(term, program, nodes); !fault.empty())
      throw bad_input("{} {} {}", owner, number, fault);
  };
  for (size_t i = 0; i < program.nodes.size(); ++i) {
    check(program.nodes[i].left, i, "node", i);
    check(program.nodes[i].right, i, "node", i);
  }
  for (size_t i = 0; i < program.constraints.size(); ++i)
    check(program.constraints[i], program.nodes.size(), "constraint", i);
}

uint64_t ConstraintProgram::longest_period() const {
  uint64_t longest = 1;
  for (const std::vector<Element>& period : contents_->periodic)
    longest = std::max<uint64_t>(longest, period.size());
  return longest;
}

// A periodic column is a polynomial of lower degree than the others. So where there is one, Plonky3 adds up
// the polynomials' own degrees, and divides at the end.
uint64_t ConstraintProgram::degree(uint64_t rows) const {
  const bool is_exact = !contents_->periodic.empty();
  const uint64_t of_column = is_exact ? rows - 1 : 1, unit = std::max<uint64_t>(of_column, 1);
  std::vector<uint64_t> of_nodes;
  const auto degree_of = [&](const ProgramTerm& term) -> uint64_t {
    switch (term.kind) {
      using enum ProgramTerm::Kind;
      case node:
        return of_nodes[term.index];
      case periodic:
        return rows - rows / contents_->periodic[term.index].size();
      case transition:
        return is_exact ? 1 : 0;
      case local:
      case next:
      case first_row:
      case last_row:
        return of_column;
      case constant:
      case public_value:
        break;
    }
    return 0;
  };
  for (const auto& [left, operation, right] : contents_->nodes) {
    of_nodes.push_back(operation == ProgramNode::Operation::multiply
                           ? std::min(degree_of(left) + degree_of(right), unit << 32)
                           : std::max(degree_of(left), degree_of(right)));
  }
  uint64_t highest = 0;
  for (const ProgramTerm& constraint : contents_->constraints)
    highest = std::max(highest, degree_of(constraint));
  return is_exact && highest > 0 ? ceil_div(highest - 1, unit) : highest;
}

ConstraintProgram random_program(FieldId field, uint64_t columns, uint64_t period, uint64_t seed) {
  using Kind = ProgramTerm::Kind;
  using enum ProgramNode::Operation;
  constexpr uint64_t nodes_a_column = 12, neighbourhood = 64;
  check_program_limit(columns, ConstraintProgram::most_nodes / nodes_a_column, "random columns");
  ConstraintProgram::Contents program{field, columns, 2, {{}}};
  uint64_t draws = 0;
  const auto below = [&](uint64_t bound) { return static_cast<uint32_t>(split_mix(seed, draws++) % bound); };
  const uint64_t prime = field_of(field).modulus.words[0];
  while (program.periodic[0].size() < period) program.periodic[0].emplace_back(below(prime));

  const auto add_node = [&](ProgramTerm left, ProgramNode::Operation operation, ProgramTerm right) {
    program.nodes.push_back({left, operation, right});
    return ProgramTerm{Kind::node, static_cast<uint32_t>(program.nodes.size() - 1)};
  };
  std::vector<ProgramTerm> linear;
  for (uint64_t column = 0; column < columns; ++column) {
    const auto cell = [&] {
      return ProgramTerm{below(8) == 0 ? Kind::next : Kind::local,
                         static_cast<uint32_t>((column + below(neighbourhood)) % columns)};
    };
    // Each constraint is a product of three sums, plus a sum that an earlier constraint may have computed.
    const std::array<ProgramTerm, 6> others{{{Kind::constant, below(prime)},
                                             {Kind::public_value, below(2)},
                                             {Kind::periodic},
                                             {Kind::first_row},
                                             {Kind::last_row},
                                             {Kind::transition}}};
    for (int factor = 0; factor < 3; ++factor) {
      const ProgramTerm first = cell(), sum = add_node(first, add, cell());
      linear.push_back(add_node(add_node(sum, subtract, cell()), add, others.at(below(others.size()))));
    }
    const auto recent = linear.rbegin();
    const ProgramTerm product = add_node(add_node(recent[2], multiply, recent[1]), multiply, recent[0]);
    program.constraints.push_back(
        add_node(product, subtract, recent[below(std::min(linear.size(), neighbourhood))]));
  }
  return ConstraintProgram(std::move(program));
}

}  // namespace zkgpu
