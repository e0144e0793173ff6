#include "cli/results/result.hpp"

#include "cli/terminal/console.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/data/region.hpp"
#include "engine/io/matrices/matrix_writer.hpp"
#include "engine/runner/verify.hpp"

namespace zkgpu::cli {
namespace {

// A stored list is flat, or holds the result's entries or its lines.
void check_shape(const Shape& shape, std::span<const uint64_t> lengths) {
  if (lengths.empty() || (lengths.size() == 1 && lengths[0] == shape.line_length())) return;
  if (lengths.size() == 1 && shape.degree > 1 && lengths[0] == shape.degree) return;
  const bool entries_agree =
      lengths.size() == 2 && (shape.degree == 1 || lengths[1] == 1 || lengths[1] == shape.degree);
  if (entries_agree && lengths[0] * lengths[1] == shape.line_length()) return;
  const std::string_view lines = shape.layout == Layout::rows ? "rows" : "columns";
  throw mismatch(
      fmt::format("the elements agree, but the result has {0} of {1}, and the expected data {0} of {2}",
                  lines, shape.line_length(), fmt::join(lengths, " entries of ")));
}

}  // namespace

Result::Result(Options step_options, MatrixFormat own_format, std::optional<Conventions> own_conventions)
    : options(std::move(step_options)),
      format(std::move(own_format)),
      form(options[option::out_montgomery] ? Form::montgomery : Form::canonical),
      endian(options[option::out_endian].value_or(io::Endian::little)),
      conventions(std::move(own_conventions)) {}

io::Format Result::format_at(const std::string& path) const {
  return options[option::to].value_or(io::format_of_extension(path).value_or(format.format));
}

void Result::write(io::Format wanted, io::Output& output) const {
  if (is_binary(wanted) && output.is_terminal()) wanted = io::Format::json;
  clear_progress();
  if (const auto document = wanted == io::Format::json ? json() : std::nullopt)
    return output.write(*document);
  const Phase phase("writing");
  io::MatrixWriter writer(output, shape(), {wanted, form, format.nesting, endian});
  uint64_t written = 0;
  stream([&](std::span<const std::byte> piece) {
    if (output.is_terminal()) clear_progress();
    writer.write(piece);
    phase.advance(written += piece.size(), shape().bytes());
  });
}

void Result::compare(const Expectation& expected, Session& session) const {
  const Phase phase("comparing");
  for (const Setting& own : settings) {
    const auto stated = std::ranges::find(expected.stated, own.parameter, &Setting::parameter);
    if (stated == expected.stated.end() || stated->value == own.value) continue;
    throw failed_check("is {} here, and {} in the expected result", own.value, stated->value)
        .about(own.parameter)
        .within(options.name_of(option::expect) + " failed");
  }
  compare_contents(expected, session);
}

void Result::compare_values(const Expectation& expected, Session& session,
                            std::string_view last_advice) const {
  const Matrix theirs = expected.values.data(session).matrix();
  if (theirs.shape().elements() != shape().elements())
    throw mismatch(fmt::format("the result has {} elements, and the expected data {}", shape().elements(),
                               theirs.shape().elements()));
  Comparison comparison = zkgpu::compare(values(), theirs);
  const std::span<const uint64_t> lengths = expected.values.format().inner_lengths;
  // Digests may be stored in lists of their own, such as a cap for each batch.
  const bool holds_digests = commitment() != nullptr || fri_proof() != nullptr;
  if (comparison.differing == 0)
    return check_shape(shape(), holds_digests && lengths.size() == 2 && lengths[1] == shape().line_length()
                                    ? lengths.last(1)
                                    : lengths);
  // The values are shown as they stand in the file.
  for (Difference& difference : comparison.first) {
    if (!shape().type.is_field()) break;
    for (Uint384* value : {&difference.actual, &difference.expected})
      *value = field_of(shape().field()).multiply(Element{*value}, factor_into(form, shape().field()));
  }
  std::string help = advice(*this, expected, session).value_or(std::string(last_advice));
  if (help.empty() && comparison.differing > 1) help = locate_differences(values().matrix(), theirs);
  throw mismatch(to_string(comparison) + (help.empty() ? "" : ". " + help));
}

Error mismatch(std::string_view cause) {
  return failed_check("failed: {}", cause).about(option::expect.parameter());
}

Operand digest_list(const HashKind& hash, const std::vector<Digest>& digests) {
  Shape flat{digests_shape(hash, 0).type, 0};
  for (const Digest& digest : digests) flat.rows += digest.size();
  return {{flat, io::Format::json}, Data(matrix_of_rows(flat, digests))};
}

}  // namespace zkgpu::cli
