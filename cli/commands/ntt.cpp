#include "cli/commands/commands.hpp"
#include "cli/commands/ntt_options.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/point_input.hpp"
#include "engine/protocols/points.hpp"

namespace zkgpu::cli::ntt_command {
namespace {

ShiftKind shift_kind(const Options& options) {
  if (options[coset]) return ShiftKind::generator;
  if (options[negacyclic]) return ShiftKind::negacyclic;
  if (options.has(shift)) return ShiftKind::given;
  options.forbid(
      blowup, fmt::format("needs its shift: {}, {} or {} ({} for none)", options.spelt(coset),
                          options.spelt(shift, "S"), options.spelt(negacyclic), options.spelt(shift, "1")));
  return ShiftKind::none;
}

NttRequest request_of(const Options& options, FieldId field) {
  const NttRequest request{.prover = chosen_prover(options),
                           .direction = options[inverse] ? Direction::inverse : Direction::forward,
                           .shift_kind = shift_kind(options),
                           .shift = options.element(shift, field).value_or(1),
                           .blowup = options[blowup],
                           .padded_rows = options[size],
                           .root = options.element(root, field),
                           .in_order = options[option::in_order].value_or(Order::natural),
                           .out_order = options[option::out_order].value_or(Order::natural)};
  check_request(request);
  return request;
}

Step transform_points(const Options& options, Inputs& inputs) {
  using namespace option;
  for (const Option* other : std::initializer_list<const Option*>{
           &coset, &shift, &negacyclic, &blowup, &size, &width, &ext, &layout, &reduce, &in_montgomery})
    options.forbid(*other, fmt::format("is for field elements, and {} transforms one column of points",
                                       options.name_of(group)));
  const PointInput input(options, inputs);
  const NttRequest request = request_of(options, input.curve());
  const Operand points = input.read(options[rows]);
  Step step = kernel_step(options, {point_ntt_spec(request, points.shape()), {points}}, std::nullopt);
  step.result->format = {points.shape(), points.format().format};
  step.compute = [points, name = escape(inputs.name(0)), transform = step.compute](Session& session) {
    if (const auto bad = find_point_outside_subgroup(session.runner(), points.data(session).matrix()))
      throw bad_input("point {} {}", bad->index, bad->fault).within(name == "-" ? "standard input" : name);
    transform(session);
  };
  return step;
}

Step make_step(const Options& options, Inputs& inputs) {
  if (options.has(option::group)) return transform_points(options, inputs);
  options.forbid(option::points_montgomery, "goes only with " + options.name_of(option::group));
  const FieldId field = chosen_field(options, inputs.earlier_field());
  const NttRequest request = request_of(options, field);
  const Operand input = inputs.matrix(0, inputs.reading(field));
  const NttSpec spec = ntt_spec(request, input.shape());
  Conventions conventions{.input_power = 1, .order = request.out_order};
  // This keeps the input alive, so it is only for a step that may need advice.
  if (options.has(option::expect)) {
    conventions.explain = [=](const Matrix& expected, Session& session) {
      return other_transforms(options, spec, input.data(session).matrix(), expected);
    };
  }
  return kernel_step(options, {spec, {input}}, conventions);
}

std::vector<SurveyRow> survey_rows() {
  std::vector<SurveyRow> rows;
  for (const Field& field : fields) {
    const bool is_wide = field.arithmetic == Arithmetic::prime256;
    rows.push_back({std::string(field.name), fmt::format("-f {}", field.name), is_wide ? 22U : 24U,
                    is_wide ? 14U : 18U});
  }
  rows.push_back(
      {"babybear, blowup 2", "-f babybear --width 64 --blowup 2 --coset --out-order bit-reversed", 18, 12});
  rows.push_back({"bn254 g1", "-f bn254 --group g1", 13, 5});
  return rows;
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      {.name = "ntt",
       .summary = "Transform each column: forward, inverse, on a coset, or a low-degree extension",
       .synopses = {"[OPTIONS] [FILE]"},
       .max_operands = 1,
       .groups = {mathematics({&inverse, &coset, &shift, &negacyclic, &blowup, &size, &root, &in_order,
                               &out_order, &group}),
                  matrix_input({&width, &ext, &layout, &points_montgomery}), result_output, running},
       .examples =
           {{"Transform a polynomial, and compare with the CPU reference",
             "echo '[1, 2, 3, 4]' | zkgpu ntt --field goldilocks --verify"},
            {"Extend a trace as Plonky3 does",
             "zkgpu gen -f babybear --random 2^10 --width 64 -o trace.npy\n"
             "zkgpu ntt -f babybear --blowup 2 --coset --out-order bit-reversed trace.npy -o lde.npy"},
            {"Take points to the Lagrange basis",
             "zkgpu gen -f bn254 --points g1 --random 8 | zkgpu ntt -f bn254 --group g1 --inverse --to json"},
            {"Time a range of sizes", "zkgpu ntt --field bn254 --bench --random 2^10..2^12"}}},
      make_step,
      {.log_rows = {16, 18, 20, 22}},
      survey_rows(),
      {{"-goldilocks", "-f goldilocks", 0, {23, 1}, {19, 3}},
       {"-goldilocks-inverse",
        "-f goldilocks --inverse --coset --in-order bit-reversed",
        0,
        {21, 3},
        {14, 5}},
       {"-babybear", "-f babybear", 0, {23, 1}, {18, 3}},
       {"-babybear-extension",
        "-f babybear --width 7 --blowup 2 --coset --out-order bit-reversed",
        0,
        {17, 3},
        {13, 5}},
       {"-koalabear-columns", "-f koalabear --width 3 --layout columns", 0, {19, 3}, {16, 5}},
       {"-bn254", "-f bn254", 0, {19, 3}, {13, 5}},
       {"-bls12-381-inverse", "-f bls12-381 --inverse", 0, {17, 5}, {10, 7}},
       {"-bn254-g1", "-f bn254 --group g1 --inverse", 0, {9, 3}, {3, 3}},
       {"-bn254-g2", "-f bn254 --group g2 --out-order bit-reversed", 0, {7, 6}, {2, 6}},
       {"-bls12-381-g1", "-f bls12-381 --group g1 --in-order bit-reversed", 0, {7, 6}, {2, 6}},
       {"-bls12-381-g2", "-f bls12-381 --group g2 --inverse", 0, {7, 6}, {2, 6}}}};
}

}  // namespace zkgpu::cli::ntt_command
