#include "engine/io/matrices/matrix_reader.hpp"

#include <filesystem>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/io/matrices/list.hpp"
#include "engine/io/matrices/npy.hpp"
#include "engine/io/matrices/raw_bytes.hpp"

namespace zkgpu::io {
namespace {

// Settles a shape between what the file holds and what the options say.
class Shaper {
 public:
  Shaper(const Source& source, const ReadOptions& options) : name_(source.name()), options_(options) {
    if (options.columns == 0U) throw bad_input("must be at least 1").about(options.columns_origin);
    if (options.degree == 0U) throw bad_input("must be at least 1").about(options.degree_origin);
  }

  [[nodiscard]] Nesting nesting(std::span<const uint64_t> inner_lengths) const {
    if (inner_lengths.empty()) return Nesting::flat;
    if (inner_lengths.size() == 2) return Nesting::rows_of_entries;
    return degree() > 1 && inner_lengths[0] == degree() ? Nesting::entries : Nesting::rows;
  }

  [[nodiscard]] Shape shape(uint64_t elements, std::span<const uint64_t> inner_lengths) const {
    if (elements == 0) throw bad_input("{} holds no elements", name_);
    if (elements >= element_limit) {
      throw bad_input("{} holds {} elements, past the limit: an operand holds fewer than 2^40", name_,
                      elements);
    }
    const Shape settled = settle(elements, inner_lengths);
    if (options_.columns && settled.columns != *options_.columns) {
      throw bad_input("{} has rows of {} entries, not {}", name_, settled.columns, *options_.columns)
          .remedy("check", options_.columns_origin);
    }
    if (options_.rows && settled.rows != *options_.rows) {
      throw bad_input(
          "contradicts {}, which has {} rows of {} entries; is it cut short, or its width another?", name_,
          settled.rows, settled.columns)
          .about(parameter::rows, *options_.rows);
    }
    return settled;
  }

 private:
  [[nodiscard]] uint64_t degree() const { return options_.degree.value_or(1); }

  [[nodiscard]] Shape sized(uint64_t rows, uint64_t columns, uint64_t entry_elements) const {
    return {options_.field, rows, columns, entry_elements, options_.layout, options_.item, options_.modulus};
  }

  [[nodiscard]] Shape settle(uint64_t elements, std::span<const uint64_t> inner_lengths) const {
    switch (nesting(inner_lengths)) {
      case Nesting::flat:
        return of_flat(elements, options_.columns.value_or(options_.flat_columns));
      case Nesting::entries:
        return of_flat(elements, options_.columns.value_or(1));
      case Nesting::rows:
        check_whole_entries(inner_lengths[0], options_.layout == Layout::rows ? "rows of " : "columns of ");
        return of_lines(elements, inner_lengths[0] / degree(), degree());
      case Nesting::rows_of_entries:
        break;
    }
    if (options_.degree && inner_lengths[1] != degree()) {
      throw bad_input("{} has entries of {} elements, not {}", name_, inner_lengths[1], degree())
          .remedy("check", options_.degree_origin);
    }
    return of_lines(elements, inner_lengths[0], inner_lengths[1]);
  }

  void check_whole_entries(uint64_t elements, std::string_view within) const {
    if (elements % degree() == 0) return;
    throw bad_input("{} holds {}{} elements, which are no whole number of entries of {}", name_, within,
                    elements, degree())
        .remedy("check", options_.degree_origin);
  }

  [[nodiscard]] Shape of_flat(uint64_t elements, uint64_t columns) const {
    check_whole_entries(elements, "");
    const uint64_t entries = elements / degree();
    if (columns == whole_list) columns = entries;
    if (entries % columns != 0) {
      throw bad_input("{} holds {} entries, which are no whole number of rows of {}", name_, entries, columns)
          .remedy("unless it is cut short, check", options_.columns_origin);
    }
    return sized(entries / columns, columns, degree());
  }

  // A line is a row or a column, after the layout.
  [[nodiscard]] Shape of_lines(uint64_t elements, uint64_t line_entries, uint64_t entry_elements) const {
    Shape shape = sized(elements / entry_elements / line_entries, line_entries, entry_elements);
    if (options_.layout == Layout::columns) std::swap(shape.rows, shape.columns);
    return shape;
  }

  std::string name_;
  const ReadOptions& options_;
};

// Returns the end of a message about a file that may be no bin file at all, or nothing.
std::string_view doubt_about(const Source& source, const ReadOptions& options) {
  if (options.format) return "";
  const bool has_other_extension = std::filesystem::path(source.path()).has_extension() &&
                                   format_of_extension(source.path()) != Format::bin;
  return has_other_extension ? "; it was read as bin, though its name does not say so" : "";
}

Shape raw_shape(const RawBytes& raw, const Source& source, const ReadOptions& options) {
  const Shaper shaper(source, options);
  const size_t element_bytes = options.entry().element_bytes();
  if (raw.size() % element_bytes != 0) {
    const Error error =
        bad_input("{} has {} bytes{}, which are no whole number of {}-byte {} elements{}", source.name(),
                  raw.size(), options.bytes.prefix_bytes > 0 ? " after its count" : "", element_bytes,
                  options.item == Item::element ? field_of(options.field).name : "integer",
                  doubt_about(source, options));
    const std::optional<Setting> prefix = raw.likely_prefix(element_bytes);
    throw prefix ? error.remedy("it opens with their count, so give", prefix->parameter, prefix->value)
                 : error.remedy("check the field, or is it cut short?");
  }
  raw.check_count(raw.size() / element_bytes, options.degree.value_or(1));
  return shaper.shape(raw.size() / element_bytes, {});
}

std::optional<uint64_t> first_excess(const Matrix& words) {
  const Shape& shape = words.shape();
  if (shape.item == Item::element) return find_non_canonical(shape.field, words.bytes());
  return find_first(0, shape.elements(), grain_for(1),
                    [&, bound = shape.bound()](uint64_t i) { return words.get(i) >= bound; });
}

// Takes words of any value, in the file's form.
Matrix reduced(const Matrix& words, Form form) {
  const Shape& shape = words.shape();
  Matrix result(shape);
  if (shape.item == Item::element) {
    scale(shape.field, factor_out_of(form, shape.field), words.bytes(), result.writable_bytes());
    return result;
  }
  parallel_ranges(shape.elements(), grain_for(4), [&](uint64_t begin, uint64_t end) {
    for (uint64_t i = begin; i < end; ++i) result.set(i, words.get(i).words[0] % shape.modulus);
  });
  return result;
}

// In the wrong order most words are out of range, where a dump that was not reduced has only a few.
bool is_in_other_byte_order(const Matrix& words) {
  Shape shape = words.shape();
  shape.rows = std::min<uint64_t>(shape.elements(), 4096);
  shape.columns = shape.degree = 1;
  uint64_t excesses = 0;
  for (uint64_t i = 0; i < shape.rows; ++i) excesses += words.get(i) >= shape.bound() ? 1U : 0U;
  Matrix swapped(shape);
  swap_byte_order(shape.element_bytes(), words.bytes().first(shape.bytes()), swapped.writable_bytes());
  return excesses >= std::max<uint64_t>(shape.rows / 4, 2) && !first_excess(swapped);
}

// Brings the input's words into range and out of their form.
Input canonical(Input input, const Source& source, const ReadOptions& options) {
  const Matrix& words = input.matrix;
  const std::optional<uint64_t> excess = first_excess(words);
  if (excess && options.excess == Excess::refuse) {
    const std::string byte = input.format == Format::npy
                                 ? ""
                                 : fmt::format(" (at byte {})", options.bytes.prefix_bytes +
                                                                    *excess * words.shape().element_bytes());
    const Error error =
        out_of_range(words.shape(), fmt::format("{}: element {}{} is {}, which", source.name(), *excess, byte,
                                                to_string(words.get(*excess))));
    if (is_raw(input.format) && is_in_other_byte_order(words)) {
      throw error.remedy("it would be in the other byte order, so check the field, or give",
                         options.bytes.endian_origin, name_of(opposite(options.bytes.endian)));
    }
    const std::string_view doubt = input.format == Format::bin ? doubt_about(source, options) : "";
    throw doubt.empty()
        ? error
        : error.remedy(fmt::format("{}; check the field, or give", doubt.substr(2)), parameter::reduce);
  }
  if (excess || options.form != Form::canonical) input.matrix = reduced(words, options.form);
  return input;
}

Input read_raw(const Source& source, Format format, const ReadOptions& options) {
  const RawBytes raw(source, format, options.bytes, options.entry().element_bytes());
  Input input{raw.words(raw_shape(raw, source, options)), format};
  if (const std::string_view doubt = doubt_about(source, options); !doubt.empty())
    input.notices.push_back(fmt::format("{}: check its format{}", source.name(), doubt));
  return canonical(std::move(input), source, options);
}

MatrixFormat npy_format(const NpyArray& array, const Source& source, const ReadOptions& options) {
  const Shaper shaper(source, options);
  return {shaper.shape(array.elements(), array.inner_lengths()), Format::npy,
          shaper.nesting(array.inner_lengths())};
}

Input read_npy(const Source& source, const ReadOptions& options) {
  const NpyArray array(source, options.entry().element_bytes());
  const MatrixFormat format = npy_format(array, source, options);
  return canonical(
      {array.words(format.shape, options.excess), Format::npy, format.nesting, array.inner_lengths()}, source,
      options);
}

Input read_written(const Source& source, Format format, const ReadOptions& options) {
  const Shaper shaper(source, options);
  List list = read_list(source, format, ElementScanner(options.entry(), options.excess));
  const Shape shape = shaper.shape(list.size(), list.inner_lengths);
  Input input{.matrix{shape, std::move(list.words).release()},
              .format = format,
              .inner_lengths = list.inner_lengths,
              .notices = std::move(list.notices)};
  if (format == Format::json) input.nesting = shaper.nesting(list.inner_lengths);
  if (options.form != Form::canonical) {
    scale(options.field, factor_out_of(options.form, options.field), input.matrix.bytes(),
          input.matrix.writable_bytes());
  }
  return input;
}

}  // namespace

MatrixFormat binary_format(const Source& source, const ReadOptions& options) {
  if (detect_format(source, options.format) == Format::npy)
    return npy_format(NpyArray(source, options.entry().element_bytes()), source, options);
  return {raw_shape(RawBytes(source, Format::bin, options.bytes, options.entry().element_bytes()), source,
                    options)};
}

Input read_matrix(const Source& source, ReadOptions options) {
  if (options.item != Item::element) options.form = Form::canonical;
  if (options.item == Item::lane) options.excess = Excess::refuse;
  const Format format = detect_format(source, options.format);
  check_takes_prefix(source, format, options.bytes);
  return is_raw(format)          ? read_raw(source, format, options)
         : format == Format::npy ? read_npy(source, options)
                                 : read_written(source, format, options);
}

}  // namespace zkgpu::io
