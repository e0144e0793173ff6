#include "cli/steps/inputs.hpp"

#include "cli/steps/session.hpp"
#include "cli/steps/step.hpp"
#include "cli/terminal/console.hpp"
#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"

#include "engine/data/random.hpp"

namespace zkgpu::cli {
namespace {

std::string items_of(const Shape& shape) {
  if (shape.item == Item::residue) return fmt::format("residues mod {}", shape.modulus);
  return shape.item == Item::element ? "field elements"
         : shape.item == Item::lane  ? "Keccak's digests"
                                     : "points";
}

// An earlier result keeps its shape. A vector, or a result that the options shape anew, is flat input.
Shape shape_as_read(const Shape& made, const io::ReadOptions& reading, const std::string& name) {
  if (made.item != reading.item || made.modulus != reading.modulus)
    throw bad_input("{} holds {}, where {} are needed", name, items_of(made), items_of(reading.entry()));
  if (made.field != reading.field) {
    throw bad_input("{} is over {}, where {} is needed", name, field_of(made.field).name,
                    field_of(reading.field).name);
  }
  if (made.layout != reading.layout && made.columns > 1) {
    throw bad_input("{} is in the other layout; put a convert step with out-layout between", name);
  }
  Shape shape = made;
  shape.layout = reading.layout;
  if (reading.columns || reading.degree || made.row_length() == 1) {
    shape.degree = reading.degree.value_or(1);
    shape.columns = reading.columns.value_or(reading.flat_columns == io::whole_list ? made.elements()
                                                                                    : reading.flat_columns);
    shape.rows = made.elements() / shape.columns / shape.degree;
    if (shape.rows == 0 || shape.elements() != made.elements()) {
      throw bad_input("the {} elements of {} do not make whole rows of {} by {}", made.elements(), name,
                      shape.columns, shape.degree);
    }
  }
  if (reading.rows.value_or(shape.rows) != shape.rows) {
    throw bad_input("contradicts {}, which has {} rows", name, shape.rows)
        .about(parameter::rows, *reading.rows);
  }
  return shape;
}

}  // namespace

std::string reading_key(const std::string& name, const io::ReadOptions& reading) {
  return fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {}", field_of(reading.field).name,
                     items_of(reading.entry()), name_of(reading.bytes.endian), reading.bytes.prefix_bytes,
                     reading.format ? static_cast<int>(*reading.format) : -1, reading.form == Form::canonical,
                     reading.excess == io::Excess::refuse, reading.layout == Layout::rows,
                     reading.columns.value_or(0), reading.flat_columns, reading.degree.value_or(0),
                     reading.rows.value_or(0), name);
}

Inputs::Inputs(const Options& options, Scope& scope) : options_(options), scope_(scope) {
  if (!options.has(option::random)) {
    options.forbid(option::seed, "goes only with " + options.name_of(option::random));
  } else if (!options.operands().empty()) {
    options.forbid(option::random, "stands in for the input files; drop it or " + quote(name(0)));
  }
}

std::string Inputs::name(size_t index) const {
  return index < options_.operands().size() ? options_.operands()[index] : "-";
}

std::optional<Shape> Inputs::earlier_shape() const {
  const auto step = scope_.step(name(0));
  return step ? std::optional{step->result().shape} : std::nullopt;
}

std::optional<FieldId> Inputs::earlier_field() const {
  const auto shape = earlier_shape();
  return shape ? std::optional{shape->field} : std::nullopt;
}

io::Excess Inputs::excess() const {
  return options_[option::reduce] ? io::Excess::reduce : io::Excess::refuse;
}

io::ReadOptions Inputs::reading(FieldId field) const {
  const auto earlier = earlier_shape();
  const Layout usual = earlier && options_.usage().takes(option::layout) ? earlier->layout : Layout::rows;
  return {.field = field,
          .format = options_[option::from],
          .form = form_of(options_, option::in_montgomery),
          .excess = excess(),
          .layout = options_[option::layout].value_or(usual),
          .columns = options_[option::width],
          .degree = options_[option::ext],
          .rows = options_[option::rows],
          .bytes = {options_[option::in_endian].value_or(io::Endian::little),
                    options_[option::length_prefix].value_or(0)}};
}

size_t Inputs::matrix_count() const {
  if (!options_.has(option::random)) return std::max<size_t>(options_.operands().size(), 1);
  const size_t count = options_[option::widths].value_or(std::vector<uint64_t>{1}).size();
  if (count > most_matrices)
    options_.forbid(option::widths, fmt::format("is past the limit of {} matrices", most_matrices));
  return count;
}

io::ReadOptions Inputs::reading_of(size_t index, FieldId field) const {
  io::ReadOptions own = reading(field);
  own.columns = one_for_each(option::widths, options_[option::widths], matrix_count())[index];
  own.degree = one_for_each(option::exts, options_[option::exts], matrix_count())[index];
  // One height speaks of the first matrix alone.
  const auto heights = options_[option::heights];
  if (heights && (index == 0 || heights->size() > 1))
    own.rows = one_for_each(option::heights, heights, matrix_count())[index];
  const auto earlier = scope_.step(name(index));
  own.layout = options_[option::layout].value_or(earlier ? earlier->result().shape.layout : Layout::rows);
  return own;
}

io::Source Inputs::source(const std::string& name, const io::OpenOptions& opening) const {
  return scope_.source(name, opening);
}

io::Source Inputs::kept_source(const std::string& name, std::string_view role,
                               const io::OpenOptions& opening) const {
  io::Source opened = source(name, opening);
  if (!opened.value()) scope_.keep(opened.path(), role);
  return opened;
}

io::Source Inputs::document(const std::string& name) const {
  io::Source source = side_document(name);
  if (!source.value() && options_[option::from] != io::Format::json) {
    options_.forbid(option::from, "does not suit a document, which is JSON; drop the option");
  }
  return source;
}

io::Source Inputs::side_document(const std::string& name) const {
  return source(name, {io::limits::document.bytes});
}

Operand Inputs::matrix(size_t index, io::ReadOptions reading) {
  if (index > 0 && options_.has(option::rows)) reading.rows.reset();
  if (options_.has(option::random)) return random(index, reading);
  scope_.check_is_written(name(index));
  const auto read = [&] {
    return scope_.step(name(index)) ? earlier_result(name(index), reading) : file(index, reading);
  };
  return name(index) == "-" ? read() : scope_.shared(reading_key(name(index), reading), read);
}

std::vector<Operand> Inputs::matrices(FieldId field) {
  std::vector<Operand> all;
  for (size_t index = 0; index < matrix_count(); ++index)
    all.push_back(matrix(index, reading_of(index, field)));
  return all;
}

// A row is one extension element, which --width and --ext may spell as one entry or as its coefficients.
Operand Inputs::codeword(io::ReadOptions reading, uint64_t degree, Parameter origin) {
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

Operand Inputs::earlier_result(const std::string& name, const io::ReadOptions& reading) const {
  const std::shared_ptr<Step> step = scope_.step(name);
  const MatrixFormat& made = step->result();
  const Shape shape = shape_as_read(made.shape, reading, quote(name));
  // A new width or ext cuts the result anew, with the other as 1. The old one alone may be meant to change
  // nothing.
  const bool restates_width =
      reading.columns == made.shape.columns && !reading.degree && made.shape.degree > 1;
  const bool restates_ext = reading.degree == made.shape.degree && !reading.columns && made.shape.columns > 1;
  if ((restates_width && reading.columns_origin == parameter::columns) || restates_ext) {
    throw bad_input(
        "{} has width {} and ext {}, and this step restates one but leaves out the other; give both, with 1 "
        "to drop one",
        quote(name), made.shape.columns, made.shape.degree);
  }
  Operand written(shape == made.shape ? made : MatrixFormat{shape, made.format},
                  [step, shape](Session&) { return step->values().reshaped(shape); });
  if (step->form() == reading.form) return written;
  const Element factor =
      field_of(shape.field)
          .multiply(factor_into(step->form(), shape.field), factor_out_of(reading.form, shape.field));
  const Work rescaling{ConvertSpec{.factor = factor, .layout = shape.layout}, {written}};
  return {written.format(),
          [rescaling](Session& session) { return session.compute(rescaling).result.value(); }};
}

Operand Inputs::earlier_points(const std::string& name, const Group& group, Form form) const {
  const std::shared_ptr<Step> step = scope_.step(name);
  const Shape& made = step->result().shape;
  if (made != points_shape(group, made.rows))
    throw bad_input("{} is no list of points of {}", quote(name), group.name());
  if (step->form() != form)
    throw bad_input("{} gives its points in the other form; drop the option that asks for Montgomery form",
                    quote(name));
  return {step->result(), [step](Session&) { return step->values(); }};
}

Operand Inputs::adopt(io::Input input) const {
  formats_read_.push_back(input.format);
  std::ranges::move(input.notices, std::back_inserter(scope_.notices));
  return {{input.matrix.shape(), input.format, input.nesting}, Data(input.matrix)};
}

void Inputs::read_binary_elements() {
  for (const auto& read : std::exchange(binary_readers_, {})) read();
}

// A job may give the option to all its steps, whatever each reads.
void Inputs::check_byte_order_applies() const {
  if (options_.is_in_job() || formats_read_.empty() || std::ranges::any_of(formats_read_, io::is_raw)) return;
  options_.forbid(option::in_endian,
                  fmt::format("is for bin and hex, and the input is read as {}; drop it, or give --from hex",
                              name_of(formats_read_.front())));
}

Operand Inputs::file(size_t index, io::ReadOptions reading) {
  const Phase phase("reading " + (name(index) == "-" ? "standard input" : name(index)));
  const io::Source contents = source(name(index));
  if (index >= options_.operands().size() && contents.bytes().empty()) {
    throw bad_input(
        "standard input holds no elements, and stands in for a file that is not named; usage: {} {}",
        options_.usage().title(), options_.usage().synopses.front());
  }
  const io::Format format = io::detect_format(contents, reading.format);
  if (is_raw(format) && reading.flat_columns == io::whole_list && !reading.columns) {
    throw bad_input("{} is {}, which has no shape of its own", contents.name(), name_of(format))
        .remedy("give", reading.columns_origin);
  }
  if (!is_binary(format)) {
    reading.format = format;
    return adopt(io::read_matrix(contents, reading));
  }
  const auto read = std::make_shared<std::optional<Operand>>();
  binary_readers_.emplace_back([this, read, contents, reading] {
    const Phase scanning("scanning " + contents.name());
    *read = adopt(io::read_matrix(contents, reading));
  });
  return {io::binary_format(contents, reading),
          [read](Session& session) { return read->value().data(session); }};
}

uint64_t Inputs::random_rows() const {
  const CountRange rows = options_[option::random].value();
  if (rows.first != rows.last)
    options_.forbid(option::random, "takes a range only with --bench, and not in a job; give one count");
  if (rows.first == 0) options_.forbid(option::random, "needs at least one row");
  return rows.first;
}

Operand Inputs::random(size_t index, const io::ReadOptions& reading) const {
  const Shape shape{reading.field,
                    random_rows(),
                    reading.columns.value_or(reading.flat_columns),
                    reading.degree.value_or(1),
                    reading.layout,
                    reading.item,
                    reading.modulus};
  check_size(shape);
  if (reading.rows.value_or(shape.rows) != shape.rows) {
    throw bad_input("contradicts {}", options_.spelt(option::random, std::to_string(shape.rows)))
        .about(parameter::rows, *reading.rows);
  }
  const auto generate = [shape, seed = seed() + index, form = reading.form](Session&) {
    const Phase phase("generating");
    Matrix matrix = random_matrix(shape, seed);
    if (form != Form::canonical)
      scale(shape.field, factor_out_of(form, shape.field), matrix.bytes(), matrix.writable_bytes());
    return Data(matrix);
  };
  return {{shape}, generate, shape.bytes()};
}

}  // namespace zkgpu::cli
