#include "cli/steps/inputs.hpp"

#include "cli/steps/session.hpp"
#include "cli/terminal/console.hpp"
#include "engine/base/text.hpp"
#include "engine/data/random.hpp"
#include "engine/io/limits.hpp"
#include "engine/protocols/groth16/test_data.hpp"

namespace zkgpu::cli {
namespace {

// An earlier result keeps its shape. A vector, or a result that the options shape anew, is flat input.
Shape shape_as_read(const Shape& made, io::ReadOptions reading, const std::string& name) {
  if (made.type != reading.type)
    throw bad_input("{} holds {}, where {} are needed", name, made.type.name(), reading.type.name());
  if (made.layout != reading.layout && made.columns > 1)
    throw bad_input("{} is in the other layout; put a convert step with out-layout between", name);
  // A new width or ext cuts the result anew, with the other as 1. Repeating only one is ambiguous.
  const bool restates_width = reading.columns == made.columns && !reading.degree && made.degree > 1;
  const bool restates_ext = reading.degree == made.degree && !reading.columns && made.columns > 1;
  if ((restates_width && reading.columns_origin == parameter::columns) || restates_ext) {
    throw bad_input("{} has width {} and ext {}, and this step restates one but leaves out the other", name,
                    made.columns, made.degree)
        .remedy("give both, with 1 to drop one");
  }
  if (!reading.columns && !reading.degree && made.row_length() > 1) {
    reading.columns = made.columns;
    reading.degree = made.degree;
  }
  return io::settle_shape(name, io::Format::bin, made.elements(), {}, reading).shape;
}

// Reads an earlier step's result as if it came through a pipe.
Operand piped(const std::shared_ptr<const Result>& earlier, const std::string& name,
              const io::ReadOptions& reading) {
  const Shape shape = shape_as_read(earlier->shape(), reading, quote(name));
  MatrixFormat format{shape, earlier->format.format,
                      shape == earlier->shape() ? earlier->format.nesting : std::nullopt};
  if (shape.rows > 1 && shape.row_length() > 1) format.inner_lengths = {shape.line_length()};
  Operand written(format, [=](Session&) { return earlier->values().reshaped(shape); });
  if (earlier->form == reading.form || !shape.type.is_field()) return written;
  const Field& field = field_of(shape.field());
  const ConvertSpec rescaling{
      field.multiply(factor_into(earlier->form, field.id), factor_out_of(reading.form, field.id)), false,
      shape.layout};
  return {format, [=](Session& session) { return session.compute({rescaling, {written}}).result.value(); }};
}

}  // namespace

std::optional<Shape> Inputs::earlier_shape() const {
  const auto earlier = scope_.result(name(0));
  return earlier ? std::optional{earlier->shape()} : std::nullopt;
}

std::optional<FieldId> Inputs::earlier_field() const {
  const auto shape = earlier_shape();
  return shape && shape->type.has_field() ? std::optional{shape->field()} : std::nullopt;
}

std::shared_ptr<const Result> Inputs::earlier_commitment(const std::string& name) const {
  std::shared_ptr<const Result> earlier = scope_.result(name);
  if (!earlier || earlier->commitment() != nullptr) return earlier;
  throw bad_input("{} makes no commitment, so it has no root", quote(name));
}

uint64_t Inputs::random_rows() const {
  const CountRange rows = options_[option::random].value();
  if (rows.first != rows.last)
    options_.forbid(option::random, "takes a range only with --bench, and not in a job; give one count");
  if (rows.first == 0) options_.forbid(option::random, "needs at least one row");
  return rows.first;
}

size_t Inputs::matrix_count() const {
  if (!options_.has(option::random)) return std::max<size_t>(options_.operands().size(), 1);
  const size_t count = options_[option::widths].value_or(std::vector<uint64_t>{1}).size();
  if (count > most_matrices)
    options_.forbid(option::widths, fmt::format("is past the limit of {} matrices", most_matrices));
  return count;
}

io::ReadOptions Inputs::reading(const ElementType& type, size_t index) const {
  const auto value_of = [&](const Typed<uint64_t>& single, const Typed<std::vector<uint64_t>>& list) {
    return options_.has(list) ? one_for_each(list, options_[list], matrix_count())[index] : options_[single];
  };
  // One height speaks of the first matrix alone.
  const bool has_height =
      index == 0 || options_[option::heights].value_or(std::vector<uint64_t>{}).size() > 1;
  const auto earlier = options_.usage().takes(option::layout) ? scope_.result(name(index)) : nullptr;
  return {.type = type,
          .format = options_[option::from],
          .form = form_of(options_, option::in_montgomery),
          .excess = excess(),
          .layout = options_[option::layout].value_or(earlier ? earlier->shape().layout : Layout::rows),
          .columns = value_of(option::width, option::widths),
          .degree = value_of(option::ext, option::exts),
          .rows = has_height ? value_of(option::rows, option::heights) : std::nullopt,
          .bytes = {options_[option::in_endian].value_or(io::Endian::little),
                    options_[option::length_prefix].value_or(0), count_skips_other_formats_}};
}

io::Source Inputs::kept_source(const std::string& name, std::string_view role,
                               const io::OpenOptions& opening) const {
  io::Source opened = scope_.source(name, opening);
  if (!opened.value()) scope_.keep(opened.path(), role);
  return opened;
}

io::Source Inputs::document(const std::string& name) const {
  return scope_.source(name, {io::limits::document.bytes});
}

Operand Inputs::matrix(size_t index, const io::ReadOptions& reading,
                       const std::optional<io::Source>& opened) {
  if (options_.has(option::random)) return random(index, reading);
  return scope_.shared(name(index), "matrix", reading, [&] {
    if (const auto earlier = scope_.result(name(index))) return piped(earlier, name(index), reading);
    const Phase phase("reading " + (name(index) == "-" ? "standard input" : name(index)));
    const io::Source source = opened ? *opened : scope_.source(name(index));
    if (index >= options_.operands().size() && source.bytes().empty()) {
      throw bad_input(
          "standard input holds no elements, and stands in for a file that is not named; usage: {} {}",
          options_.usage().title(), options_.usage().synopses.front());
    }
    return open(source, reading);
  });
}

std::vector<Operand> Inputs::matrices(FieldId field) {
  std::vector<Operand> all;
  for (size_t index = 0; index < matrix_count(); ++index) all.push_back(matrix(index, reading(field, index)));
  return all;
}

// A row is one extension element, which --width and --ext may spell as one entry or as its coefficients.
Operand Inputs::codeword(FieldId field, uint64_t degree, Parameter origin) {
  io::ReadOptions reading = this->reading(field);
  const uint64_t columns = reading.columns.value_or(1);
  const bool one_entry = columns == 1 && reading.degree.value_or(degree) == degree;
  if (!one_entry && (columns != degree || reading.degree.value_or(1) != 1))
    throw bad_input("{} and {} contradict the extension: a row is one element of {} coefficients; drop them",
                    options_.name_of(option::width), options_.name_of(option::ext), degree);
  // Several codewords side by side must not pass for one, unless the step asks for them to be cut anew.
  const uint64_t length = earlier_shape().value_or(Shape{}).row_length();
  if (length != 1 && length != degree && !reading.columns && !reading.degree) {
    throw bad_input(
        "{} has rows of {} elements, but the extension has {}; to read it as one codeword, give ext: {}",
        quote(name(0)), length, degree, degree);
  }
  reading.columns = 1;
  reading.degree = degree;
  reading.columns_origin = reading.degree_origin = origin;
  return matrix(0, reading);
}

std::optional<Expectation> Inputs::expectation(const Result& result) {
  if (!options_.has(option::expect)) return std::nullopt;
  const std::string& name = options_.text(option::expect);
  io::ReadOptions reading{result.shape().type, {}, result.form, excess(), result.shape().layout};
  reading.bytes.endian = result.endian;
  if (const auto earlier = scope_.result(name))
    return Expectation{piped(earlier, name, reading), earlier->settings, earlier};
  const bool writes_hex = options_[option::to] == io::Format::hex;
  const Shape numbers = result.shape().in_numbers();
  const std::string purpose = fmt::format("expected {} {} {}", result.kind, numbers.bytes(), writes_hex);
  return scope_.shared(name, purpose, reading, [&] {
    const Phase phase("reading " + name);
    const io::Source source = scope_.source(name);
    // No option names this file's format. One long word is hex, and a file of the result's very size is bin
    // even if it resembles another kind.
    const std::string_view word = trim(source.text(), " \r\n\"");
    const bool is_long = numbers.elements() > 1 && word.size() >= 4 * numbers.element_bytes();
    const bool is_hex = (writes_hex || is_long) && consists_of(word, "0123456789abcdefABCDEFxX");
    if (is_hex || (writes_hex && lower_case(source.path()).ends_with(".hex"))) {
      reading.format = io::Format::hex;
    } else if (source.bytes().size() == numbers.bytes() && failure_in([&] { io::detect_format(source); })) {
      reading.format = io::Format::bin;
    }
    const bool is_document = result.is_stored_whole || (!reading.format && io::is_document(source));
    const auto stored = is_document ? result.read_stored(source, excess()) : std::nullopt;
    return stored ? *stored : Expectation{open(source, reading)};
  });
}

// A job may give the option to all its steps, whatever each reads.
void Inputs::check_byte_order_applies() const {
  if (options_.is_in_job() || formats_read_.empty() || std::ranges::any_of(formats_read_, io::is_raw)) return;
  for (const Option* option :
       std::initializer_list<const Option*>{&option::length_prefix, &option::in_endian})
    options_.forbid(
        *option, fmt::format("is for bin and hex, and the input is read as {}; drop it, or give --from hex",
                             name_of(formats_read_.front())));
}

Operand Inputs::open(const io::Source& source, const io::ReadOptions& reading) {
  const io::Input input = io::open_matrix(source, reading);
  formats_read_.push_back(input.format.format);
  std::ranges::copy(input.notices, std::back_inserter(scope_.notices));
  return {input.format, [read = input.read](Session&) { return Data(read()); }};
}

Operand Inputs::random(size_t index, const io::ReadOptions& reading) const {
  const Shape shape{reading.type, random_rows(), reading.columns.value_or(reading.flat_columns),
                    reading.degree.value_or(1), reading.layout};
  check_size(shape);
  if (reading.rows.value_or(shape.rows) != shape.rows) {
    throw bad_input("contradicts {}", options_.spelt(option::random, std::to_string(shape.rows)))
        .about(parameter::rows, *reading.rows);
  }
  const auto generate = [shape, seed = seed() + index, form = reading.form](Session&) {
    const Phase phase("generating");
    Matrix matrix = generated(shape, seed);
    if (form != Form::canonical)
      scale(shape.field(), factor_out_of(form, shape.field()), matrix.bytes(), matrix.writable_bytes());
    return Data(matrix);
  };
  return {{shape}, generate, shape.bytes()};
}

Matrix generated(const Shape& shape, uint64_t seed, uint64_t skipped) {
  return shape.type.is_point() ? random_points(shape.group(), shape.rows, seed, skipped)
                               : random_matrix(shape, seed, skipped);
}

}  // namespace zkgpu::cli
