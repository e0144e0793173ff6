#include "cli/commands/commands.hpp"
#include "cli/task/mathematics.hpp"
#include "cli/task/session.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/math/bits.hpp"

namespace zkgpu::cli {
namespace {

Task plan(const Options& options, Inputs& inputs) {
  const Operand input = inputs.matrix(0, inputs.reading(chosen_field(options, inputs.earlier_field())));
  const Order out_order = options.choice<Order>("out-order").value_or(Order::natural);
  const ConvertSpec spec{
      .reverse_rows = options.choice<Order>("in-order").value_or(Order::natural) != out_order,
      .layout = options.choice<Layout>("out-layout").value_or(input.shape().layout)};
  Task task = matrix_task({spec, {input}}, Homogeneity::linear);
  task.order = out_order;
  if (!spec.reverse_rows && spec.layout == input.shape().layout) {
    // Format and form change in reading and writing, so the elements need not visit the device.
    task.run = [input, on_device = task.run](Session& session) {
      return session.verifies() ? on_device(session) : Product{input.data(session)};
    };
  }
  return task;
}

}  // namespace

Command convert_command() {
  return {{.name = "convert",
           .summary = "Change a matrix's format, Montgomery form, order or layout",
           .synopses = {"[OPTIONS] [FILE]"},
           .max_operands = 1,
           .groups = {mathematics_group({
                          order_option("in-order", "How the input's rows are stored (default natural)"),
                          order_option("out-order", "How the result's rows are stored (default natural)"),
                          layout_option("out-layout", "The result's layout (default the input's)"),
                      }),
                      input_group({"width", "ext", "layout"}), output_group(), running_group()},
           .examples = {{"Read a dump of Plonky3's memory",
                         "zkgpu convert -f babybear --width 8 --in-montgomery dump.bin --to text"},
                        {"Store a matrix by columns",
                         "zkgpu convert -f goldilocks --out-layout columns table.csv -o table.bin"}}},
          plan,
          {.rows = {pow2(16), pow2(18), pow2(20), pow2(22)}}};
}

}  // namespace zkgpu::cli
