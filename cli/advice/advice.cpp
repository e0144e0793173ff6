#include "cli/advice/advice.hpp"

#include "cli/results/result.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/io/matrices/matrix_writer.hpp"

namespace zkgpu::cli {
namespace {

// Returns the changes of --in-montgomery and --out-montgomery that multiply the output by `factor`, if any.
std::optional<Phrases> changes_of_form(const Result& result, const Element& factor) {
  const Options& options = result.options;
  const Field& field = field_of(result.shape().field());
  const Element r = field.montgomery_factor(), r_power = field.power(r, result.conventions->input_power);
  const Element out_factor = options[option::out_montgomery] ? field.inverse(r) : r;
  const Element in_factor = options[option::in_montgomery] ? r_power : field.inverse(r_power);
  if (factor == 1) return Phrases{};
  if (factor == out_factor) return Phrases{options.toggling(option::out_montgomery)};
  if (factor == in_factor) return Phrases{options.toggling(option::in_montgomery)};
  if (factor != field.multiply(in_factor, out_factor)) return std::nullopt;
  return Phrases{options.toggling(option::out_montgomery), options.toggling(option::in_montgomery)};
}

std::string describe_factor(const Result& result, const Element& factor) {
  const Field& field = field_of(result.shape().field());
  if (factor == field.montgomery_factor()) return "in Montgomery form";
  if (factor == field.inverse(field.montgomery_factor()))
    return result.form == Form::montgomery ? "in canonical form, not Montgomery"
                                           : "divided by the Montgomery factor";
  const uint64_t n = result.shape().rows;
  if (factor == field.reduce(n)) return fmt::format("scaled by n = {}", n);
  if (field.multiply(factor, field.reduce(n)) == 1) return fmt::format("scaled by 1/n = 1/{}", n);
  return "scaled by the constant " + (factor == field.negate(1) ? "-1" : to_string(factor));
}

std::string describe(const Result& result, const Explanation& explanation) {
  Phrases causes = explanation.causes;
  if (explanation.rest.is_bit_reversed)
    causes.push_back(fmt::format("with its rows in {} order", name_of(opposite(result.conventions->order))));
  if (explanation.rest.is_transposed) causes.emplace_back("transposed");
  if (explanation.rest.factor != 1) causes.push_back(describe_factor(result, explanation.rest.factor));
  return fmt::format("{}{}{}", explanation.subject, causes.empty() ? "" : " ", fmt::join(causes, " and "));
}

// This goes by the command's own option where it has one.
std::string storage_change(const Result& result, const Option& option, std::string_view value) {
  const std::string change = result.options.spelt(option, value);
  if (result.options.usage().takes(option)) return "use " + change;
  if (result.options.is_in_job()) return "follow it by a convert step with " + change;
  const Shape& shape = result.shape();
  return fmt::format("pipe the result to zkgpu convert -f {} --width {}{} --layout {} {}",
                     field_of(shape.field()).name, shape.columns,
                     shape.degree > 1 ? fmt::format(" --ext {}", shape.degree) : "", name_of(shape.layout),
                     change);
}

// Returns none unless together they make a match.
std::optional<Phrases> changes_for(const Result& result, const Explanation& explanation) {
  const Diagnosis& rest = explanation.rest;
  std::optional<Phrases> changes = changes_of_form(result, rest.factor);
  if (!changes || ((rest.is_bit_reversed || rest.is_transposed) && result.commitment() != nullptr))
    return std::nullopt;
  changes->insert(changes->begin(), explanation.changes.begin(), explanation.changes.end());
  if (rest.is_bit_reversed)
    changes->push_back(
        storage_change(result, option::out_order, name_of(opposite(result.conventions->order))));
  if (rest.is_transposed)
    changes->push_back(storage_change(result, option::out_layout, name_of(opposite(result.shape().layout))));
  return changes;
}

}  // namespace

std::optional<std::string> advice(const Result& result, const Expectation& expected, Session& session) {
  const Matrix ours = result.values().matrix(), theirs = expected.values.data(session).matrix();
  std::vector<std::byte> our_room, their_room;
  if (is_raw(expected.values.format().format) &&
      std::ranges::equal(
          io::as_stored(ours.shape().type, result.form, io::Endian::big, ours.bytes(), our_room),
          io::as_stored(ours.shape().type, result.form, io::Endian::little, theirs.bytes(), their_room))) {
    return "The expected data is this result in the other byte order: use " +
           result.options.spelt(option::out_endian, name_of(opposite(result.endian)));
  }
  if (!result.conventions) return std::nullopt;
  std::vector<Explanation> found;
  if (const auto diagnosis = diagnose(ours, theirs)) found.push_back({.rest = *diagnosis});
  const bool is_storage = !found.empty();
  if (result.conventions->explain && (!is_storage || !changes_for(result, found.front())))
    std::ranges::move(result.conventions->explain(theirs, session), std::back_inserter(found));
  // An explanation that needs several causes, and that no options reproduce, is likely a coincidence.
  std::erase_if(found,
                [&](const Explanation& one) { return one.changes.size() > 1 && !changes_for(result, one); });
  if (found.empty()) return std::nullopt;

  const Explanation& best = *std::ranges::min_element(found, {}, [&](const Explanation& one) {
    const std::optional<Phrases> changes = changes_for(result, one);
    return std::pair(!changes, changes.value_or(one.changes).size());
  });
  // A factor such as n is the plainer cause, even where only another NTT would match.
  const std::string cause = "The expected data is " + describe(result, is_storage ? found.front() : best);
  // A document says itself which form it has, so no option would change how it is read.
  const std::optional<Phrases> changes = expected.stated.empty() ? changes_for(result, best) : std::nullopt;
  return changes && !changes->empty() ? fmt::format("{}: {}", cause, fmt::join(*changes, " and ")) : cause;
}

}  // namespace zkgpu::cli
