// A contribution draws a secret d, multiplies delta by it, and divides the points of C and H by it. Its
// record proves knowledge of d: it has a random S with d S, and d Q for a point Q that comes from their hash.
// See section 7 of https://eprint.iacr.org/2017/1050, and zkey_contribute.js and zkey_beacon.js of snarkjs
// 0.7.6.
#include "engine/protocols/groth16/keys/contribution.hpp"

#include "engine/base/text.hpp"
#include "engine/curves/endomorphism.hpp"
#include "engine/curves/pairing.hpp"
#include "engine/data/region.hpp"
#include "engine/protocols/groth16/keys/generator.hpp"
#include "engine/protocols/groth16/keys/hashing.hpp"
#include "engine/protocols/groth16/verifier.hpp"
#include "engine/protocols/points.hpp"

namespace zkgpu {
namespace {

// A character beyond U+FFFF takes two units of UTF-16, and half of one becomes the replacement character.
std::string recorded_name(std::string_view name) {
  std::string recorded;
  for (size_t units = 0; !name.empty();) {
    const auto [code, length] = first_character(name);
    if (length == 0) throw bad_input("is not UTF-8").about(parameter::name);
    const size_t before = std::exchange(units, units + (code > 0xffff ? 2 : 1));
    if (before < Contribution::longest_name)
      recorded += units > Contribution::longest_name ? "\xef\xbf\xbd" : name.substr(0, length);
    name.remove_prefix(length);
  }
  return recorded;
}

// `earlier` has the circuit hash and all earlier records.
Hash512 transcript_after(Blake2b earlier, const Contribution& record) {
  hash_point(earlier, record.s);
  hash_point(earlier, record.d_s);
  return earlier.finish();
}

void refuse_if_bad(std::string_view list, const std::optional<BadPoint>& bad) {
  if (bad) throw damaged_key(fmt::format("point {} of {} {}", bad->index, list, bad->fault));
}

Error faulty_device(const Runner& runner) {
  return system_failure(
             "the new key fails its test against the old one, so {} or this machine's memory is faulty",
             runner.identity().name)
      .remedy("run zkgpu check, and choose another", parameter::device);
}

// The sums of the old and of the new points, under the same random weights.
struct Sums {
  Point before, after;
};

// The sums read both lists from the host again, so they also catch a fault on the way to or from the device.
Matrix rescaled(Runner& runner, const Matrix& points, const Data& factor, Sums& sums,
                const Progress& progress) {
  const uint64_t total = points.shape().rows, at_once = is_gpu(runner.identity().type) ? pow2(21) : pow2(16);
  if (total == 0) return points;
  Matrix result(points.shape());
  for (uint64_t first = 0; first < total; first += at_once) {
    if (progress) progress(first, total);
    const uint64_t count = std::min(at_once, total - first);
    const Matrix before = points.row_range(first, count), after = result.row_range(first, count);
    const Data made = runner.run(MultiplesSpec{}, std::array{factor, Data(before)}).result.value();
    const Data weights = random_weights(points.shape().field(), count);
    made.copy_to(after);
    if (find_point_outside_group(runner, after)) throw faulty_device(runner);
    sums = {sums.before + weighted_sum(runner, weights, before),
            sums.after + weighted_sum(runner, weights, after)};
  }
  return result;
}

void apply_secret(Runner& runner, ProvingKey& key, const Element& d) {
  const FieldId curve = key.matrices.circuit.field;
  const Data inverse = single_element(curve, field_of(curve).inverse(d));
  Sums sums{Point(g1(curve)), Point(g1(curve))};
  for (const auto& list : {std::pair{"multiplying C", &key.private_wires}, {"multiplying H", &key.h}})
    runner.in_phase(list.first, [&](const Progress& progress) {
      *list.second = rescaled(runner, *list.second, inverse, sums, progress);
    });
  const Point old_delta = std::exchange(key.verifying.delta, secret_multiple(d, key.verifying.delta));
  key.delta_g1 = secret_multiple(d, key.delta_g1);
  if (!have_same_ratio(sums.after, sums.before, old_delta, key.verifying.delta) || !deltas_agree(key))
    throw faulty_device(runner);
}

}  // namespace

void check_request(const ContributionRequest& request) {
  recorded_name(request.name);
  if (!request.beacon) return;
  if (const size_t bytes = request.beacon->bytes.size(); bytes == 0 || bytes > Beacon::most_bytes)
    throw bad_input("has {} bytes, and must have from 1 to {}", bytes, Beacon::most_bytes)
        .about(parameter::beacon);
}

void check_iterations(std::span<const Contribution> records, const std::optional<Beacon>& another) {
  uint64_t total = another ? pow2(another->log_iterations) : 0;
  for (const Contribution& record : records) {
    if (record.beacon)
      total += pow2(std::min(record.beacon->log_iterations, Beacon::most_log_iterations + 1));
  }
  if (total > pow2(Beacon::most_log_iterations))
    throw bad_input("the key's beacons take more than 2^{} iterations in all, which is the limit",
                    Beacon::most_log_iterations);
}

Hash512 next_transcript(const CeremonyKey& key, const Contribution& record) {
  Blake2b earlier;
  earlier.add(key.circuit_hash);
  for (const Contribution& other : key.contributions) hash_record(earlier, other);
  return transcript_after(earlier, record);
}

std::string fault_of_records(const CeremonyKey& key) {
  Blake2b earlier;
  earlier.add(key.circuit_hash);
  for (size_t number = 1; const Contribution& record : key.contributions) {
    for (const Point& point : {record.delta, record.s, record.d_s, record.d_q}) {
      if (const auto bad = find_bad_point(point.group(), point.bytes(), Form::montgomery))
        return fmt::format("contribution {} has a point that {}", number, bad->fault);
    }
    if (record.transcript != transcript_after(earlier, record))
      return fmt::format(
          "contribution {} has a transcript that does not follow from the circuit hash and the earlier "
          "records",
          number);
    hash_record(earlier, record);
    ++number;
  }
  return "";
}

Point challenge_of(const Contribution& record) {
  return Generator(record.transcript).point(g2(record.s.group().curve));
}

void contribute_to_tested(Runner& runner, CeremonyKey& key, const ContributionRequest& request,
                          const std::function<void()>& before_recording) {
  check_request(request);
  if (request.beacon) check_iterations(key.contributions, request.beacon);
  const FieldId curve = key.matrices.circuit.field;
  // The secret and its seed stay on the stack of this work, which is wiped when it ends.
  runner.in_secret([&] {
    Generator generator(request.beacon ? seed_of(*request.beacon) : secure_seed());
    const Element d = generator.scalar(curve);
    const Point s = generator.point(g1(curve));
    apply_secret(runner, key, d);
    before_recording();

    Contribution record{key.delta_g1,  s, secret_multiple(d, s), Point(), {}, recorded_name(request.name),
                        request.beacon};
    record.transcript = next_transcript(key, record);
    record.d_q = secret_multiple(d, challenge_of(record));
    key.contributions.push_back(record);
  });
}

void check_for_damage(const CeremonyKey& key) {
  if (const std::string fault = fault_of_single_points(key); !fault.empty()) throw damaged_key(fault);
  if (const std::string fault = fault_of_records(key); !fault.empty()) throw damaged_key(fault);
  if (!deltas_agree(key)) throw damaged_key("its deltas in G1 and in G2 differ");
  if (!key.contributions.empty() && key.contributions.back().delta != key.delta_g1)
    throw damaged_key("its delta is not that of its last contribution");
  for (const auto& [name, points] : lists_of(key))
    refuse_if_bad(name, find_bad_point(points.shape().group(), points.bytes(), Form::montgomery));
  // Zeros from a crash or a broken download read as infinity. Only H, before its last row, can have none by
  // right.
  if (!lacks_phase_1(key.verifying))
    refuse_if_bad("H",
                  find_infinity(key.h.shape().group(), key.h.row_range(0, key.h.shape().rows - 1).bytes()));
}

// A secret multiple of a point outside the subgroup would show the secret mod a small factor of the cofactor.
CeremonyKey contribute(Runner& runner, CeremonyKey key, const ContributionRequest& request) {
  runner.in_phase("testing the old key", [&](const Progress& /*progress*/) {
    refuse_if_bad("C", find_point_outside_subgroup(runner, key.private_wires));
    refuse_if_bad("H", find_point_outside_subgroup(runner, key.h));
  });
  contribute_to_tested(runner, key, request, [] {});
  return key;
}

}  // namespace zkgpu
