#include "engine/protocols/groth16/keys/test_ceremony.hpp"

#include "engine/base/host_memory.hpp"
#include "engine/base/parallel.hpp"
#include "engine/data/random.hpp"
#include "engine/math/split_mix.hpp"
#include "engine/protocols/groth16/keys/powers.hpp"

namespace zkgpu {
namespace {

// Fills the first `count` rows with first, first ratio, first ratio^2 and so on.
void fill_geometric(const Element& first, const Element& ratio, uint64_t count, Matrix& target) {
  with_constant_id<curves>(target.shape().field(), [&]<class Id>(Id) {
    using F = PrimeField<Id::value>;
    const F step = F::from(ratio);
    parallel_ranges(count, grain_for(2), [&](uint64_t row, uint64_t end) {
      for (F value = F::from(first) * step.power(row); row < end; value *= step)
        target.set(row++, value.element());
    });
  });
}

}  // namespace

unsigned power_for(uint64_t rows) {
  if (rows > pow2(most_domain_bits))
    throw bad_input("{} rows are past the limit of 2^{} for a key", rows, most_domain_bits);
  return std::max(ceil_log2(rows), 1U);
}

// With the secrets known, the Lagrange bases are transforms of scalars, and each point is one multiple.
PowersOfTau known_powers(Runner& runner, FieldId curve, unsigned power, uint64_t seed) {
  const Matrix secrets = random_matrix({curve, 3}, seed);
  PowersOfTau ptau{.curve = curve, .power = power, .name = "the test .ptau"};
  uint64_t bytes = 0;
  for (const Series series : every_series)
    bytes += ptau.powers_shape(series).bytes() + ptau.lagrange_shape(series).bytes();
  require_host_memory(bytes);

  ptau.lagrange.emplace();
  for (const Series series : every_series) {
    const auto index = static_cast<size_t>(series);
    Matrix generator(Shape{ptau.group_of(series), 1}), logarithms({curve, pow2(ptau.largest_basis(series))});
    generator.set_point(0, Point::generator(ptau.group_of(series)));
    const auto points_of = [&](const Data& scalars) {
      return runner.run(MultiplesSpec{}, std::array{scalars, Data(generator)}).result.value();
    };

    const uint64_t count = ptau.powers_shape(series).rows;
    fill_geometric(series == Series::alpha  ? secrets.get(1)
                   : series == Series::beta ? secrets.get(2)
                                            : 1,
                   secrets.get(0), count, logarithms);
    ptau.powers.at(index) = points_of(logarithms.row_range(0, count)).matrix();
    const Matrix in_bases({curve, ptau.lagrange_shape(series).rows});
    for (unsigned bits = 0; bits <= ptau.largest_basis(series); ++bits) {
      const NttSpec inverse{Transform::inverse, bits, key_root(curve, bits)};
      runner.run(inverse, std::array{Data(logarithms.row_range(0, pow2(bits)))})
          .result.value()
          .copy_to(in_bases.row_range(pow2(bits) - 1, pow2(bits)));
    }
    ptau.lagrange->at(index) = points_of(in_bases).matrix();
  }
  ptau.beta_g2 = Matrix(Shape{g2(curve), 1});
  ptau.beta_g2.set_point(0, secrets.get(2) * Point::generator(g2(curve)));
  ptau.contributions = Matrix({Words{1}, sizeof(uint32_t)});
  return ptau;
}

R1cs random_circuit(FieldId curve, unsigned power, uint64_t seed) {
  constexpr uint32_t terms = 2;  // in each row of each matrix
  constexpr uint64_t constraint_bytes = 3 * (sizeof terms + terms * term_bytes);
  const Field& field = field_of(curve);
  R1cs r1cs{{curve, pow2(power), power > 1 ? 1U : 0U}};
  r1cs.constraints = pow2(power) - r1cs.circuit.public_values - 1;
  const auto storage = std::make_shared<Matrix>(Shape{Words{1}, r1cs.constraints, constraint_bytes});
  r1cs.owner = {storage, storage->bytes().data()};
  for (uint64_t first = 0; first < r1cs.constraints; first += R1cs::constraints_per_block)
    r1cs.blocks.push_back(
        storage->row_range(first, std::min(R1cs::constraints_per_block, r1cs.constraints - first)).bytes());

  std::byte* at = storage->writable_bytes().data();
  const auto put = [&](const auto& value) { store(std::exchange(at, at + sizeof value), value); };
  for (uint64_t term = 0; term < 3 * terms * r1cs.constraints; ++term) {
    const uint64_t bits = split_mix(seed, term), kind = bits % 16, exponent = (bits >> 5) % 64;
    const Element magnitude = kind == 0 ? random_matrix({curve}, seed, term).get(0)
                                        : pow2(kind < 4 ? static_cast<unsigned>(exponent) : 0);
    if (term % terms == 0) put(terms);
    put(static_cast<uint32_t>(term % (6 * terms) == 0 ? 0 : (bits >> 16) % r1cs.circuit.wires));
    put((bits >> 4) % 2 == 0 ? magnitude : field.negate(magnitude));
  }
  return r1cs;
}

}  // namespace zkgpu
