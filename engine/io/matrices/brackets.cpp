#include "engine/io/matrices/brackets.hpp"

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/matrices/element_scanner.hpp"

namespace zkgpu::io {
namespace {

constexpr std::string_view white_space = " \t\r\n";

// Each of these types holds a list of elements.
constexpr std::string_view vector_types =
    "EF Ext XFieldElement BinomialExtensionField Fp2 Fp3 Fp4 Fq2 Hash Digest Some";

// Returns "F" and "new" for ark_ff::F::<T>::new. A name of one part has no owner.
std::pair<std::string, std::string> owner_and_last_part(std::string_view name) {
  std::string owner, last;
  size_t open_angles = 0;
  bool ends_part = false;
  for (const char c : name) {
    open_angles += c == '<' ? 1 : 0;
    if (open_angles > 0) {
      open_angles -= c == '>' ? 1 : 0;
    } else if (c == ':' || c == '.') {
      ends_part = true;
    } else if (c != '&') {
      if (std::exchange(ends_part, false)) owner = std::exchange(last, "");
      last += c;
    }
  }
  return {owner, last};
}

// The list is fixed, since nothing in a name's spelling tells the type Fr from the function Inv.
bool is_type(std::string_view word) {
  constexpr std::string_view types =
      "F Fp Fq Fr Felt Val Scalar Element FieldElement BFieldElement MontFp! bfe! fp fr felt "
      "BigInt BigInteger BigUint Integer Int Uint UInt U256 int uint mpz";
  if (word.ends_with("_t")) word.remove_suffix(2);
  const std::string_view without_width = word.substr(0, word.find_last_not_of("0123456789") + 1);
  if (is_among(word, types) || is_among(word, vector_types) || is_among(word, rust_integers) ||
      (without_width.size() > 1 && is_among(without_width, types)))
    return true;
  const auto plain = [](std::string_view name) {
    std::string letters = lower_case(name);
    std::erase_if(letters, [](char c) { return c == '_' || c == '-'; });
    return letters;
  };
  return std::ranges::any_of(fields, [&, given = plain(word)](const Field& field) {
    const std::string name = plain(field.name);
    return given.starts_with(name) &&
           (given == name || is_among(given.substr(name.size()), "field fr scalar"));
  });
}

bool is_container(std::string_view name) {
  return is_among(owner_and_last_part(name).second,
                  "array tensor vector matrix Matrix list tuple Array Vec Uint8Array Uint16Array "
                  "Uint32Array Int32Array BigUint64Array BigInt64Array");
}

// Others, such as from_raw and new_monty, take another number than the element.
bool is_constructor(std::string_view word) {
  for (const std::string_view opening : {"from_canonical_", "from_wrapped_", "from_"}) {
    if (word.starts_with(opening)) return is_type(word.substr(opening.size()));
  }
  return is_among(word, "new from NewElement");
}

bool ends_in_bracket(std::string_view text) {
  text = trim(text, white_space);
  const std::string_view line = text.substr(text.find_last_of("\r\n") + 1);
  const std::string_view code = trim(line.substr(0, line.find('#')), " \t,;~");
  return !code.empty() && is_closing(code.back());
}

}  // namespace

size_t blanks_length(std::string_view text) {
  for (size_t at = 0;; at = text.find_first_of("\r\n", at)) {
    at = std::min(text.find_first_not_of(white_space, at), text.size());
    if (text.substr(at, 2) != "//" && text.substr(at, 2) != "# ") return at;
  }
}

size_t name_length(std::string_view text) {
  text = text.substr(0, limits::number_length);
  if (text.empty() || (!is_letter(text[0]) && text[0] != '&')) return 0;
  size_t length = 1;
  for (size_t open_angles = 0; length < text.size(); ++length) {
    const char c = text[length];
    if (c == '<') {
      ++open_angles;
    } else if (open_angles > 0) {
      if (c == '>') --open_angles;
    } else if (!is_letter(c) && !is_digit(c) && c != ':' && c != '.' && c != '!') {
      break;
    }
  }
  return length;
}

size_t label_length(std::string_view text) {
  const auto word = static_cast<size_t>(
      std::ranges::find_if(text, [](char c) { return !is_letter(c) && !is_digit(c); }) - text.begin());
  const size_t mark = text.find_first_not_of(' ', word);
  if (word == 0 || is_digit(text[0]) || mark == text.npos || text.substr(mark, 2) == "::") return 0;
  return text[mark] == ':' || text[mark] == '=' ? mark + 1 + blanks_length(text.substr(mark + 1)) : 0;
}

size_t list_type_length(std::string_view text) {
  size_t slices = 0;
  while (text.substr(slices, 2) == "[]") slices += 2;
  const std::string_view name = text.substr(slices, name_length(text.substr(slices)));
  const size_t end = slices + name.size();
  const std::string_view rest = text.substr(end, 32);
  // One element in braces of its own, as in []fr.Element{{1, 0, 0, 0}}, is a list of limbs.
  const bool has_limbs =
      slices == 2 && rest.starts_with('{') && trim(rest.substr(1), white_space).starts_with('{');
  if (slices > 0) return rest.starts_with('{') && is_known_type(name) && !has_limbs ? end : 0;
  if (rest.starts_with('[')) return is_among(name, "& vec! &vec! bfe_vec! bfe_array!") ? end : 0;
  const size_t count_end = rest.find(") [");
  const bool has_count = rest.starts_with('(') && count_end != rest.npos &&
                         consists_of(rest.substr(1, count_end - 1), "0123456789");
  return has_count && is_container(name) ? end + count_end + 2 : 0;
}

size_t remark_length(std::string_view text) {
  if (!is_among(text.substr(0, text.find_first_of(" :=<,)}")), "_phantom _marker PhantomData dtype"))
    return 0;
  size_t length = 0;
  for (size_t depth = 0; length < text.size(); ++length) {
    const char c = text[length];
    if (depth == 0 && (c == ',' || is_closing(c))) break;
    // An angle in an arrow or in NumPy's '<u4' is no bracket.
    const bool is_angle = length > 0 && text[length - 1] != '-' && !is_quote(text[length - 1]);
    if (closing_of(c) != 0 || (c == '<' && is_angle)) ++depth;
    if (depth > 0 && (is_closing(c) || (c == '>' && is_angle))) --depth;
  }
  return length;
}

bool is_known_type(std::string_view name) {
  const auto [owner, last] = owner_and_last_part(name);
  return is_container(name) || is_type(last) || (is_type(owner) && is_constructor(last));
}

bool holds_elements(std::string_view name) {
  const auto [owner, last] = owner_and_last_part(name);
  return is_container(name) || name == "{" || is_among(is_constructor(last) ? owner : last, vector_types);
}

bool is_value_label(std::string_view text) {
  return is_among(lower_case(text.substr(0, text.find_first_of(" :="))),
                  "value values val v inner data elems coeffs coefficients");
}

bool opens_object(std::string_view text) {
  if (!text.starts_with('{')) return false;
  text.remove_prefix(1 + blanks_length(text.substr(1)));
  if (text.empty() || text[0] == '}' || label_length(text) > 0) return true;
  if (!is_quote(text[0])) return false;
  const size_t after_key =
      text.find_first_not_of(white_space, std::min(text.find(text[0], 1), text.size()) + 1);
  return after_key == text.npos || text[after_key] == ':' || (text.size() > 1 && is_letter(text[1]));
}

bool is_bracketed(std::string_view text) {
  text.remove_prefix(blanks_length(text));
  const size_t name = name_length(text);
  const std::string_view rest = text.substr(name);
  if (name == 0 || text[name - 1] == '!') return !rest.empty() && closing_of(rest[0]) != 0;
  const bool opens = rest.starts_with(" {") || (!rest.empty() && closing_of(rest[0]) != 0);
  return opens && (rest.starts_with("([") || ends_in_bracket(text));
}

}  // namespace zkgpu::io
