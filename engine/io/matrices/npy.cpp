#include "engine/io/matrices/npy.hpp"

#include <cstring>

#include "engine/base/parallel.hpp"
#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/matrices/number.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu::io {
namespace {

constexpr size_t version_bytes = 2;

uint64_t little_endian(std::span<const std::byte> bytes) {
  uint64_t value = 0;
  std::memcpy(&value, bytes.data(), bytes.size());
  return value;
}

}  // namespace

NpyArray::NpyArray(const Source& source, size_t element_bytes)
    : source_(source), words_per_element_(ceil_div(element_bytes, sizeof(uint64_t))) {
  const std::span<const std::byte> bytes = source.bytes();
  const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (!all.starts_with(npy_magic))
    throw bad_input("{} is no .npy file: it lacks NumPy's magic", source.name());
  const auto take = [&](uint64_t count) {
    if (count > bytes.size() - data_offset_) throw bad_input("{} is cut short in its header", source.name());
    return bytes.subspan(std::exchange(data_offset_, data_offset_ + count), count);
  };
  take(npy_magic.size());
  const auto version = std::to_integer<unsigned>(take(version_bytes)[0]);
  if (version < 1 || version > 3)
    throw bad_input("{} is in version {} of the .npy format; 1 to 3 are known", source.name(), version);
  const uint64_t header_bytes = little_endian(take(version == 1 ? sizeof(uint16_t) : sizeof(uint32_t)));
  if (header_bytes > limits::npy_header_bytes)
    throw bad_input("{} has a header past the limit of {} bytes", source.name(), limits::npy_header_bytes);
  take(header_bytes);
  read_header(all.substr(data_offset_ - header_bytes, header_bytes));

  Uint128 stated = integer_bytes_;
  for (const uint64_t axis : axes_) stated = std::min<Uint128>(stated * axis, UINT64_MAX);
  if (const uint64_t held = bytes.size() - data_offset_; stated != held) {
    throw bad_input("{} has {} bytes of data, but its shape ({}) takes {}; {}", source.name(), held,
                    fmt::join(axes_, ", "), stated,
                    held < stated ? "it is cut short" : "save one array in a file");
  }
  // NumPy's default type is signed, so a list of four small integers must not pass for one element's words.
  if (words_per_element_ > 1 && (is_signed_ || integer_bytes_ != sizeof(uint64_t) || axes_.size() < 2 ||
                                 axes_.back() != words_per_element_)) {
    throw bad_input("{} has the shape ({}), but here an element is a last axis of {} unsigned 64-bit words",
                    source.name(), fmt::join(axes_, ", "), words_per_element_)
        .remedy("save those as uint64, lowest first, or write small values as JSON");
  }
  if (inner_lengths().size() >= limits::list_depth) {
    throw bad_input("{} has {} axes of elements, past the limit of {}: rows of extension entries",
                    source.name(), inner_lengths().size() + 1, limits::list_depth);
  }
}

// The header is a dict as Python prints it: {'descr': '<u4', 'fortran_order': False, 'shape': (8, 2), }
void NpyArray::read_header(std::string_view header) {
  const auto damaged = [&] { return bad_input("{} has a damaged header; save it again", source_.name()); };
  const auto value_of = [&](std::string_view key) {
    const size_t colon = header.find(':', header.find(key));
    if (colon == header.npos) throw damaged();
    return trim(header.substr(colon + 1));
  };
  const std::string_view type = value_of("descr"), order = value_of("fortran_order"),
                         shape = value_of("shape");
  read_type(type.starts_with('[') ? "" : unquoted(first_token(type)));
  is_fortran_ = order.starts_with("True");
  if ((!is_fortran_ && !order.starts_with("False")) || !shape.starts_with('(')) throw damaged();
  const std::string_view axes = trim(shape.substr(1, shape.find(')') - 1));
  if (axes.empty()) return;
  within(source_.name(), [&] {
    for (const std::string_view axis : split_list(axes)) axes_.push_back(parse_count(axis));
  });
}

void NpyArray::read_type(std::string_view type) {
  const std::string_view code = type.substr(std::min(type.find_first_not_of("<>|="), type.size()));
  if (code.size() == 2 && (code[0] == 'u' || code[0] == 'i') && consists_of(code.substr(1), "1248")) {
    integer_bytes_ = digit_value(code[1]);
    is_signed_ = code[0] == 'i';
    is_big_endian_ = type.starts_with('>');
    return;
  }
  const std::string held = code.starts_with('f')   ? "floating-point numbers, which may have lost digits"
                           : code.starts_with('O') ? "pickled Python objects"
                           : type.empty()          ? "records"
                                                   : "the type " + quote(type);
  throw bad_input("{} holds {}; save an array of integers, such as uint64", source_.name(), held);
}

uint64_t NpyArray::elements() const {
  return (source_.bytes().size() - data_offset_) / integer_bytes_ / words_per_element_;
}

std::vector<uint64_t> NpyArray::inner_lengths() const {
  const std::span axes = std::span(axes_).first(axes_.size() - (words_per_element_ > 1 ? 1 : 0));
  return {axes.begin() + (axes.empty() ? 0 : 1), axes.end()};
}

uint64_t NpyArray::integer(uint64_t index) const {
  uint64_t place = index;
  if (is_fortran_) {
    place = 0;
    for (auto axis = axes_.rbegin(); axis != axes_.rend(); index /= *axis++)
      place = place * *axis + index % *axis;
  }
  const uint64_t stored =
      little_endian(source_.bytes().subspan(data_offset_ + place * integer_bytes_, integer_bytes_));
  const size_t spare_bits = 64 - 8 * integer_bytes_;
  const uint64_t top = is_big_endian_ ? __builtin_bswap64(stored) : stored << spare_bits;
  return is_signed_ ? static_cast<uint64_t>(static_cast<int64_t>(top) >> spare_bits) : top >> spare_bits;
}

Matrix NpyArray::words(const Shape& shape, Excess excess) const {
  const bool are_words = words_per_element_ > 1 || (!is_signed_ && integer_bytes_ == shape.element_bytes());
  if (are_words && !is_big_endian_ && !is_fortran_) return {shape, source_.share(data_offset_)};

  Matrix matrix(shape);
  if (words_per_element_ > 1) {
    std::byte* const target = matrix.writable_bytes().data();
    parallel_ranges(shape.elements() * words_per_element_, grain_for(8), [&](uint64_t begin, uint64_t end) {
      for (uint64_t i = begin; i < end; ++i) store(target + i * sizeof(uint64_t), integer(i));
    });
    return matrix;
  }
  const Uint256 bound = shape.type.bound();
  const auto refused = find_first(0, shape.elements(), grain_for(8), [&](uint64_t index) {
    const uint64_t stored = integer(index);
    const bool is_negative = is_signed_ && static_cast<int64_t>(stored) < 0;
    uint64_t size = is_negative ? -stored : stored;
    if (size >= bound) {
      if (excess == Excess::refuse) return true;
      size %= bound.words[0];
    }
    matrix.set(index, is_negative && size != 0 ? bound - size : size);
    return false;
  });
  if (!refused) return matrix;
  const uint64_t value = integer(*refused);
  throw out_of_range(shape.type, fmt::format("{}: element {} is {}, which", source_.name(), *refused,
                                             is_signed_ ? std::to_string(static_cast<int64_t>(value))
                                                        : std::to_string(value)));
}

std::string npy_header(std::vector<uint64_t> axes, size_t element_bytes) {
  constexpr size_t alignment = 64, first_axis_digits = 21;  // NumPy leaves room for that axis to grow
  if (element_bytes > sizeof(uint64_t)) axes.push_back(element_bytes / sizeof(uint64_t));
  std::string dict = fmt::format("{{'descr': '<u{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                 std::min(element_bytes, sizeof(uint64_t)), fmt::join(axes, ", "),
                                 axes.size() == 1 ? "," : "");
  dict.append(first_axis_digits - std::to_string(axes.front()).size(), ' ');
  const size_t unpadded = npy_magic.size() + version_bytes + sizeof(uint16_t) + dict.size() + 1;
  dict.append(alignment - unpadded % alignment, ' ').push_back('\n');
  return std::string(npy_magic) +
         std::string{1, 0, static_cast<char>(dict.size() % 256), static_cast<char>(dict.size() / 256)} + dict;
}

}  // namespace zkgpu::io
