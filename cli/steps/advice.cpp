#include "cli/steps/advice.hpp"

#include <fmt/ranges.h>

#include "cli/usage/shared_options.hpp"
#include "engine/runner/diagnosis.hpp"

namespace zkgpu::cli {
namespace {

using Phrases = std::vector<std::string>;

// A flag, and the factor by which adding or dropping it multiplies what is written.
struct Toggle {
  const Flag* flag;
  Element factor;
};

const Field& result_field(const Step& step) { return field_of(step.result().shape.field); }

std::optional<Conventions::OfTransform> transform_of(const Step& step) {
  return step.conventions()->transform;
}

// Returns none where another root would do more than permute the rows.
std::optional<RowPowers> row_powers(const Step& step) {
  const auto transform = transform_of(step);
  if (!transform || transform->spec.transform == Transform::extend) return std::nullopt;
  if (transform->spec.transform == Transform::inverse && transform->spec.shift != 1) return std::nullopt;
  return RowPowers{transform->is_negacyclic ? RootPowers::odd : RootPowers::all, transform->spec.out_order};
}

std::vector<Toggle> toggles_of(const Step& step) {
  const Field& field = result_field(step);
  std::vector<Toggle> toggles;
  const auto offer = [&](const Flag& flag, const Element& when_added) {
    toggles.push_back({&flag, step.options().has(flag) ? field.inverse(when_added) : when_added});
  };
  offer(option::out_montgomery, field.montgomery_factor());
  if (step.conventions()->homogeneity != Homogeneity::none) {
    const uint64_t power = step.conventions()->homogeneity == Homogeneity::linear ? 1 : 2;
    offer(option::in_montgomery, field.inverse(field.power(field.montgomery_factor(), power)));
  }
  // With no shift, the inverse is the transform by the inverse root, over n.
  if (const auto transform = transform_of(step);
      row_powers(step) && transform->spec.shift == 1 && transform->inverse != nullptr) {
    offer(*transform->inverse, field.inverse(field.reduce(step.result().shape.rows)));
  }
  return toggles;
}

// Returns the first set of flags whose factors come to `factor`, or none.
std::vector<const Flag*> flags_for(const Step& step, const Element& factor) {
  const std::vector<Toggle> toggles = toggles_of(step);
  for (size_t set = 0; set < size_t{1} << toggles.size(); ++set) {
    std::vector<const Flag*> flags;
    Element product = 1;
    for (size_t i = 0; i < toggles.size(); ++i) {
      if ((set >> i & 1) == 0) continue;
      flags.push_back(toggles[i].flag);
      product = result_field(step).multiply(product, toggles[i].factor);
    }
    if (product == factor) return flags;
  }
  return {};
}

std::string describe_factor(const Step& step, const Diagnosis& diagnosis) {
  if (diagnosis.scaling == Scaling::to_montgomery) return "in Montgomery form";
  if (diagnosis.scaling == Scaling::from_montgomery) {
    return step.options().has(option::out_montgomery) ? "in canonical form, not Montgomery"
                                                      : "divided by the Montgomery factor";
  }
  const Field& field = result_field(step);
  const uint64_t n = step.result().shape.rows;
  if (transform_of(step) && diagnosis.factor == field.reduce(n)) return fmt::format("scaled by n = {}", n);
  if (transform_of(step) && field.multiply(diagnosis.factor, field.reduce(n)) == 1) {
    return fmt::format("scaled by 1/n = 1/{}", n);
  }
  return "scaled by the constant " +
         (diagnosis.factor == field.negate(1) ? "-1" : to_string(diagnosis.factor));
}

Phrases causes(const Step& step, const Diagnosis& diagnosis) {
  Phrases all;
  if (diagnosis.root_power != 1) all.emplace_back("ordered by another root of unity");
  if (includes(diagnosis.rearrangement, Rearrangement::bit_reversed))
    all.emplace_back("with its rows in bit-reversed order");
  if (includes(diagnosis.rearrangement, Rearrangement::transposed)) all.emplace_back("transposed");
  if (diagnosis.scaling != Scaling::none) all.push_back(describe_factor(step, diagnosis));
  return all;
}

std::string use_root(const Step& step, const Element& root, unsigned log_order) {
  const Field& field = result_field(step);
  const auto is_root_of = [&](const Prover* prover) {
    return !transform_of(step)->root_is_given &&
           root == field.root_from(root_base(prover, field.id), log_order);
  };
  const std::string option = "--root " + to_string(root);
  if (is_root_of(nullptr)) return "drop --like or use " + option;
  for (const Prover& prover : provers) {
    if (is_root_of(&prover)) return fmt::format("use --like {} or {}", prover.name, option);
  }
  return "use " + option;
}

// Returns nothing where the root is right as it is. Turning the transform round inverts its root.
std::optional<std::string> root_remedy(const Step& step, uint64_t power, bool turned_round) {
  const std::optional<RowPowers> rows = row_powers(step);
  if (!rows) return std::nullopt;
  const NttSpec spec = transform_of(step)->spec;
  const bool odd = rows->powers == RootPowers::odd;
  const unsigned log_order = spec.log_size + (odd ? 1 : 0);
  const Element& ours = odd ? spec.shift : spec.root;
  const Element theirs = result_field(step).power(ours, turned_round ? pow2(log_order) - power : power);
  return theirs == ours ? std::nullopt : std::optional(use_root(step, theirs, log_order));
}

// This goes by the command's own option where it has one.
std::string storage_remedy(const Step& step, Rearrangement how) {
  const Shape& shape = step.result().shape;
  const bool by_rows = shape.layout == Layout::rows;
  const Option* change_by = &option::out_order;
  if (how == Rearrangement::transposed) change_by = &option::out_layout;
  const std::string_view other_layout = by_rows ? "columns" : "rows";
  const std::string_view other_order =
      step.conventions()->order == Order::natural ? "bit-reversed" : "natural";
  const std::string change =
      fmt::format("--{} {}", change_by->name, how == Rearrangement::transposed ? other_layout : other_order);
  if (step.options().usage().takes(*change_by)) return "use " + change;
  return fmt::format("pipe the result to zkgpu convert -f {} --width {}{} --layout {} {}",
                     result_field(step).name, shape.columns,
                     shape.degree > 1 ? fmt::format(" --ext {}", shape.degree) : "",
                     by_rows ? "rows" : "columns", change);
}

// Returns none unless together they make a match.
Phrases remedies(const Step& step, const Diagnosis& diagnosis, bool is_document) {
  const bool rearranged = diagnosis.rearrangement != Rearrangement::none;
  const std::vector<const Flag*> flags = flags_for(step, diagnosis.factor);
  if (rearranged && dynamic_cast<const DocumentStep*>(&step) != nullptr) return {};
  if (is_document && diagnosis.scaling != Scaling::constant) {
    return {"correct that document's \"montgomery\""};
  }
  if (flags.empty() && diagnosis.scaling != Scaling::none) return {};

  Phrases all;
  for (const Flag* flag : flags) {
    all.push_back(fmt::format("{} --{}", step.options().has(*flag) ? "drop" : "add", flag->name));
  }
  const bool turned_round = transform_of(step) && std::ranges::count(flags, transform_of(step)->inverse) > 0;
  if (const auto remedy = root_remedy(step, diagnosis.root_power, turned_round)) all.push_back(*remedy);
  for (const Rearrangement part : {Rearrangement::bit_reversed, Rearrangement::transposed}) {
    if (includes(diagnosis.rearrangement, part)) all.push_back(storage_remedy(step, part));
  }
  return all;
}

}  // namespace

std::string advice(const Step& step, const Matrix& expected, bool is_document) {
  if (!step.conventions()) return "";
  const auto diagnosis = diagnose(step.values().matrix(), expected, row_powers(step));
  if (!diagnosis) return "";
  const Phrases changes = remedies(step, *diagnosis, is_document);
  return fmt::format("The expected data is this result {}{}{}", fmt::join(causes(step, *diagnosis), " and "),
                     changes.empty() ? "" : ": ", fmt::join(changes, " and "));
}

}  // namespace zkgpu::cli
