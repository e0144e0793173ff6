#include "cli/commands/commands.hpp"
#include "cli/steps/field_and_hash.hpp"

namespace zkgpu::cli {
namespace {

const auto degree = count({"degree", "N", "The coefficients in a polynomial; bin input and --random need it"},
                          {.parameter = parameter::ring_degree}, option::dimension);
const auto op =
    choice<RingOp>({"op", "OP", "The operation (default mul)"}, {{"mul", RingOp::negacyclic_product},
                                                                 {"add", RingOp::add},
                                                                 {"sub", RingOp::subtract},
                                                                 {"pointwise", RingOp::pointwise}});
const auto cyclic = flag("cyclic", "Work mod x^n - 1");

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  chosen_prover(options, [](const Prover& prover) { return prover.ring; });
  io::ReadOptions reading = inputs.reading(chosen_field(options, inputs.earlier_field()));
  if (options.has(option::random)) options.require(degree, "the length of a polynomial, to go with --random");
  reading.columns = options[degree];
  reading.columns_origin = parameter::ring_degree;
  reading.flat_columns = io::whole_list;

  RingSpec spec{options[op].value_or(RingOp::negacyclic_product)};
  if (spec.op == RingOp::negacyclic_product && options[cyclic]) spec.op = RingOp::cyclic_product;
  const bool is_linear = spec.op == RingOp::add || spec.op == RingOp::subtract;
  return std::make_shared<KernelStep>(options,
                                      Work{spec, {inputs.matrix(0, reading), inputs.matrix(1, reading)}},
                                      Conventions{is_linear ? Homogeneity::linear : Homogeneity::quadratic});
}

void complete_bench(Options& options) {
  if (!options.has(degree)) options.add(degree, "1024");
}

}  // namespace

Command ring_mul_command() {
  using namespace option;
  return {{.name = "ring-mul",
           .summary = "Multiply polynomials in F[x]/(x^n + 1), one a row",
           .synopses = {"[OPTIONS] A B"},
           .max_operands = 2,
           .groups = {mathematics({&degree, &op, &cyclic}), matrix_input({}), result_output, running},
           .examples = {{"Multiply two polynomials as jali does", "zkgpu ring-mul --like jali a.json b.json"},
                        {"Multiply a batch by one polynomial",
                         "zkgpu ring-mul -f goldilocks --degree 1024 batch.bin key.bin -o out.bin"}}},
          make_step,
          {"polynomials", Counted::rows, {4, 8, 12}, complete_bench},
          {{"goldilocks", "-f goldilocks --degree 1024", 14, 8}},
          {{"", "-f goldilocks --degree 1024", 1, {10, 3}, {6, 5}, 1},
           {"-long", "-f goldilocks --degree 2^14", 1, {4, 3}, {2, 1}, 1}}};
}

}  // namespace zkgpu::cli
