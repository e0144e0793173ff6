// Setup, contribution and audit, on the reference. fixtures/keys.yaml compares their bytes with snarkjs's.
#include <gtest/gtest.h>

#include <random>

#include "engine/io/circom/circom_writer.hpp"
#include "engine/io/circom/ptau.hpp"
#include "engine/io/circom/zkey.hpp"
#include "engine/protocols/groth16/keys/audit.hpp"
#include "engine/protocols/groth16/keys/columns.hpp"
#include "engine/protocols/groth16/keys/powers.hpp"
#include "engine/protocols/groth16/keys/setup.hpp"
#include "engine/protocols/groth16/keys/test_ceremony.hpp"
#include "engine/reference/backend.hpp"
#include "engine/reference/compute.hpp"
#include "tests/points.hpp"

namespace zkgpu {
namespace {

using Bytes = std::string;

Bytes joined(const io::FilePieces& pieces) {
  Bytes bytes;
  for (const Matrix& piece : pieces)
    bytes.append(reinterpret_cast<const char*>(piece.bytes().data()), piece.bytes().size());
  return bytes;
}

CeremonyKey copy_of(const CeremonyKey& key) {
  return io::read_ceremony_key(io::Source::from_memory("key", joined(io::zkey_file(key))));
}
PowersOfTau copy_of(const PowersOfTau& ptau) {
  return io::read_powers_of_tau(io::Source::from_memory("ptau", joined(io::ptau_file(ptau))));
}

// The reference, which may spoil what its multiples kernel reads or makes, and may claim to have little
// memory.
class Unreliable : public Backend {
 public:
  using Spoiler = std::function<void(Matrix&)>;
  explicit Unreliable(Spoiler spoil, uint64_t bytes = UINT64_MAX) : spoil_(std::move(spoil)), bytes_(bytes) {}

  [[nodiscard]] DeviceIdentity identity() const override { return {"this card", DeviceType::discrete, ""}; }
  [[nodiscard]] uint64_t bytes_available() const override { return bytes_; }
  [[nodiscard]] uint64_t footprint(const Shape& /*shape*/) const override { return 0; }
  std::unique_ptr<Operation> prepare(const Problem& problem) override {
    multiplies_ = std::holds_alternative<MultiplesSpec>(problem.spec);
    return inner_->prepare(problem);
  }
  Value upload(const Matrix& matrix) override { return inner_->upload(matrix); }
  void wait() override {}
  Matrix download(const Value& value) override { return inner_->download(value); }
  void stream(const Value& value, const ByteSink& sink) override {
    Matrix matrix = inner_->download(value);
    if (multiplies_ && spoil_) spoil_(matrix);
    sink(matrix.bytes());
  }
  std::vector<Matrix> download_rows(std::span<const Selection<Value>> selections) override {
    return inner_->download_rows(selections);
  }

 private:
  std::unique_ptr<Backend> inner_ = reference::make_backend();
  Spoiler spoil_;
  uint64_t bytes_;
  bool multiplies_ = false;
};

const ContributionRequest with_beacon{"end", Beacon{{std::byte{7}}, 10}};

// A key of 4 rows, with a secret contribution and then a beacon.
template <FieldId Id>
class Ceremony : public testing::Test {
 protected:
  Runner runner{reference::make_backend()};
  R1cs r1cs = random_circuit(Id, 2, 1);
  PowersOfTau ptau = known_powers(runner, Id, 2, 1);
  CeremonyKey key = contribute(runner, set_up(runner, r1cs, ptau, ContributionRequest{"first"}), with_beacon);
};
using OnBn254 = Ceremony<FieldId::bn254>;
using OnBls12 = Ceremony<FieldId::bls12_381>;

// A good point in the wrong place is the change that only a hash or a pairing can show.
TEST_F(OnBn254, AnAuditRejectsAKeyWithAnyOnePointChanged) {
  audit(runner, r1cs, ptau, key);
  const auto expect_rejected = [&](const std::string& part, const std::function<void(CeremonyKey&)>& change) {
    CeremonyKey changed = copy_of(key);
    change(changed);
    SCOPED_TRACE(part);
    EXPECT_FAILURE(audit(runner, r1cs, ptau, changed), check, "");
  };
  const auto moved = [](const Point& point) { return point + Point::generator(point.group()); };
  for (size_t list = 0; list < 6; ++list) {
    for (uint64_t row = 0; row < lists_of(key)[list].second.shape().rows; ++row) {
      expect_rejected(fmt::format("{} {}", lists_of(key)[list].first, row), [&](CeremonyKey& changed) {
        Matrix points = lists_of(changed)[list].second;
        points.set_point(row, moved(points.point(row)));
      });
    }
  }
  const auto single_points = [](CeremonyKey& of) {
    std::vector all{&of.verifying.alpha, &of.beta_g1,  &of.verifying.beta,
                    &of.verifying.gamma, &of.delta_g1, &of.verifying.delta};
    for (Contribution& record : of.contributions)
      all.insert(all.end(), {&record.delta, &record.s, &record.d_s, &record.d_q});
    return all;
  };
  for (size_t i = 0; i < single_points(key).size(); ++i)
    expect_rejected(fmt::format("single point {}", i), [&](CeremonyKey& changed) {
      *single_points(changed)[i] = moved(*single_points(key)[i]);
    });
  expect_rejected("a record dropped",
                  [](CeremonyKey& changed) { changed.contributions.erase(changed.contributions.begin()); });
  expect_rejected("iterations",
                  [](CeremonyKey& changed) { ++changed.contributions[1].beacon->log_iterations; });
}

// Besides the names, the reader passes over only the versions of the format before this one.
TEST_F(OnBn254, AnAuditRejectsAFlippedBitAnywhereButInAName) {
  const Bytes file = joined(io::zkey_file(key));
  const auto passes = [&](size_t at, int bit) {
    Bytes changed = file;
    changed[at] = static_cast<char>(changed[at] ^ 1 << bit);
    return !failure_in(
        [&] { audit(runner, r1cs, ptau, io::read_ceremony_key(io::Source::from_memory("key", changed))); });
  };
  const size_t first_name = file.rfind("first"), last_name = file.rfind("end");
  std::mt19937 random(1);
  for (size_t at = 8; at < file.size(); at += 1 + random() % 96) {
    const bool is_in_name = at - first_name < 5 || at - last_name < 3;
    EXPECT_EQ(passes(at, static_cast<int>(random() % 8)), is_in_name) << "byte " << at;
  }
  EXPECT_TRUE(passes(first_name, 0));
  EXPECT_FALSE(passes(file.size() - 1, 0));
}

TEST_F(OnBn254, AnAuditRejectsKeysThatAnyoneCanForgeUnder) {
  const CeremonyKey initial = set_up(runner, r1cs, ptau, std::nullopt);
  EXPECT_FAILURE(audit(runner, r1cs, ptau, initial), check, "it has had no contribution");
  EXPECT_FAILURE(audit(runner, r1cs, ptau, contribute(runner, initial, with_beacon)), check, "are beacons");

  // This records the secret 1 in due form, and a beacon then hides that delta is still gamma.
  CeremonyKey idle = initial;
  Contribution record{initial.delta_g1, key.contributions[0].s, key.contributions[0].s, Point()};
  record.transcript = next_transcript(initial, record);
  record.d_q = challenge_of(record);
  idle.contributions = {record};
  EXPECT_FAILURE(audit(runner, r1cs, ptau, contribute(runner, idle, with_beacon)), check,
                 "contribution 1 has the secret 1");
}

// snarkjs accepts such a key, though whoever changed the file may know its tau.
TEST_F(OnBn254, AnAuditRejectsLagrangePointsThatAreNotOfThePowers) {
  for (size_t series = 0; series < 4; ++series) {
    PowersOfTau forged = copy_of(ptau);
    Matrix& points = forged.lagrange->at(series);
    points.set_point(4, points.point(5));
    EXPECT_FAILURE(audit(runner, r1cs, forged, set_up(runner, r1cs, forged, ContributionRequest{})), check,
                   "do not follow from its powers");
  }
}

TEST_F(OnBn254, BeaconsPastTheLimitAreRefusedBeforeTheyAreHashed) {
  key.contributions[1].beacon->log_iterations = Beacon::most_log_iterations;
  EXPECT_FAILURE(contribute(runner, key, with_beacon), input, "2^28 iterations");
  key.contributions[1].beacon->log_iterations = 255;
  EXPECT_FAILURE(audit(runner, r1cs, ptau, key), input, "2^28 iterations");
}

TEST_F(OnBn254, OneWrongPointFromTheDeviceGivesNoKey) {
  const std::array<Unreliable::Spoiler, 3> faults{
      [](Matrix& points) { points.set_point(1, -points.point(1)); },
      [](Matrix& points) { points.set_point(0, Point()); },
      [](Matrix& points) { points.writable_bytes()[70] ^= std::byte{1}; }};
  for (const auto& fault : faults) {
    Runner faulty(std::make_unique<Unreliable>(fault));
    EXPECT_FAILURE(contribute(faulty, key, {}), system, "this card or this machine's memory is faulty");
  }
}

// A random sum misses a point of order 3 one time in three, and a pairing always does.
TEST_F(OnBls12, PointsOutsideTheSubgroupAreRejectedAndNeverMultiplied) {
  audit(runner, r1cs, ptau, key);
  for (const auto list : {&ProvingKey::private_wires, &ProvingKey::h}) {
    CeremonyKey changed = copy_of(key);
    (changed.*list).set_point(1, (key.*list).point(1) + point_of_order_three());
    EXPECT_FAILURE(audit(runner, r1cs, ptau, changed), check, "is outside its subgroup");
    EXPECT_FAILURE(contribute(runner, changed, {}), input, "is outside its subgroup");
  }
  key.contributions.back().delta = key.delta_g1 = key.delta_g1 + point_of_order_three();
  EXPECT_FAILURE(audit(runner, r1cs, ptau, key), check, "delta in bls12-381 G1 is outside its subgroup");
  EXPECT_FAILURE(check_for_damage(key), input, "delta in bls12-381 G1 is outside its subgroup");

  ptau.lagrange->at(1).set_point(4, point_outside(g2(ptau.curve)));
  EXPECT_FAILURE(set_up(runner, r1cs, ptau, std::nullopt), input, "outside its subgroup");
  ptau.powers[2].set_point(3, ptau.powers[2].point(3) + point_of_order_three());
  EXPECT_FAILURE(prepare_powers(runner, ptau), input, "power 3 of tau times alpha is outside its subgroup");
}

// The constant has terms in several batches, and the wires are in several groups.
TEST(SetUp, GivesTheSumsOfItsDefinitionInSmallBatches) {
  constexpr FieldId curve = FieldId::bn254;
  const Field& field = field_of(curve);
  const R1cs r1cs = random_circuit(curve, 11, 2);
  Runner runner(std::make_unique<Unreliable>(nullptr, 1 << 20));
  Matrix points(Shape{g1(curve), r1cs.domain_size()}), sums(Shape{g1(curve), r1cs.circuit.wires}),
      logarithms({curve, r1cs.circuit.wires});
  fill_progression(Point(), Point::generator(g1(curve)), points.writable_bytes());
  Columns::of(r1cs)[0].add_sums(runner, points, sums, {});

  const auto add = [&](const R1csTerm& term) {
    if (term.matrix == 0)
      logarithms.set(term.wire, field.add(logarithms.get(term.wire),
                                          field.multiply(load<Element>(term.coefficient), term.row)));
  };
  for (uint64_t block = 0; block < r1cs.blocks.size(); ++block) r1cs.for_each_term(block, add);
  for (const uint32_t wire : {0, 1}) add(r1cs.input_term(wire));
  EXPECT_TRUE(sums == reference::multiples(logarithms, points.row_range(1, 1)));
}

// These are snarkjs 0.7.6's hashes for a circuit of 2^14 public values and no constraint. The powers in G1
// are G, 2 G, 3 G and so on, the other series have just the generator, and all Lagrange points are infinity.
TEST(CircuitHash, HasTheQuirksOfSnarkjsFromADomainOf32768) {
  for (const auto& [curve, power, start] :
       {std::tuple{FieldId::bn254, 16U, "0e04c3b27cbdb47ec8631a9b744d4b3b"},
        {FieldId::bn254, 15U, "41a3628180f265ab3fe77743a5331bf1"},
        {FieldId::bls12_381, 15U, "0d4764d162469b39e5994e8f4cb43e21"}}) {
    PowersOfTau ptau{.curve = curve, .power = power, .beta_g2 = list_of({Point::generator(g2(curve))})};
    for (size_t i = 0; i < 4; ++i) {
      ptau.powers[i] = Matrix(ptau.powers_shape(every_series[i]));
      ptau.powers[i].set_point(0, Point::generator(ptau.group_of(every_series[i])));
    }
    fill_progression(ptau.powers[0].point(0), ptau.powers[0].point(0), ptau.powers[0].writable_bytes());
    const R1cs r1cs{{curve, pow2(14) + 1, pow2(14)}};
    const Matrix in_g1(Shape{g1(curve), r1cs.circuit.wires}), in_g2(Shape{g2(curve), r1cs.circuit.wires});
    CircuitHash hashing(key_header(r1cs, ptau));
    hashing.add_list(in_g1);
    hashing.add_vanishing_multiples(ptau, r1cs.domain_size());
    for (const Matrix& list : {in_g1.row_range(0, 0), in_g1, in_g1, in_g2}) hashing.add_list(list);
    const Hash512 hash = hashing.finish();
    EXPECT_EQ(fmt::format("{:02x}", fmt::join(std::span(hash).first(16), "")), start) << power;
  }
}

}  // namespace
}  // namespace zkgpu
