#pragma once

#include <fmt/format.h>

// GCC 12 makes a chain of carries only from x86's intrinsics.
#if defined(__x86_64__) && !defined(__clang__)
#define ZKGPU_CARRY_INTRINSICS
#include <x86gprintrin.h>
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace zkgpu {

static_assert(std::endian::native == std::endian::little, "elements are copied to and from files as bytes");

__extension__ using Uint128 = unsigned __int128;

constexpr uint64_t add_with_carry(uint64_t a, uint64_t b, uint8_t& carry) {
#ifdef ZKGPU_CARRY_INTRINSICS
  if (unsigned long long sum = 0; !std::is_constant_evaluated())
    return carry = _addcarry_u64(carry, a, b, &sum), sum;
#endif
  const Uint128 sum = Uint128{a} + b + carry;
  carry = static_cast<uint8_t>(sum >> 64);
  return static_cast<uint64_t>(sum);
}

constexpr uint64_t subtract_with_borrow(uint64_t a, uint64_t b, uint8_t& borrow) {
#ifdef ZKGPU_CARRY_INTRINSICS
  if (unsigned long long rest = 0; !std::is_constant_evaluated())
    return borrow = _subborrow_u64(borrow, a, b, &rest), rest;
#endif
  const Uint128 rest = Uint128{a} - b - borrow;
  borrow = static_cast<uint8_t>(rest >> 127);
  return static_cast<uint64_t>(rest);
}

// An unsigned integer, lowest word first. Arithmetic wraps.
template <size_t Words>
struct Uint {
  std::array<uint64_t, Words> words{};

  constexpr Uint() = default;
  constexpr Uint(uint64_t value) : words{value} {}  // NOLINT(google-explicit-constructor): it only widens

  // Takes as many of the low words as fit.
  template <size_t Other>
  constexpr explicit(Other > Words) Uint(const Uint<Other>& value) {  // NOLINT(google-explicit-constructor)
    std::copy_n(value.words.begin(), std::min(Words, Other), words.begin());
  }

  // from_decimal and from_hex are for constants in the source, and do not check their digits.
  static constexpr Uint from_decimal(std::string_view digits) {
    Uint value;
    for (const char digit : digits) value.multiply_add(10, static_cast<uint64_t>(digit - '0'));
    return value;
  }
  static constexpr Uint from_hex(std::string_view digits) {
    Uint value;
    for (const char digit : digits) value.multiply_add(16, std::string_view("0123456789abcdef").find(digit));
    return value;
  }

  // Sets *this to *this * factor + addend. Returns the word that overflowed.
  constexpr uint64_t multiply_add(uint64_t factor, uint64_t addend) {
    for (uint64_t& word : words) {
      const Uint128 sum = Uint128{word} * factor + addend;
      word = static_cast<uint64_t>(sum);
      addend = static_cast<uint64_t>(sum >> 64);
    }
    return addend;
  }

  // Subtracts `other` from *this. Returns the borrow.
  constexpr uint64_t subtract(Uint other) {
    uint8_t borrow = 0;
#pragma GCC unroll 6
    for (size_t i = 0; i < Words; ++i) words[i] = subtract_with_borrow(words[i], other.words[i], borrow);
    return borrow;
  }

  // Divides *this by `divisor`. Returns the remainder.
  constexpr uint64_t divide(uint64_t divisor) {
    uint64_t remainder = 0;
    for (size_t i = words.size(); i-- > 0;) {
      const Uint128 part = Uint128{remainder} << 64 | words[i];
      words[i] = static_cast<uint64_t>(part / divisor);
      remainder = static_cast<uint64_t>(part % divisor);
    }
    return remainder;
  }

  // Does the same for a divisor of several words, whose top bit must be clear.
  template <size_t Other>
  constexpr Uint<Other> divide(const Uint<Other>& divisor) {
    const Uint dividend = std::exchange(*this, 0);
    Uint<Other> remainder;
    for (unsigned i = dividend.bit_width(); i-- > 0;) {
      remainder.multiply_add(2, dividend.bit(i) ? 1 : 0);
      multiply_add(2, remainder >= divisor ? 1 : 0);
      if (remainder >= divisor) remainder.subtract(divisor);
    }
    return remainder;
  }

  [[nodiscard]] constexpr bool bit(unsigned index) const {
    return (words[index / 64] >> index % 64 & 1) != 0;
  }

  [[nodiscard]] constexpr unsigned bit_width() const {
    for (unsigned i = Words; i-- > 0;) {
      if (words[i] != 0) return 64 * i + static_cast<unsigned>(64 - std::countl_zero(words[i]));
    }
    return 0;
  }

  friend constexpr bool operator==(const Uint&, const Uint&) = default;

  friend constexpr std::strong_ordering operator<=>(const Uint& a, const Uint& b) {
    for (size_t i = Words - 1; i > 0; --i) {
      if (a.words[i] != b.words[i]) return a.words[i] <=> b.words[i];
    }
    return a.words[0] <=> b.words[0];
  }

  friend constexpr Uint operator+(Uint a, const Uint& b) {
    uint8_t carry = 0;
#pragma GCC unroll 6
    for (size_t i = 0; i < Words; ++i) a.words[i] = add_with_carry(a.words[i], b.words[i], carry);
    return a;
  }

  friend constexpr Uint operator-(Uint a, const Uint& b) {
    a.subtract(b);
    return a;
  }

  friend constexpr Uint operator*(const Uint& a, const Uint& b) {
    Uint product;
    for (size_t i = 0; i < Words; ++i) {
      Uint128 sum = 0;
      for (size_t j = 0; i + j < Words; ++j) {
        sum = Uint128{a.words[i]} * b.words[j] + product.words[i + j] + (sum >> 64);
        product.words[i + j] = static_cast<uint64_t>(sum);
      }
    }
    return product;
  }

  friend constexpr Uint operator>>(const Uint& a, unsigned shift) {
    Uint shifted;
    for (size_t to = 0, from = shift / 64; from < Words; ++to, ++from) {
      const Uint128 pair = Uint128{from + 1 < Words ? a.words[from + 1] : 0} << 64 | a.words[from];
      shifted.words[to] = static_cast<uint64_t>(pair >> shift % 64);
    }
    return shifted;
  }
};

using Uint256 = Uint<4>;
using Uint384 = Uint<6>;

// Returns the value in decimal.
template <size_t Words>
std::string to_string(Uint<Words> value) {
  constexpr uint64_t nineteen_digits = 10'000'000'000'000'000'000U;
  const uint64_t low = value.divide(nineteen_digits);
  return value == 0 ? fmt::format("{}", low) : fmt::format("{}{:019}", to_string(value), low);
}

}  // namespace zkgpu
