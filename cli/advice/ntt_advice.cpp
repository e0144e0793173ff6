// Puts a transform that matches the expected data in the terms of ntt's options.
#include "cli/advice/advice.hpp"
#include "cli/advice/ntt_diagnosis.hpp"
#include "cli/commands/ntt_options.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "engine/base/parallel.hpp"

namespace zkgpu::cli::ntt_command {
namespace {

class Accountant {
 public:
  Accountant(const Options& options, const NttSpec& ours, const Shape& input, const TransformMatch& match)
      : options_(options), field_(field_of(input.field)), ours_(ours), theirs_(match.spec), input_(input) {
    account_.subject = "this transform";
    account_.layout = match.in_layout;
    account_.rest = {theirs_.out_order != ours.out_order, match.out_layout != match.in_layout, match.factor};
  }

  Account account() && {
    if (theirs_.transform != ours_.transform) change_direction();
    if (theirs_.in_order != ours_.in_order) {
      account_.causes.push_back(fmt::format("of input in {} order", name_of(theirs_.in_order)));
      use(option::in_order, name_of(theirs_.in_order));
    }
    if (const Layout layout = account_.layout.value(); layout != input_.layout) {
      account_.causes.push_back(fmt::format("of input stored by {}", name_of(layout)));
      use(option::layout, name_of(layout));
    }
    const Option* shifting = shift_option();
    change_shift(shifting);
    // A negacyclic transform takes its shift from the root.
    shifting == &negacyclic ? change_root(theirs_.shift, theirs_.log_size + 1)
                            : change_root(theirs_.root, theirs_.log_size);
    return std::move(account_);
  }

 private:
  void use(const Option& option, std::string_view value) {
    account_.changes.push_back("use " + options_.spelt(option, value));
  }
  void drop(const Option& option) {
    if (options_.has(option)) account_.changes.push_back(options_.dropping(option));
  }

  void change_direction() {
    for (const Option* option : std::initializer_list<const Option*>{&inverse, &blowup, &size}) drop(*option);
    const uint64_t rows = pow2(theirs_.log_size);
    if (theirs_.transform == Transform::inverse) {
      account_.subject = "the inverse transform";
      account_.changes.push_back(toggle(options_, inverse));
    } else if (theirs_.transform == Transform::extend) {
      account_.subject = "the extension of the input as values";
      use(blowup, std::to_string(rows / input_.rows));
    } else {
      account_.subject = "the forward transform";
      if (rows > input_.rows) use(size, std::to_string(rows));
    }
  }

  // Returns the option that gives their shift, or null where none is needed.
  [[nodiscard]] const Option* shift_option() const {
    const bool is_square_root = field_.multiply(theirs_.shift, theirs_.shift) == theirs_.root;
    if (options_.has(shift) && theirs_.shift == ours_.shift) return &shift;
    if (theirs_.shift == 1) return theirs_.transform == Transform::extend ? &shift : nullptr;
    if (theirs_.shift == field_.generator) return &coset;
    return is_square_root ? static_cast<const Option*>(&negacyclic) : &shift;
  }

  void change_shift(const Option* wanted) {
    const bool is_given = wanted != nullptr && options_.has(*wanted);
    if (is_given && (wanted != &shift || theirs_.shift == ours_.shift)) return;
    for (const Option* option : std::initializer_list<const Option*>{&coset, &shift, &negacyclic}) {
      if (option != wanted) drop(*option);
    }
    if (wanted == &shift) {
      use(shift, to_string(theirs_.shift));
    } else if (wanted != nullptr) {
      account_.changes.push_back("add " + options_.spelt(*wanted));
    }
    if (theirs_.shift == ours_.shift) return;
    account_.causes.push_back(theirs_.shift == 1      ? "with no shift"
                              : wanted == &negacyclic ? "on the zeros of x^n + 1"
                                                      : "on the coset of " + to_string(theirs_.shift));
  }

  void change_root(const Element& wanted, unsigned log_order) {
    const auto is_root_of = [&](const Prover* prover) {
      return !options_.has(root) && wanted == field_.root_from(root_base(prover, field_.id), log_order);
    };
    if (is_root_of(chosen_prover(options_))) return;
    for (Element given = options_.in_field(root, field_.id).value_or(1); given != 1;
         given = field_.multiply(given, given)) {
      if (given == wanted) return;
    }
    account_.causes.emplace_back("under another root of unity");
    const std::string setting = options_.spelt(root, to_string(wanted));
    const auto prover =
        std::ranges::find_if(provers, [&](const Prover& other) { return is_root_of(&other); });
    // The prover may be what names the field.
    const bool names_field = !options_.has(option::field) && options_.has(option::like);
    account_.changes.push_back(
        names_field || prover == provers.end() ? "use " + setting
        : is_root_of(nullptr)
            ? fmt::format("{} or use {}", options_.dropping(option::like), setting)
            : fmt::format("use {} or {}", options_.spelt(option::like, prover->name), setting));
  }

  const Options& options_;
  const Field& field_;
  const NttSpec& ours_;
  const NttSpec& theirs_;
  const Shape& input_;
  Account account_;
};

// Whether the test holds at each place of so many rows.
bool holds_by_rows(const Shape& shape, uint64_t rows, const auto& holds) {
  return !find_first(0, rows * shape.row_length(), grain_for(64),
                     [&](uint64_t i) { return !holds(i / shape.row_length(), i % shape.row_length()); });
}

}  // namespace

std::optional<Account> common_mistake(const NttSpec& ours, const Matrix& actual, const Matrix& expected) {
  const Shape& shape = actual.shape();
  const Field& field = field_of(shape.field);
  const uint64_t n = shape.rows;
  if (n < 4) return std::nullopt;
  const auto in = [&](const Matrix& matrix, uint64_t row, uint64_t place) {
    return matrix.get(
        shape.index(ours.out_order == Order::natural ? row : reverse_bits(row, ours.log_size), place));
  };
  const auto mistake = [](std::string cause) {
    return Account{.subject = "this transform", .causes = {std::move(cause)}, .has_options = false};
  };
  if (holds_by_rows(shape, n,
                    [&](uint64_t i, uint64_t j) { return in(expected, i, j) == in(actual, 2 * i % n, j); }))
    return mistake(fmt::format("under a root of order {}, where {} is needed", n / 2, n));
  const auto is_halved = [&](uint64_t i, uint64_t j) { return in(expected, 2 * i, j) == in(actual, i, j); };
  if (in(actual, 1, 0) != in(actual, 2, 0) && holds_by_rows(shape, n / 2, is_halved))
    return mistake(fmt::format("under a root of order {}, where {} is needed", 2 * n, n));
  const Element ratio = field.multiply(in(expected, 1, 0), field.inverse(in(actual, 1, 0)));
  // Each row's factor is the one before it times the ratio, which is tested without dividing.
  const auto is_scaled = [&](uint64_t i, uint64_t j) {
    if (i == 0 || in(actual, i - 1, j) == 0)
      return in(expected, i, j) == field.multiply(in(actual, i, j), field.power(ratio, i));
    return field.multiply(in(expected, i, j), in(actual, i - 1, j)) ==
           field.multiply(field.multiply(in(actual, i, j), in(expected, i - 1, j)), ratio);
  };
  if (ratio == 0 || !holds_by_rows(shape, n, is_scaled)) return std::nullopt;
  return mistake(
      fmt::format("with row i times {}^i, as if a shift were applied on the wrong side", to_string(ratio)));
}

std::vector<Account> other_transforms(const Options& options, const NttSpec& ours, const Matrix& input,
                                      const Matrix& expected) {
  std::vector<Account> accounts;
  for (const TransformMatch& match : matching_transforms(ours, input, expected))
    accounts.push_back(Accountant(options, ours, input.shape(), match).account());
  return accounts;
}

}  // namespace zkgpu::cli::ntt_command
