#include "engine/io/circom/circom.hpp"
#include "engine/io/circom/zkey.hpp"

#include <algorithm>
#include <cstring>
#include <random>

#include "engine/protocols/groth16/quotient.hpp"
#include "tests/io/files.hpp"

namespace zkgpu::io {
namespace {

std::string fixture(std::string_view extension, std::string_view field = "bn254") {
  return contents_of(fmt::format("{}/horner-{}.{}", CIRCOM_FIXTURES, field, extension));
}

Source source(const std::string& contents) { return Source::from_memory("file", contents); }

template <class... Words>
std::string bytes_of(const Words&... words) {
  return (std::string(reinterpret_cast<const char*>(&words), sizeof words) + ...);
}

// With a word of the section of that type replaced.
template <class Word>
std::string patched(std::string file, uint32_t type, ptrdiff_t offset, const Word& word) {
  char* section = &file[12];
  for (uint64_t length = 0; std::memcmp(section, &type, sizeof type) != 0; section += 12 + length) {
    std::memcpy(&length, section + 4, sizeof length);
  }
  std::memcpy(section + 12 + offset, &word, sizeof word);
  return file;
}

std::string container(std::string_view magic, const std::vector<std::pair<uint32_t, std::string>>& sections) {
  std::string file = std::string(magic) + bytes_of(1U, static_cast<uint32_t>(sections.size()));
  for (const auto& [type, payload] : sections) file += bytes_of(type, uint64_t{payload.size()}) + payload;
  return file;
}

// The values are those of snarkjs's export of the constraints and the witness.
TEST(Circom, EvaluatesTheRowsOfARealCircuit) {
  for (const FieldId field : {FieldId::bn254, FieldId::bls12_381}) {
    const std::string_view name = field_of(field).name;
    const R1cs r1cs = read_r1cs(source(fixture("r1cs", name)));
    const KeyMatrices key = read_key_matrices(source(fixture("zkey", name)));
    EXPECT_TRUE(r1cs.circuit == (Circuit{field, 14, 3}));
    const Matrix witness = read_witness(source(fixture("wtns", name)), key.circuit);
    const std::string values = "1 314141 -8 10 3 1 4 1 5 -9 31 314 3141 31415";
    EXPECT_EQ(listed(witness), values);
    EXPECT_EQ(listed(read_witness(source(values), key.circuit)), values);

    const std::vector<Matrix>& bare = evaluate(r1cs, witness, InputRows::omitted);
    EXPECT_EQ(listed(bare[0]), "-3 -31 -314 -3141 -31415 0");
    EXPECT_EQ(listed(bare[1]), "10 10 10 10 10 0");
    EXPECT_EQ(listed(bare[2]), "-30 -310 -3140 -31410 -314150 0");

    const std::vector<Matrix>& both = evaluate(key, r1cs, witness);
    EXPECT_EQ(listed(both[0]), listed(bare[0]) + " 1 314141 -8 10");
    EXPECT_EQ(listed(both[2]), listed(bare[2]) + " 0 0 0 0");

    const std::vector<Matrix>& keyed = evaluate(key, witness);
    EXPECT_EQ(listed(keyed[0]), listed(both[0]) + " 0 0 0 0 0 0");
    EXPECT_EQ(listed(keyed[1]), listed(bare[1]) + " 0 0 0 0 0 0 0 0 0 0");
    EXPECT_EQ(keyed.size(), 2);
  }
}

// With the witness (1, 5), row i has a = 5 i + 2 from two terms, b = 5 and c = 0.
TEST(Circom, EvaluatesManyBlocksWhateverTheOrderOfAKeysRecords) {
  constexpr uint32_t rows = 8192;
  const Field& field = field_of(FieldId::bn254);
  const Element r_squared = field.multiply(field.montgomery_factor(), field.montgomery_factor());
  std::string sums;
  std::vector<std::string> records;
  for (uint32_t row = 0; row < rows; ++row) {
    sums += bytes_of(2U, 1U, Element{row}, 0U, Element{2}, 1U, 1U, Element{1}, 0U);
    records.push_back(bytes_of(0U, row, 1U, field.multiply(row, r_squared)));
    records.push_back(bytes_of(1U, row, 1U, r_squared));
    records.push_back(bytes_of(0U, row, 0U, field.multiply(2, r_squared)));
  }
  const R1cs r1cs = read_r1cs(source(
      container("r1cs", {{2, sums}, {1, bytes_of(32U, field.modulus, 2U, 0U, 0U, 1U, uint64_t{2}, rows)}})));
  const Matrix witness = read_witness(source("[1, 5]"), r1cs.circuit);
  const auto expect_right = [&](const std::vector<Matrix>& evaluated) {
    for (uint32_t row = 0; row < rows; ++row) {
      ASSERT_TRUE(evaluated[0].get(row) == 5 * row + 2 && evaluated[1].get(row) == 5) << row;
    }
  };
  expect_right(evaluate(r1cs, witness, InputRows::omitted));
  for (int order = 0; order < 2; ++order) {
    std::string coefficients = bytes_of(3 * rows);
    for (const std::string& record : records) coefficients += record;
    expect_right(evaluate(
        read_key_matrices(source(container("zkey", {{1, bytes_of(1U)},
                                                    {2, bytes_of(32U, Element{curve_of(field.id).modulus},
                                                                 32U, field.modulus, 2U, 0U, rows)},
                                                    {4, coefficients},
                                                    {9, std::string(rows * 64, 0)}}))),
        witness));
    std::shuffle(records.begin(), records.end(), std::mt19937(1));
  }
}

TEST(Circom, RefusesADamagedCircuit) {
  const std::string good = fixture("r1cs");
  const auto refused = [](const std::string& file, std::string_view cause) {
    return refuses([&] { read_r1cs(source(file)); }, cause);
  };
  EXPECT_TRUE(refused(fixture("zkey"), "is a .zkey file, where a .r1cs file is expected"));
  EXPECT_TRUE(refused("r1cs" + bytes_of(2U, 0U), "version 2"));
  EXPECT_TRUE(refused("r1cs" + bytes_of(1U, UINT32_MAX), "past the limit of 1024"));
  EXPECT_TRUE(refused(patched(good, 1, 4, 3U), "prime is neither"));
  EXPECT_TRUE(refused(patched(good, 1, 40, UINT32_MAX), "cannot hold"));
  EXPECT_TRUE(refused(patched(good, 1, 60, UINT32_MAX), "section of constraints ends too soon"));
  EXPECT_TRUE(refused(patched(good, 1, 60, 5U), "more follows"));
  EXPECT_TRUE(refused(patched(good, 2, 4, 14U), "names wire 14"));
  EXPECT_TRUE(refused(patched(good, 2, 8, field_of(FieldId::bn254).modulus), "coefficient is not below"));
  EXPECT_TRUE(refused(patched(good, 3, -12, 1U), "appears twice"));
  EXPECT_TRUE(refused(patched(patched(good, 3, 0, 1U), 3, -12, 5U), "custom gates"));
  for (size_t length = 0; length < good.size(); length += 7)
    EXPECT_TRUE(refused(good.substr(0, length), "file"));
}

TEST(Circom, RefusesADamagedKey) {
  const std::string good = fixture("zkey");
  const R1cs r1cs = read_r1cs(source(fixture("r1cs")));
  const Matrix witness = read_witness(source(fixture("wtns")), r1cs.circuit);
  const auto refused = [&](const std::string& file, std::string_view cause) {
    return refuses([&] { evaluate(read_key_matrices(source(file)), r1cs, witness); }, cause);
  };
  EXPECT_TRUE(refused(patched(good, 1, 0, 2U), "not for Groth16"));
  EXPECT_TRUE(refused(patched(good, 2, 80, 15U), "no power of two"));
  EXPECT_TRUE(refused(patched(good, 2, 80, 1U << 31), "section of H points should hold 2147483648"));
  EXPECT_TRUE(refused(patched(good, 4, 0, UINT32_MAX), "section of coefficients should hold"));
  EXPECT_TRUE(refused(patched(good, 4, 4, 2U), "of matrix 2"));
  EXPECT_TRUE(refused(patched(good, 4, 8, 16U), "no row 16"));
  EXPECT_TRUE(refused(patched(good, 4, 12, 14U), "names wire 14"));
  EXPECT_TRUE(refused(patched(good, 4, 16, 7U), "their constraints differ"));
  EXPECT_TRUE(refused(fixture("zkey", "bls12-381"), "was not made from"));
}

TEST(Circom, RefusesAWitnessOfAnotherCircuit) {
  const std::string good = fixture("wtns");
  const auto refused = [](const std::string& file, std::string_view cause) {
    return refuses([&] { read_witness(source(file), {FieldId::bn254, 14, 3}); }, cause);
  };
  EXPECT_TRUE(refused(fixture("wtns", "bls12-381"), "is over bls12-381, but the circuit is over bn254"));
  EXPECT_TRUE(refused("[1, 2]", "holds 2 values, but the circuit has 14 wires"));
  EXPECT_TRUE(refused(patched(good, 1, 36, UINT32_MAX), "should hold"));
  EXPECT_TRUE(refused(patched(good, 2, 0, 2U), "not the constant 1"));
  EXPECT_TRUE(refused(patched(good, 2, 64, field_of(FieldId::bn254).modulus), "wire 2 is not below"));
}

}  // namespace
}  // namespace zkgpu::io
