#include "cli/commands/commands.hpp"
#include "cli/task/mathematics.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/math/bits.hpp"
#include "engine/ops/requests.hpp"

namespace zkgpu::cli {
namespace {

ShiftKind shift_kind(const Options& options) {
  options.allow_one_of({"coset", "shift", "negacyclic"});
  if (options.has("coset")) return ShiftKind::generator;
  if (options.has("negacyclic")) return ShiftKind::negacyclic;
  return options.has("shift") ? ShiftKind::given : ShiftKind::none;
}

Task plan(const Options& options, Inputs& inputs) {
  const FieldId field = chosen_field(options, inputs.earlier_field());
  const NttRequest request{.prover = chosen_prover(options),
                           .direction = options.has("inverse") ? Direction::inverse : Direction::forward,
                           .shift_kind = shift_kind(options),
                           .shift = options.element("shift", field).value_or(1),
                           .blowup = options.count("blowup"),
                           .size = options.count("size"),
                           .root = options.element("root", field),
                           .in_order = options.choice<Order>("in-order").value_or(Order::natural),
                           .out_order = options.choice<Order>("out-order").value_or(Order::natural)};
  check_request(request);

  const Operand input = inputs.matrix(0, inputs.reading(field));
  const NttSpec spec = ntt_spec(request, input.shape());
  Task task = matrix_task({spec, {input}}, Homogeneity::linear);
  task.order = spec.out_order;
  task.transform = spec;
  return task;
}

}  // namespace

Command ntt_command() {
  using enum ValueKind;
  return {
      {.name = "ntt",
       .summary = "Transform each column: forward, inverse, on a coset, or a low-degree extension",
       .synopses = {"[OPTIONS] [FILE]"},
       .max_operands = 1,
       .groups = {mathematics_group({
                      {"inverse", flag, "", "Go from values to coefficients"},
                      {"coset", flag, "", "Shift the domain by the field's generator"},
                      {"shift", element, "S", "Shift the domain by S"},
                      {"negacyclic", flag, "", "Shift the domain by the root of twice the output's length"},
                      {"blowup", count, "B",
                       "Interpolate, then evaluate on B times as many points; needs a shift"},
                      {"size", count, "N", "First pad the coefficients with zeros to N rows"},
                      {"root", element, "W", "Use this root of order 2^k, and its squares"},
                      order_option("in-order", "How the input's rows are stored (default natural)"),
                      order_option("out-order", "How the result's rows are stored (default natural)"),
                  }),
                  input_group({"width", "ext", "layout"}), output_group(), running_group()},
       .examples = {{"Transform a polynomial, and compare with the CPU reference",
                     "zkgpu ntt --field goldilocks poly.json --verify"},
                    {"Extend a trace as Plonky3 does",
                     "zkgpu ntt -f babybear --width 64 --blowup 2 --coset --out-order bit-reversed trace.bin "
                     "-o lde.bin"},
                    {"Time a range of sizes", "zkgpu ntt --field bn254 --bench --random 2^16..2^22"}}},
      plan,
      {.rows = {pow2(16), pow2(18), pow2(20), pow2(22)}}};
}

}  // namespace zkgpu::cli
