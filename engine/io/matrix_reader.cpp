#include "engine/io/matrix_reader.hpp"

#include <filesystem>

#include "engine/base/error.hpp"
#include "engine/io/circom_file.hpp"
#include "engine/io/list.hpp"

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
    return {options_.field, entries / columns, columns, degree(), options_.layout};
  }

  // A line is a row or a column, after the layout.
  [[nodiscard]] Shape of_lines(uint64_t elements, uint64_t line_entries, uint64_t entry_elements) const {
    Shape shape{options_.field, elements / entry_elements / line_entries, line_entries, entry_elements,
                options_.layout};
    if (options_.layout == Layout::columns) std::swap(shape.rows, shape.columns);
    return shape;
  }

  std::string name_;
  const ReadOptions& options_;
};

// Returns the end of a message about a file that may be no bin file at all, or nothing.
std::string_view doubt_about(const Source& source, const ReadOptions& options) {
  if (options.format) return "";
  if (!circom_kind(source).empty()) return "; it was read as bin, but resembles a circom file";
  if (is_named_as_text(source)) return "; it was read as bin, since it is not the text that its name says";
  const bool has_other_extension = std::filesystem::path(source.path()).has_extension() &&
                                   format_of_extension(source.path()) != Format::bin;
  return has_other_extension ? "; it was read as bin, though its name does not say so" : "";
}

Input read_bin(const Source& source, const ReadOptions& options) {
  const Field& field = field_of(options.field);
  const std::span<const std::byte> words = source.bytes();
  Input input{{bin_shape(source, options), source.share()}};
  if (const std::string_view doubt = doubt_about(source, options); !doubt.empty()) {
    input.notices.push_back(fmt::format("{}: check its format{}", source.name(), doubt));
  }

  const std::optional<uint64_t> excess = find_excess(field.id, words);
  if (excess && options.excess == Excess::refuse) {
    throw bad_input("{}: element {} (at byte {}) is {}, not below the {} prime {}{}", source.name(), *excess,
                    *excess * field.element_bytes, to_string(input.matrix.get(*excess)), field.name,
                    to_string(field.modulus), doubt_about(source, options))
        .remedy("check the field, or give", parameter::reduce);
  }
  if (excess || options.form != Form::canonical) {
    input.matrix = Matrix(input.matrix.shape());
    scale(field.id, factor_out_of(options.form, field.id), words, input.matrix.writable_bytes());
  }
  return input;
}

Input read_list(const Source& source, Format format, const ReadOptions& options) {
  const Shaper shaper(source, options);
  const ElementScanner scanner(options.field, options.excess);
  List list = format == Format::json ? read_json_list(source, scanner) : read_text_list(source, scanner);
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

Shape bin_shape(const Source& source, const ReadOptions& options) {
  const Field& field = field_of(options.field);
  const size_t bytes = source.bytes().size();
  if (bytes % field.element_bytes != 0) {
    throw bad_input("{} has {} bytes, which are no whole number of {}-byte {} elements{}", source.name(),
                    bytes, field.element_bytes, field.name, doubt_about(source, options))
        .remedy("check the field, or is it cut short?");
  }
  return Shaper(source, options).shape(bytes / field.element_bytes, {});
}

Input read_matrix(const Source& source, const ReadOptions& options) {
  const Format format = detect_format(source, options.format);
  return format == Format::bin ? read_bin(source, options) : read_list(source, format, options);
}

}  // namespace zkgpu::io
