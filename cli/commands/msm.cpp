#include "cli/commands/commands.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "engine/io/matrices/points.hpp"

namespace zkgpu::cli::msm_command {
namespace {

const auto group = choice({"group", "GROUP", "The group of the points (default g1)"}, option::groups,
                          {.parameter = parameter::group});
const auto points_montgomery =
    flag("points-montgomery", "The coordinates are in Montgomery form",
         {.parameter = parameter::points_montgomery, .excludes = {&option::random}});

Operand powers_of_tau(const io::Source& ptau, const io::ReadOptions& reading, Scope& scope) {
  scope.keep(ptau.path(), "the ceremony's file");
  if (io::has_no_contribution(ptau))
    scope.notices.push_back(ptau.name() +
                            " has had no contribution, so anyone can forge openings of its commitments");
  const Matrix powers = io::read_ptau(ptau, reading.type.group(), reading.rows.value());
  return {{powers.shape()}, Data(powers)};
}

Step make_step(const Options& options, Inputs& inputs) {
  const std::optional<Shape> earlier = inputs.earlier_shape();
  std::optional<io::Source> file;
  if (!earlier && !options.has(option::random)) file = inputs.scope().source(inputs.name(0));
  const std::optional<FieldId> of_ptau = file ? io::ptau_curve(*file) : std::nullopt;
  const FieldId curve = curve_of(chosen_field(options, file ? of_ptau : inputs.earlier_field())).id;
  const Group chosen{
      curve, options[group].value_or(earlier && earlier->type.is_point() ? earlier->group().degree : 1)};

  io::ReadOptions reading = inputs.reading(curve);
  const Operand scalars = inputs.matrix(1, reading);
  reading = {.type = chosen,
             .format = reading.format,
             .form = form_of(options, points_montgomery),
             .bytes = reading.bytes};
  if (of_ptau) reading.rows = scalars.shape().rows;
  const auto read_powers = [&] { return powers_of_tau(*file, reading, inputs.scope()); };
  const Operand points = of_ptau ? inputs.scope().shared(inputs.name(0), "powers", reading, read_powers)
                                 : inputs.matrix(0, reading, file);
  Step step = kernel_step(options, {MsmSpec{}, {scalars, points}}, std::nullopt);
  step.result->format = {step.result->shape(), io::Format::json};
  return step;
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "msm",
           .summary = "Sum points of a curve times scalars, for each column of scalars",
           .synopses = {"[OPTIONS] POINTS SCALARS"},
           .max_operands = 2,
           .groups = {{"Mathematics", {&field, &group}},
                      matrix_input({&points_montgomery, &width}),
                      result_output,
                      running},
           .narrowings = {fields_with(has_curve)},
           .examples = {{"An MSM in G2",
                         "zkgpu gen -f bls12-381 --points g2 --random 16 -o points.bin\n"
                         "zkgpu gen -f bls12-381 --random 16 -o scalars.bin\n"
                         "zkgpu msm -f bls12-381 --group g2 points.bin scalars.bin"},
                        {"Time an MSM of 2^12 points", "zkgpu msm -f bn254 --random 2^12 --bench"}}},
          make_step,
          {"points", Counted::rows, {10, 14, 18}},
          {{"bn254 g1", "-f bn254", 19, 11},
           {"bn254 g2", "-f bn254 --group g2", 17, 9},
           {"bls12-381 g1", "-f bls12-381", 18, 10}},
          {{"-bn254-g1", "-f bn254 --width 2", 1, {16, 5}, {11, 5}, 1},
           {"-bn254-g2", "-f bn254 --group g2", 0, {14, 7}, {7, 7}},
           {"-bls12-381-g1", "-f bls12-381", 1, {15, 7}, {8, 7}, 1},
           {"-bls12-381-g2", "-f bls12-381 --group g2", 0, {14, 7}, {7, 7}}}};
}

}  // namespace zkgpu::cli::msm_command
