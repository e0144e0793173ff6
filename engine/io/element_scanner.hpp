#pragma once

#include <string>
#include <string_view>

#include "engine/io/form.hpp"

namespace zkgpu::io {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }
constexpr bool is_quote(char c) { return c == '"' || c == '\''; }

// The one reader of written elements: a sign, then decimal or 0x digits, perhaps all in quotes.
class ElementScanner {
 public:
  ElementScanner(FieldId field, Excess excess);

  // Reads the element that opens `text`, and returns its length, or 0 where there is none. What follows it is
  // the caller's to judge.
  size_t scan(std::string_view text, Element& value) const;

  // Why the whole of `token` is no element, and the remedy.
  [[nodiscard]] std::string complaint(std::string_view token) const;

 private:
  size_t scan_signed(std::string_view text, Element& value) const;
  template <unsigned Base>
  size_t scan_digits(std::string_view text, Element& value) const;

  const Field& field_;
  Excess excess_;
};

// The token that opens `text`, for a complaint: a quoted string, or all up to a separator or a bracket.
std::string_view first_token(std::string_view text);

// What tools write for a missing value: NaN, null and the like.
bool is_missing_value(std::string_view word);

}  // namespace zkgpu::io
