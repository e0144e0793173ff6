#include "engine/io/matrices/compressed_points.hpp"

#include "engine/base/text.hpp"
#include "engine/curves/compression.hpp"
#include "engine/io/matrices/number.hpp"
#include "engine/io/matrices/points.hpp"
#include "engine/io/matrices/raw_bytes.hpp"

namespace zkgpu::io {
namespace {

constexpr std::string_view blanks = " \t\r\n", hex_digits = "0123456789abcdefABCDEF";

// Returns a row of words for each point.
Matrix compressed_words(const Source& source, ReadOptions options) {
  const Group group = options.type.group();
  options.type = Words{curve_of(group.curve).coordinate_bytes};
  options.degree = group.degree;
  const bool is_hex = options.format == Format::hex || lower_case(source.path()).ends_with(".hex") ||
                      !is_binary(detect_format(source, options.format));
  const RawBytes raw(source, is_hex ? Format::hex : Format::bin, options);
  if (raw.elements() == 0 || raw.elements() % group.degree != 0) {
    throw bad_input("{} holds no whole number of compressed points of {}, which have {} bytes each",
                    source.name(), group.name(), group.point_bytes() / 2);
  }
  return raw.stored({options.type, raw.elements() / group.degree, group.degree});
}

Matrix decompressed(const Source& source, const Group& group, const Matrix& words) {
  Matrix points({group, words.shape().rows});
  if (const auto bad = decompress_points(group, words.bytes(), points.writable_bytes()))
    throw bad_point(source, *bad)
        .remedy(fmt::format("unless it is damaged, it is not of {}; check", group.name()), parameter::group);
  return points;
}

// Returns the next word, and moves the text past it.
std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace

Matrix read_compressed_points(const Source& source, const ReadOptions& options) {
  if (source.value()) {
    std::vector<std::string_view> strings;
    for (const Node& item : source.value()->items())
      strings.push_back(item.is_collection() ? "[]" : item.text());
    return read_compressed_points(
        Source::from_memory(source.path(), fmt::format("[{}]", fmt::join(strings, ","))),
        {options.type, Format::hex});
  }
  return decompressed(source, options.type.group(), compressed_words(source, options));
}

bool holds_compressed_points(const Source& source, const ReadOptions& options) {
  return has_compressed_form(options.type.field()) && !source.value() && !failure_in([&] {
           decompressed(source, options.type.group(), compressed_words(source, options).row_range(0, 1));
         });
}

void write_compressed_points(const Matrix& points, Format format, Output& output) {
  const size_t each = points.shape().element_bytes() / 2;
  std::vector<std::byte> bytes(points.shape().rows * each);
  compress_points(points.shape().group(), points.bytes(), bytes);
  if (format == Format::bin) return output.write(bytes);
  std::vector<std::string> words;
  for (std::span rest(bytes); !rest.empty(); rest = rest.subspan(each))
    words.push_back(fmt::format("{:02x}", fmt::join(rest.first(each), "")));
  output.write(format == Format::json  ? fmt::format("[\"0x{}\"]\n", fmt::join(words, "\",\n \"0x"))
               : format == Format::hex ? fmt::format("{}\n", fmt::join(words, ""))
                                       : fmt::format("0x{}\n", fmt::join(words, "\n0x")));
}

// The file is the counts of its points in G1 and in G2, and then three lists: the Lagrange basis in G1, the
// powers in G2, and the powers in G1. Older files lack the last.
bool is_kzg_setup(const Source& source) {
  std::string_view start = source.value() ? "" : source.text().substr(0, 256);
  const std::string_view in_g1 = take_word(start), in_g2 = take_word(start), point = take_word(start);
  return consists_of(in_g1, "0123456789") && consists_of(in_g2, "0123456789") &&
         in_g1.size() + in_g2.size() < 20 && point.size() == g1(FieldId::bls12_381).point_bytes() &&
         consists_of(point, hex_digits) && !consists_of(point, "0123456789");
}

Matrix read_kzg_setup(const Source& source, const Group& group, uint64_t count) {
  std::string_view rest = source.text();
  const uint64_t in_g1 = parse_count(take_word(rest)), in_g2 = parse_count(take_word(rest));
  if (const uint64_t held = group.degree == 1 ? in_g1 : in_g2; held < count)
    throw bad_input("{} has {} powers in {}, and {} are needed", source.name(), held, group.name(), count);
  const auto take_list = [&](uint64_t length, unsigned degree) {
    const std::string_view start = rest;
    for (; length > 0; --length) {
      const std::string_view word = take_word(rest);
      if (word.size() == Group{group.curve, degree}.point_bytes() && consists_of(word, hex_digits)) continue;
      throw source.error(
          static_cast<size_t>(word.data() - source.text().data()),
          "a compressed point of G{} is expected; the file is damaged, cut short, or of the old "
          "kind with no powers in G1, so get it again",
          degree);
    }
    return start.substr(0, start.size() - rest.size());
  };
  take_list(in_g1, 1);
  if (group.degree == 1) take_list(in_g2, 2);
  return read_compressed_points(Source::from_memory(source.path(), take_list(count, group.degree)),
                                {group, Format::hex});
}

}  // namespace zkgpu::io
