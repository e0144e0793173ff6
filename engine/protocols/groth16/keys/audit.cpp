// This makes the tests of zkey_verify_frominit.js in snarkjs 0.7.6, with weights of 128 bits. It adds those
// that snarkjs lacks: of each point's subgroup, of the .ptau's Lagrange points, and that some contribution is
// secret.
#include "engine/protocols/groth16/keys/audit.hpp"

#include <set>

#include "engine/base/parallel.hpp"
#include "engine/curves/pairing.hpp"
#include "engine/protocols/groth16/keys/generator.hpp"
#include "engine/protocols/groth16/keys/powers.hpp"
#include "engine/protocols/groth16/keys/setup.hpp"
#include "engine/protocols/groth16/verifier.hpp"
#include "engine/protocols/points.hpp"

namespace zkgpu {
namespace {

void audit_header(const CeremonyKey& key, const ProvingKey& initial) {
  const auto sizes = [](const KeyMatrices& of) {
    return fmt::format("{} wires, {} public values and a domain of {} over {}", of.circuit.wires,
                       of.circuit.public_values, of.domain_size, field_of(of.circuit.field).name);
  };
  if (sizes(key.matrices) != sizes(initial.matrices))
    throw failed_check("it is for another circuit: it has {}, and the circuit {}", sizes(key.matrices),
                       sizes(initial.matrices));
  if (const std::string fault = fault_of_single_points(key); !fault.empty()) throw failed_check("{}", fault);
  if (key.verifying.alpha != initial.verifying.alpha || key.beta_g1 != initial.beta_g1 ||
      key.verifying.beta != initial.verifying.beta)
    throw failed_check("its alpha or beta is not that of the .ptau, so it may be of another ceremony");
  if (key.verifying.gamma != initial.verifying.gamma) throw failed_check("its gamma is not the generator");
  if (!deltas_agree(key)) throw failed_check("its deltas in G1 and in G2 differ");
  if (key.delta_g1 != (key.contributions.empty() ? initial.delta_g1 : key.contributions.back().delta))
    throw failed_check("its delta is not the one that its contributions lead to");
}

// Returns what is wrong with a record whose transcript is right, or nothing.
std::string fault_of_record(const Contribution& record, const Point& earlier_delta) {
  for (const Point& point : {record.delta, record.s, record.d_s, record.d_q}) {
    if (const std::string_view fault = fault_of_generator(point); !fault.empty())
      return fmt::format("has a point that {}", fault);
  }
  const Point q = challenge_of(record);
  if (!have_same_ratio(record.s, record.d_s, q, record.d_q))
    return "does not prove that its secret was known";
  if (!have_same_ratio(earlier_delta, record.delta, q, record.d_q))
    return "has a delta that is not the last one times its secret";
  if (!record.beacon) return "";
  Generator generator(seed_of(*record.beacon));
  const Element d = generator.scalar(q.group().curve);
  return generator.point(record.s.group()) == record.s && d * record.s == record.d_s
             ? ""
             : "does not follow from its beacon";
}

void audit_records(const CeremonyKey& key) {
  const std::vector<Contribution>& records = key.contributions;
  if (const std::string fault = fault_of_records(key); !fault.empty()) throw failed_check("{}", fault);
  const auto fault_at = [&](uint64_t i) {
    return fault_of_record(records[i],
                           i == 0 ? Point::generator(key.delta_g1.group()) : records[i - 1].delta);
  };
  if (const auto i =
          find_first(0, records.size(), 1, [&](uint64_t index) { return !fault_at(index).empty(); }))
    throw failed_check("contribution {} {}", *i + 1, fault_at(*i));
}

void require_same(std::string_view item, const Matrix& own, const Matrix& initial) {
  const uint64_t rows = std::min(own.shape().rows, initial.shape().rows),
                 row_bytes = own.shape().with_rows(1).bytes();
  const std::byte *const ours = own.bytes().data(), *const theirs = initial.bytes().data();
  const auto differs = [=](uint64_t row) {
    return std::memcmp(ours + row * row_bytes, theirs + row * row_bytes, row_bytes) != 0;
  };
  const std::optional<uint64_t> row = find_first(0, rows, grain_for(1), differs);
  if (row || own.shape() != initial.shape())
    throw failed_check("its {} {} is not what this circuit and .ptau give", item, row.value_or(rows));
}

// Whether `scaled` is `initial` divided by the key's delta.
bool is_over_delta(const CeremonyKey& key, const Point& scaled, const Point& initial) {
  return have_same_ratio(scaled, initial, Point::generator(key.verifying.delta.group()), key.verifying.delta);
}

void audit_private_wires(Runner& runner, const CeremonyKey& key, const ProvingKey& initial) {
  if (key.private_wires.shape().rows == 0) return;
  const Data weights = random_weights(key.matrices.circuit.field, key.private_wires.shape().rows);
  if (!is_over_delta(key, weighted_sum(runner, weights, key.private_wires),
                     weighted_sum(runner, weights, initial.private_wires)))
    throw failed_check("its points of C are not what this circuit and .ptau give, divided by its delta");
}

// Returns the values of a polynomial on the domain, times `shift`.
Data values_of(Runner& runner, const Data& coefficients, const Element& shift) {
  const unsigned bits = floor_log2(coefficients.shape().rows);
  const NttSpec spec{.log_size = bits, .root = key_root(coefficients.shape().field(), bits), .shift = shift};
  return runner.run(spec, std::array{coefficients}).result.value();
}

// A prover sums H under the values of c(X) (X^n - 1) on the odd coset, where X^n - 1 is -2, for some c of
// degree below n - 1. So H is tested with a random such c. It is not compared point by point, because a file
// that was cut from a larger ceremony gives other points, which are as good.
void audit_quotient_points(Runner& runner, const CeremonyKey& key, const PowersOfTau& ptau) {
  const uint64_t n = key.matrices.domain_size;
  Matrix c = random_weights(ptau.curve, n);
  c.set(n - 1, 0);
  const Point half =
      -weighted_sum(runner, values_of(runner, c, key_root(ptau.curve, floor_log2(n) + 1)), key.h);
  const Data weights = c.row_range(0, n - 1);
  const auto sum_from = [&](uint64_t first) {
    return weighted_sum(runner, weights, ptau[Series::tau_g1].row_range(first, n - 1));
  };
  if (!is_over_delta(key, half + half, sum_from(n) + -sum_from(0)))
    throw failed_check("its points of H are not what this .ptau gives, divided by its delta");
}

// A ceremony's hashes cover its powers, and not the Lagrange points from which the key was made. A random
// polynomial at tau must be the same from its coefficients and from its values.
void audit_lagrange_points(Runner& runner, const PowersOfTau& ptau, uint64_t n) {
  const Data coefficients = random_weights(ptau.curve, n), values = values_of(runner, coefficients, 1);
  for (const Series series : every_series) {
    const Matrix powers = checked_powers(ptau, series, n),
                 basis = lagrange_basis(runner, ptau, series, floor_log2(n));
    if (weighted_sum(runner, coefficients, powers) != weighted_sum(runner, values, basis))
      throw failed_check(
          "the Lagrange points of {} do not follow from its powers, so that file is damaged or forged",
          ptau.name);
    for (const Matrix& used : {powers, basis}) ptau.release(used);
  }
}

// A delta that comes back, even with the other sign, shows secrets that cancel.
void audit_secrecy(const CeremonyKey& key) {
  const auto forgeable = [](std::string_view cause) {
    return failed_check("it is well made, but anyone can forge proofs under it: {}", cause);
  };
  const std::vector<Contribution>& records = key.contributions;
  if (records.empty()) throw forgeable("it has had no contribution");
  if (std::ranges::all_of(records, [](const Contribution& record) { return record.beacon.has_value(); }))
    throw forgeable("all its contributions are beacons, whose secrets are public");
  std::set<Uint384> abscissas{Point::generator(key.delta_g1.group()).coordinates().front()};
  for (size_t i = 0; i < records.size(); ++i) {
    if (!abscissas.insert(records[i].delta.coordinates().front()).second)
      throw failed_check(
          "contribution {} has the secret 1 or -1, or restores an earlier delta, so it adds no safety",
          i + 1);
  }
  if (const std::optional<std::string> weakness = weakness_of(key.verifying)) throw forgeable(*weakness);
}

}  // namespace

void audit(Runner& runner, const R1cs& r1cs, const PowersOfTau& ptau, const CeremonyKey& key) {
  check_iterations(key.contributions);
  ProvingKey initial = key_header(r1cs, ptau);
  audit_header(key, initial);
  CircuitHash hash(initial);
  add_wire_points(runner, r1cs, ptau, initial, hash);

  runner.in_phase("testing the key", [&](const Progress& /*progress*/) {
    require_same("coefficient", key.matrices.records, key_records(r1cs));
    const auto own = lists_of(key), made = lists_of(initial);
    for (size_t i = 0; i < own.size(); ++i) {
      const auto& [name, points] = own[i];
      if (&points != &key.private_wires && &points != &key.h) {
        require_same(fmt::format("{} point", name), points, made[i].second);
      } else if (const auto bad = find_point_outside_group(runner, points)) {
        throw failed_check("point {} of {} {}", bad->index, name, bad->fault);
      }
    }
    audit_private_wires(runner, key, initial);
    audit_quotient_points(runner, key, ptau);
    if (ptau.lagrange) audit_lagrange_points(runner, ptau, r1cs.domain_size());
    audit_records(key);
  });
  runner.in_phase("hashing", [&](const Progress& /*progress*/) {
    if (hash.finish() != key.circuit_hash)
      throw failed_check("its circuit hash is not that of this circuit and .ptau");
  });
  audit_secrecy(key);
}

}  // namespace zkgpu
