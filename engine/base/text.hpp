// Users' text, made fit for a one-line message on a terminal.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace zkgpu {

// Turns controls, invisible characters and bytes that are not UTF-8 into \n, \u200b or \xff. Text of more
// than `longest` bytes loses its middle.
std::string escape(std::string_view text, size_t longest = 300);

// Returns a value or a word escaped, kept short, and in single quotes.
std::string quote(std::string_view text);

// A witness is easily put where a name or a path should stand. Text there may be one unless it has a file's
// extension, or is one word with no long run of digits.
bool may_be_secret(std::string_view text);
// Quotes such text, unless it may be a secret.
std::string quote_name(std::string_view text);

// Changes ASCII letters only.
std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text, std::string_view margin = " \t");

// Whether the text has some of these characters and no others.
bool consists_of(std::string_view text, std::string_view characters);

// Whether the word is one of `words`, which are separated by single spaces.
bool is_among(std::string_view word, std::string_view words);

// Returns the names as "a, b or c".
std::string alternatives(std::span<const std::string_view> names);

struct Character {
  char32_t code = 0;
  size_t length = 0;  // in bytes, or 0 where they are not UTF-8
};

// The text must not be empty.
Character first_character(std::string_view text);

constexpr bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace zkgpu
