#include <rapidcheck.h>

#include <algorithm>

#include "engine/io/matrices/matrix_reader.hpp"
#include "tests/io/files.hpp"

namespace zkgpu::io {
namespace {

uint64_t below(uint64_t bound) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<uint64_t>(0, bound));
}

// Of every length, and often just below p.
Element any_element(const Field& field) {
  Uint256 value;
  for (uint64_t& word : value.words)
    word = *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>());
  const Element reduced = field.reduce(value) >> static_cast<unsigned>(below(8 * field.element_bytes));
  return below(4) == 0 ? field.negate(reduced) : reduced;
}

Matrix any_matrix() {
  const Field& field = fields[below(fields.size())];
  Matrix matrix({field.id, 1 + below(4), 1 + below(3), 1 + below(3), static_cast<Layout>(below(2))});
  for (uint64_t i = 0; i < matrix.shape().elements(); ++i) matrix.set(i, any_element(field));
  return matrix;
}

void check(const std::function<void()>& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 20;
  parameters.maxSuccess = 300;
  const auto result = rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata{}, parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

TEST(RoundTrip, EveryFormatAndFormGivesTheMatrixBack) {
  check([] {
    const Matrix matrix = any_matrix();
    const Shape& shape = matrix.shape();
    const std::array formats{Format::bin, Format::hex, Format::npy, Format::json, Format::text};
    WriteOptions options{formats.at(below(formats.size())), static_cast<Form>(below(2))};
    if (shape.degree > 1 && below(2) == 0) options.nesting = static_cast<Nesting>(below(4));
    const Source source = Source::from_memory("-", written(matrix, options, 1 + below(9)));
    const Matrix again = open_matrix(source, {shape.field(), options.format, options.form, Excess::refuse,
                                              shape.layout, shape.columns, shape.degree})
                             .read();
    RC_ASSERT(bool{again.shape() == shape});
    RC_ASSERT(listed(again) == listed(matrix));
  });
}

std::string any_spelling(const Field& field, const Element& value) {
  const bool negative = below(3) == 0;
  const Element magnitude = negative ? field.negate(value) : value;
  const auto& [w0, w1, w2, w3] = magnitude.words;
  const std::string digits =
      below(2) == 0 ? to_string(magnitude) : fmt::format("0x{:X}{:016x}{:016X}{:016x}", w3, w2, w1, w0);
  const std::string_view quotes = std::array{"", "'", "\""}[below(3)];
  return fmt::format("{0}{1}{2}{0}", quotes, negative ? "-" : "", digits);
}

TEST(RoundTrip, AnySpellingGivesTheSameElements) {
  check([] {
    const Matrix matrix = any_matrix();
    const bool json = below(2) == 0;
    const char* separator = json ? std::array{",", " , ", ",\r\n\t"}[below(3)]
                                 : std::array{" ", "\t", ", ", "; ", "\n", "\r\n\r\n", " # note\n"}[below(7)];
    std::string text = json ? "[" : "";
    for (uint64_t i = 0; i < matrix.shape().elements(); ++i) {
      text += any_spelling(field_of(matrix.shape().field()), matrix.get(i)) + separator;
    }
    if (json) text += "]";
    RC_ASSERT(listed(open_matrix(Source::from_memory("-", text), {matrix.shape().field()}).read()) ==
              listed(matrix));
  });
}

}  // namespace
}  // namespace zkgpu::io
