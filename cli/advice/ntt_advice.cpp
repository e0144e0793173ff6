// Puts an NTT that matches the expected data in the terms of ntt's options.
#include "cli/commands/ntt_options.hpp"
#include "cli/steps/field_and_hash.hpp"

namespace zkgpu::cli::ntt_command {
namespace {

// Returns the options that ask for the spec, but for its output's order. A flag's value is empty.
std::map<const Option*, std::string> options_for(const NttSpec& spec, const Shape& input,
                                                 const Prover* prover) {
  const Field& field = field_of(input.field());
  const uint64_t rows = pow2(spec.log_size);
  const bool is_negacyclic = spec.shift != 1 && field.multiply(spec.shift, spec.shift) == spec.root;
  std::map<const Option*, std::string> wanted;
  if (spec.transform == Transform::inverse) wanted[&inverse];
  if (spec.transform == Transform::extend) wanted[&blowup] = std::to_string(rows / input.rows);
  if (spec.transform == Transform::forward && rows > input.rows) wanted[&size] = std::to_string(rows);
  if (spec.in_order != Order::natural) wanted[&option::in_order] = name_of(spec.in_order);
  if (spec.shift == field.generator || is_negacyclic) {
    wanted[is_negacyclic ? &negacyclic : &coset];
  } else if (spec.shift != 1 || spec.transform == Transform::extend) {
    wanted[&shift] = to_string(spec.shift);
  }
  // A negacyclic NTT takes its shift from the root.
  const Element& highest_root = is_negacyclic ? spec.shift : spec.root;
  if (highest_root != field.root_from(root_base(prover, field.id), spec.log_size + (is_negacyclic ? 1 : 0)))
    wanted[&root] = to_string(highest_root);
  return wanted;
}

Explanation explain(const Options& options, const NttSpec& ours, const Shape& input,
                    const TransformMatch& match) {
  const NttSpec& theirs = match.spec;
  const auto name = std::array{"the forward NTT", "the inverse NTT", "the extension of the input as values"};
  Explanation found{theirs.transform == ours.transform ? "this NTT"
                                                       : name.at(static_cast<size_t>(theirs.transform))};
  found.rest = {theirs.out_order != ours.out_order, false, match.factor};
  if (theirs.in_order != ours.in_order)
    found.causes.push_back(fmt::format("of input in {} order", name_of(theirs.in_order)));
  if (theirs.shift != ours.shift)
    found.causes.push_back(theirs.shift == 1 ? "with no shift"
                                             : "on the coset of " + to_string(theirs.shift));
  if (theirs.root != ours.root) found.causes.emplace_back("under another root of unity");

  const auto had = options_for(ours, input, chosen_prover(options)),
             wanted = options_for(theirs, input, chosen_prover(options));
  for (const Option* option : options.usage().options()) {
    const bool is_same =
        had.contains(option) && wanted.contains(option) && had.at(option) == wanted.at(option);
    // --shift may have said what another option says.
    const bool was_given = had.contains(option) || (option == &shift && theirs.shift != ours.shift);
    if (wanted.contains(option) && !is_same)
      found.changes.push_back((option->syntax == Syntax::flag ? "add " : "use ") +
                              options.spelt(*option, wanted.at(option)));
    if (!wanted.contains(option) && was_given && options.has(*option))
      found.changes.push_back(options.dropping(*option));
  }
  return found;
}

}  // namespace

std::vector<Explanation> other_transforms(const Options& options, const NttSpec& ours, const Matrix& input,
                                          const Matrix& expected) {
  std::vector<Explanation> explanations;
  for (const TransformMatch& match : matching_transforms(ours, input, expected))
    explanations.push_back(explain(options, ours, input.shape(), match));
  return explanations;
}

}  // namespace zkgpu::cli::ntt_command
