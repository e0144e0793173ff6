#include "cli/steps/verifier_options.hpp"

#include "cli/steps/inputs.hpp"

namespace zkgpu::cli {
namespace {

void check_is(bool agrees, const Options& options, const Option& option) {
  if (agrees) return;
  throw bad_input("contradicts the document, which is of other matrices")
      .about(option.parameter(), options.text(option));
}

}  // namespace

void require_trusted_result(const Options& options) {
  if (options.has(option::expect)) return;
  throw bad_input(
      "a check needs something that you trust, since a forger's document is consistent too; add {} with a "
      "trusted document, "
      "or with the root and then {} and {}",
      options.spelt(option::expect, "FILE"), options.name_of(option::heights),
      options.name_of(option::widths));
}

void check_sizes(const Options& options, std::span<const MatrixSize> sizes) {
  const auto heights = one_for_each(option::heights, options[option::heights], sizes.size());
  const auto widths = one_for_each(option::widths, options[option::widths], sizes.size());
  const auto degrees = one_for_each(option::exts, options[option::exts], sizes.size());
  for (size_t i = 0; i < sizes.size(); ++i) {
    const uint64_t degree = degrees[i].value_or(1), width = sizes[i].row_length / degree;
    check_is(sizes[i].row_length % degree == 0, options, option::exts);
    check_is(widths[i].value_or(width) == width, options, option::widths);
    if (heights[i] && (i == 0 || options[option::heights]->size() > 1))
      check_is(heights[i] == sizes[i].rows, options, option::heights);
  }
}

void require_sizes(const Options& options, std::span<const MatrixSize> sizes) {
  options.require(option::heights, "the height of each matrix, since a bare root does not fix it");
  options.require(option::widths, "the width of each matrix, since a bare root does not fix it");
  if (options[option::widths]->size() != sizes.size()) {
    throw bad_input("the document is of {} matrices, and one width is one matrix", sizes.size())
        .remedy("if yours are that many too, give a value for each with", parameter::columns);
  }
  const auto heights = one_for_each(option::heights, options[option::heights], sizes.size());
  if (!std::ranges::equal(
          heights, sizes, {}, [](const auto& height) { return *height; }, &MatrixSize::rows)) {
    throw bad_input("the document's matrices are of several heights, and one height is every matrix's")
        .remedy("if yours are too, give a value for each with", parameter::rows);
  }
}

void require_field(const Options& options, const HashKind& hash) {
  // Keccak reads an element's Montgomery form, so under another field the same root opens to other values.
  if (needs_field(hash)) options.require(option::field, "since a bare root of keccak does not fix it");
}

Error not_the_default(const Setting& stated) {
  return bad_input("is what the document says, and not the default")
      .about(stated.parameter, stated.value)
      .remedy("give that option only if your prover uses it");
}

}  // namespace zkgpu::cli
