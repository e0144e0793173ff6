#pragma once

#include <string_view>

#include "engine/base/error.hpp"
#include "engine/data/matrix.hpp"

namespace zkgpu::io {

// What becomes of a value of p or more.
enum class Excess { refuse, reduce };

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; }
constexpr bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }
constexpr bool is_quote(char c) { return c == '"' || c == '\''; }

constexpr bool has_leading_zero(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  return number.size() > 1 && number[0] == '0' &&
         is_digit(number[number.size() > 2 && number[1] == '_' ? 2 : 1]);
}
inline constexpr std::string_view octal_in_c =
    "has a leading zero, which makes it octal in C and Go; drop the zero";
inline constexpr std::string_view wraps_around =
    "is negative and unsigned, so it wraps around; write the element itself";

inline constexpr std::string_view rust_integers = "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize";

// Returns 16 or more for any character but a hex digit.
constexpr unsigned digit_value(char c) {
  if (is_digit(c)) return static_cast<unsigned>(c - '0');
  return c >= 'A' ? static_cast<unsigned>((c | 0x20) - 'a' + 10) : 16;
}

// Says that `value` is not below the type's bound, and what to do.
Error out_of_range(const ElementType& type, std::string_view value);

// The one reader of written elements: a sign, then decimal or 0x digits, perhaps all in quotes.
template <class Number>
class Scanner {
 public:
  using Value = Number;

  explicit Scanner(const ElementType& type, Excess excess = Excess::refuse) : type_(type), excess_(excess) {}

  // Returns the bytes that a value takes in a list.
  [[nodiscard]] size_t value_bytes() const { return reads_elements ? type_.bytes() : sizeof(Value); }

  // Reads the element that opens `text`, whatever follows it. Returns its length, or 0 if there is none.
  size_t scan(std::string_view text, Value& value) const;
  // Does the same, more slowly, for a program's literal, which may have _ and a type such as u64.
  size_t scan_literal(std::string_view text, Value& value) const;

  // Reads a text that is one element, but for spaces around it. Throws a complaint on any other.
  [[nodiscard]] Value parse(std::string_view text) const;

  // Says why the whole of `token` is no element, and what to do.
  [[nodiscard]] Error complaint(std::string_view token) const;

 private:
  static constexpr bool reads_elements = std::is_same_v<Value, Element>;

  // halo2 and the EVM print a wide element as its bytes in hex, with no 0x, and a small one has no letters.
  [[nodiscard]] bool may_be_hex_word(std::string_view digits) const {
    return is_wide_ && (digits.size() == 2 * sizeof(Element) || digits.size() == 2 * sizeof(Value)) &&
           digits[0] == '0';
  }

  size_t scan_signed(std::string_view text, Value& value) const;
  template <unsigned Base>
  size_t scan_digits(std::string_view text, Value& value) const;

  ElementType type_;
  Excess excess_;
  Uint256 bound_ = type_.bound();
  uint64_t small_bound_ = std::min<Uint256>(bound_, UINT64_MAX).words[0];  // as much of it as one word holds
  bool is_wide_ = type_.bytes() > sizeof(uint64_t);
};

using ElementScanner = Scanner<Element>;
// This reads coordinates on the field's curve, and leaves their range to the caller. One that does not fit
// its words becomes all ones.
using CoordinateScanner = Scanner<Uint384>;

// Returns the opening token, for a complaint: a quoted string, or all up to a separator or a bracket.
std::string_view first_token(std::string_view text);

// Returns the text without a pair of quotes around it.
std::string_view unquoted(std::string_view text);

// Whether the word stands for values that a printer left out.
bool is_elision(std::string_view word);

// Whether tools write this word for a missing value, as they do NaN and null.
bool is_missing_value(std::string_view word);

}  // namespace zkgpu::io
