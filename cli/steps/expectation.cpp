#include "cli/steps/expectation.hpp"

#include <fmt/ranges.h>

#include "cli/advice/advice.hpp"
#include "cli/advice/differences.hpp"
#include "cli/advice/merkle_advice.hpp"
#include "cli/steps/inputs.hpp"
#include "cli/steps/outputs.hpp"
#include "cli/terminal/console.hpp"
#include "engine/io/matrices/points.hpp"
#include "engine/runner/verify.hpp"

namespace zkgpu::cli {
namespace {

template <class... Args>
Error mismatch(fmt::format_string<Args...> cause, Args&&... args) {
  return failed_check("failed: {}", fmt::format(cause, std::forward<Args>(args)...))
      .about(option::expect.parameter());
}

std::vector<Setting> settings_of(const Step& step) {
  const auto* document = dynamic_cast<const DocumentStep*>(&step);
  return document != nullptr ? document->settings() : std::vector<Setting>{};
}

Expectation read_values(const io::Source& source, const Shape& shape, const io::ReadOptions& reading,
                        const Inputs& inputs) {
  if (shape.item == Item::coordinate)
    return {
        inputs.adopt(io::read_points(source, shape.group(), reading.form, reading.format, reading.bytes))};
  const io::Input list = io::read_matrix(source, reading);
  return {inputs.adopt(list), list.inner_lengths};
}

// No option names the file's format, and hex can pass for a list of numbers. So text is a list if it can be,
// unless it is one word and the output is hex too.
Expectation read_text(const Step& step, const io::Source& source, const io::ReadOptions& reading,
                      const Inputs& inputs) {
  const Shape& shape = step.result().shape;
  const std::string_view text = trim(source.text(), " \t\r\n");
  const bool writes_hex =
      written_format(step, step.options()[option::output].value_or("-")) == io::Format::hex;
  std::vector formats{io::Format::text};
  if (writes_hex || io::first_token(text).size() >= 4 * shape.element_bytes())
    formats.push_back(io::Format::hex);
  if (writes_hex && std::ranges::none_of(text, io::is_space)) std::ranges::reverse(formats);

  std::optional<Expectation> expected;
  std::optional<Error> first_refusal;
  for (const io::Format format : formats) {
    io::ReadOptions as_format = reading;
    as_format.format = format;
    const auto refusal = failure_in([&] { expected = read_values(source, shape, as_format, inputs); });
    if (!refusal) return *expected;
    if (!first_refusal) first_refusal = refusal;
  }
  throw Error(*first_refusal);
}

Expectation from_file(const Step& step, const std::string& name, io::ReadOptions reading,
                      const Inputs& inputs) {
  const Phase phase("reading " + name);
  const io::Source source = inputs.source(name);
  const Shape& shape = step.result().shape;
  // No option names the format here, and elements may resemble another kind of file. They have the result's
  // size.
  if (source.bytes().size() == shape.bytes() && failure_in([&] { io::detect_format(source); }))
    reading.format = io::Format::bin;
  if (const auto* document = dynamic_cast<const DocumentStep*>(&step);
      document != nullptr && !reading.format && io::is_document(source)) {
    const auto stored = std::make_shared<io::StoredDocument>(document->read_stored(source, reading.excess));
    return {inputs.adopt({stored->values, io::Format::json}), {}, stored->stated, stored};
  }
  if (shape.item == Item::coordinate && shape != points_shape(shape.group(), shape.rows))
    throw bad_input("{} is no JSON object, as a stored proof is", source.name());
  return io::detect_format(source, reading.format) == io::Format::text
             ? read_text(step, source, reading, inputs)
             : read_values(source, shape, reading, inputs);
}

Expectation read_named(const Step& step, const std::string& name, Scope& scope) {
  const Inputs inputs(step.options(), scope);
  const Shape& shape = step.result().shape;
  const io::ReadOptions reading{.field = shape.field,
                                .form = step.form(),
                                .excess = inputs.excess(),
                                .layout = shape.layout,
                                .bytes = {.endian = step.endian(), .endian_origin = parameter::out_endian},
                                .item = shape.item,
                                .modulus = shape.modulus};
  if (const auto earlier = scope.step(name)) {
    const Shape& made = earlier->result().shape;
    if (shape.item != Item::element && made == shape.with_rows(made.rows))
      return {{earlier->result(), [earlier](Session&) { return earlier->values(); }},
              {},
              settings_of(*earlier),
              {},
              earlier};
    Expectation expected{inputs.earlier_result(name, reading), {}, settings_of(*earlier), {}, earlier};
    if (made.rows > 1 && made.row_length() > 1) expected.inner_lengths = {made.line_length()};
    return expected;
  }
  scope.check_is_written(name);
  // A document is read against the step's own hash and instances, so only steps that agree on those share it.
  const Options& options = step.options();
  const std::vector<Setting> settings = settings_of(step);
  const auto hash = std::ranges::find(settings, parameter::hash, &Setting::parameter);
  const std::string key =
      fmt::format("{} {} {} {} {:?} {:?} {}", typeid(step).name(),
                  name_of(written_format(step, options[option::output].value_or("-"))),
                  shape.item == Item::coordinate ? shape.degree : 0,
                  hash == settings.end() ? "" : hash->value, options[option::constants].value_or(""),
                  options[option::row_constants].value_or(""), reading_key(name, reading));
  const auto read = [&] { return from_file(step, name, reading, inputs); };
  return name == "-" ? read() : scope.shared("expected " + key, read);
}

void check_settings(const Step& step, const Expectation& expected) {
  for (const Setting& own : settings_of(step)) {
    const auto stated = std::ranges::find(expected.stated, own.parameter, &Setting::parameter);
    if (stated != expected.stated.end() && stated->value != own.value) {
      if (own.parameter == parameter::matrices)
        throw mismatch("the tree is over {}, and the expected one over {}", own.value, stated->value);
      throw failed_check("is {} here, and {} in the expected result", own.value, stated->value)
          .about(own.parameter)
          .within(step.options().name_of(option::expect) + " failed");
    }
  }
}

// Returns a sentence on a difference, or nothing.
std::string explanation(const Step& step, const Expectation& expectation, Session& session) {
  const Matrix expected = expectation.values.data(session).matrix();
  const bool has_byte_order = is_raw(expectation.values.format().format) && !expectation.step;
  if (const auto found = has_byte_order ? byte_order_advice(step, expected) : std::nullopt) return *found;
  if (const auto found = advice(step, expected, expectation.document != nullptr, session)) return *found;
  const auto* commitment = dynamic_cast<const CommitmentStep*>(&step);
  if (commitment != nullptr && commitment->digests()) return wrong_root_advice(*commitment);
  return locate_differences(step.values().matrix(), expected);
}

void check_values(const Step& step, const Expectation& expectation, Session& session) {
  const Matrix expected = expectation.values.data(session).matrix();
  const Data actual = step.values();
  if (const uint64_t count = expected.shape().elements(); count != actual.shape().elements()) {
    const auto* commitment = dynamic_cast<const CommitmentStep*>(&step);
    const std::optional<Data> tree =
        commitment == nullptr || expectation.document ? std::nullopt : commitment->digests();
    if (!tree || count != tree->shape().elements()) {
      throw mismatch("the result has {} elements{}, and the expected data {}", actual.shape().elements(),
                     tree ? fmt::format(" and its whole tree {}", tree->shape().elements()) : "", count);
    }
    if (const auto difference = first_difference_in_tree(*commitment, expected))
      throw mismatch("{}", *difference);
    return;
  }
  Comparison comparison = compare(actual, expected);
  if (comparison.differing == 0) return;
  // The values are shown as they stand in the file.
  const Field& field = field_of(comparison.shape.field);
  for (Difference& difference : comparison.first) {
    if (comparison.shape.item != Item::element) break;
    for (Uint384* value : {&difference.actual, &difference.expected})
      *value = field.multiply(Element{*value}, factor_into(step.form(), field.id));
  }
  const std::string help = explanation(step, expectation, session);
  throw mismatch("{}{}{}", to_string(comparison), help.empty() ? "" : ". ", help);
}

// A stored list is flat, or holds the result's entries or its lines.
void check_shape(const Shape& shape, std::span<const uint64_t> lengths) {
  if (lengths.empty() || (lengths.size() == 1 && lengths[0] == shape.line_length())) return;
  if (lengths.size() == 1 && shape.degree > 1 && lengths[0] == shape.degree) return;
  const bool entries_agree =
      lengths.size() == 2 && (shape.degree == 1 || lengths[1] == 1 || lengths[1] == shape.degree);
  if (entries_agree && lengths[0] * lengths[1] == shape.line_length()) return;
  const std::string_view lines = shape.layout == Layout::rows ? "rows" : "columns";
  throw mismatch("the elements agree, but the result has {0} of {1}, and the expected data {0} of {2}", lines,
                 shape.line_length(), fmt::join(lengths, " entries of "));
}

}  // namespace

std::optional<Expectation> read_expectation(const Step& step, Scope& scope) {
  std::optional<Expectation> expected;
  if (const auto name = step.options()[option::expect]) expected = read_named(step, *name, scope);
  step.check_suits(expected);
  return expected;
}

void check_expectation(const Step& step, const std::optional<Expectation>& expected, Session& session) {
  if (!expected) return;
  const Phase phase("comparing");
  check_settings(step, *expected);
  const auto* document = dynamic_cast<const DocumentStep*>(&step);
  if (const auto difference = document != nullptr ? document->difference_from(*expected) : std::nullopt)
    throw mismatch("{}", *difference);
  check_values(step, *expected, session);
  if (expected->document) document->check_stored(*expected->document);
  // Digests may come in lists of their own, such as a cap for each batch.
  const std::span<const uint64_t> lengths = expected->inner_lengths;
  if (document == nullptr || lengths.empty() || lengths.back() != step.result().shape.line_length())
    check_shape(step.result().shape, lengths);
}

}  // namespace zkgpu::cli
