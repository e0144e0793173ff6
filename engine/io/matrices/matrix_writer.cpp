#include "engine/io/matrices/matrix_writer.hpp"

#include <fmt/compile.h>

#include <algorithm>

#include "engine/base/bits.hpp"
#include "engine/base/parallel.hpp"
#include "engine/io/matrices/npy.hpp"
#include "engine/io/matrices/raw_bytes.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu::io {
namespace {

// One thread prints a block, and a batch of them is written at a time, which bounds the memory.
size_t block_bytes(const Shape& shape) { return pow2(17) - pow2(17) % shape.element_bytes(); }
constexpr size_t blocks_per_batch = 16;

// In memory, field elements are canonical and coordinates are in Montgomery form.
bool changes_form(const ElementType& type, Form form) {
  return type.has_field() && form != (type.is_point() ? Form::montgomery : Form::canonical);
}

// What stands around the digits. A line is a row or a column, after the layout.
struct Punctuation {
  std::string_view open;
  std::string_view after_element;
  std::string_view after_entry;
  std::string_view after_line;
  std::string_view close;
};
constexpr size_t longest_punctuation = 9;

Nesting plain_nesting(const Shape& shape) {
  if (shape.degree == 1) return shape.columns == 1 ? Nesting::flat : Nesting::rows;
  return shape.columns == 1 ? Nesting::entries : Nesting::rows_of_entries;
}

// Unlike JSON, npy has to carry the shape, so it follows the input's nesting only where that keeps the rows.
std::vector<uint64_t> npy_axes(const Shape& shape, std::optional<Nesting> of_input) {
  const uint64_t lines = shape.elements() / shape.line_length();
  const bool loses_rows = of_input == Nesting::entries
                              ? shape.columns > 1
                              : of_input == Nesting::flat && shape.rows > 1 && shape.row_length() > 1;
  const Nesting nesting = of_input && !loses_rows ? *of_input : plain_nesting(shape);
  if (nesting == Nesting::flat) return {shape.elements()};
  if (nesting == Nesting::entries) return {shape.elements() / shape.degree, shape.degree};
  if (nesting == Nesting::rows) return {lines, shape.line_length()};
  return {lines, shape.line_length() / shape.degree, shape.degree};
}

Punctuation punctuation_of(const WriteOptions& options, const Shape& shape) {
  if (options.format == Format::text) return {"", " ", " ", "\n", "\n"};
  if (options.format == Format::csv) return {"", ",", ",", "\n", "\n"};
  if (options.format == Format::tsv) return {"", "\t", "\t", "\n", "\n"};
  constexpr std::string_view comma = R"(",")";
  constexpr std::string_view next_array = "\"],\n [\"";
  const Nesting nesting = options.nesting.value_or(plain_nesting(shape));
  if (nesting == Nesting::flat) return {"[\"", comma, comma, comma, "\"]\n"};
  if (nesting == Nesting::entries) return {"[[\"", comma, next_array, next_array, "\"]]\n"};
  if (nesting == Nesting::rows) return {"[[\"", comma, comma, next_array, "\"]]\n"};
  return {"[[[\"", comma, R"("],[")", "\"]],\n [[\"", "\"]]]\n"};
}

char* print(char* out, std::string_view text) {
  for (const char c : text) *out++ = c;
  return out;
}

char* print(char* out, uint64_t value) { return fmt::format_to(out, FMT_COMPILE("{}"), value); }

template <size_t Words>
char* print(char* out, Uint<Words> value) {
  if (value.bit_width() <= 64) return print(out, value.words[0]);
  const uint64_t low = value.divide(10'000'000'000'000'000'000U);
  return fmt::format_to(print(out, value), FMT_COMPILE("{:019}"), low);
}

// `done` elements of the matrix come before the block.
template <class Word>
char* print_block(char* out, std::span<const std::byte> block, uint64_t done, const Shape& shape,
                  const Punctuation& marks) {
  const uint64_t line = shape.line_length();
  const uint64_t total = shape.elements();
  uint64_t entry_end = done - done % shape.degree + shape.degree;
  uint64_t line_end = done - done % line + line;
  if (done == 0) out = print(out, marks.open);
  for (size_t at = 0; at < block.size(); at += sizeof(Word)) {
    out = print(out, load<Word>(&block[at]));
    if (++done < entry_end) {
      out = print(out, marks.after_element);
    } else if (done < line_end) {
      out = print(out, marks.after_entry);
      entry_end += shape.degree;
    } else {
      out = print(out, done < total ? marks.after_line : marks.close);
      entry_end += shape.degree;
      line_end += line;
    }
  }
  return out;
}

}  // namespace

std::span<const std::byte> as_stored(const ElementType& type, Form form, Endian endian,
                                     std::span<const std::byte> piece, std::vector<std::byte>& room) {
  if (changes_form(type, form)) {
    room.resize(piece.size());
    type.is_point() ? coordinates_to_canonical(type.field(), piece, room)
                    : scale(type.field(), factor_into(form, type.field()), piece, room);
    piece = room;
  }
  if (endian == Endian::little) return piece;
  room.resize(piece.size());
  swap_byte_order(Shape{type}.in_numbers().element_bytes(), piece, room);
  return room;
}

MatrixWriter::MatrixWriter(Output& output, const Shape& shape, const WriteOptions& options)
    : output_(output), type_(shape.type), shape_(shape.in_numbers()), options_(options) {
  if (!is_raw(options.format)) options_.endian = Endian::little;
  if (options.format == Format::npy)
    output.write(npy_header(npy_axes(shape_, options.nesting), shape_.element_bytes()));
  if (is_binary(options.format)) output.reserve(shape.bytes());
}

void MatrixWriter::write(std::span<const std::byte> piece) {
  if (is_binary(options_.format) && options_.endian == Endian::little && !changes_form(type_, options_.form))
    return output_.write(piece);
  const size_t batch_bytes = blocks_per_batch * block_bytes(shape_);
  for (size_t at = 0; at < piece.size(); at += batch_bytes) {
    const auto batch = as_stored(type_, options_.form, options_.endian,
                                 piece.subspan(at, std::min(batch_bytes, piece.size() - at)), stored_);
    if (is_binary(options_.format)) {
      output_.write(batch);
    } else {
      options_.format == Format::hex ? write_hex(batch) : write_list(batch);
    }
    elements_written_ += batch.size() / shape_.element_bytes();
  }
  if (options_.format == Format::hex && !piece.empty() && elements_written_ == shape_.elements())
    output_.write("\n");
}

void MatrixWriter::write_hex(std::span<const std::byte> batch) {
  text_.resize(2 * batch.size());
  for (size_t i = 0; i < text_.size(); ++i)
    text_[i] = "0123456789abcdef"[std::to_integer<size_t>(batch[i / 2]) >> (i % 2 == 0 ? 4 : 0) & 15];
  output_.write(std::as_bytes(std::span(text_)));
}

void MatrixWriter::write_list(std::span<const std::byte> batch) {
  const Punctuation marks = punctuation_of(options_, shape_);
  const size_t element_bytes = shape_.element_bytes();
  const size_t block_bytes = io::block_bytes(shape_);
  const size_t blocks = ceil_div(batch.size(), block_bytes);
  // A byte takes under 2.5 digits. The one element more is room for the opening.
  const size_t room = (std::min(batch.size(), block_bytes) / element_bytes + 1) *
                      (element_bytes * 5 / 2 + longest_punctuation);
  text_.resize(std::max(text_.size(), blocks * room));
  std::vector<std::string_view> printed(blocks);
  parallel_ranges(batch.size(), block_bytes, [&](uint64_t start, uint64_t end) {
    const auto block = batch.subspan(start, end - start);
    const uint64_t done = elements_written_ + start / element_bytes;
    char* const out = &text_[start / block_bytes * room];
    const auto print_words = element_bytes == sizeof(uint32_t)   ? print_block<uint32_t>
                             : element_bytes == sizeof(uint64_t) ? print_block<uint64_t>
                             : element_bytes == sizeof(Uint256)  ? print_block<Uint256>
                                                                 : print_block<Uint384>;
    printed[start / block_bytes] = {out, print_words(out, block, done, shape_, marks)};
  });
  for (const std::string_view text : printed) output_.write(text);
}

}  // namespace zkgpu::io
