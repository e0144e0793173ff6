// The quotient of a STARK, by running the program's nodes in their own order at each point.
#include "engine/base/parallel.hpp"
#include "engine/reference/compute.hpp"
#include "engine/reference/words.hpp"

namespace zkgpu::reference {
namespace {

// The values of a program's terms at one point.
template <class F>
struct TermValues {
  std::vector<F> nodes{}, local{}, next{}, periodic{}, public_values{};
  F first_row{}, last_row{}, transition{};

  F operator[](const ProgramTerm& term) const {
    using Kind = ProgramTerm::Kind;
    switch (term.kind) {
      case Kind::node:
        return nodes[term.index];
      case Kind::local:
        return local[term.index];
      case Kind::next:
        return next[term.index];
      case Kind::periodic:
        return periodic[term.index];
      case Kind::public_value:
        return public_values[term.index];
      case Kind::first_row:
        return first_row;
      case Kind::last_row:
        return last_row;
      case Kind::transition:
        return transition;
      case Kind::constant:
        break;
    }
    return F::from_word(term.index);
  }

  void run(std::span<const ProgramNode> program) {
    using enum ProgramNode::Operation;
    nodes.clear();
    for (const auto& [left, operation, right] : program) {
      const F a = (*this)[left], b = (*this)[right];
      nodes.push_back(operation == add ? a + b : operation == subtract ? a - b : a * b);
    }
  }
};

// Reads the values at point `index` of a coset of 2^log_points, from matrices in bit-reversed order.
template <class F>
void read_cells(std::span<const Matrix> matrices, uint64_t index, unsigned log_points,
                std::vector<F>& cells) {
  const uint64_t row = position(index % pow2(log_points), log_points, Order::bit_reversed);
  cells.clear();
  for (const Matrix& matrix : matrices) {
    for (uint64_t place = 0; place < matrix.shape().row_length(); ++place)
      cells.push_back(F::load(&matrix.bytes()[matrix.shape().index(row, place) * sizeof(F)]));
  }
}

template <class F>
void compute_quotient(const StarkQuotientSpec& spec, std::span<const Matrix> operands, Matrix& result) {
  const ConstraintProgram& program = spec.program;
  const auto extensions = operands.first(operands.size() - (program->periodic.empty() ? 0 : 1));
  const unsigned log_points = spec.log_points(),
                 log_period = floor_log2(program.longest_period()) + spec.log_chunks;
  const uint64_t degree = result.shape().degree;
  const Powers<F> points(F::from(F::field.root(log_points)), log_points, F::from(spec.shift));
  const F one = F::from(1), last_point = F::from(F::field.root(spec.log_rows)).inverse();

  const uint64_t cost =
      program->nodes.size() + 2 * program->columns + degree * program->constraints.size() + 200;
  parallel_ranges(pow2(log_points), grain_for(cost), [&](uint64_t begin, uint64_t end) {
    TermValues<F> values;
    for (const Element& value : spec.public_values) values.public_values.push_back(F::from(value));
    for (uint64_t row = begin; row < end; ++row) {
      const uint64_t i = position(row, log_points, Order::bit_reversed);
      const F x = points[i], vanishing = x.power(pow2(spec.log_rows)) - one;
      read_cells(extensions, i, log_points, values.local);
      read_cells(extensions, i + pow2(spec.log_chunks), log_points, values.next);
      read_cells(operands.subspan(extensions.size()), i, log_period, values.periodic);
      values.first_row = vanishing * (x - one).inverse();
      values.last_row = vanishing * (x - last_point).inverse();
      values.transition = x - last_point;
      values.run(program->nodes);

      std::array<F, Extension::most_degree> sum;
      for (size_t k = 0; k < program->constraints.size(); ++k) {
        const F value = values[program->constraints[k]];
        for (uint64_t j = 0; j < degree; ++j)
          sum[j] += value * F::load(&spec.weights.bytes()[(k * degree + j) * sizeof(F)]);
      }
      const F inverse = vanishing.inverse();
      for (uint64_t j = 0; j < degree; ++j) result.set(row * degree + j, (sum[j] * inverse).element());
    }
  });
}

}  // namespace

Matrix stark_quotient(const StarkQuotientSpec& spec, std::span<const Matrix> operands) {
  Matrix result({spec.program->field, pow2(spec.log_points()), 1, spec.weights.shape().columns});
  with_field(spec.program->field, [&]<class F>(F) {
    if constexpr (has_programs(F::field)) compute_quotient<F>(spec, operands, result);
  });
  return result;
}

}  // namespace zkgpu::reference
