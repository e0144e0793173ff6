#include "engine/io/matrices/format.hpp"

#include <utf8.h>

#include <array>

#include "engine/base/text.hpp"
#include "engine/io/circom/circom_file.hpp"
#include "engine/io/matrices/brackets.hpp"
#include "engine/io/matrices/npy.hpp"

namespace zkgpu::io {

namespace {

using namespace std::string_view_literals;

// Below this, elements may well look like text by chance.
constexpr size_t telling_bytes = 32;

// The escape that opens a colour code is no control here, so that the reader of text can name it.
constexpr bool is_control(char c) {
  return (c >= 0 && c < ' ' && c != '\t' && c != '\r' && c != '\n' && c != '\x1b') || c == '\x7f';
}

constexpr bool is_ascii_text(char c) { return (c & 0x80) == 0 && !is_control(c); }

// Returns the share of the opening units that hold an ASCII character at byte `low`, and nothing else.
double ascii_share(std::string_view text, size_t unit_bytes = 1, size_t low = 0) {
  const size_t units = std::min<size_t>(text.size() / unit_bytes, 4096);
  double ascii = 0;
  for (size_t at = 0; at < units * unit_bytes; at += unit_bytes) {
    if (is_ascii_text(text[at + low]) && (unit_bytes == 1 || text[at + 1 - low] == 0)) ++ascii;
  }
  return units == 0 ? 0 : ascii / static_cast<double>(units);
}

bool is_utf8_text(std::string_view text) {
  return std::ranges::none_of(text, is_control) && utf8::is_valid(text.begin(), text.end());
}

bool is_utf16_text(std::string_view text, bool is_likely) {
  const bool marked = text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
  const double share = std::max(ascii_share(text, 2, 0), ascii_share(text, 2, 1));
  return marked ? std::max(share, ascii_share(text, 4)) >= 2.0 / 3
                : share >= 0.9 && (is_likely || text.size() >= 8);
}

}  // namespace

std::optional<Format> format_of_extension(std::string_view path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".bin")) return Format::bin;
  if (name.ends_with(".json")) return Format::json;
  if (name.ends_with(".txt")) return Format::text;
  if (name.ends_with(".csv")) return Format::csv;
  if (name.ends_with(".tsv")) return Format::tsv;
  if (name.ends_with(".npy")) return Format::npy;
  return std::nullopt;
}

bool is_named_as_text(const Source& source) {
  const std::optional<Format> named = format_of_extension(source.path());
  return named == Format::text || named == Format::csv || named == Format::tsv;
}

// Each of these would pass for elements, under a field of the right size.
std::optional<Error> refusal_as_compressed(const Source& source) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> signatures{{
      {"\x1f\x8b\x08", "is compressed with gzip; unpack it"},
      {"PK\3\4", "is a zip archive, a workbook or an .npz; unpack it, or save it as .csv or .npy"},
      {"\x28\xb5\x2f\xfd", "is compressed with zstd; unpack it"},
      {"\xfd\x37zXZ\0"sv, "is compressed with xz; unpack it"},
      {"1AY&SY", "is compressed with bzip2; unpack it"},
  }};
  // bzip2 puts its level between the two halves of its signature.
  const std::string_view text =
      source.text().substr(source.text().starts_with("BZh") && source.text().size() > 4 ? 4 : 0);
  for (const auto& [signature, cause] : signatures) {
    if (text.starts_with(signature)) return bad_input("{} {}", source.name(), cause);
  }
  return std::nullopt;
}

Format detect_format(const Source& source, std::optional<Format> stated) {
  if (source.value()) return Format::json;
  if (stated && is_binary(*stated)) return *stated;
  if (const auto refusal = refusal_as_compressed(source))
    throw refusal->remedy("if it does hold elements, give", parameter::format, "bin");
  const std::string_view text = source.text();
  if (const std::string_view kind = circom_kind(source); !kind.empty() && !is_utf8_text(text.substr(0, 12)))
    throw bad_input("{} is a .{} file, where a list is expected", source.name(), kind);
  if (text.starts_with(npy_magic)) {
    if (stated) throw bad_input("{} is a NumPy .npy file", source.name()).remedy("drop", parameter::format);
    return Format::npy;
  }
  const std::optional<Format> named = stated ? stated : format_of_extension(source.path());
  if (named == Format::npy) return Format::npy;
  const bool is_telling = text.size() >= telling_bytes;
  if (named == Format::bin) {
    if (!is_telling || !(is_utf8_text(text) || is_utf16_text(text, false))) return Format::bin;
    throw bad_input("{} is named as binary but holds only text", source.name())
        .remedy("say which it is with", parameter::format);
  }
  if (is_utf16_text(text, named.has_value())) {
    throw bad_input("{} is UTF-16 or UTF-32 text", source.name())
        .remedy("save it as UTF-8, or if it is binary give", parameter::format, "bin");
  }
  if (named == Format::json || named == Format::hex) return *named;
  // A title or a comment in a legacy encoding must not turn a table into elements.
  if (!named && !is_utf8_text(text) && !(is_telling && ascii_share(text) >= 0.9)) return Format::bin;
  if (!stated && named && std::ranges::any_of(text.substr(0, 4096), is_control)) {
    throw bad_input("{} is named as text but holds other bytes", source.name())
        .remedy("if it is binary, give", parameter::format, "bin");
  }
  return is_bracketed(text) ? Format::json : Format::text;
}

bool is_document(const Source& source) {
  if (source.value()) return source.value()->kind() == Node::Kind::map;
  if (const auto refusal = refusal_as_compressed(source)) throw Error(*refusal);
  return detect_format(source) == Format::json && opens_object(trim(source.text(), " \t\r\n"));
}

}  // namespace zkgpu::io
