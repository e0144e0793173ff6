#include "cli/commands/commands.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/terminal/console.hpp"
#include "engine/io/matrices/points.hpp"
#include "engine/protocols/groth16/test_data.hpp"

namespace zkgpu::cli::msm_command {
namespace {

const auto group = choice({"group", "GROUP", "The group of the points (default g1)"}, option::groups,
                          {.parameter = parameter::group});
const auto points_montgomery =
    flag("points-montgomery", "The coordinates are in Montgomery form",
         {.parameter = parameter::points_montgomery, .excludes = {&option::random}});

Operand random_operand(const Group& chosen, uint64_t count, uint64_t seed) {
  const Shape shape = points_shape(chosen, count);
  const auto generate = [=](Session&) {
    const Phase phase("generating");
    return Data(random_points(chosen, count, seed));
  };
  return {{shape}, generate, shape.bytes()};
}

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  const std::optional<Shape> earlier = inputs.earlier_shape();
  std::optional<io::Source> file;
  if (!earlier && !options.has(option::random)) file = inputs.source(inputs.name(0));
  const std::optional<FieldId> of_ptau = file ? io::ptau_curve(*file) : std::nullopt;
  const Group chosen{curve_of(chosen_field(options, file ? of_ptau : inputs.earlier_field())).id,
                     options[group].value_or(earlier && earlier->degree == 2 ? 2 : 1)};
  const Form form = form_of(options, points_montgomery);

  const io::ReadOptions reading = inputs.reading(chosen.curve);
  const Operand scalars = inputs.matrix(1, reading);
  const uint64_t rows = scalars.shape().rows;
  if (options[option::rows].value_or(rows) != rows)
    throw bad_input("contradicts the scalars, which have {} rows", rows)
        .about(parameter::rows, options.text(option::rows));
  const auto read_points = [&] {
    if (earlier) return inputs.earlier_points(inputs.name(0), chosen, form);
    if (!file) return random_operand(chosen, rows, inputs.seed());
    const std::string key = fmt::format("points {} {} {} {}", chosen.name(), form == Form::canonical,
                                        of_ptau ? rows : 0, reading_key(inputs.name(0), reading));
    return inputs.scope().shared(key, [&] {
      const Phase phase("reading " + file->name());
      if (!of_ptau) return inputs.adopt(io::read_points(*file, chosen, form, reading.format, reading.bytes));
      if (io::has_no_contribution(*file))
        inputs.scope().notices.push_back(
            file->name() + " has had no contribution, so anyone can forge openings of its commitments");
      return inputs.adopt({io::read_ptau(*file, chosen, rows)});
    });
  };
  const Work work{MsmSpec{}, {scalars, read_points()}};
  return std::make_shared<KernelStep>(options, work, io::Format::json);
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
