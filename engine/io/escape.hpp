// Users' text, made fit for a one-line message on a terminal.
#pragma once

#include <string>
#include <string_view>

namespace zkgpu::io {

// Controls, invisible characters and bytes that are not UTF-8 become \n, \u200b or \xff. Text of more than
// `longest` bytes loses its middle.
std::string escape(std::string_view text, size_t longest = 300);

// A value or a word: escaped, kept short, and in single quotes.
std::string quote(std::string_view text);

// ASCII letters only.
std::string lower_case(std::string_view text);

}  // namespace zkgpu::io
