#include "engine/io/matrix_writer.hpp"

#include <fmt/compile.h>

#include <algorithm>

#include "engine/io/stored_word.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/parallel.hpp"

namespace zkgpu::io {
namespace {

// One thread prints a block, and a batch of them is written at a time, which bounds the memory.
constexpr size_t block_bytes = size_t{128} << 10;
constexpr size_t batch_bytes = 16 * block_bytes;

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

Punctuation punctuation_of(const WriteOptions& options, const Shape& shape) {
  if (options.format == Format::text) return {"", " ", " ", "\n", "\n"};
  if (options.format == Format::csv) return {"", ",", ",", "\n", "\n"};
  constexpr std::string_view comma = R"(",")";
  constexpr std::string_view next_array = "\"],\n [\"";
  switch (options.nesting.value_or(plain_nesting(shape))) {
    case Nesting::flat:
      return {"[\"", comma, comma, comma, "\"]\n"};
    case Nesting::entries:
      return {"[[\"", comma, next_array, next_array, "\"]]\n"};
    case Nesting::rows:
      return {"[[\"", comma, comma, next_array, "\"]]\n"};
    case Nesting::rows_of_entries:
      break;
  }
  return {"[[[\"", comma, R"("],[")", "\"]],\n [[\"", "\"]]]\n"};
}

char* print(char* out, std::string_view text) {
  for (const char c : text) *out++ = c;
  return out;
}

char* print(char* out, uint64_t value) { return fmt::format_to(out, FMT_COMPILE("{}"), value); }

char* print(char* out, Uint256 value) {
  if (value.bit_width() <= 64) return print(out, value.words[0]);
  const uint64_t low = value.divide(10'000'000'000'000'000'000U);
  return fmt::format_to(print(out, value), FMT_COMPILE("{:019}"), low);
}

// `done` elements of the matrix come before the block.
template <class Word>
char* print_block(char* out, std::span<const std::byte> block, uint64_t done, const Shape& shape,
                  const Punctuation& marks) {
  const uint64_t line = shape.layout == Layout::rows ? shape.width() : shape.rows * shape.degree;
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

MatrixWriter::MatrixWriter(Output& output, const Shape& shape, const WriteOptions& options)
    : output_(output), shape_(shape), options_(options) {
  if (options.format == Format::bin) output.reserve(shape.bytes());
}

void MatrixWriter::write(std::span<const std::byte> piece) {
  if (options_.format == Format::bin && options_.form == Form::canonical) return output_.write(piece);
  for (size_t at = 0; at < piece.size(); at += batch_bytes) {
    std::span<const std::byte> batch = piece.subspan(at, std::min(batch_bytes, piece.size() - at));
    if (options_.form != Form::canonical) {
      scaled_.resize(batch.size());
      scale(shape_.field, factor_into(options_.form, shape_.field), batch, scaled_);
      batch = scaled_;
    }
    if (options_.format == Format::bin) {
      output_.write(batch);
    } else {
      write_list(batch);
    }
  }
}

void MatrixWriter::write_list(std::span<const std::byte> batch) {
  const Punctuation marks = punctuation_of(options_, shape_);
  const size_t element_bytes = shape_.element_bytes();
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
    const char* const out_end = with_field(shape_.field, [&]<class F>(F) {
      return print_block<typename F::Word>(out, block, done, shape_, marks);
    });
    printed[start / block_bytes] = {out, out_end};
  });
  for (const std::string_view text : printed) output_.write(text);
  elements_written_ += batch.size() / element_bytes;
}

void write_matrix(Output& output, const Matrix& matrix, const WriteOptions& options) {
  MatrixWriter(output, matrix.shape(), options).write(matrix.bytes());
}

}  // namespace zkgpu::io
