#include "cli/commands/commands.hpp"
#include "cli/results/compressed_points.hpp"
#include "cli/steps/point_input.hpp"
#include "engine/curves/compression.hpp"

namespace zkgpu::cli::msm_command {
namespace {

Step make_step(const Options& options, Inputs& inputs) {
  const PointInput input(options, inputs);
  if (!has_compressed_form(input.curve())) options.forbid(option::compressed, "is for bls12-381 alone");
  inputs.let_count_skip_other_formats();
  const Operand scalars = inputs.matrix(1, inputs.reading(input.curve()));
  const Work work{MsmSpec{}, {scalars, input.read(scalars.shape().rows)}};
  const Shape shape = result_shape(work.spec, work.shapes()).value();
  if (!options[option::compressed])
    return kernel_step(std::make_shared<Result>(options, MatrixFormat{shape, io::Format::json}), work);
  const auto result = std::make_shared<CompressedPoints>(options, shape);
  if (result->format_at(options[option::output].value_or("-")) == io::Format::npy)
    options.forbid(option::compressed, "has no form in npy; write bin, hex, json or text");
  return kernel_step(result, work);
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "msm",
           .summary = "Sum points of a curve times scalars, for each column of scalars",
           .synopses = {"[OPTIONS] POINTS SCALARS"},
           .max_operands = 2,
           .groups = {{"Mathematics", {&field, &group, &compressed}},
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
