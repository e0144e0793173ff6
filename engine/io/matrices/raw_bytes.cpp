#include "engine/io/matrices/raw_bytes.hpp"

#include "engine/base/parallel.hpp"
#include "engine/base/text.hpp"
#include "engine/io/files/growing_bytes.hpp"
#include "engine/io/matrices/element_scanner.hpp"

namespace zkgpu::io {
namespace {

// The digits are one run, in quotes or not, or words between white space, or the items of one list in
// brackets.
Source bytes_from_hex(const Source& source, size_t word_bytes, size_t prefix_bytes) {
  std::string_view all = trim(source.text(), " \t\r\n");
  const bool is_list = all.starts_with('[') && all.ends_with(']');
  all = is_list ? all.substr(1, all.size() - 2) : unquoted(all);
  const auto is_separator = [=](char c) { return is_space(c) || (is_list && c == ','); };
  const auto error_at = [&](const char* place, std::string_view cause) {
    return source.error(static_cast<size_t>(place - source.text().data()), "{}", cause);
  };
  GrowingBytes bytes;
  const std::span<std::byte> room = bytes.room(all.size() / 2 + 1);
  size_t count = 0;
  for (size_t start = 0, end = 0; start < all.size(); start = end + 1) {
    end = static_cast<size_t>(std::find_if(all.begin() + start, all.end(), is_separator) - all.begin());
    if (is_list && end < all.size() && all[end] == ',' && trim(all.substr(0, end), " \t\r\n").ends_with(','))
      throw error_at(&all[end], "a value is empty; fill it in");
    if (end == start) continue;
    std::string_view digits =
        is_list ? unquoted(all.substr(start, end - start)) : all.substr(start, end - start);
    const bool has_prefix = digits.starts_with("0x") || digits.starts_with("0X");
    if (has_prefix) digits.remove_prefix(2);
    // Numbers that were printed without their leading zeros must not be run together.
    const bool is_whole =
        (!digits.empty() && digits.size() % (2 * word_bytes) == 0) ||
        (has_prefix && (digits.size() == 2 || (prefix_bytes > 0 && digits.size() == 2 * prefix_bytes)));
    const bool is_one_of_several =
        is_list || (has_prefix && (start > 0 || all.find_first_of("xX", 2) != all.npos));
    if (is_one_of_several && (count % 2 != 0 || !is_whole))
      throw error_at(
          &all[start],
          "this is no byte and no whole element; write every leading zero, or read the list as text");
    for (const char& digit : digits) {
      const unsigned value = digit_value(digit);
      if (value >= 16)
        throw error_at(&digit, quote(first_token(all.substr(static_cast<size_t>(&digit - all.data())))) +
                                   " is no hex digits");
      room[count / 2] = count % 2 == 0 ? static_cast<std::byte>(value << 4)
                                       : room[count / 2] | static_cast<std::byte>(value);
      bytes.advance(count++ % 2);
    }
  }
  if (count % 2 != 0)
    throw bad_input("{} has an odd number of hex digits, {}; is it cut short?", source.name(), count);
  return Source::from_bytes(source.path(), std::move(bytes));
}

}  // namespace

void swap_byte_order(size_t word_bytes, std::span<const std::byte> from, std::span<std::byte> to) {
  parallel_ranges(from.size() / word_bytes, grain_for(word_bytes), [&](uint64_t begin, uint64_t end) {
    for (size_t word = begin * word_bytes; word < end * word_bytes; word += word_bytes) {
      for (size_t low = word, high = word + word_bytes - 1; low < high; ++low, --high)
        std::tie(to[low], to[high]) = std::pair(from[high], from[low]);
    }
  });
}

RawBytes::RawBytes(const Source& source, Format format, const ByteOptions& options, size_t word_bytes)
    : source_(format == Format::hex ? bytes_from_hex(source, word_bytes, options.prefix_bytes) : source),
      options_(options) {
  if (source_.bytes().size() < options.prefix_bytes) {
    throw bad_input("{} has {} bytes, too few for its count", source.name(), source_.bytes().size())
        .remedy("unless it is cut short, check", parameter::length_prefix);
  }
}

uint64_t RawBytes::count(size_t prefix_bytes, Endian endian) const {
  uint64_t value = 0;
  for (size_t i = 0; i < prefix_bytes; ++i)
    value = value << 8 |
            std::to_integer<uint64_t>(source_.bytes()[endian == Endian::big ? i : prefix_bytes - 1 - i]);
  return value;
}

void RawBytes::check_count(uint64_t items, uint64_t degree) const {
  if (options_.prefix_bytes == 0) return;
  const auto is_right = [&](Endian endian) {
    const uint64_t stated = count(options_.prefix_bytes, endian);
    return stated == items || (items % degree == 0 && stated == items / degree);
  };
  if (is_right(options_.endian)) return;
  const Error error = bad_input("{} opens with the count {}, but holds {}", source_.name(),
                                count(options_.prefix_bytes, options_.endian), items);
  const Endian other = opposite(options_.endian);
  throw is_right(other)
      ? error.remedy("the count is in the other byte order, so give", options_.endian_origin, name_of(other))
      : error.remedy("unless it is cut short, check the field and", parameter::length_prefix);
}

std::optional<Setting> RawBytes::likely_prefix(size_t item_bytes) const {
  for (const size_t bytes : {sizeof(uint32_t), sizeof(uint64_t)}) {
    if (options_.prefix_bytes != 0 || size() <= bytes || (size() - bytes) % item_bytes != 0) continue;
    const uint64_t items = (size() - bytes) / item_bytes;
    if (count(bytes, Endian::little) == items || count(bytes, Endian::big) == items)
      return Setting{parameter::length_prefix, std::to_string(bytes)};
  }
  return std::nullopt;
}

Matrix RawBytes::words(const Shape& shape) const {
  Matrix stored(shape, source_.share(options_.prefix_bytes));
  if (options_.endian == Endian::little) return stored;
  Matrix swapped(shape);
  swap_byte_order(shape.element_bytes(), stored.bytes(), swapped.writable_bytes());
  return swapped;
}

void check_takes_prefix(const Source& source, Format format, const ByteOptions& options) {
  if (is_raw(format) || source.value() || options.prefix_bytes == 0) return;
  throw bad_input("is for bin and hex, and {} is read as {}", source.name(), name_of(format))
      .about(parameter::length_prefix)
      .remedy("drop it, or give", parameter::format);
}

}  // namespace zkgpu::io
