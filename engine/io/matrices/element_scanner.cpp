#include "engine/io/matrices/element_scanner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/matrices/brackets.hpp"

namespace zkgpu::io {
namespace {

// Digits that fit one word.
struct Chunk {
  uint64_t value = 0;
  uint64_t weight = 1;  // Base^length
  size_t length = 0;
};

// Reads up to eight decimal digits with no branch, by joining them into pairs, fours and one eight.
Chunk take_eight_digits(std::string_view text) {
  constexpr uint64_t each_byte = 0x0101'0101'0101'0101;
  static constexpr std::array<uint64_t, 9> weights{1,      10,      100,      1000,     10000,
                                                   100000, 1000000, 10000000, 100000000};
  uint64_t x = 0;
  if (text.size() >= sizeof x) {
    std::memcpy(&x, text.data(), sizeof x);
  } else {
    for (size_t i = 0; i < text.size(); ++i) x |= uint64_t{static_cast<unsigned char>(text[i])} << 8 * i;
  }
  x ^= '0' * each_byte;
  const auto length = static_cast<size_t>(std::countr_zero((x | (x + 6 * each_byte)) & 0xf0 * each_byte) / 8);
  x = x << (32 - 4 * length) << (32 - 4 * length);  // drops what follows the digits, which may be all 64 bits
  x = (x * 10 + (x >> 8)) & 0x00ff'00ff'00ff'00ff;
  x = (x * 100 + (x >> 16)) & 0x0000'ffff'0000'ffff;
  x = (x * 10'000 + (x >> 32)) & 0xffff'ffff;
  return {x, weights[length], length};
}

template <unsigned Base>
constexpr size_t chunk_digits = Base == 10 ? 16 : 15;

template <unsigned Base>
Chunk take_chunk(std::string_view text) {
  if constexpr (Base == 10) {
    const Chunk high = take_eight_digits(text);
    if (high.length < 8) return high;
    const Chunk low = take_eight_digits(text.substr(8));
    return {high.value * low.weight + low.value, high.weight * low.weight, 8 + low.length};
  } else {
    Chunk chunk;
    for (const char c : text.substr(0, chunk_digits<Base>)) {
      if (digit_value(c) >= Base) break;
      chunk = {chunk.value * Base + digit_value(c), chunk.weight * Base, chunk.length + 1};
    }
    return chunk;
  }
}

// Returns low + 2^256 high, mod the bound.
[[gnu::noinline]] Element reduce(const ElementType& type, const Uint256& low, uint64_t high) {
  if (type.is_residue()) {
    Uint<5> wide{low};
    wide.words[4] = high;
    return wide.divide(type.modulus());
  }
  const Field& field = field_of(type.field());
  if (high == 0) return field.reduce(low);
  const Element wrap = field.add(field.reduce(Uint256{} - 1), 1);
  return field.add(field.reduce(low), field.multiply(field.reduce(high), wrap));
}

// Returns the type that ends a literal of Rust, C or JavaScript, in lower case. None could be hex digits.
std::string type_suffix(std::string_view literal) {
  std::string suffix = lower_case(literal.substr(std::min(literal.find_first_of("uUiIlLn"), literal.size())));
  return is_among(suffix, rust_integers) || is_among(suffix, "u l ul lu ll ull llu n") ? suffix : "";
}

// Says why the literal's own language reads it as another number than its digits, if it does.
std::string_view hidden_meaning(std::string_view literal) {
  const std::string suffix = type_suffix(literal);
  if (consists_of(suffix, "ul") && has_leading_zero(literal)) return octal_in_c;
  return literal.starts_with('-') && suffix.find('u') != std::string::npos ? wraps_around : "";
}

size_t skip_spaces(std::string_view text, size_t at) {
  while (at < text.size() && text[at] == ' ') ++at;
  return at;
}

std::string_view diagnosis(std::string_view word) {
  if (const std::string_view cause = hidden_meaning(word); !cause.empty()) return cause;
  if (is_missing_value(word)) return "stands for a missing value; fill it in";
  if (is_elision(word)) return "stands for values that were left out; print the whole list";
  if (closing_of(word.front()) != 0) return "opens a list after other text; keep just the list";
  if (is_quote(word.front())) return "has no closing quote; is the file cut short?";
  const bool has_digit = std::ranges::any_of(word, is_digit);
  if (has_digit && consists_of(word, "+-0123456789.eE") &&
      word.find_first_of(".eE") != std::string_view::npos) {
    return "is a fraction or an exponent form, which may have lost digits; write the whole integer";
  }
  if (consists_of(word, "0123456789abcdefABCDEF"))
    return "is not a decimal integer; a hexadecimal one needs 0x, and bytes need the format hex";
  if (has_digit && consists_of(word, "-0123456789,_' "))
    return "is not one integer; write its digits with no separators";
  return "is not an integer; write an element in decimal or as 0x hexadecimal";
}

}  // namespace

template <class Number>
template <unsigned Base>
size_t Scanner<Number>::scan_digits(std::string_view text, Value& value) const {
  Chunk chunk = take_chunk<Base>(text);
  value = chunk.value;
  if (chunk.length < chunk_digits<Base> && chunk.value < small_bound_) return chunk.length;
  size_t length = chunk.length;
  while (chunk.length == chunk_digits<Base>) {
    chunk = take_chunk<Base>(text.substr(length));
    length += chunk.length;
    if (length > limits::number_length) return 0;
    if (const uint64_t overflow = value.multiply_add(chunk.weight, chunk.value); overflow != 0) {
      if constexpr (reads_elements) {
        if (excess_ == Excess::refuse) return 0;
        value = reduce(type_, value, overflow);
      } else {
        value = Value{} - 1;
      }
    }
  }
  if (Base == 10 && may_be_hex_word(text.substr(0, length))) return 0;
  if constexpr (reads_elements) {
    if (value < bound_) return length;
    if (excess_ == Excess::refuse) return 0;
    value = reduce(type_, value, 0);
  }
  return length;
}

template <class Number>
[[gnu::noinline, gnu::flatten]] size_t Scanner<Number>::scan_signed(std::string_view text,
                                                                    Value& value) const {
  const bool negative = text.starts_with('-');
  size_t prefix = negative || text.starts_with('+') ? 1 : 0;
  const bool hexadecimal =
      text.size() > prefix + 1 && text[prefix] == '0' && (text[prefix + 1] | 0x20) == 'x';
  if (hexadecimal) prefix += 2;
  text.remove_prefix(prefix);
  const size_t digits = hexadecimal ? scan_digits<16>(text, value) : scan_digits<10>(text, value);
  if (digits == 0) return 0;
  if (negative && value != 0) {
    const Value modulus{reads_elements ? bound_ : curve_of(type_.field()).modulus};
    if (value < modulus) value = modulus - value;
  }
  return prefix + digits;
}

template <class Number>
[[gnu::flatten]] size_t Scanner<Number>::scan(std::string_view text, Value& value) const {
  const bool quoted = !text.empty() && is_quote(text[0]);
  const size_t start = quoted ? skip_spaces(text, 1) : 0;
  const std::string_view number(text.data() + start, text.size() - start);
  // Keeping signs and hex out of line leaves the usual case all the registers.
  const bool is_decimal = number.size() > 1 && is_digit(number[0]) && (number[1] | 0x20) != 'x';
  const size_t length = is_decimal ? scan_digits<10>(number, value) : scan_signed(number, value);
  if (!quoted || length == 0) return length;
  const size_t end = skip_spaces(text, start + length);
  return end < text.size() && text[end] == text[0] ? end + 1 : 0;
}

template <class Number>
size_t Scanner<Number>::scan_literal(std::string_view text, Value& value) const {
  const std::string_view literal = first_token(text);
  std::string digits(literal.substr(0, literal.size() - type_suffix(literal).size()));
  if (digits.starts_with('_') || digits.size() > limits::number_length || !hidden_meaning(literal).empty())
    return 0;
  std::erase(digits, '_');
  return !digits.empty() && scan(digits, value) == digits.size() ? literal.size() : 0;
}

template <class Number>
Number Scanner<Number>::parse(std::string_view text) const {
  text = trim(text);
  Value value;
  if (text.empty() || scan(text, value) != text.size()) throw complaint(text);
  return value;
}

template <class Number>
Error Scanner<Number>::complaint(std::string_view token) const {
  const std::string_view word = unquoted(token);
  if (word.empty()) return bad_input("a value is empty; fill it in");
  const bool is_too_long = word.size() > limits::number_length;
  const size_t digits = 2 * type_.bytes();
  const bool is_whole_words = word.size() > digits + 2 && (word.size() - 2) % digits == 0;
  if (word.starts_with("0x") && (is_too_long || is_whole_words)) {
    return bad_input("{} is as long as several elements", quote(word))
        .remedy("if it is their bytes, as in a blob, give", parameter::format, "hex");
  }
  if (is_too_long)
    return bad_input("{} is past the limit of {} characters in a number", quote(word), limits::number_length);
  if (may_be_hex_word(word) && std::ranges::all_of(word, is_digit)) {
    return bad_input("{} has {} digits and opens with 0, so it may be a word in hex", quote(word),
                     word.size())
        .remedy("drop the zeros from a decimal number, put 0x before a hex one, or for a list of bytes give",
                parameter::format, "hex");
  }
  if (Element value;
      ElementScanner(FieldId::bn254, Excess::reduce).scan_literal(token, value) == token.size())
    return out_of_range(type_, quote(word));
  return bad_input("{} {}", quote(word), diagnosis(word));
}

template class Scanner<Element>;
template class Scanner<Uint384>;

Error out_of_range(const ElementType& type, std::string_view value) {
  if (type.is_word()) return bad_input("{} is not below 2^64, as a digest's word is", value);
  if (type.is_residue()) {
    return bad_input("{} is not below the modulus {}", value, type.modulus())
        .remedy("check that, or give", parameter::reduce);
  }
  return bad_input("{} is not below the {} prime {}", value, field_of(type.field()).name,
                   to_string(type.bound()))
      .remedy("check the field and the format, or for a file give", parameter::reduce);
}

std::string_view unquoted(std::string_view text) {
  const bool quoted = text.size() >= 2 && is_quote(text.front()) && text.back() == text.front();
  return quoted ? text.substr(1, text.size() - 2) : text;
}

bool is_elision(std::string_view word) {
  return word.starts_with("..") || word.ends_with("...") || word.find("\u2026") != word.npos;
}

std::string_view first_token(std::string_view text) {
  text = text.substr(0, limits::number_length + 8);
  if (!text.empty() && is_quote(text[0])) {
    const size_t close = text.find_first_of(std::string{text[0], '\r', '\n'}, 1);
    if (close == std::string_view::npos || text[close] != text[0]) return text.substr(0, close);
    const size_t end = text.find_first_of(" \t\r\n,;]})", close);
    return text.substr(0, end);
  }
  return text.substr(0, text.find_first_of(" \t\r\n,;]})", 1));
}

bool is_missing_value(std::string_view word) {
  return is_among(lower_case(word), "nan inf infinity null none nil na n/a undefined");
}

}  // namespace zkgpu::io
