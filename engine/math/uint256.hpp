#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace zkgpu {

static_assert(std::endian::native == std::endian::little, "elements are copied to and from files as bytes");

__extension__ using Uint128 = unsigned __int128;

// An unsigned integer, lowest word first. Arithmetic wraps at 2^256.
struct Uint256 {
  std::array<uint64_t, 4> words{};

  constexpr Uint256() = default;
  constexpr Uint256(uint64_t value) : words{value} {}  // NOLINT(google-explicit-constructor): it only widens

  // For constants in the source: `digits` is trusted to be decimal and below 2^256.
  static constexpr Uint256 from_decimal(std::string_view digits) {
    Uint256 value;
    for (const char digit : digits) value.multiply_add(10, static_cast<uint64_t>(digit - '0'));
    return value;
  }

  // *this = *this * factor + addend. Returns the word that overflowed.
  constexpr uint64_t multiply_add(uint64_t factor, uint64_t addend) {
    for (uint64_t& word : words) {
      const Uint128 sum = Uint128{word} * factor + addend;
      word = static_cast<uint64_t>(sum);
      addend = static_cast<uint64_t>(sum >> 64);
    }
    return addend;
  }

  // *this -= other. Returns the borrow.
  constexpr uint64_t subtract(Uint256 other) {
    uint64_t borrow = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) {
      const uint64_t difference = words[i] - other.words[i];
      const uint64_t next_borrow = uint64_t{words[i] < other.words[i]} | uint64_t{difference < borrow};
      words[i] = difference - borrow;
      borrow = next_borrow;
    }
    return borrow;
  }

  // *this /= divisor. Returns the remainder.
  constexpr uint64_t divide(uint64_t divisor) {
    uint64_t remainder = 0;
    for (size_t i = words.size(); i-- > 0;) {
      const Uint128 part = Uint128{remainder} << 64 | words[i];
      words[i] = static_cast<uint64_t>(part / divisor);
      remainder = static_cast<uint64_t>(part % divisor);
    }
    return remainder;
  }

  [[nodiscard]] constexpr bool bit(unsigned index) const {
    return (words[index / 64] >> index % 64 & 1) != 0;
  }

  [[nodiscard]] constexpr unsigned bit_width() const {
    for (unsigned i = 4; i-- > 0;) {
      if (words[i] != 0) return 64 * i + static_cast<unsigned>(64 - std::countl_zero(words[i]));
    }
    return 0;
  }

  friend constexpr bool operator==(const Uint256&, const Uint256&) = default;

  friend constexpr std::strong_ordering operator<=>(const Uint256& a, const Uint256& b) {
    for (size_t i = 3; i > 0; --i) {
      if (a.words[i] != b.words[i]) return a.words[i] <=> b.words[i];
    }
    return a.words[0] <=> b.words[0];
  }

  friend constexpr Uint256 operator+(Uint256 a, const Uint256& b) {
    uint64_t carry = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) {
      const uint64_t sum = a.words[i] + b.words[i];
      a.words[i] = sum + carry;
      carry = uint64_t{sum < b.words[i]} | uint64_t{a.words[i] < sum};
    }
    return a;
  }

  friend constexpr Uint256 operator-(Uint256 a, const Uint256& b) {
    a.subtract(b);
    return a;
  }

  friend constexpr Uint256 operator>>(const Uint256& a, unsigned shift) {
    Uint256 shifted;
    for (size_t to = 0, from = shift / 64; from < 4; ++to, ++from) {
      const Uint128 pair = Uint128{from < 3 ? a.words[from + 1] : 0} << 64 | a.words[from];
      shifted.words[to] = static_cast<uint64_t>(pair >> shift % 64);
    }
    return shifted;
  }
};

// In decimal.
std::string to_string(Uint256 value);

}  // namespace zkgpu
