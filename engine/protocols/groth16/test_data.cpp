// A true key costs a scalar multiplication for each point. This one costs an addition: its lists are
// progressions with known logarithms, and the first public point is then chosen to balance the pairing
// equation for the one witness. A proof with a wrong H or a wrong sum still fails.
#include "engine/protocols/groth16/test_data.hpp"

#include "engine/base/host_memory.hpp"
#include "engine/data/random.hpp"
#include "engine/math/stored_word.hpp"
#include "engine/ops/checks.hpp"
#include "engine/protocols/groth16/quotient.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu {
namespace {

// Wire 2 is free, each later wire is the square of the last, and wire 1 is the public square of the last of
// all.
template <class F>
Matrix chain_witness(uint64_t wires, F value) {
  Matrix witness({F::field.id, wires});
  for (uint64_t wire = 2; wire < wires; ++wire, value *= value) witness.set(wire, value.element());
  witness.set(0, 1);
  witness.set(1, value.element());
  return witness;
}

KeyMatrices chain_matrices(const Field& field, uint32_t wires) {
  const uint32_t constraints = wires - 2;
  KeyMatrices matrices{{field.id, wires, 1}, wires, Matrix(records_shape(uint64_t{2} * constraints + 2))};
  const auto one = std::bit_cast<decltype(KeyRecord::coefficient)>(field.power(field.montgomery_factor(), 2));
  std::byte* end = matrices.records.writable_bytes().data();
  const auto add = [&](uint32_t matrix, uint32_t row, uint32_t wire) {
    store(std::exchange(end, end + sizeof(KeyRecord)), KeyRecord{matrix, row, wire, one});
  };
  for (uint32_t row = 0; row < constraints; ++row) {
    for (const uint32_t matrix : {0U, 1U}) add(matrix, row, row + 2);
  }
  for (const uint32_t wire : {0U, 1U}) add(0, constraints + wire, wire);
  return matrices;
}

// Returns the logarithm of the sum of the scalars times the random points of that seed.
template <class F>
F sum_logarithm(const Matrix& scalars, uint64_t seed) {
  const Matrix terms = random_matrix({F::field.id, 2}, seed);
  F tail, weighted;
  for (uint64_t row = scalars.shape().rows; row-- > 0;) {
    weighted += tail;
    tail += F::from(scalars.get(row));
  }
  return F::from(terms.get(0)) * tail + F::from(terms.get(1)) * weighted;
}

template <class F>
KeyAndWitness make_chain(uint32_t wires, uint64_t seed) {
  constexpr FieldId curve = F::field.id;
  const Matrix secrets = random_matrix({curve, 6}, seed);
  const auto secret = [&](uint64_t index) { return F::from(secrets.get(index)); };
  const F alpha = secret(0), beta = secret(1), gamma = secret(2), delta = secret(3), public_wire = secret(4);
  const Matrix witness = chain_witness(wires, secret(5));
  const KeyMatrices matrices = chain_matrices(F::field, wires);
  const Matrix h = reference::groth16_h(groth16_h_spec({find_named(provers, "snarkjs")}, witness.shape()),
                                        evaluate(matrices, witness));

  const F a = alpha + sum_logarithm<F>(witness, seed + 1), b = beta + sum_logarithm<F>(witness, seed + 2);
  const F c = sum_logarithm<F>(witness.row_range(2, wires - 2), seed + 3) + sum_logarithm<F>(h, seed + 4);
  const F constant_wire =
      (a * b - alpha * beta - delta * c) * gamma.inverse() - F::from(witness.get(1)) * public_wire;

  const auto in_g1 = [](const F& logarithm) { return logarithm.element() * Point::generator(g1(curve)); };
  const auto in_g2 = [](const F& logarithm) { return logarithm.element() * Point::generator(g2(curve)); };
  Matrix public_wires(Shape{g1(curve), 2});
  public_wires.set_point(0, in_g1(constant_wire));
  public_wires.set_point(1, in_g1(public_wire));
  return {{.matrices = matrices,
           .verifying = {in_g1(alpha), in_g2(beta), in_g2(gamma), in_g2(delta), public_wires},
           .beta_g1 = in_g1(beta),
           .delta_g1 = in_g1(delta),
           .a = random_points(g1(curve), wires, seed + 1),
           .b_g1 = random_points(g1(curve), wires, seed + 2),
           .b_g2 = random_points(g2(curve), wires, seed + 2),
           .private_wires = random_points(g1(curve), wires - 2, seed + 3),
           .h = random_points(g1(curve), wires, seed + 4)},
          witness};
}

}  // namespace

Matrix random_points(const Group& group, uint64_t count, uint64_t seed, uint64_t first) {
  const Matrix terms = random_matrix({group.curve, 2}, seed);
  const Point step = terms.get(1) * Point::generator(group);
  Matrix points(Shape{group, count});
  fill_progression(terms.get(0) * Point::generator(group) + first * step, step, points.writable_bytes());
  return points;
}

void check_chain(FieldId curve, uint64_t wires) {
  if (wires < 4 || wires > pow2(31) || !std::has_single_bit(wires))
    throw bad_input("a chain of squarings has a power of two of wires, from 4 to 2^31, and not {}", wires);
  check_two_adicity(field_of(curve_of(curve).id), floor_log2(wires));
}

KeyAndWitness squaring_chain(FieldId curve, uint64_t wires, uint64_t seed) {
  check_chain(curve, wires);
  require_host_memory(wires *
                      (12 * curve_of(curve).coordinate_bytes + 2 * sizeof(KeyRecord) + 2 * sizeof(Element)));
  return with_constant_id<curves>(curve, [&]<class Id>(Id) {
    return make_chain<PrimeField<Id::value>>(static_cast<uint32_t>(wires), seed);
  });
}

}  // namespace zkgpu
