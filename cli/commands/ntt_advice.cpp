// Puts a transform that matches the expected data in the terms of ntt's options.
#include "cli/commands/ntt_options.hpp"
#include "cli/steps/advice.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "engine/runner/transform_diagnosis.hpp"

namespace zkgpu::cli::ntt {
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
    if (options_.has(option)) account_.changes.push_back("drop " + options_.name_of(option));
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
            ? fmt::format("drop {} or use {}", options_.name_of(option::like), setting)
            : fmt::format("use {} or {}", options_.spelt(option::like, prover->name), setting));
  }

  const Options& options_;
  const Field& field_;
  const NttSpec& ours_;
  const NttSpec& theirs_;
  const Shape& input_;
  Account account_;
};

}  // namespace

std::vector<Account> other_transforms(const Options& options, const NttSpec& ours, const Matrix& input,
                                      const Matrix& expected) {
  std::vector<Account> accounts;
  for (const TransformMatch& match : matching_transforms(ours, input, expected))
    accounts.push_back(Accountant(options, ours, input.shape(), match).account());
  return accounts;
}

}  // namespace zkgpu::cli::ntt
