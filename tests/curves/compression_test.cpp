#include "engine/curves/compression.hpp"

#include <gtest/gtest.h>

#include "tests/points.hpp"

namespace zkgpu {
namespace {

constexpr FieldId bls = FieldId::bls12_381;

std::vector<std::byte> compressed(const Point& point) {
  std::vector<std::byte> bytes(point.bytes().size() / 2);
  compress_points(point.group(), point.bytes(), bytes);
  return bytes;
}

std::string compressed_hex(const Point& point) {
  return fmt::format("{:02x}", fmt::join(compressed(point), ""));
}

std::string_view fault_of(const Group& group, const std::vector<std::byte>& bytes) {
  std::vector<std::byte> point(group.point_bytes());
  return decompress_points(group, bytes, point).value_or(BadPoint{}).fault;
}

// The generators are the first powers of EIP-4844's setup, and twice G1's is the BLS public key of 2.
TEST(Compression, GivesThePublishedForms) {
  const Point g = Point::generator(g1(bls));
  EXPECT_EQ(
      compressed_hex(g),
      "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb");
  EXPECT_EQ(
      compressed_hex(g + g),
      "a572cbea904d67468808c8eb50a9450c9721db309128012543902d0ac358a62ae28f75bb8f1c7c42c39a8c5529bf0f4e");
  EXPECT_EQ(
      compressed_hex(Point::generator(g2(bls))),
      "93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"
      "024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8");
  EXPECT_EQ(compressed_hex(Point(g1(bls))), "c0" + std::string(94, '0'));
}

TEST(Compression, IsUndoneForBothSignsAndInfinity) {
  for (const Group& group : {g1(bls), g2(bls)}) {
    for (uint64_t k = 0; k < 8; ++k) {
      for (const Point& point : {k * Point::generator(group), -(k * Point::generator(group))}) {
        std::vector bytes(group.point_bytes(), std::byte{1});
        EXPECT_FALSE(decompress_points(group, compressed(point), bytes));
        EXPECT_EQ(Point(group, bytes), point);
      }
    }
  }
}

TEST(Compression, RefusesEveryOtherSpelling) {
  const auto spelt = [](uint8_t first, uint8_t last) {
    std::vector<std::byte> bytes(48);
    bytes.front() = std::byte{first};
    bytes.back() = std::byte{last};
    return fault_of(g1(bls), bytes);
  };
  EXPECT_EQ(spelt(0x80, 4), "");
  EXPECT_EQ(spelt(0x80, 1), off_the_curve);  // 5 is no square
  EXPECT_EQ(spelt(0x9f, 0), coordinate_out_of_range);
  for (const auto& [first, last] : {std::pair{0x00, 4}, {0x40, 0}, {0xe0, 0}, {0xc0, 1}})
    EXPECT_NE(spelt(first, last), "") << first;
}

}  // namespace
}  // namespace zkgpu
