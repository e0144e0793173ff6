#include "engine/io/matrices/raw_bytes.hpp"

#include "engine/base/parallel.hpp"
#include "engine/base/text.hpp"
#include "engine/io/files/growing_bytes.hpp"
#include "engine/io/matrices/element_scanner.hpp"

namespace zkgpu::io {
namespace {

// The digits are one run, in quotes or not, or words between white space, or the items of one list.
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

RawBytes::RawBytes(const Source& source, Format format, const ReadOptions& options)
    : source_(format == Format::hex ? bytes_from_hex(source, Shape{options.type}.in_numbers().element_bytes(),
                                                     options.bytes.prefix_bytes)
                                    : source),
      options_(options.bytes) {
  const size_t bytes = source_.bytes().size(), prefix = std::min(options_.prefix_bytes, bytes);
  elements_ = (bytes - prefix) / options.type.bytes();
  if (bytes != options_.prefix_bytes + elements_ * options.type.bytes()) {
    throw bad_input("{} has {} bytes{}, which are no whole number of {}-byte {}", source.name(),
                    bytes - prefix, prefix > 0 ? " after its count" : "", options.type.bytes(),
                    options.type.name())
        .remedy("unless it is cut short, check the field; if it opens with a count, give",
                parameter::length_prefix);
  }
  uint64_t count = 0;
  for (size_t i = 0; i < prefix; ++i)
    count = count << 8 |
            std::to_integer<uint64_t>(source_.bytes()[options_.endian == Endian::big ? i : prefix - 1 - i]);
  // The count may be of elements or of entries.
  const uint64_t degree = options.degree.value_or(1);
  if (prefix > 0 && count != elements_ && (elements_ % degree != 0 || count != elements_ / degree)) {
    throw bad_input("{} opens with the count {}, but holds {}", source.name(), count, elements_)
        .remedy("unless it is cut short, check the field and", parameter::in_endian);
  }
}

Matrix RawBytes::words(const Shape& shape) const {
  if (options_.endian == Endian::little) return stored(shape);
  Matrix swapped(shape);
  swap_byte_order(shape.in_numbers().element_bytes(), stored(shape).bytes(), swapped.writable_bytes());
  return swapped;
}

}  // namespace zkgpu::io
