#include "engine/io/format.hpp"

#include <algorithm>

#include "engine/io/escape.hpp"
#include "engine/io/utf8.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::io {
namespace {

// Below this, elements may well look like text by chance.
constexpr size_t telling_bytes = 32;

constexpr bool is_ascii_text(char32_t code) {
  return (code >= 0x20 && code < 0x7f) || code == '\t' || code == '\r' || code == '\n';
}
constexpr bool is_text(char32_t code) { return is_ascii_text(code) || code >= 0xa0; }

// With no early exit, so that it is vectorised.
size_t count_ascii_text(std::string_view text) {
  uint32_t count = 0;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    count += static_cast<uint8_t>(static_cast<uint8_t>(code - 0x20) < 0x5f) |
             static_cast<uint8_t>(code == '\t') | static_cast<uint8_t>(code == '\r') |
             static_cast<uint8_t>(code == '\n');
  }
  return count;
}

bool is_utf8_text(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const std::string_view block = text.substr(at, 1024);
    const size_t block_end = at + block.size();
    if (count_ascii_text(block) == block.size()) at = block_end;
    while (at < block_end) {
      const auto [code, length] = decode_utf8(text.substr(at));
      if (length == 0 || !is_text(code)) return false;
      at += length;
    }
  }
  return true;
}

// `low` is the place of the low byte in each unit.
bool is_utf16(std::string_view units, size_t low, bool (*allowed)(char32_t)) {
  if (units.size() % 2 != 0) return false;
  bool pair_open = false;
  for (size_t at = 0; at < units.size(); at += 2) {
    const char32_t unit =
        static_cast<unsigned char>(units[at + low]) + 256U * static_cast<unsigned char>(units[at + 1 - low]);
    if (!allowed(unit) || pair_open != (unit >> 10 == 0xdc00 >> 10)) return false;
    pair_open = unit >> 10 == 0xd800 >> 10;
  }
  return !pair_open;
}

bool is_marked_utf16(std::string_view text, bool (*allowed)(char32_t)) {
  return (text.starts_with("\xff\xfe") && is_utf16(text.substr(2), 0, allowed)) ||
         (text.starts_with("\xfe\xff") && is_utf16(text.substr(2), 1, allowed));
}

void refuse_text_named_bin(const Source& source) {
  if (source.bytes().size() < telling_bytes) return;
  if (is_utf8_text(source.text()) || is_marked_utf16(source.text(), is_ascii_text)) {
    throw bad_input("{} is named as binary but holds only text; give --from json, --from text or --from bin",
                    source.name());
  }
}

}  // namespace

std::optional<Format> format_of_extension(std::string_view path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".bin")) return Format::bin;
  if (name.ends_with(".json")) return Format::json;
  if (name.ends_with(".txt")) return Format::text;
  if (name.ends_with(".csv")) return Format::csv;
  return std::nullopt;
}

bool is_named_as_text(const Source& source) {
  const std::optional<Format> named = format_of_extension(source.path());
  return named == Format::text || named == Format::csv;
}

bool resembles_text(const Source& source) {
  const std::string_view start = source.text().substr(0, 4096);
  if (is_named_as_text(source)) return count_ascii_text(start) * 4 >= start.size() * 3;
  return start.size() >= telling_bytes && count_ascii_text(start) * 10 >= start.size() * 9;
}

bool opens_with(const Source& source, std::string_view characters) {
  const std::string_view text = source.text();
  const size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && characters.find(text[first]) != std::string_view::npos;
}

void refuse_utf16(const Source& source) {
  const std::string_view text = source.text();
  const bool unmarked = is_named_as_text(source) && !text.empty() &&
                        (is_utf16(text, 0, is_ascii_text) || is_utf16(text, 1, is_ascii_text));
  if (unmarked || is_marked_utf16(text, is_text)) {
    throw bad_input("{} is UTF-16 text; save it as UTF-8 (or give --from bin if it is binary)",
                    source.name());
  }
}

Format detect_format(const Source& source, std::optional<Format> stated) {
  if (stated == Format::bin) return Format::bin;
  const std::optional<Format> named = format_of_extension(source.path());
  if (!stated && named == Format::bin) {
    refuse_text_named_bin(source);
    return Format::bin;
  }
  refuse_utf16(source);
  if (stated) return stated == Format::json ? Format::json : Format::text;
  if (named == Format::json) return Format::json;
  // A .csv with a title in a legacy encoding must not be taken for elements.
  if (!(named && resembles_text(source)) && !is_utf8_text(source.text())) return Format::bin;
  return opens_with(source, "[{") ? Format::json : Format::text;
}

}  // namespace zkgpu::io
