#include "cli/steps/trust.hpp"

#include "cli/steps/inputs.hpp"

namespace zkgpu::cli {

void Trust::weigh(const Option& option, const std::string& stated, const std::optional<std::string>& usual) {
  if (options_.has(option)) return;
  if (!usual || !takes_defaults_) return take(fmt::format("--{} {}", option.name, stated));
  if (stated == *usual) return;
  throw bad_input("is what the document says, and not the default")
      .about(option.parameter(), stated)
      .remedy("give that option only if your prover uses it");
}

std::optional<std::string> Trust::notice() const {
  if (trusted_.empty()) return std::nullopt;
  return fmt::format("taken from the document on trust: {}; give your own as options{}",
                     fmt::join(trusted_, ", "), options_.has(option::expect) ? "" : " and with --expect");
}

void check_sizes(const Options& options, std::span<const MatrixSize> sizes) {
  const auto check_is = [&](bool agrees, const Option& option) {
    if (agrees) return;
    throw bad_input("contradicts the document, which is of other matrices")
        .about(option.parameter(), options.text(option));
  };
  // To a command that commits it means the first height, and in a document the tallest.
  const uint64_t tallest = std::ranges::max(sizes, {}, &MatrixSize::rows).rows;
  const uint64_t rows = options[option::rows].value_or(tallest);
  check_is(rows == tallest || rows == sizes.front().rows, option::rows);
  const auto widths = one_for_each(option::widths, options[option::widths], sizes.size());
  const auto degrees = one_for_each(option::exts, options[option::exts], sizes.size());
  for (size_t i = 0; i < sizes.size(); ++i) {
    const uint64_t degree = degrees[i].value_or(1), width = sizes[i].row_length / degree;
    check_is(sizes[i].row_length % degree == 0, option::exts);
    check_is(widths[i].value_or(width) == width, option::widths);
  }
}

}  // namespace zkgpu::cli
