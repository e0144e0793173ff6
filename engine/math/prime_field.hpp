// One value type for each field, for loops over many elements.
#pragma once

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "engine/math/field.hpp"

namespace zkgpu {

// Montgomery arithmetic on residues below p, with R = 2^32, 2^64 or 2^256 after the type of the word.
namespace montgomery {

// 1/odd mod 2^64. Each step of Newton's iteration doubles the correct bits.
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
template <class Word>
constexpr Word multiply(Word a, Word b, Word p, uint64_t p_inverse) {
  using Wide = std::conditional_t<sizeof(Word) == 4, uint64_t, Uint128>;
  constexpr unsigned bits = 8 * sizeof(Word);
  const Wide product = Wide{a} * b;
  const Word quotient = static_cast<Word>(product) * static_cast<Word>(p_inverse);
  return subtract(static_cast<Word>(product >> bits), static_cast<Word>(Wide{quotient} * p >> bits), p);
}

// The running sum stays below 2p < 2^256 between rows.
constexpr Uint256 multiply(const Uint256& a, const Uint256& b, const Uint256& p, uint64_t p_inverse) {
  Uint256 sum;
#pragma GCC unroll 4
  for (const uint64_t a_word : a.words) {
    Uint128 row = Uint128{a_word} * b.words[0] + sum.words[0];
    const uint64_t quotient = -(static_cast<uint64_t>(row) * p_inverse);
    Uint128 reduced = Uint128{quotient} * p.words[0] + static_cast<uint64_t>(row);
#pragma GCC unroll 3
    for (size_t i = 1; i < 4; ++i) {
      row = Uint128{a_word} * b.words[i] + sum.words[i] + (row >> 64);
      reduced = Uint128{quotient} * p.words[i] + static_cast<uint64_t>(row) + (reduced >> 64);
      sum.words[i - 1] = static_cast<uint64_t>(reduced);
    }
    sum.words[3] = static_cast<uint64_t>((row >> 64) + (reduced >> 64));
  }
  return sum < p ? sum : sum - p;
}

}  // namespace montgomery

template <FieldId Id, class WordType>
class PrimeField {
 public:
  // As an element lies in a file or on a device.
  using Word = WordType;
  static constexpr const Field& field = field_of(Id);
  static_assert(sizeof(Word) == field.element_bytes);

  constexpr PrimeField() = default;

  // Any word is taken mod p.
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
  static constexpr Word r_squared = [] {
    Word value = 1;
    for (size_t i = 0; i < 16 * sizeof(Word); ++i) value = montgomery::subtract<Word>(value, p - value, p);
    return value;
  }();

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

using Goldilocks = PrimeField<FieldId::goldilocks, uint64_t>;
using BabyBear = PrimeField<FieldId::babybear, uint32_t>;
using KoalaBear = PrimeField<FieldId::koalabear, uint32_t>;
using Bn254 = PrimeField<FieldId::bn254, Uint256>;
using Bls12381 = PrimeField<FieldId::bls12_381, Uint256>;

// Calls `action` with the zero of the field's type: with_field(id, [&]<class F>(F) { ... }).
template <class Action>
decltype(auto) with_field(FieldId id, Action&& action) {
  switch (id) {
    case FieldId::goldilocks:
      return action(Goldilocks{});
    case FieldId::babybear:
      return action(BabyBear{});
    case FieldId::koalabear:
      return action(KoalaBear{});
    case FieldId::bn254:
      return action(Bn254{});
    case FieldId::bls12_381:
      break;
  }
  return action(Bls12381{});
}

}  // namespace zkgpu
