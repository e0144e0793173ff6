// S. Bowe, A. Gabizon and I. Miers, "Scalable multi-party computation for zk-SNARK parameters in the random
// beacon model", https://eprint.iacr.org/2017/1050, as zkey_new.js of snarkjs 0.7.6 has it. The initial key
// has gamma = delta = 1. With L_i the Lagrange polynomial of row i at tau, wire j has the points
//
//   a_j = sum_i A_ij L_i G1,   b_j = sum_i B_ij L_i G1 and the same in G2
//   e_j = sum_i (beta A_ij + alpha B_ij + C_ij) L_i G1
//
// The e_j are IC for the public wires, and C for the others. H is the odd half of the Lagrange basis of twice
// the size.
#include "engine/protocols/groth16/keys/setup.hpp"

#include <numeric>

#include "engine/base/host_memory.hpp"
#include "engine/base/parallel.hpp"
#include "engine/data/region.hpp"
#include "engine/protocols/groth16/keys/columns.hpp"
#include "engine/protocols/groth16/keys/powers.hpp"
#include "engine/protocols/points.hpp"

namespace zkgpu {
namespace {

Matrix quotient_points(Runner& runner, const PowersOfTau& ptau, uint64_t domain_size) {
  const Matrix basis = lagrange_basis(runner, ptau, Series::tau_g1, floor_log2(domain_size) + 1);
  Matrix odd(basis.shape().with_rows(domain_size));
  copy_region(basis, {1, 2}, odd, {}, domain_size, 1);
  ptau.release(basis);
  return odd;
}

// The key's points are tested and not the file's, since they are fewer in G2, and they are what matters.
void check_made_points(Runner& runner, const PowersOfTau& ptau, const Matrix& points) {
  const std::optional<BadPoint> bad = find_point_outside_group(runner, points);
  if (!bad) return;
  if (bad->fault == outside_the_subgroup)
    throw damaged_powers(ptau, "one of its Lagrange points is outside its subgroup");
  throw system_failure("{} made a point that {}, so it is faulty", runner.identity().name, bad->fault)
      .remedy("choose another", parameter::device);
}

}  // namespace

ProvingKey key_header(const R1cs& r1cs, const PowersOfTau& ptau) {
  const Point in_g2 = Point::generator(g2(ptau.curve));
  ProvingKey key;
  key.matrices = {r1cs.circuit, r1cs.domain_size()};
  key.verifying = {ptau[Series::alpha].point(0), ptau.beta_g2.point(0), in_g2, in_g2, {}};
  key.beta_g1 = ptau[Series::beta].point(0);
  key.delta_g1 = Point::generator(g1(ptau.curve));
  return key;
}

// The lists are made in the order in which they are hashed.
void add_wire_points(Runner& runner, const R1cs& r1cs, const PowersOfTau& ptau, ProvingKey& key,
                     CircuitHash& hash) {
  const uint64_t n = r1cs.domain_size(), wires = r1cs.circuit.wires,
                 public_wires = r1cs.circuit.public_values + 1;
  require_host_memory(Shape{g1(ptau.curve), 5 * wires + n}.bytes());
  const auto [a, b, c] = Columns::of(r1cs);
  const auto basis = [&](Series series) { return lagrange_basis(runner, ptau, series, floor_log2(n)); };
  const auto sums = [&](std::string_view name,
                        std::initializer_list<std::pair<const Columns&, Matrix>> products) {
    Matrix list(products.begin()->second.shape().with_rows(wires));
    runner.in_phase(fmt::format("summing {}", name), [&](const Progress& progress) {
      for (const auto& product : products) {
        product.first.add_sums(runner, product.second, list, progress);
        ptau.release(product.second);
      }
      check_made_points(runner, ptau, list);
    });
    return list;
  };

  ptau.release(checked_powers(ptau, Series::tau_g1, std::min(2 * n, ptau[Series::tau_g1].shape().rows)));
  const Matrix in_g1 = basis(Series::tau_g1);
  const Matrix e = sums("IC and C", {{a, basis(Series::beta)}, {b, basis(Series::alpha)}, {c, in_g1}});
  // IC is a copy, so that it does not keep C alive when a contribution has replaced that.
  key.verifying.public_wires =
      matrix_of_bytes({e.row_range(0, public_wires).bytes()}).reshaped(e.shape().with_rows(public_wires));
  hash.add_list(key.verifying.public_wires);
  hash.add_vanishing_multiples(ptau, n);
  hash.add_list(key.private_wires = e.row_range(public_wires, wires - public_wires));
  hash.add_list(key.a = sums("A", {{a, in_g1}}));
  hash.add_list(key.b_g1 = sums("B1", {{b, in_g1}}));
  hash.add_list(key.b_g2 = sums("B2", {{b, basis(Series::tau_g2)}}));
}

// The records keep the circuit's order, its zeros and its repeated wires. The input rows come last.
Matrix key_records(const R1cs& r1cs) {
  std::vector<uint64_t> starts(r1cs.blocks.size() + 1);
  parallel_ranges(r1cs.blocks.size(), 1, [&](uint64_t block, uint64_t /*end*/) {
    uint64_t count = 0;
    r1cs.for_each_term(block, [&](const R1csTerm& term) { count += term.matrix < 2 ? 1 : 0; });
    starts[block + 1] = count;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const uint64_t total = starts.back() + r1cs.circuit.public_values + 1;
  if (total > UINT32_MAX)
    throw bad_input("the circuit has {} terms in A and B, and a .zkey holds fewer than 2^32", total);

  Matrix records(records_shape(total));
  const Field& field = field_of(r1cs.circuit.field);
  const Element r_cubed = field.power(field.montgomery_factor(), 3);
  const uint64_t word_inverse = montgomery::word_inverse(field.modulus.words[0]);
  const std::span<std::byte> target = records.writable_bytes();
  const auto put = [&](uint64_t index, const R1csTerm& term) {
    const Element stored =
        montgomery::multiply(load<Element>(term.coefficient), r_cubed, field.modulus, word_inverse);
    store(
        &target[index * sizeof(KeyRecord)],
        KeyRecord{term.matrix, term.row, term.wire, std::bit_cast<decltype(KeyRecord::coefficient)>(stored)});
  };
  parallel_ranges(r1cs.blocks.size(), 1, [&](uint64_t block, uint64_t /*end*/) {
    uint64_t index = starts[block];
    r1cs.for_each_term(block, [&](const R1csTerm& term) {
      if (term.matrix == 2) return;
      if (index == starts[block + 1]) throw_changed_circuit();
      put(index++, term);
    });
  });
  for (uint32_t wire = 0; wire <= r1cs.circuit.public_values; ++wire)
    put(starts.back() + wire, r1cs.input_term(wire));
  return records;
}

// Only a contribution's record needs the hash, so all else is done while the hashing goes on.
CeremonyKey set_up(Runner& runner, const R1cs& r1cs, const PowersOfTau& ptau,
                   const std::optional<ContributionRequest>& request) {
  CeremonyKey key{key_header(r1cs, ptau)};
  CircuitHash hash(key);
  add_wire_points(runner, r1cs, ptau, key, hash);
  key.h = quotient_points(runner, ptau, r1cs.domain_size());
  check_made_points(runner, ptau, key.h);
  const auto finish = [&] {
    key.matrices.records = key_records(r1cs);
    runner.in_phase("hashing", [&](const Progress& /*progress*/) { key.circuit_hash = hash.finish(); });
  };
  request ? contribute_to_tested(runner, key, *request, finish) : finish();
  return key;
}

}  // namespace zkgpu
