#include "engine/protocols/groth16/keys/columns.hpp"

#include "engine/base/parallel.hpp"

namespace zkgpu {
namespace {

constexpr uint64_t wires_in_a_group = 1024;

// Calls `action` for the terms of one of so many equal parts of the circuit. The last part has the input
// rows.
void for_each_term_of_part(const R1cs& r1cs, uint64_t part, uint64_t parts, const auto& action) {
  for (uint64_t block = part * r1cs.blocks.size() / parts; block < (part + 1) * r1cs.blocks.size() / parts;
       ++block)
    r1cs.for_each_term(block, action);
  for (uint32_t wire = 0; part + 1 == parts && wire <= r1cs.circuit.public_values; ++wire)
    action(r1cs.input_term(wire));
}

}  // namespace

// This is a counting sort, in which each part of the circuit has a range of its own within each group.
std::array<Columns, 3> Columns::of(const R1cs& r1cs) {
  struct Range {
    uint64_t next = 0, end = 0;
  };
  const uint64_t groups = ceil_div(r1cs.circuit.wires, wires_in_a_group),
                 parts = std::min<uint64_t>(thread_count(), 32);
  std::vector<Range> ranges(parts * 3 * groups);
  const auto range_at = [&](uint64_t part, uint64_t matrix, uint64_t group) -> Range& {
    return ranges[(3 * part + matrix) * groups + group];
  };
  const auto with_each_range = [&](const auto& action) {
    parallel_ranges(parts, 1, [&](uint64_t part, uint64_t /*end*/) {
      for_each_term_of_part(r1cs, part, parts, [&](const R1csTerm& term) {
        action(term, range_at(part, term.matrix, term.wire / wires_in_a_group));
      });
    });
  };

  with_each_range([](const R1csTerm& /*term*/, Range& range) { ++range.end; });
  std::array<Columns, 3> all;
  std::array<Term*, 3> targets{};
  for (size_t matrix = 0; matrix < all.size(); ++matrix) {
    uint64_t total = 0;
    for (uint64_t group = 0; group < groups; ++group) {
      all[matrix].starts_.push_back(total);
      for (uint64_t part = 0; part < parts; ++part) {
        Range& range = range_at(part, matrix, group);
        range = {total, total + range.end};
        total = range.end;
      }
    }
    all[matrix].starts_.push_back(total);
    all[matrix].storage_ = Matrix({Words{sizeof(Term)}, total + 1});
    targets[matrix] = all[matrix].terms().data();
  }
  with_each_range([&](const R1csTerm& term, Range& range) {
    if (range.next == range.end) throw_changed_circuit();
    targets[term.matrix][range.next++] = {term.coefficient, term.row, term.wire};
  });
  if (std::ranges::any_of(ranges, [](const Range& range) { return range.next != range.end; }))
    throw_changed_circuit();
  return all;
}

std::span<Columns::Term> Columns::terms() const {
  return {reinterpret_cast<Term*>(Matrix(storage_).writable_bytes().data()), starts_.back()};
}

// The terms go to the device in batches, each with its own points. So neither a large circuit nor a busy wire
// needs more of the device's memory than a small one.
void Columns::add_sums(Runner& runner, const Matrix& points, Matrix& sums, const Progress& progress) const {
  const std::span<const Term> all = terms();
  if (all.empty()) return;
  constexpr uint64_t most_bytes_per_term = 2048;
  const uint64_t batch =
      std::clamp(runner.capacity_bytes() / most_bytes_per_term, wires_in_a_group, pow2(20));
  const uint64_t room = std::min<uint64_t>(batch, all.size()), point_bytes = points.shape().element_bytes();
  std::array operands{Matrix({points.shape().field(), room}), Matrix(points.shape().with_rows(room)),
                      Matrix(sum_numbers_shape(room))};

  for (uint64_t first = 0, count = 0; first < all.size(); first += count) {
    if (progress) progress(first, all.size());
    const uint64_t first_group = all[first].wire / wires_in_a_group,
                   first_wire = first_group * wires_in_a_group;
    count = std::min(
        batch,
        starts_[std::min<uint64_t>(first_group + batch / wires_in_a_group, starts_.size() - 1)] - first);
    const uint64_t end_wire =
        std::min(sums.shape().rows, (all[first + count - 1].wire / wires_in_a_group + 1) * wires_in_a_group);

    parallel_ranges(count, grain_for(16), [&](uint64_t i, uint64_t end) {
      const std::byte* const source = points.bytes().data();
      const auto [coefficients, own_points, numbers] = std::array{
          operands[0].writable_bytes(), operands[1].writable_bytes(), operands[2].writable_bytes()};
      for (; i < end; ++i) {
        const Term& term = all[first + i];
        std::copy_n(term.coefficient, sizeof(Element), &coefficients[i * sizeof(Element)]);
        std::copy_n(source + term.row * point_bytes, point_bytes, &own_points[i * point_bytes]);
        store(&numbers[i * sizeof(uint32_t)], static_cast<uint32_t>(term.wire - first_wire));
      }
    });
    const std::array<Data, 3> used{operands[0].row_range(0, count), operands[1].row_range(0, count),
                                   operands[2].row_range(0, count)};
    const Matrix part = runner.run(SparseSumSpec{end_wire - first_wire}, used).result.value().matrix();
    add_points(sums.shape().group(), part.bytes(),
               sums.row_range(first_wire, end_wire - first_wire).writable_bytes());
  }
}

}  // namespace zkgpu
