#include "cli/steps/verifier_options.hpp"

#include "cli/steps/inputs.hpp"

namespace zkgpu::cli {

void require_trusted_result(const Options& options) {
  if (options.has(option::expect)) return;
  throw bad_input("a check needs something that you trust, since a forger's document is consistent too")
      .remedy(fmt::format("add {} with a trusted document, or with the root and then {} and {}",
                          options.spelt(option::expect, "FILE"), options.name_of(option::heights),
                          options.name_of(option::widths)));
}

void check_sizes(const Options& options, std::span<const MatrixSize> sizes) {
  constexpr std::string_view contradiction = "contradicts the document, which is of other matrices";
  const auto heights = one_for_each(option::heights, options[option::heights], sizes.size());
  const auto widths = one_for_each(option::widths, options[option::widths], sizes.size());
  const auto degrees = one_for_each(option::exts, options[option::exts], sizes.size());
  for (size_t i = 0; i < sizes.size(); ++i) {
    const uint64_t degree = degrees[i].value_or(1);
    if (sizes[i].row_length % degree != 0) options.forbid(option::exts, contradiction);
    if (widths[i] != sizes[i].row_length / degree) options.forbid(option::widths, contradiction);
    if (heights[i] && heights[i] != sizes[i].rows && (i == 0 || options[option::heights]->size() > 1))
      options.forbid(option::heights, contradiction);
  }
}

void require_sizes(const Options& options, std::span<const MatrixSize> sizes) {
  options.require(option::heights, "the height of each matrix, since a bare root does not fix it");
  options.require(option::widths, "the width of each matrix, since a bare root does not fix it");
  if (options[option::widths]->size() != sizes.size()) {
    throw bad_input("the document is of {} matrices, and one width is one matrix", sizes.size())
        .remedy("if yours are that many too, give a value for each with", parameter::columns);
  }
  const bool is_level = std::ranges::count(sizes, sizes[0].rows, &MatrixSize::rows) == std::ssize(sizes);
  if (!is_level && options[option::heights]->size() == 1) {
    throw bad_input("the document's matrices are of several heights, and one height is every matrix's")
        .remedy("if yours are too, give a value for each with", parameter::rows);
  }
}

void require_field(const Options& options, const HashKind& hash) {
  // Keccak reads an element's Montgomery form, so under another field the same root opens to other values.
  if (needs_field(hash)) options.require(option::field, "since a bare root of keccak does not fix it");
}

void check_settings(const Options& options, std::span<const Setting> wanted,
                    std::span<const Setting> stated) {
  const auto [ours, theirs] = std::ranges::mismatch(wanted, stated);
  if (theirs == stated.end()) return;
  options.forbid(options.usage().option_for(theirs->parameter),
                 "contradicts the document" + (theirs->value.empty() ? "" : ", which has " + theirs->value));
  throw bad_input("is what the document says, and not the default")
      .about(theirs->parameter, theirs->value)
      .remedy("give that option only if your prover uses it");
}

}  // namespace zkgpu::cli
