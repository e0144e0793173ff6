#include "cli/advice/advice.hpp"

#include <fmt/ranges.h>

#include "cli/usage/shared_options.hpp"
#include "engine/io/matrices/matrix_writer.hpp"

namespace zkgpu::cli {
namespace {

// A flag, and the factor by which adding or dropping it multiplies what is written.
struct Toggle {
  const Flag* flag;
  Element factor;
};

const Field& result_field(const Step& step) { return field_of(step.result().shape.field); }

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
  return toggles;
}

// Returns the first set of flags whose factors come to `factor`, if there is one.
std::optional<Phrases> toggles_for(const Step& step, const Element& factor) {
  const std::vector<Toggle> toggles = toggles_of(step);
  for (size_t set = 0; set < size_t{1} << toggles.size(); ++set) {
    Phrases changes;
    Element product = 1;
    for (size_t i = 0; i < toggles.size(); ++i) {
      if ((set >> i & 1) == 0) continue;
      changes.push_back(toggle(step.options(), *toggles[i].flag));
      product = result_field(step).multiply(product, toggles[i].factor);
    }
    if (product == factor) return changes;
  }
  return std::nullopt;
}

bool is_montgomery_factor(const Field& field, const Element& factor) {
  return factor == field.montgomery_factor() || field.multiply(factor, field.montgomery_factor()) == 1;
}

std::string describe_factor(const Step& step, const Element& factor) {
  const Field& field = result_field(step);
  if (factor == field.montgomery_factor()) return "in Montgomery form";
  if (is_montgomery_factor(field, factor)) {
    return step.options().has(option::out_montgomery) ? "in canonical form, not Montgomery"
                                                      : "divided by the Montgomery factor";
  }
  const uint64_t n = step.result().shape.rows;
  if (factor == field.reduce(n)) return fmt::format("scaled by n = {}", n);
  if (field.multiply(factor, field.reduce(n)) == 1) return fmt::format("scaled by 1/n = 1/{}", n);
  return "scaled by the constant " + (factor == field.negate(1) ? "-1" : to_string(factor));
}

std::string describe(const Step& step, const Account& account) {
  Phrases causes = account.causes;
  if (account.rest.is_bit_reversed) {
    causes.emplace_back(step.conventions()->order == Order::natural ? "with its rows in bit-reversed order"
                                                                    : "with its rows in natural order");
  }
  if (account.rest.is_transposed) causes.emplace_back("transposed");
  if (account.rest.factor != 1) causes.push_back(describe_factor(step, account.rest.factor));
  return fmt::format("{}{}{}", account.subject, causes.empty() ? "" : " ", fmt::join(causes, " and "));
}

// This goes by the command's own option where it has one.
std::string storage_change(const Step& step, Layout layout, const Option& option, std::string_view value) {
  const Options& options = step.options();
  const std::string change = options.spelt(option, value);
  if (options.usage().takes(option)) return "use " + change;
  if (options.is_in_job()) return "follow it by a convert step with " + change;
  const Shape& shape = step.result().shape;
  return fmt::format("pipe the result to zkgpu convert -f {} --width {}{} --layout {} {}",
                     result_field(step).name, shape.columns,
                     shape.degree > 1 ? fmt::format(" --ext {}", shape.degree) : "", name_of(layout), change);
}

// Returns none unless together they make a match.
std::optional<Phrases> changes_for(const Step& step, const Account& account, bool is_document) {
  const Diagnosis& rest = account.rest;
  if (!account.has_options) return std::nullopt;
  if ((rest.is_bit_reversed || rest.is_transposed) && dynamic_cast<const DocumentStep*>(&step) != nullptr)
    return std::nullopt;
  if (is_document && is_montgomery_factor(result_field(step), rest.factor))
    return Phrases{"correct that document's \"montgomery\""};
  std::optional<Phrases> changes = toggles_for(step, rest.factor);
  if (!changes) return std::nullopt;
  changes->insert(changes->begin(), account.changes.begin(), account.changes.end());
  const Layout layout = account.layout.value_or(step.result().shape.layout);
  if (rest.is_bit_reversed) {
    changes->push_back(
        storage_change(step, layout, option::out_order, name_of(opposite(step.conventions()->order))));
  }
  if (rest.is_transposed)
    changes->push_back(storage_change(step, layout, option::out_layout, name_of(opposite(layout))));
  return changes;
}

}  // namespace

std::string toggle(const Options& options, const Flag& flag) {
  return options.has(flag) ? options.dropping(flag) : "add " + options.spelt(flag);
}

std::optional<std::string> byte_order_advice(const Step& step, const Matrix& expected) {
  const Matrix actual = step.values().matrix();
  std::vector<std::byte> ours, theirs;
  if (!std::ranges::equal(
          io::as_stored(actual.shape(), step.form(), io::Endian::big, actual.bytes(), ours),
          io::as_stored(actual.shape(), step.form(), io::Endian::little, expected.bytes(), theirs)))
    return std::nullopt;
  return "The expected data is this result in the other byte order: use " +
         step.options().spelt(option::out_endian, name_of(opposite(step.endian())));
}

std::optional<std::string> advice(const Step& step, const Matrix& expected, bool is_document,
                                  Session& session) {
  if (!step.conventions()) return std::nullopt;
  std::vector<Account> accounts;
  if (const auto diagnosis = diagnose(step.values().matrix(), expected))
    accounts.push_back({.rest = *diagnosis});
  const bool is_storage = !accounts.empty();
  if (!is_storage || !changes_for(step, accounts.front(), is_document))
    std::ranges::move(step.accounts_of(expected, session), std::back_inserter(accounts));
  // Several causes that no options bring about are more likely a coincidence of the algebra than what went
  // wrong.
  std::erase_if(accounts, [&](const Account& account) {
    return account.changes.size() > 1 && !changes_for(step, account, is_document);
  });
  if (accounts.empty()) return std::nullopt;

  const Account& best = *std::ranges::min_element(accounts, {}, [&](const Account& account) {
    const std::optional<Phrases> changes = changes_for(step, account, is_document);
    return std::pair(!changes, changes.value_or(account.changes).size());
  });
  // A factor such as n is the plainer cause, even where only another transform would match.
  const std::string cause = "The expected data is " + describe(step, is_storage ? accounts.front() : best);
  const std::optional<Phrases> changes = changes_for(step, best, is_document);
  return changes && !changes->empty() ? fmt::format("{}: {}", cause, fmt::join(*changes, " and ")) : cause;
}

}  // namespace zkgpu::cli
