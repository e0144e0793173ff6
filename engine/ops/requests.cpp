#include "engine/ops/requests.hpp"

#include <bit>

#include "engine/math/bits.hpp"
#include "engine/math/error.hpp"
#include "engine/math/extension.hpp"
#include "engine/ops/domain.hpp"

namespace zkgpu {
namespace {

template <class Kind>
Kind checked(Kind spec, std::span<const Shape> operands) {
  result_shape(spec, operands);
  return spec;
}

void check_power_of_two(std::string_view option, std::optional<uint64_t> value) {
  if (value && !std::has_single_bit(*value)) throw bad_input("{} {} is not a power of two", option, *value);
}

unsigned output_log_size(const NttRequest& request, uint64_t rows) {
  if (request.size) {
    if (*request.size < rows)
      throw bad_input("--size {} is less than the input's {} rows", *request.size, rows);
    return floor_log2(*request.size);
  }
  if (!std::has_single_bit(rows)) {
    const bool may_pad =
        request.direction == Direction::forward && !request.blowup && request.in_order == Order::natural;
    throw bad_input("the input has {} rows, which is not a power of two; {}", rows,
                    may_pad ? fmt::format("--size {} pads it with zeros", std::bit_ceil(rows))
                            : "check its length and --width");
  }
  return floor_log2(rows) + floor_log2(request.blowup.value_or(1));
}

Element root_of_order(const NttRequest& request, const Field& field, unsigned log_size) {
  check_two_adicity(field, log_size);
  if (!request.root) return field.root_from(root_base(request.prover, field.id), log_size);
  const std::optional<unsigned> log_given = log_order(field, *request.root);
  if (!log_given) {
    throw bad_input("--root {} is not a root of unity in {} whose order is a power of two",
                    to_string(*request.root), field.name);
  }
  if (*log_given < log_size) {
    throw bad_input("--root {} has order 2^{}, but this transform needs one of order 2^{} or more",
                    to_string(*request.root), *log_given, log_size);
  }
  return field.power(*request.root, pow2(*log_given - log_size));
}

Element shift_of(const NttRequest& request, const Field& field, unsigned log_size) {
  switch (request.shift_kind) {
    case ShiftKind::generator:
      return field.generator;
    case ShiftKind::negacyclic:
      return root_of_order(request, field, log_size + 1);
    case ShiftKind::given:
      return request.shift;
    case ShiftKind::none:
      break;
  }
  return 1;
}

unsigned degree_under(const FoldConvention& convention, FieldId field) {
  return field == FieldId::goldilocks ? convention.goldilocks_degree : convention.other_degree;
}

// The chosen prover's, or else that of the first prover to fold in this extension.
const FoldConvention& fold_convention(const Prover* chosen, const Field& field, size_t degree) {
  std::string degrees;
  for (const Prover& prover : provers) {
    if (!prover.fold || (chosen != nullptr && prover.name != chosen->name)) continue;
    const unsigned own = degree_under(*prover.fold, field.id);
    if (find_extension(field.id, own) == nullptr) continue;
    if (own == degree) return *prover.fold;
    degrees += fmt::format("{}{}", degrees.empty() ? "" : " or ", own);
  }
  const std::string subject = chosen != nullptr ? fmt::format("--like {}", chosen->name) : "fri-fold";
  if (degrees.empty())
    throw bad_input("{} has no extension of {} to fold in; choose another --field", subject, field.name);
  throw bad_input("the challenge has {} coefficients, but {} over {} needs {}", degree, subject, field.name,
                  degrees);
}

}  // namespace

void check_request(const NttRequest& request) {
  const bool inverse = request.direction == Direction::inverse;
  check_power_of_two("--blowup", request.blowup);
  check_power_of_two("--size", request.size);
  if (request.blowup && inverse) throw bad_input("--blowup evaluates, so it does not go with --inverse");
  if (request.blowup && request.shift_kind == ShiftKind::none) {
    throw bad_input("--blowup needs its shift: --coset, --shift S or --negacyclic (--shift 1 for none)");
  }
  if (request.size && (inverse || request.blowup)) {
    throw bad_input("--size pads coefficients, so it does not go with {}",
                    inverse ? "--inverse" : "--blowup");
  }
  if (request.size && request.in_order != Order::natural) {
    throw bad_input(
        "--size pads coefficients in natural order, so it does not go with --in-order bit-reversed");
  }
  if (request.shift_kind == ShiftKind::given && request.shift == 0) throw bad_input("--shift must not be 0");
}

NttSpec ntt_spec(const NttRequest& request, const Shape& input) {
  check_request(request);
  check_size(input);
  const Field& field = field_of(input.field);
  const unsigned log_size = output_log_size(request, input.rows);
  NttSpec spec{.log_size = log_size,
               .shift = shift_of(request, field, log_size),
               .in_order = request.in_order,
               .out_order = request.out_order};
  spec.root = root_of_order(request, field, log_size);
  if (request.direction == Direction::inverse) spec.transform = Transform::inverse;
  if (request.blowup) spec.transform = Transform::extend;
  return checked(spec, {&input, 1});
}

unsigned fold_degree(const FoldRequest& request, FieldId field) {
  if (request.challenges.empty()) throw bad_input("fri-fold needs a --challenge");
  const size_t degree = request.challenges[0].size();
  fold_convention(request.prover, field_of(field), degree);
  for (const std::vector<Element>& challenge : request.challenges) {
    if (challenge.size() != degree) {
      throw bad_input("the first challenge has {} coefficients and another has {}; they need as many", degree,
                      challenge.size());
    }
  }
  if (request.arities.size() > 1 && request.arities.size() != request.challenges.size()) {
    throw bad_input("--arity has {} values for {} challenges; give one, or one for each",
                    request.arities.size(), request.challenges.size());
  }
  for (const uint64_t arity : request.arities) {
    if (arity < 2 || !std::has_single_bit(arity))
      throw bad_input("--arity {} is not one of 2, 4, 8, ...", arity);
  }
  if (request.folded > field_of(field).two_adicity) {
    throw bad_input("--folded {} is past the limit: no codeword over {} is longer than 2^{}", request.folded,
                    field_of(field).name, field_of(field).two_adicity);
  }
  if (request.shift) check_shift(field_of(field), *request.shift);
  return static_cast<unsigned>(degree);
}

FoldSpec fold_spec(const FoldRequest& request, const Shape& input) {
  const Field& field = field_of(input.field);
  const unsigned degree = fold_degree(request, field.id);
  const FoldConvention& convention = fold_convention(request.prover, field, degree);
  const Extension& extension = *find_extension(field.id, degree);

  FoldSpec spec;
  spec.order = request.order.value_or(convention.order);
  spec.shift = field.power(request.shift.value_or(convention.shift), uint64_t{1} << request.folded);
  for (size_t round = 0; round < request.challenges.size(); ++round) {
    const uint64_t arity = request.arities.empty() ? 2 : request.arities[round % request.arities.size()];
    std::vector<Element> challenge = request.challenges[round];
    for (unsigned halving = 0; halving < floor_log2(arity); ++halving) {
      spec.challenges.push_back(challenge);
      challenge = extension.multiply(challenge, challenge);
    }
  }
  return checked(spec, {&input, 1});
}

MerkleSpec merkle_spec(const MerkleRequest& request, const Shape& input) {
  check_size(input);
  if (!std::has_single_bit(input.rows)) {
    const Prover* prover = request.prover;
    if (prover != nullptr && prover->tree && prover->tree->heights == Heights::powers_of_two) {
      throw bad_input("the matrix has {} rows, but --like {} needs a power of two", input.rows, prover->name);
    }
    if (request.cap_height > 0)
      throw bad_input("the matrix has {} rows, but --cap-height needs a power of two", input.rows);
  }
  if (request.log_rows_per_leaf > floor_log2(input.rows)) {
    throw bad_input("--log-rows-per-query {} is too large for {} rows; the most is {}",
                    request.log_rows_per_leaf, input.rows, floor_log2(input.rows));
  }
  const uint64_t leaves = input.rows >> request.log_rows_per_leaf;
  if (request.cap_height > ceil_log2(leaves)) {
    throw bad_input("--cap-height {} is too large for {} leaves; the most is {}", request.cap_height, leaves,
                    ceil_log2(leaves));
  }
  return checked(MerkleSpec{request.hash, request.leaves, static_cast<unsigned>(request.log_rows_per_leaf),
                            ceil_log2(leaves) - static_cast<unsigned>(request.cap_height)},
                 {&input, 1});
}

QuotientSpec quotient_spec(const QuotientRequest& request, std::span<const Shape> operands) {
  if (operands.empty()) throw bad_input("groth16-h needs A and B");
  const Field& field = field_of(operands[0].field);
  const QuotientConvention convention = request.prover != nullptr
                                            ? request.prover->quotient.value_or(QuotientConvention{})
                                            : QuotientConvention{};
  const uint64_t base = root_base(request.prover, field.id);
  const unsigned log_size = ceil_log2(operands[0].rows);
  check_two_adicity(field, log_size);

  QuotientSpec spec{request.form.value_or(convention.form), log_size, field.root_from(base, log_size),
                    field.generator, request.out_order.value_or(convention.order)};
  if (spec.form == QuotientForm::odd_coset) {
    // The largest domain has no root of twice its order, and there snarkjs shifts by the square of its base.
    spec.shift = log_size < field.two_adicity ? field.root_from(base, log_size + 1) : base * base;
  }
  return checked(spec, operands);
}

}  // namespace zkgpu
