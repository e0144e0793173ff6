#include "cli/commands/commands.hpp"
#include "cli/steps/point_input.hpp"

namespace zkgpu::cli::msm_command {
namespace {

Step make_step(const Options& options, Inputs& inputs) {
  const PointInput input(options, inputs);
  const Operand scalars = inputs.matrix(1, inputs.reading(input.curve()));
  const Operand points = input.read(scalars.shape().rows);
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
