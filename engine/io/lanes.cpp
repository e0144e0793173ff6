#include "engine/io/lanes.hpp"

#include "engine/io/list.hpp"

namespace zkgpu::io {

Input read_lanes(const Source& source, FieldId field) {
  const auto shape_for = [&](uint64_t count) {
    if (count == 0) throw bad_input("{} holds no digests", source.name());
    return Shape{.field = field, .rows = count, .item = Item::lane};
  };
  const Format format = detect_format(source);
  if (format == Format::bin) {
    if (source.bytes().size() % sizeof(uint64_t) != 0)
      throw bad_input("{} has {} bytes, which are no whole number of 8-byte words", source.name(),
                      source.bytes().size());
    return {{shape_for(source.bytes().size() / sizeof(uint64_t)), source.share()}};
  }
  // This scanner reduces nothing, and makes a negative number far too large.
  const CoordinateScanner scanner(FieldId::bn254);
  List list = format == Format::json ? read_json_list(source, scanner) : read_text_list(source, scanner);
  Input input{Matrix(shape_for(list.size())), format, {}, list.inner_lengths, std::move(list.notices)};
  const std::shared_ptr<std::byte> numbers = std::move(list.words).release();
  for (uint64_t i = 0; i < input.matrix.shape().rows; ++i) {
    const auto number = load<Uint384>(numbers.get() + i * sizeof(Uint384));
    if (number.bit_width() > 64) throw bad_input("{}: word {} is not from 0 to 2^64 - 1", source.name(), i);
    input.matrix.set(i, number.words[0]);
  }
  return input;
}

}  // namespace zkgpu::io
