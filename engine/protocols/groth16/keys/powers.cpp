#include "engine/protocols/groth16/keys/powers.hpp"

#include "engine/base/host_memory.hpp"
#include "engine/base/parallel.hpp"
#include "engine/protocols/points.hpp"

namespace zkgpu {
namespace {

constexpr std::string_view name_of(Series series) {
  return std::array{"tau in G1", "tau in G2", "tau times alpha", "tau times beta"}.at(
      static_cast<size_t>(series));
}

Error bad_power(const PowersOfTau& ptau, Series series, const BadPoint& bad) {
  return damaged_powers(ptau, fmt::format("power {} of {} {}", bad.index, name_of(series), bad.fault));
}

// A crash or a broken download leaves zeros in a file, and they read as infinity.
std::optional<BadPoint> find_damage(const Matrix& points) {
  const std::optional<BadPoint> bad =
      find_bad_point(points.shape().group(), points.bytes(), Form::montgomery);
  return bad ? bad : find_infinity(points.shape().group(), points.bytes());
}

void check_in_subgroup(Runner& runner, const PowersOfTau& ptau, Series series, uint64_t count) {
  const Matrix powers = checked_powers(ptau, series, std::min(count, ptau[series].shape().rows));
  if (const auto bad = find_point_outside_subgroup(runner, powers)) throw bad_power(ptau, series, *bad);
}

// The first series is one power short of its largest basis, and snarkjs puts infinity in its place.
Data transformed(Runner& runner, const PowersOfTau& ptau, Series series, unsigned bits) {
  const uint64_t size = pow2(bits);
  Matrix powers = ptau[series].row_range(0, std::min(size, ptau[series].shape().rows));
  if (powers.shape().rows < size) {
    const Matrix stored = std::exchange(powers, Matrix(powers.shape().with_rows(size)));
    copy_in_parallel(stored.bytes(), powers.writable_bytes());
  }
  const Field& field = field_of(ptau.curve);
  const PointNttSpec inverse{field.inverse(key_root(field.id, bits)), field.inverse(size)};
  Data basis = runner.run(inverse, std::array{Data(powers)}).result.value();
  ptau.release(ptau[series]);
  return basis;
}

}  // namespace

Element key_root(FieldId curve, unsigned bits) {
  return field_of(curve).root_from(root_base(find_named(provers, "snarkjs"), curve), bits);
}

Error damaged_powers(const PowersOfTau& ptau, std::string_view cause) {
  return bad_input("{}; the file is damaged or forged, so get it again", cause).within(ptau.name);
}

void check_size_suits(const PowersOfTau& ptau, const R1cs& r1cs) {
  if (ptau.curve != r1cs.circuit.field) {
    throw bad_input("{} is on {}, and the circuit is over {}; use a ceremony on the circuit's curve",
                    ptau.name, curve_of(ptau.curve).name, field_of(r1cs.circuit.field).name);
  }
  const unsigned bits = floor_log2(r1cs.domain_size());
  if (bits > most_domain_bits)
    throw bad_input("the circuit has {} rows, past the limit of 2^{}", r1cs.rows(), most_domain_bits);
  if (bits > ptau.power) {
    throw bad_input(
        "{} is of power {}, for up to {} rows, and the circuit has {} with those of its public values; use a "
        ".ptau of power {} or more",
        ptau.name, ptau.power, pow2(ptau.power), r1cs.rows(), bits);
  }
}

void check_ceremony(const PowersOfTau& ptau, bool insecure_key) {
  for (const Series series : {Series::tau_g1, Series::tau_g2}) {
    if (ptau[series].point(0) != Point::generator(ptau.group_of(series)))
      throw bad_power(ptau, series, {0, "is not the generator"});
  }
  const std::initializer_list<std::pair<std::string_view, Point>> secrets{
      {"tau", ptau[Series::tau_g1].point(1)},
      {"alpha", ptau[Series::alpha].point(0)},
      {"beta", ptau[Series::beta].point(0)},
      {"beta", ptau.beta_g2.point(0)}};
  std::string weakness;
  for (const auto& [name, point] : secrets) {
    if (const std::string_view fault = fault_of_generator(point); !fault.empty())
      throw damaged_powers(ptau, fmt::format("{} in {} {}", name, point.group().name(), fault));
    if (equal_but_for_sign(point, Point::generator(point.group())))
      weakness = fmt::format("its {} is the generator, so it", name);
  }
  if (!ptau.has_contribution()) weakness = "it";
  if (weakness.empty() || insecure_key) return;
  throw bad_input("{} has had no contribution, and anyone could forge proofs under a key made from it",
                  weakness)
      .remedy("use a public ceremony's file, or if the key is only for tests, give", parameter::insecure_key)
      .within(ptau.name);
}

Matrix checked_powers(const PowersOfTau& ptau, Series series, uint64_t count) {
  Matrix powers = ptau[series].row_range(0, count);
  if (const auto bad = find_damage(powers)) throw bad_power(ptau, series, *bad);
  return powers;
}

Matrix lagrange_basis(Runner& runner, const PowersOfTau& ptau, Series series, unsigned bits) {
  if (!ptau.lagrange) {
    check_in_subgroup(runner, ptau, series, pow2(bits));
    return transformed(runner, ptau, series, bits).matrix();
  }
  Matrix basis = ptau.lagrange->at(static_cast<size_t>(series)).row_range(pow2(bits) - 1, pow2(bits));
  // Before any contribution tau is 1, which is a root of all the Lagrange polynomials but one.
  const bool tau_is_one = ptau[Series::tau_g1].point(0) == ptau[Series::tau_g1].point(1);
  if (const auto bad = find_damage(basis); bad && !(tau_is_one && bad->fault == at_infinity))
    throw damaged_powers(ptau, fmt::format("point {} of {}, in the Lagrange basis of size 2^{}, {}",
                                           bad->index, name_of(series), bits, bad->fault));
  return basis;
}

PowersOfTau prepare_powers(Runner& runner, PowersOfTau ptau) {
  if (ptau.power > most_domain_bits)
    throw bad_input("{} is of power {}, past the limit of {} for preparing", ptau.name, ptau.power,
                    most_domain_bits);
  uint64_t bytes = 0;
  for (const Series series : every_series) bytes += ptau.lagrange_shape(series).bytes();
  require_host_memory(bytes);
  check_ceremony(ptau, true);
  for (const Series series : every_series) check_in_subgroup(runner, ptau, series, UINT64_MAX);

  std::array<Matrix, 4> bases;
  for (const Series series : every_series) {
    Matrix& all = bases.at(static_cast<size_t>(series)) = Matrix(ptau.lagrange_shape(series));
    runner.in_phase(fmt::format("preparing {}", name_of(series)), [&](const Progress& progress) {
      // The largest is first, so that a device with too little memory refuses before any work is done.
      for (unsigned bits = ptau.largest_basis(series) + 1; bits-- > 0;) {
        transformed(runner, ptau, series, bits).copy_to(all.row_range(pow2(bits) - 1, pow2(bits)));
        if (progress) progress(all.shape().rows + 1 - pow2(bits), all.shape().rows);
      }
    });
  }
  ptau.lagrange = bases;
  return ptau;
}

}  // namespace zkgpu
