#include "engine/io/matrices/format.hpp"

#include <utf8.h>

#include "engine/base/text.hpp"
#include "engine/io/circom/circom_file.hpp"
#include "engine/io/matrices/brackets.hpp"
#include "engine/io/matrices/element_scanner.hpp"
#include "engine/io/matrices/npy.hpp"

namespace zkgpu::io {
namespace {

// The escape that opens a colour code is no control here, so that the reader of text gets to show it.
constexpr bool is_control(char c) {
  return (static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\r' && c != '\n' && c != '\x1b') ||
         c == '\x7f';
}

// A comment may be in a legacy encoding, and 128 random bytes all but surely hold a control character.
bool is_text(std::string_view bytes) {
  if (std::ranges::any_of(bytes, is_control)) return false;
  if (bytes.size() >= 128 || utf8::is_valid(bytes.begin(), bytes.end())) return true;
  return bytes.find('\n') != bytes.npos && bytes.find_first_of("#/") != bytes.npos;
}

// Random bytes all but never hold twelve digits and separators in a row, so a file that does is damaged text.
bool holds_numbers(std::string_view bytes) {
  const auto is_numeric = [](char c) { return is_digit(c) || is_space(c) || c == ',' || c == '"'; };
  return !std::ranges::search_n(bytes, 12, true, {}, is_numeric).empty();
}

// UTF-16 and UTF-32 put zero bytes between letters, and a crash may leave them after a text. Small elements
// have zero bytes too, so without a byte order mark it takes several letters, and zeros at just every second
// byte or after lines of digits.
bool is_zero_padded_text(std::string_view bytes) {
  const bool has_mark = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  bytes = bytes.substr(has_mark ? 2 : 0, 4096);
  std::string letters(bytes);
  const size_t zeros = std::erase(letters, '\0');
  if (zeros == 0 || letters.empty() || !is_text(letters)) return false;
  if (has_mark) return zeros >= letters.size();
  const bool is_numbers = consists_of(letters, "0123456789[], \t\r\n");
  return letters.size() >= 4 && is_numbers &&
         (zeros == letters.size() || (letters.size() >= 8 && bytes.starts_with(letters)));
}

}  // namespace

std::optional<Format> format_of_extension(std::string_view path) {
  const std::string name = lower_case(path);
  for (const Format format : {Format::bin, Format::json, Format::csv, Format::tsv, Format::npy}) {
    if (name.ends_with(fmt::format(".{}", name_of(format)))) return format;
  }
  return name.ends_with(".txt") ? std::optional(Format::text) : std::nullopt;
}

void refuse_if_packed(const Source& source) {
  using namespace std::string_view_literals;
  const std::string_view bytes = source.text();
  const auto refuse_if = [&](bool holds, std::string_view what) {
    if (holds) throw bad_input("{} is {}", source.name(), what);
  };
  refuse_if(bytes.starts_with("version https://git-lfs."),
            "a Git LFS pointer, and not the file itself; fetch that with git lfs pull");
  refuse_if(bytes.starts_with("\x1f\x8b\x08"), "compressed with gzip; unpack it");
  refuse_if(bytes.starts_with("\x28\xb5\x2f\xfd"), "compressed with zstd; unpack it");
  refuse_if(bytes.starts_with("\xfd\x37zXZ\0"sv), "compressed with xz; unpack it");
  refuse_if(bytes.starts_with("BZh") && bytes.substr(0, 10).ends_with("1AY&SY"),
            "compressed with bzip2; unpack it");
  refuse_if(bytes.starts_with("PK\3\4"),
            "a zip archive, a workbook or an .npz; unpack it, or save it as .csv or .npy");
  refuse_if(bytes.starts_with("\x80\x04\x95") || bytes.starts_with("\x80\x05\x95"),
            "a pickle; save it with numpy.save");
}

Format detect_format(const Source& source, std::optional<Format> stated) {
  if (source.value()) return Format::json;
  if (stated && is_binary(*stated)) return *stated;
  if (const auto refusal = failure_in([&] { refuse_if_packed(source); }))
    throw refusal->remedy("if it does hold elements, give", parameter::format, "bin");
  const std::string_view text = source.text();
  if (is_zero_padded_text(text)) {
    throw bad_input("{} is UTF-16 or UTF-32 text, or text with zero bytes", source.name())
        .remedy("save it as UTF-8, or if it is binary give", parameter::format, "bin");
  }
  if (const std::string_view kind = circom_kind(source); !kind.empty() && !is_text(text.substr(0, 12)))
    throw bad_input("{} is a .{} file, where a list is expected", source.name(), kind);
  if (!stated && lower_case(source.path()).ends_with(".hex") &&
      consists_of(text, "0123456789abcdefABCDEF \r\n"))
    throw bad_input("{} may hold bytes in hex, or numbers", source.name())
        .remedy("rename it, or for an input give", parameter::format, "hex or text");
  if (text.starts_with(npy_magic)) {
    if (stated) throw bad_input("{} is a NumPy .npy file", source.name()).remedy("drop", parameter::format);
    return Format::npy;
  }
  const Format format = stated ? *stated : format_of_extension(source.path()).value_or(Format::text);
  // Fewer than 32 bytes of elements may well be text by chance.
  if (format == Format::bin && text.size() >= 32 && is_text(text) && utf8::is_valid(text.begin(), text.end()))
    throw bad_input("{} is named as binary but holds only text", source.name())
        .remedy("say which it is with", parameter::format);
  if (!is_table(format)) return format;
  const std::string_view start = text.substr(0, 4096);
  if (!stated && !format_of_extension(source.path()) && !is_text(text) && !holds_numbers(start))
    return Format::bin;
  if (!stated && std::ranges::any_of(start, is_control)) {
    throw bad_input("{} seems to be text, but is not UTF-8 text", source.name())
        .remedy("save it so, or if it is binary give", parameter::format, "bin");
  }
  return is_bracketed(text) ? Format::json : Format::text;
}

bool is_document(const Source& source) {
  if (source.value()) return source.value()->kind() == Node::Kind::map;
  return detect_format(source) == Format::json && opens_object(trim(source.text(), " \t\r\n"));
}

}  // namespace zkgpu::io
