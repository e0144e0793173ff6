#include "cli/commands/commands.hpp"
#include "cli/steps/field_and_hash.hpp"

namespace zkgpu::cli::convert_command {
namespace {

Step make_step(const Options& options, Inputs& inputs) {
  const Operand input = inputs.matrix(0, inputs.reading(chosen_field(options, inputs.earlier_field())));
  const Conventions conventions{.input_power = 1,
                                .order = options[option::out_order].value_or(Order::natural)};
  const ConvertSpec spec{
      .reverse_rows = options[option::in_order].value_or(Order::natural) != conventions.order,
      .layout = options[option::out_layout].value_or(input.shape().layout)};
  Step step = kernel_step(options, {spec, {input}}, conventions);
  if (spec.reverse_rows || spec.layout != input.shape().layout) return step;
  // Format and form change in reading and writing, so the elements need not visit the device.
  step.compute = [=, result = step.result](Session& session) {
    result->data = session.verifies() ? session.compute({spec, {input}}).result.value() : input.data(session);
  };
  return step;
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      {.name = "convert",
       .summary = "Change a matrix's format, Montgomery form, order or layout",
       .synopses = {"[OPTIONS] [FILE]"},
       .max_operands = 1,
       .groups = {mathematics({&in_order, &out_order, &out_layout}), matrix_input({&width, &ext, &layout}),
                  result_output, running},
       .examples =
           {{"Read a dump of Plonky3's memory",
             "zkgpu gen -f babybear --random 2 --width 8 --out-montgomery -o dump.bin\n"
             "zkgpu convert -f babybear --width 8 --in-montgomery dump.bin --to text"},
            {"Store a matrix by columns, for NumPy",
             "echo '[[1, 2], [3, 4]]' | zkgpu convert -f goldilocks --out-layout columns -o table.npy"}}},
      make_step,
      {.log_rows = {16, 18, 20, 22}},
      {{"goldilocks, transpose", "-f goldilocks --width 64 --out-layout columns", 18, 12}},
      {{"", "-f goldilocks --width 5 --out-order bit-reversed --out-layout columns", 0, {18, 1}, {16, 1}}}};
}

}  // namespace zkgpu::cli::convert_command
