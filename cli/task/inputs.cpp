#include "cli/task/inputs.hpp"

#include <utility>

#include "cli/task/session.hpp"
#include "cli/task/step.hpp"
#include "cli/terminal/console.hpp"
#include "engine/io/escape.hpp"
#include "engine/io/limits.hpp"
#include "engine/math/error.hpp"
#include "engine/ops/random.hpp"

namespace zkgpu::cli {
namespace {

constexpr CountRange dimension{1, element_limit - 1};

std::function<Data(Session&)> once(std::function<Data(Session&)> make) {
  return [make = std::move(make), made = std::make_shared<std::optional<Data>>()](Session& session) {
    if (!*made) *made = make(session);
    return **made;
  };
}

// An earlier result keeps its shape. A vector, or a result that the options shape anew, is flat input.
Shape shape_as_read(const Shape& made, const io::ReadOptions& reading, const std::string& name) {
  if (made.field != reading.field) {
    throw bad_input("{} is over {}, where {} is needed", name, field_of(made.field).name,
                    field_of(reading.field).name);
  }
  if (made.layout != reading.layout && made.columns > 1) {
    throw bad_input("{} is in the other layout; put a convert step with out-layout between", name);
  }
  Shape shape = made;
  shape.layout = reading.layout;
  if (reading.width || reading.degree || made.width() == 1) {
    shape.degree = reading.degree.value_or(1);
    shape.columns =
        reading.width.value_or(reading.flat_width == io::whole_list ? made.elements() : reading.flat_width);
    shape.rows = made.elements() / shape.columns / shape.degree;
    if (shape.rows == 0 || shape.elements() != made.elements()) {
      throw bad_input("the {} elements of {} do not make whole rows of {} by {}", made.elements(), name,
                      shape.columns, shape.degree);
    }
  }
  if (reading.rows.value_or(shape.rows) != shape.rows) {
    throw bad_input("{} has {} rows, but --rows says {}", name, shape.rows, *reading.rows);
  }
  return shape;
}

Operand earlier_result(const std::shared_ptr<Step>& step, const io::ReadOptions& reading,
                       const std::string& name) {
  const Outline& made = step->result();
  const Shape shape = shape_as_read(made.shape, reading, io::quote(name));
  const Element factor =
      field_of(shape.field)
          .multiply(io::factor_into(step->form(), shape.field), io::factor_out_of(reading.form, shape.field));
  Operand written{shape == made.shape ? made : Outline{shape, made.format},
                  [step, shape](Session&) { return step->product().values.reshaped(shape); }};
  if (factor == 1) return written;
  const Work rescaling{ConvertSpec{.factor = factor, .layout = shape.layout}, {written}};
  return {written.outline,
          once([rescaling](Session& session) { return session.compute(rescaling).data.value(); })};
}

std::string reading_label(const std::string& name) {
  return fmt::format("reading {}", name == "-" ? "standard input" : name);
}

std::string reading_key(const std::string& name, const io::ReadOptions& reading) {
  return fmt::format("{} {} {} {} {} {} {} {} {}", field_of(reading.field).name,
                     reading.format ? static_cast<int>(*reading.format) : -1,
                     reading.form == io::Form::canonical, reading.excess == io::Excess::refuse,
                     reading.layout == Layout::rows,
                     reading.width ? fmt::format("={}", *reading.width) : std::to_string(reading.flat_width),
                     reading.degree.value_or(0), reading.rows.value_or(0), name);
}

Shape random_shape(const Options& options, const io::ReadOptions& reading) {
  const CountRange rows = options.range("random").value();
  if (rows.first != rows.last)
    throw bad_input("--random takes a range only with --bench, and not in a job; give one count");
  if (rows.first == 0) throw bad_input("--random needs at least one row");
  const Shape shape{reading.field, rows.first, reading.width.value_or(reading.flat_width),
                    reading.degree.value_or(1), reading.layout};
  check_size(shape);
  if (reading.rows.value_or(shape.rows) != shape.rows) {
    throw bad_input("--rows {} contradicts --random {}", *reading.rows, shape.rows);
  }
  return shape;
}

}  // namespace

io::Form form_of(const Options& options, std::string_view flag) {
  return options.has(flag) ? io::Form::montgomery : io::Form::canonical;
}

Inputs::Inputs(const Options& options, Scope& scope) : options_(options), scope_(scope) {
  if (!options.has("random")) {
    options.forbid({"seed"}, "goes only with --random");
  } else if (!options.operands().empty()) {
    throw bad_input("--random stands in for the input files; drop it or {}", io::quote(name(0)));
  }
  options.forbid_with("random", {"from"});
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

io::Excess Inputs::excess() const { return options_.has("reduce") ? io::Excess::reduce : io::Excess::refuse; }

io::ReadOptions Inputs::reading(FieldId field) const {
  const auto earlier = earlier_shape();
  const Layout usual = earlier && options_.usage().find("layout") != nullptr ? earlier->layout : Layout::rows;
  return {.field = field,
          .form = form_of(options_, "in-montgomery"),
          .excess = excess(),
          .layout = options_.choice<Layout>("layout").value_or(usual),
          .width = options_.count("width", dimension),
          .degree = options_.count("ext", dimension),
          .rows = options_.count("rows", dimension)};
}

std::optional<io::Format> Inputs::stated_format(const std::string& name) const {
  return scope_.holds_values(name) ? io::Format::json : options_.choice<io::Format>("from");
}

io::Source Inputs::source(const std::string& name) const {
  return scope_.source(name, io::Source::unlimited);
}

io::Source Inputs::document(const std::string& name) const {
  if (stated_format(name).value_or(io::Format::json) != io::Format::json) {
    throw bad_input("--from {} does not suit a document, which is JSON; drop the option",
                    *options_.text("from"));
  }
  return scope_.source(name, io::limits::document_bytes);
}

Operand Inputs::matrix(size_t index, io::ReadOptions reading) {
  reading.format = stated_format(name(index));
  if (index > 0) reading.rows.reset();
  if (options_.has("random")) return random(index, reading);
  const std::string key = reading_key(name(index), reading);
  if (scope_.matrices.contains(key)) return scope_.matrices.at(key);

  const auto step = scope_.step(name(index));
  Operand operand = step ? earlier_result(step, reading, name(index)) : file(index, reading);
  if (name(index) != "-") scope_.matrices.emplace(key, operand);
  return operand;
}

Operand Inputs::named(const std::string& name, const io::ReadOptions& reading,
                      const std::function<io::Input(const io::Source&)>& read) {
  if (const auto step = scope_.step(name)) return earlier_result(step, reading, name);
  const Phase phase(reading_label(name));
  return adopt(read(source(name)));
}

Operand Inputs::adopt(io::Input input) {
  std::ranges::move(input.notices, std::back_inserter(scope_.notices));
  return {{input.matrix.shape(), input.format, input.nesting},
          [data = Data(input.matrix)](Session&) { return data; }};
}

void Inputs::read_bin_elements() {
  for (const auto& read : std::exchange(bin_readers_, {})) read();
}

Operand Inputs::file(size_t index, io::ReadOptions reading) {
  const Phase phase(reading_label(name(index)));
  const io::Source contents = source(name(index));
  if (index >= options_.operands().size() && contents.bytes().empty()) {
    throw bad_input(
        "standard input holds no elements, and stands in for a file that is not named; usage: {} {}",
        options_.usage().title(), options_.usage().synopses.front());
  }
  if (const io::Format format = io::detect_format(contents, reading.format); format != io::Format::bin) {
    reading.format = format;
    return adopt(io::read_matrix(contents, reading));
  }
  if (reading.flat_width == io::whole_list && !reading.width) {
    throw bad_input("{} is bin, which has no shape of its own; give {}", contents.name(), reading.width_name);
  }
  const auto read = std::make_shared<Operand>();
  bin_readers_.emplace_back([this, read, contents, reading] {
    const Phase scanning("scanning " + contents.name());
    *read = adopt(io::read_matrix(contents, reading));
  });
  return {{io::bin_shape(contents, reading)}, [read](Session& session) { return read->data(session); }};
}

Operand Inputs::random(size_t index, const io::ReadOptions& reading) const {
  const Shape shape = random_shape(options_, reading);
  return {{shape}, once([shape, seed = seed() + index, form = reading.form](Session&) {
            const Phase phase("generating");
            Matrix matrix = random_matrix(shape, seed);
            if (form != io::Form::canonical) {
              io::scale(shape.field, io::factor_out_of(form, shape.field), matrix.bytes(),
                        matrix.writable_bytes());
            }
            return Data(matrix);
          })};
}

}  // namespace zkgpu::cli
