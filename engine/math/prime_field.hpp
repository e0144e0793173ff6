// One value type for each field, for loops over many elements.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstring>
#include <type_traits>

#include "engine/math/field.hpp"

namespace zkgpu {

// Arithmetic on residues below p, with R = 2 to the bits of the word. See P. L.
// Montgomery, "Modular multiplication without trial division", Mathematics of Computation 44 (1985).
namespace montgomery {

// Returns 1/odd mod 2^64. Each step of Newton's iteration doubles the correct bits.
constexpr uint64_t word_inverse(uint64_t odd) {
  uint64_t inverse = 1;
  for (int step = 0; step < 6; ++step) inverse *= 2 - odd * inverse;
  return inverse;
}

template <class Word>
constexpr Word subtract(const Word& a, const Word& b, const Word& p) {
  if constexpr (std::is_same_v<Word, uint32_t>) {
    return std::min<Word>(a - b, a - b + p);
  } else if constexpr (std::is_same_v<Word, uint64_t>) {
    return a - b + (p & -Word{a < b});
  } else {
    // Without a branch, which would be mispredicted half the time.
    Word difference = a;
    const uint64_t mask = -difference.subtract(b);
    Word correction = p;
    for (uint64_t& word : correction.words) word &= mask;
    return difference + correction;
  }
}

// a b / R mod p, for any word a and b < p.
template <std::unsigned_integral Word>
constexpr Word multiply(Word a, Word b, Word p, uint64_t p_inverse) {
  using Wide = std::conditional_t<sizeof(Word) == 4, uint64_t, Uint128>;
  constexpr unsigned bits = 8 * sizeof(Word);
  const Wide product = Wide{a} * b;
  const Word quotient = static_cast<Word>(product) * static_cast<Word>(p_inverse);
  return subtract(static_cast<Word>(product >> bits), static_cast<Word>(Wide{quotient} * p >> bits), p);
}

// The running sum stays below 2p < R between rows.
template <size_t Words>
constexpr Uint<Words> multiply(const Uint<Words>& a, const Uint<Words>& b, const Uint<Words>& p,
                               uint64_t p_inverse) {
  Uint<Words> sum;
#pragma GCC unroll 6
  for (const uint64_t a_word : a.words) {
    Uint128 row = Uint128{a_word} * b.words[0] + sum.words[0];
    const uint64_t quotient = -(static_cast<uint64_t>(row) * p_inverse);
    Uint128 reduced = Uint128{quotient} * p.words[0] + static_cast<uint64_t>(row);
#pragma GCC unroll 5
    for (size_t i = 1; i < Words; ++i) {
      row = Uint128{a_word} * b.words[i] + sum.words[i] + (row >> 64);
      reduced = Uint128{quotient} * p.words[i] + static_cast<uint64_t>(row) + (reduced >> 64);
      sum.words[i - 1] = static_cast<uint64_t>(reduced);
    }
    sum.words[Words - 1] = static_cast<uint64_t>((row >> 64) + (reduced >> 64));
  }
  return subtract(sum, p, p);
}

// Returns 2^exponent mod p.
template <class Word>
constexpr Word power_of_two(size_t exponent, const Word& p) {
  Word value = 1;
  for (size_t i = 0; i < exponent; ++i) value = subtract<Word>(value, p - value, p);
  return value;
}

}  // namespace montgomery

template <FieldId Id>
class PrimeField {
 public:
  static constexpr const Field& field = field_of(Id);
  // An element lies in a file or on a device as one Word.
  using Word = std::conditional_t<field.element_bytes == 4, uint32_t,
                                  std::conditional_t<field.element_bytes == 8, uint64_t, Uint256>>;
  static_assert(sizeof(Word) == field.element_bytes);

  constexpr PrimeField() = default;

  // Returns value mod p, for a value of any size that fits a Word.
  static constexpr PrimeField from_word(const Word& value) { return raw(product(value, r_squared)); }
  // The value must fit a word.
  static constexpr PrimeField from(const Element& value) { return from_word(narrow(value)); }
  static PrimeField load(const std::byte* source) {
    Word value;
    std::memcpy(&value, source, sizeof value);
    return from_word(value);
  }

  [[nodiscard]] constexpr Word word() const { return product(residue_, 1); }
  [[nodiscard]] constexpr Element element() const { return word(); }
  void store(std::byte* target) const {
    const Word value = word();
    std::memcpy(target, &value, sizeof value);
  }

  friend constexpr bool operator==(const PrimeField&, const PrimeField&) = default;
  friend constexpr PrimeField operator+(const PrimeField& a, const PrimeField& b) {
    return raw(montgomery::subtract<Word>(a.residue_, p - b.residue_, p));
  }
  friend constexpr PrimeField operator-(const PrimeField& a, const PrimeField& b) {
    return raw(montgomery::subtract(a.residue_, b.residue_, p));
  }
  friend constexpr PrimeField operator*(const PrimeField& a, const PrimeField& b) {
    return raw(product(a.residue_, b.residue_));
  }
  constexpr PrimeField operator-() const { return PrimeField{} - *this; }
  constexpr PrimeField& operator+=(const PrimeField& other) { return *this = *this + other; }
  constexpr PrimeField& operator-=(const PrimeField& other) { return *this = *this - other; }
  constexpr PrimeField& operator*=(const PrimeField& other) { return *this = *this * other; }

  [[nodiscard]] constexpr PrimeField power(const Uint256& exponent) const {
    PrimeField result = from(1);
    for (unsigned i = exponent.bit_width(); i-- > 0;) {
      result *= result;
      if (exponent.bit(i)) result *= *this;
    }
    return result;
  }
  [[nodiscard]] constexpr PrimeField inverse() const { return power(field.modulus - 2); }

 private:
  static constexpr Word narrow(const Uint256& value) {
    if constexpr (std::is_same_v<Word, Uint256>) {
      return value;
    } else {
      return static_cast<Word>(value.words[0]);
    }
  }

  static constexpr Word p = narrow(field.modulus);
  static constexpr uint64_t p_inverse = montgomery::word_inverse(field.modulus.words[0]);
  static constexpr Word r_squared = montgomery::power_of_two(16 * sizeof(Word), p);

  static constexpr Word product(const Word& a, const Word& b) {
    return montgomery::multiply(a, b, p, p_inverse);
  }
  static constexpr PrimeField raw(const Word& residue) {
    PrimeField value;
    value.residue_ = residue;
    return value;
  }

  Word residue_{};
};

using Goldilocks = PrimeField<FieldId::goldilocks>;
using BabyBear = PrimeField<FieldId::babybear>;
using KoalaBear = PrimeField<FieldId::koalabear>;
using Bn254 = PrimeField<FieldId::bn254>;

// Calls `action` with the zero of the field's type: with_field(id, [&]<class F>(F) { ... }).
decltype(auto) with_field(FieldId id, const auto& action) {
  return with_constant_id<fields>(id, [&]<class Id>(Id) { return action(PrimeField<Id::value>{}); });
}

}  // namespace zkgpu
