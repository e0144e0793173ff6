#pragma once

#include <string>
#include <string_view>

#include "engine/base/error.hpp"
#include "engine/curves/curve.hpp"

namespace zkgpu::io {

// What becomes of a value of p or more.
enum class Excess { refuse, reduce };

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }
constexpr bool is_quote(char c) { return c == '"' || c == '\''; }

// The one reader of written elements: a sign, then decimal or 0x digits, perhaps all in quotes.
template <class Number>
class Scanner {
 public:
  using Value = Number;

  explicit Scanner(FieldId field, Excess excess = Excess::refuse)
      : field_(field_of(field)), excess_(excess) {}

  // Returns the bytes that a value takes in a list.
  [[nodiscard]] size_t value_bytes() const { return reads_elements ? field_.element_bytes : sizeof(Value); }

  // Reads the element that opens `text`, and returns its length, or 0 where there is none. What follows it is
  // the caller's to judge.
  size_t scan(std::string_view text, Value& value) const;

  // Reads a text that is one element, but for spaces around it. Throws a complaint on any other.
  [[nodiscard]] Value parse(std::string_view text) const;

  // Says why the whole of `token` is no element, and what to do.
  [[nodiscard]] Error complaint(std::string_view token) const;

 private:
  static constexpr bool reads_elements = std::is_same_v<Value, Element>;

  size_t scan_signed(std::string_view text, Value& value) const;
  template <unsigned Base>
  size_t scan_digits(std::string_view text, Value& value) const;

  const Field& field_;
  Excess excess_;
};

using ElementScanner = Scanner<Element>;
// This reads coordinates on the field's curve, and leaves their range to the caller. One that does not fit
// its words becomes all ones.
using CoordinateScanner = Scanner<Uint384>;

// Returns the opening token, for a complaint: a quoted string, or all up to a separator or a bracket.
std::string_view first_token(std::string_view text);

// Whether tools write this word for a missing value, as they do NaN and null.
bool is_missing_value(std::string_view word);

}  // namespace zkgpu::io
