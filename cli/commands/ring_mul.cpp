#include "cli/commands/commands.hpp"
#include "cli/task/mathematics.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/math/bits.hpp"

namespace zkgpu::cli {
namespace {

RingOp ring_op(const Options& options) {
  const std::string op = options.text("op").value_or("mul");
  if (op == "add") return RingOp::add;
  if (op == "sub") return RingOp::subtract;
  if (op == "pointwise") return RingOp::pointwise;
  return options.has("cyclic") ? RingOp::cyclic_product : RingOp::negacyclic_product;
}

Task plan(const Options& options, Inputs& inputs) {
  chosen_prover(options, [](const Prover& prover) { return prover.ring; });
  io::ReadOptions reading = inputs.reading(chosen_field(options, inputs.earlier_field()));
  if (options.has("random")) options.require("degree", "the length of a polynomial, to go with --random");
  reading.width = options.count("degree", {1, element_limit - 1});
  reading.width_name = "--degree";
  reading.flat_width = io::whole_list;
  const RingOp op = ring_op(options);
  const bool linear = op == RingOp::add || op == RingOp::subtract;
  return matrix_task({RingSpec{op}, {inputs.matrix(0, reading), inputs.matrix(1, reading)}},
                     linear ? Homogeneity::linear : Homogeneity::quadratic);
}

void complete_bench(Options& options) {
  if (!options.has("degree")) options.add("degree", "1024");
}

}  // namespace

Command ring_mul_command() {
  using enum ValueKind;
  return {
      {.name = "ring-mul",
       .summary = "Multiply polynomials in F[x]/(x^n + 1), one a row",
       .synopses = {"[OPTIONS] A B"},
       .max_operands = 2,
       .groups = {mathematics_group({
                      {"degree", count, "N",
                       "The coefficients in a polynomial; bin input and --random need it"},
                      {"op", choice, "OP", "The operation (default mul)", {"mul", "add", "sub", "pointwise"}},
                      {"cyclic", flag, "", "Work mod x^n - 1"},
                  }),
                  input_group({}), output_group(), running_group()},
       .examples = {{"Multiply two polynomials as jali does", "zkgpu ring-mul --like jali a.json b.json"},
                    {"Multiply a batch by one polynomial",
                     "zkgpu ring-mul -f goldilocks --degree 1024 batch.bin key.bin -o out.bin"}}},
      plan,
      {"polynomials", Counted::rows, {pow2(4), pow2(8), pow2(12)}, complete_bench}};
}

}  // namespace zkgpu::cli
