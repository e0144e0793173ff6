#include "engine/ops/fri_fold.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {
namespace {

// With n parts, the points whose index is r mod n are a coset of their own, shifted by root^r. Bit reversal
// puts them side by side.
PartOf<FriFoldSpec> part_of_coset(const FriFoldSpec& whole, Operands operands, const Slice& slice) {
  const Shape& input = operands[0];
  const Field& field = field_of(input.field());
  FriFoldSpec spec = whole;
  spec.shift = field.multiply(spec.shift, field.power(whole.root(input), slice.index));
  spec.own_root = field.power(whole.root(input), slice.parts);
  const uint64_t folded = slice.count >> spec.challenges.size();
  return {spec,
          {input.with_rows(slice.count)},
          {{residue_class(slice, spec.order, slice.count)}},
          {{0, folded, residue_class(slice, spec.order, folded)}}};
}

std::optional<TwoStages<FriFoldSpec>> stages_of(const FriFoldSpec& spec, Operands operands,
                                                unsigned log_rows) {
  if (spec.challenges.size() <= log_rows) return std::nullopt;
  const Shape& input = operands[0];
  const Field& field = field_of(input.field());
  TwoStages<FriFoldSpec> stages{spec, spec, input.with_rows(input.rows >> log_rows)};
  stages.first.challenges.resize(log_rows);
  stages.rest.challenges.assign(spec.challenges.begin() + log_rows, spec.challenges.end());
  stages.rest.shift = field.power(spec.shift, pow2(log_rows));
  stages.rest.own_root = field.power(spec.root(input), pow2(log_rows));
  return stages;
}

// Returns the chosen prover's convention, or else that of the first prover to fold in this extension.
const FoldConvention& fold_convention(const Prover* chosen, const Field& field, size_t degree) {
  std::string degrees;
  for (const Prover& prover : provers) {
    if (!prover.fold || (chosen != nullptr && prover.name != chosen->name)) continue;
    const unsigned own = prover.fold->degree_over(field.id);
    if (find_extension(field.id, own) == nullptr) continue;
    if (own == degree) return *prover.fold;
    degrees += fmt::format("{}{}", degrees.empty() ? "" : " or ", own);
  }
  const std::string_view subject = chosen != nullptr ? chosen->name : "FRI";
  if (degrees.empty()) {
    throw bad_input("{} has no extension of {} to fold in", subject, field.name)
        .remedy("choose another", parameter::field);
  }
  throw bad_input("the challenge has {} coefficients, but {} over {} needs {}", degree, subject, field.name,
                  degrees);
}

// An extension of the user's own may be of a degree that no prover folds in.
FoldConvention convention_for(const FriFoldRequest& request, const Field& field, size_t degree) {
  if (request.modulus.empty()) return fold_convention(request.prover, field, degree);
  extension_for(request.challenges[0], field.id, request.modulus, "the challenge");
  if (request.prover != nullptr) return *request.prover->fold;
  if (find_extension(field.id, degree) != nullptr) return fold_convention(nullptr, field, degree);
  return {.goldilocks_degree = 0, .other_degree = 0, .order = Order::natural, .shift = 1};
}

void check_challenges(std::span<const std::vector<Element>> challenges, const Field& field) {
  if (challenges.empty()) throw bad_input("is missing").about(parameter::challenge);
  for (const std::vector<Element>& challenge : challenges) {
    if (challenge.size() != challenges[0].size()) {
      throw bad_input("the first challenge has {} coefficients and another has {}; they need as many",
                      challenges[0].size(), challenge.size());
    }
    check_canonical(field, challenge, "the challenge");
  }
}

}  // namespace

Shape shape_of(const FriFoldSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 1);
  check_rows_layout(operands);
  const Shape& input = operands[0];
  const Field& field = field_of(input.field());
  check_challenges(spec.challenges, field);
  if (spec.challenges[0].size() != input.row_length()) {
    throw bad_input("the challenge has {} coefficients, but the codeword's elements have {}",
                    spec.challenges[0].size(), input.row_length());
  }
  if (spec.own_extension ? spec.own_extension->degree != input.row_length()
                         : find_extension(input.field(), input.row_length()) == nullptr) {
    throw bad_input("{} has no extension of degree {}", field.name, input.row_length());
  }
  if (!std::has_single_bit(input.rows)) {
    throw bad_input("the codeword has {} elements, which is not a power of two", input.rows);
  }
  const unsigned log_rows = floor_log2(input.rows);
  check_two_adicity(field, log_rows);
  check_coset(field, log_rows, spec.root(input), spec.shift);
  if (spec.challenges.size() > log_rows) {
    throw bad_input("a codeword of length {} cannot be halved {} times", input.rows, spec.challenges.size())
        .remedy("give fewer challenges or a lower", parameter::arity);
  }
  return input.with_rows(input.rows >> spec.challenges.size());
}

SplitRule<FriFoldSpec> split_rule(const FriFoldSpec& /*spec*/, Operands operands) {
  return {operands[0].rows, part_of_coset, stages_of};
}

unsigned fold_degree(const FriFoldRequest& request, FieldId field_id) {
  const Field& field = field_of(field_id);
  check_challenges(request.challenges, field);
  const size_t degree = request.challenges[0].size();
  convention_for(request, field, degree);
  if (request.arities.size() > 1 && request.arities.size() != request.challenges.size()) {
    throw bad_input("has {} values for {} challenges", request.arities.size(), request.challenges.size())
        .about(parameter::arity)
        .remedy("give one, or one for each");
  }
  for (const uint64_t arity : request.arities) {
    if (arity < 2 || !std::has_single_bit(arity))
      throw bad_input("is not one of 2, 4, 8, ...").about(parameter::arity, arity);
  }
  if (request.halvings_before > field.two_adicity) {
    throw bad_input("is past the limit: no codeword over {} is longer than 2^{}", field.name,
                    field.two_adicity)
        .about(parameter::halvings_before, request.halvings_before);
  }
  if (request.shift) check_shift(field, *request.shift);
  return static_cast<unsigned>(degree);
}

FriFoldSpec fri_fold_spec(const FriFoldRequest& request, const Shape& input) {
  const Field& field = field_of(input.field());
  const unsigned degree = fold_degree(request, field.id);
  const FoldConvention convention = convention_for(request, field, degree);
  FriFoldSpec spec;
  if (request.root) spec.own_root = root_of_order(field, *request.root, floor_log2(input.rows));
  if (!request.modulus.empty())
    spec.own_extension = extension_for(request.challenges[0], field.id, request.modulus, "the challenge");
  const Extension extension = spec.extension({field.id, 1, degree});
  spec.order = request.order.value_or(convention.order);
  spec.shift = field.power(request.shift.value_or(convention.shift), uint64_t{1} << request.halvings_before);
  // A round of arity 2^k halves k times, and squares its challenge in between.
  for (size_t round = 0; round < request.challenges.size(); ++round) {
    const uint64_t arity = request.arities.empty() ? 2 : request.arities[round % request.arities.size()];
    std::vector<Element> challenge = request.challenges[round];
    for (unsigned halving = 0; halving < floor_log2(arity); ++halving) {
      spec.challenges.push_back(challenge);
      challenge = extension.multiply(challenge, challenge);
    }
  }
  return spec;
}

}  // namespace zkgpu
