#include "cli/commands/commands.hpp"
#include "cli/steps/field_and_hash.hpp"

namespace zkgpu::cli::ring_mul_command {
namespace {

const auto degree = count({"degree", "N", "The coefficients in a polynomial; bin input and --random need it"},
                          {.parameter = parameter::ring_degree}, option::dimension);
const auto op =
    choice<RingOp>({"op", "OP", "The operation (default mul)"}, {{"mul", RingOp::negacyclic_product},
                                                                 {"add", RingOp::add},
                                                                 {"sub", RingOp::subtract},
                                                                 {"pointwise", RingOp::pointwise}});
const auto cyclic = flag("cyclic", "Work mod x^n - 1");
const auto modulus = count({"modulus", "Q", "Take the coefficients mod this integer, in place of a field"},
                           {.excludes = {&option::field, &option::hash, &option::like, &option::in_montgomery,
                                         &option::out_montgomery}},
                           {2, UINT64_MAX});

// A step inherits a modulus as it does a field.
ElementType coefficient_type(const Options& options, const Inputs& inputs) {
  chosen_prover(options);
  const bool may_inherit =
      std::ranges::none_of(modulus.traits.excludes, [&](const Option* other) { return options.has(*other); });
  const ElementType earlier = inputs.earlier_shape().value_or(Shape{}).type;
  if (options.has(modulus)) return Residues{*options[modulus]};
  return may_inherit && earlier.is_residue() ? earlier : chosen_field(options, inputs.earlier_field());
}

Step make_step(const Options& options, Inputs& inputs) {
  io::ReadOptions reading = inputs.reading(coefficient_type(options, inputs));
  if (options.has(option::random))
    options.require(degree, "the length of a polynomial, to go with " + options.name_of(option::random));
  reading.columns = options[degree];
  reading.columns_origin = parameter::ring_degree;
  reading.flat_columns = io::whole_list;

  RingMulSpec spec{options[op].value_or(RingOp::negacyclic_product)};
  if (spec.op == RingOp::negacyclic_product && options[cyclic]) spec.op = RingOp::cyclic_product;
  const bool is_linear = spec.op == RingOp::add || spec.op == RingOp::subtract;
  const Operand a = inputs.matrix(0, reading);
  reading.rows.reset();
  return kernel_step(options, Work{spec, {a, inputs.matrix(1, reading)}},
                     Conventions{.input_power = is_linear ? 1U : 2U});
}

void complete_bench(Options& options) {
  if (!options.has(degree)) options.add(degree, "1024");
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      {.name = "ring-mul",
       .summary = "Multiply polynomials mod x^n + 1, over a field or any modulus",
       .synopses = {"[OPTIONS] A B"},
       .max_operands = 2,
       .groups = {mathematics({&modulus, &degree, &op, &cyclic}), matrix_input({}), result_output, running},
       .narrowings = {provers_with(&Prover::ring)},
       .examples = {{"Square a polynomial as jali does",
                     "echo '[1, 2, 3, 4]' > a.json\n"
                     "zkgpu ring-mul --like jali a.json a.json"},
                    {"Time a batch of products in ML-KEM's ring",
                     "zkgpu ring-mul --modulus 3329 --degree 256 --random 2^8 --bench"}}},
      make_step,
      {"polynomials", Counted::rows, {4, 8, 12}, complete_bench},
      {{"goldilocks", "-f goldilocks --degree 1024", 14, 8},
       {"mod 8380417", "--modulus 8380417 --degree 256", 16, 10}},
      {{"", "-f goldilocks --degree 1024", 1, {10, 3}, {6, 5}, 1},
       {"-long", "-f goldilocks --degree 2^14", 1, {4, 3}, {2, 1}, 1},
       {"-modulus", "--modulus 8380417 --degree 256", 1, {10, 9}, {6, 9}, 1},
       {"-wide-modulus", "--modulus 18446744073709551557 --degree 256", 1, {10, 9}, {3, 9}, 1}}};
}

}  // namespace zkgpu::cli::ring_mul_command
