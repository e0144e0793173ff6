#include "engine/io/matrices/matrix_reader.hpp"

#include "engine/base/parallel.hpp"
#include "engine/io/matrices/compressed_points.hpp"
#include "engine/io/matrices/list.hpp"
#include "engine/io/matrices/npy.hpp"
#include "engine/io/matrices/points.hpp"
#include "engine/io/matrices/raw_bytes.hpp"

namespace zkgpu::io {
namespace {

Nesting nesting_of(std::span<const uint64_t> inner_lengths, uint64_t degree) {
  if (inner_lengths.empty()) return Nesting::flat;
  if (inner_lengths.size() == 2) return Nesting::rows_of_entries;
  return degree > 1 && inner_lengths[0] == degree ? Nesting::entries : Nesting::rows;
}

// Brings a binary file's words into range and out of their form.
Matrix canonical(const Matrix& words, const std::string& name, const ReadOptions& options) {
  const ElementType& type = options.type;
  const uint64_t count = words.shape().elements();
  const auto is_excess = [&, bound = type.bound()](uint64_t i) { return words.get(i) >= bound; };
  const auto excess = type.is_field() ? find_non_canonical(type.field(), words.bytes())
                                      : find_first(0, count, grain_for(1), is_excess);
  if (excess && options.excess == Excess::refuse) {
    throw out_of_range(
        type, fmt::format("{}: element {} is {}, which", name, *excess, to_string(words.get(*excess))))
        .remedy("check the field and the byte order, or give", parameter::reduce);
  }
  if (!excess && options.form == Form::canonical) return words;
  Matrix result(words.shape());
  if (type.is_field()) {
    scale(type.field(), factor_out_of(options.form, type.field()), words.bytes(), result.writable_bytes());
    return result;
  }
  parallel_ranges(count, grain_for(4), [&](uint64_t begin, uint64_t end) {
    for (uint64_t i = begin; i < end; ++i) result.set(i, words.get(i).words[0] % type.modulus());
  });
  return result;
}

}  // namespace

MatrixFormat settle_shape(const std::string& name, Format format, uint64_t elements,
                          const std::vector<uint64_t>& inner_lengths, const ReadOptions& options) {
  if (elements == 0) throw bad_input("{} holds no elements", name);
  const Nesting nesting = nesting_of(inner_lengths, options.degree.value_or(1));
  const uint64_t degree = nesting == Nesting::rows_of_entries ? inner_lengths[1] : options.degree.value_or(1);
  if (options.degree.value_or(degree) != degree) {
    throw bad_input("{} has entries of {} elements, not {}", name, degree, *options.degree)
        .remedy("check", options.degree_origin);
  }
  if (const uint64_t run = nesting == Nesting::rows ? inner_lengths[0] : elements; run % degree != 0) {
    throw bad_input("{} holds {}{} elements, which are no whole number of entries of {}", name,
                    nesting == Nesting::rows ? fmt::format("{} of ", name_of(options.layout)) : "", run,
                    degree)
        .remedy("check", options.degree_origin);
  }
  const uint64_t entries = elements / degree;
  uint64_t columns = options.columns.value_or(nesting == Nesting::flat ? options.flat_columns : 1);
  if (columns == whole_list) columns = entries;
  if (nesting == Nesting::rows || nesting == Nesting::rows_of_entries) {
    const uint64_t line_entries = nesting == Nesting::rows ? inner_lengths[0] / degree : inner_lengths[0];
    columns = options.layout == Layout::rows ? line_entries : entries / line_entries;
  }
  if (options.columns.value_or(columns) != columns)
    throw bad_input("{} has rows of {} entries, not {}", name, columns, *options.columns)
        .remedy("check", options.columns_origin);
  if (entries % columns != 0) {
    throw bad_input("{} holds {} entries, which are no whole number of rows of {}", name, entries, columns)
        .remedy("unless it is cut short, check", options.columns_origin);
  }
  const Shape shape{options.type, entries / columns, columns, degree, options.layout};
  within(name, [&] { check_size(shape); });
  if (options.rows.value_or(shape.rows) != shape.rows) {
    throw bad_input("contradicts {}, which has {} rows of {} entries; is it cut short, or its width another?",
                    name, shape.rows, columns)
        .about(parameter::rows, *options.rows);
  }
  return {shape, format,
          format == Format::json || format == Format::npy ? std::optional(nesting) : std::nullopt,
          inner_lengths};
}

Input open_matrix(const Source& source, ReadOptions options) {
  const std::string name = source.name();
  if (options.is_compressed) {
    Matrix points = read_compressed_points(source, options);
    return {{points.shape(), Format::bin}, [=] { return points; }};
  }
  const Format format = detect_format(source, options.format);
  // A count at the start of any other format would pass for an element.
  if (options.bytes.prefix_bytes > 0 && !options.bytes.spares_other_formats && !is_raw(format) &&
      !source.value()) {
    throw bad_input("is for bin and hex, and {} is read as {}", name, name_of(format))
        .about(parameter::length_prefix)
        .remedy("drop it, or give", parameter::format);
  }
  if (options.type.is_point()) return open_points(source, format, options);
  if (!options.type.is_field()) options.form = Form::canonical;
  if (options.type.is_word()) options.excess = Excess::refuse;
  if (is_raw(format)) {
    if (options.flat_columns == whole_list && !options.columns)
      throw bad_input("{} is {}, which has no shape of its own", name, name_of(format))
          .remedy("give", options.columns_origin);
    const RawBytes raw(source, format, options);
    const MatrixFormat own = settle_shape(name, format, raw.elements(), {}, options);
    return {own, [=] { return canonical(raw.words(own.shape), name, options); }};
  }
  if (format == Format::npy) {
    const NpyArray array(source, options.type.bytes());
    const MatrixFormat own = settle_shape(name, format, array.elements(), array.inner_lengths(), options);
    return {own, [=] { return canonical(array.words(own.shape, options.excess), name, options); }};
  }
  List list = read_list(source, format, ElementScanner(options.type, options.excess));
  const MatrixFormat own = settle_shape(name, format, list.size(), list.inner_lengths, options);
  Matrix matrix(own.shape, std::move(list.words).release());
  if (options.form != Form::canonical)
    scale(own.shape.field(), factor_out_of(options.form, own.shape.field()), matrix.bytes(),
          matrix.writable_bytes());
  return {own, [=] { return matrix; }, list.notices};
}

}  // namespace zkgpu::io
