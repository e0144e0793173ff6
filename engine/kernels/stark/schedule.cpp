// There are three steps:
//
// 1. Cut the constraints into strands of about equal work. Each strand computes all the nodes that it needs.
// 2. Order a strand's nodes depth first, so that most values are used at once.
// 3. Give each value a place, in one pass: a slot if its life is short, and otherwise a column of the table.
#include "engine/kernels/stark/schedule.hpp"

#include <algorithm>
#include <span>

#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {
namespace {

// A value that waits for longer than so many instructions would keep several others out of its slot.
constexpr size_t longest_stay_in_slot = 512;
// A shorter strand does not repay the columns of its sum.
constexpr size_t least_strand_length = 256;

// A node to compute, or a constraint to accumulate.
struct Task {
  bool is_constraint;
  uint32_t index;
};

std::array<ProgramTerm, 2> terms_of(const ConstraintProgram& program, const Task& task) {
  if (task.is_constraint) return {program->constraints[task.index], ProgramTerm{}};
  return {program->nodes[task.index].left, program->nodes[task.index].right};
}

// Returns how many values are alive at once while each node is computed, as if the program were a tree. See
// R. Sethi and J. Ullman, "The generation of optimal code for arithmetic expressions" (1970).
std::vector<uint32_t> live_values(const ConstraintProgram& program) {
  std::vector<uint32_t> counts;
  const auto count_of = [&](const ProgramTerm& term) {
    return term.kind == ProgramTerm::Kind::node ? counts[term.index] : 0;
  };
  for (const ProgramNode& node : program->nodes) {
    const uint32_t left = count_of(node.left), right = count_of(node.right);
    counts.push_back(left == right ? left + 1 : std::max(left, right));
  }
  return counts;
}

// Returns the tasks for the constraints in [first, end). Of two operands, the one that needs more values
// comes first. A chain of nodes may be too long for recursion.
std::vector<Task> depth_first(const ConstraintProgram& program, uint32_t first, uint32_t end) {
  const std::vector<uint32_t> needs = live_values(program);
  std::vector<bool> is_done(program->nodes.size());
  const auto is_missing = [&](const ProgramTerm& term) {
    return term.kind == ProgramTerm::Kind::node && !is_done[term.index];
  };
  std::vector<Task> order, waiting;
  for (uint32_t constraint = first; constraint < end; ++constraint) {
    for (waiting.push_back({true, constraint}); !waiting.empty();) {
      const Task task = waiting.back();
      auto terms = terms_of(program, task);
      if (std::ranges::all_of(terms, is_missing) && needs[terms[1].index] > needs[terms[0].index])
        std::swap(terms[0], terms[1]);
      if (const auto* missing = std::ranges::find_if(terms, is_missing); missing != terms.end()) {
        waiting.push_back({false, missing->index});
        continue;
      }
      if (!task.is_constraint) is_done[task.index] = true;
      order.push_back(task);
      waiting.pop_back();
    }
  }
  return order;
}

// Returns the constraint with which each strand starts, and then the number of constraints.
std::vector<uint32_t> strand_bounds(const ConstraintProgram& program, uint32_t most_strands) {
  const auto constraints = static_cast<uint32_t>(program->constraints.size());
  const std::vector<Task> all = depth_first(program, 0, constraints);
  const size_t strands = std::clamp<size_t>(all.size() / least_strand_length, 1, most_strands);
  std::vector<uint32_t> bounds{0};
  for (size_t i = 0; i + 1 < all.size(); ++i) {
    if (all[i].is_constraint && i * strands >= bounds.size() * all.size()) bounds.push_back(all[i].index + 1);
  }
  bounds.push_back(constraints);
  return bounds;
}

// Hands out numbers from `end` up, and reuses those that come back.
struct NumberPool {
  uint32_t end;
  std::vector<uint32_t> returned{};

  uint32_t take() {
    if (returned.empty()) return end++;
    const uint32_t number = returned.back();
    returned.pop_back();
    return number;
  }
};

class StrandWriter {
 public:
  StrandWriter(const ConstraintProgram& program, const ScheduleLimits& limits, uint32_t first_free_column)
      : program_(program), limits_(limits), columns_{first_free_column}, lives_(program->nodes.size()) {}

  void add_to(Schedule& schedule, std::span<const Task> tasks) && {
    for (size_t now = 0; now < tasks.size(); ++now) {
      for (const ProgramTerm& term : terms_of(program_, tasks[now])) {
        if (term.kind == ProgramTerm::Kind::node) lives_[term.index].last_use = now;
      }
    }
    std::vector<Instruction>& strand = schedule.strands.emplace_back();
    for (size_t now = 0; now < tasks.size(); ++now) strand.push_back(instruction_for(tasks[now], now));
    schedule.slots = std::max(schedule.slots, slots_.end);
    schedule.columns = columns_.end;
  }

 private:
  struct Home {
    Location at = Location::previous;
    uint32_t index = 0;
  };
  struct Life {
    size_t birth = 0, last_use = 0;
    Home home{};
  };

  // A dispatch starts with nothing in its registers or slots.
  [[nodiscard]] bool in_one_stretch(size_t earlier, size_t later) const {
    return earlier / limits_.stretch == later / limits_.stretch;
  }

  Instruction instruction_for(const Task& task, size_t now) {
    const auto [left_term, right_term] = terms_of(program_, task);
    const Home left = source_of(left_term, now), right = source_of(right_term, now);
    release(left_term, now);
    if (right_term != left_term) release(right_term, now);
    if (task.is_constraint)
      return {Opcode::accumulate, Location::previous, left.at, Location::literal, 0, left.index, task.index};
    Life& life = lives_[task.index];
    life.birth = now;
    life.home = home_for(life);
    static_assert(static_cast<int>(Opcode::multiply) == static_cast<int>(ProgramNode::Operation::multiply));
    return {static_cast<Opcode>(program_->nodes[task.index].operation),
            life.home.at,
            left.at,
            right.at,
            life.home.index,
            left.index,
            right.index};
  }

  [[nodiscard]] Home source_of(const ProgramTerm& term, size_t now) const {
    using Kind = ProgramTerm::Kind;
    switch (term.kind) {
      case Kind::node: {
        const Life& life = lives_[term.index];
        return life.birth + 1 == now && in_one_stretch(life.birth, now) ? Home{} : life.home;
      }
      case Kind::local:
        return {Location::column, term.index};
      case Kind::next:
        return {Location::next_column, term.index};
      case Kind::periodic:
        return {Location::column, table_.periodic + term.index};
      case Kind::public_value:
        return {Location::argument, term.index};
      case Kind::first_row:
        return {Location::column, table_.selectors};
      case Kind::last_row:
        return {Location::column, table_.selectors + 1};
      case Kind::transition:
        return {Location::column, table_.selectors + 2};
      case Kind::constant:
        break;
    }
    return {Location::literal, static_cast<uint32_t>(field_.multiply(term.index, montgomery_one_).words[0])};
  }

  void release(const ProgramTerm& term, size_t now) {
    if (term.kind != ProgramTerm::Kind::node || lives_[term.index].last_use != now) return;
    const Home& home = lives_[term.index].home;
    if (home.at != Location::previous)
      (home.at == Location::slot ? slots_ : columns_).returned.push_back(home.index);
  }

  Home home_for(const Life& life) {
    const size_t stay = life.last_use - life.birth;
    if (in_one_stretch(life.birth, life.last_use)) {
      if (stay == 1) return {};
      const bool has_slot = !slots_.returned.empty() || slots_.end < limits_.slots;
      if (has_slot && stay <= longest_stay_in_slot) return {Location::slot, slots_.take()};
    }
    return {Location::column, columns_.take()};
  }

  const ConstraintProgram& program_;
  const ScheduleLimits& limits_;
  const Field& field_ = field_of(program_->field);
  Element montgomery_one_ = to_montgomery(field_, 1);
  TableColumns table_{program_};
  NumberPool slots_{0}, columns_;
  std::vector<Life> lives_;  // of each node
};

}  // namespace

Schedule schedule_program(const ConstraintProgram& program, const ScheduleLimits& limits,
                          uint32_t first_free_column) {
  const std::vector<uint32_t> bounds = strand_bounds(program, limits.strands);
  Schedule schedule{.strands = {}, .columns = first_free_column};
  for (size_t i = 0; i + 1 < bounds.size(); ++i)
    StrandWriter(program, limits, schedule.columns)
        .add_to(schedule, depth_first(program, bounds[i], bounds[i + 1]));
  return schedule;
}

}  // namespace zkgpu::kernels
