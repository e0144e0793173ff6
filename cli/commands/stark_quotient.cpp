#include "cli/commands/commands.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "engine/io/documents/program_json.hpp"

namespace zkgpu::cli::stark_quotient_command {
namespace {

const auto program =
    word({"program", "FILE", "The constraints (with --random, by default random ones)"}, Syntax::input_file);
const auto alpha =
    word({"alpha", "C0,C1,...", "The challenge that weights the constraints, constant first"}, Syntax::list);
const auto public_values = word({"public-values", "V,...", "The program's public values"}, Syntax::list,
                                {.parameter = parameter::public_values});
const auto blowup = count({"blowup", "B", "An input's rows over the trace's (default 2)"});
const auto chunks =
    count({"chunks", "Q", "The result's rows over the trace's (default what the program's degree needs)"});
const auto shift =
    word({"shift", "S", "The shift of the inputs' coset (default the field's generator)"}, Syntax::word);

// A random program's period is this, unless the trace is shorter.
constexpr uint64_t random_period = 4;

Operand transformed(const Operand& source, const NttSpec& spec) {
  MatrixFormat format = source.format();
  format.shape = source.shape().with_rows(pow2(spec.log_size));
  return {format, [=](Session& session) { return session.compute({spec, {source}}).result.value(); }};
}

std::optional<ConstraintProgram> named_program(const Options& options, const Inputs& inputs) {
  if (!options.has(option::random)) options.require(program, "the file of the constraints");
  if (!options.has(program)) return std::nullopt;
  return io::read_program(
      inputs.kept_source(options.text(program), "the program", {io::limits::document.bytes}),
      inputs.excess());
}

std::vector<Operand> read_extensions(const Options& options, Inputs& inputs, FieldId field,
                                     const std::optional<ConstraintProgram>& named) {
  if (!named || inputs.matrix_count() > 1 || options.has(option::widths) || options.has(option::exts) ||
      inputs.earlier_shape())
    return inputs.matrices(field);
  io::ReadOptions reading = inputs.reading(field);
  reading.flat_columns = (*named)->columns;
  return {inputs.matrix(0, reading)};
}

Step make_step(const Options& options, Inputs& inputs) {
  chosen_prover(options);
  const std::optional<ConstraintProgram> named = named_program(options, inputs);
  const FieldId field = chosen_field(options, named ? (*named)->field : inputs.earlier_field());
  options.require(alpha, "the challenge that weights the constraints");
  std::vector<Operand> operands = read_extensions(options, inputs, field, named);
  const std::vector<Shape> shapes = Work{{}, operands}.shapes();
  const uint64_t own_blowup = options[blowup].value_or(2);

  const auto made_up = [&] {
    const uint64_t rows = std::bit_floor(shapes[0].rows / std::max<uint64_t>(own_blowup, 1));
    const uint64_t columns = TreeParameters{.matrices = sizes_of(shapes)}.row_length();
    return random_program(field, columns, std::clamp<uint64_t>(rows, 1, random_period), inputs.seed());
  };
  const ConstraintProgram constraints = named ? *named : made_up();
  const auto elements = [&](const Option& option) {
    return options.elements(option, field).value_or(std::vector<Element>{});
  };
  const StarkQuotientWork work = stark_quotient_work(
      {.program = constraints,
       .weights = powers_as_weights(constraints, elements(alpha), elements(option::ext_poly)),
       .public_values =
           named || options.has(public_values) ? elements(public_values) : std::vector<Element>{1, 2},
       .blowup = own_blowup,
       .chunks = options[chunks],
       .shift = options.element(shift, field)},
      shapes);

  if (work.periods) operands.emplace_back(MatrixFormat{work.periods->shape()}, *work.periods);
  for (size_t i = 0; i < operands.size(); ++i) {
    if (const auto& transform = work.transforms[i]) operands[i] = transformed(operands[i], *transform);
  }
  return kernel_step(options, Work{work.spec, operands}, std::nullopt);
}

void complete_bench(Options& options) {
  if (!options.has(alpha)) options.add(alpha, "3,5,7,11");
  if (!options.has(program) && !options.has(option::widths)) options.add(option::widths, "64");
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      {.name = "stark-quotient",
       .summary = "Evaluate an AIR's constraints on a trace's extension, as Plonky3's quotient",
       .synopses = {"--program FILE --alpha C0,C1,... [OPTIONS] [FILE...]"},
       .max_operands = most_matrices,
       .needed_operands = 1,
       .groups = {{"Mathematics",
                   {&field, &like, &program, &alpha, &public_values, &blowup, &chunks, &shift, &ext_poly}},
                  matrix_input({&widths, &exts, &layout}, &heights),
                  result_output,
                  running},
       .narrowings = {provers_with([](const Prover& prover) {
                        return prover.fri && prover.fri->subject == FriSubject::traces;
                      }),
                      fields_with(has_programs)},
       .examples = {{"The quotient of a column that holds only bits",
                     R"(echo '{"version": 1, "field": "babybear", "columns": 1, "constraints": ["node[1]"],)"
                     "\n"
                     R"(  "nodes": [["local[0]", "-", 1], ["local[0]", "*", "node[0]"]]}' > bits.json)"
                     "\n"
                     "echo 1 0 0 1 | zkgpu ntt -f babybear --blowup 2 --coset --out-order bit-reversed |\n"
                     "  zkgpu stark-quotient --program bits.json --alpha 3,5,7,11"},
                    {"Time random constraints over 64 columns",
                     "zkgpu stark-quotient -f koalabear --random 2^10 --width 64 --alpha 3,5,7,11 --bench"}}},
      make_step,
      {"points", Counted::rows, {12, 15, 18}, complete_bench},
      {{"koalabear", "-f koalabear --width 256 --alpha 3,5,7,11", 18, 11}},
      {{"-babybear", "-f babybear --width 70,3 --alpha 3,5,7,11", 1, {19, 3}, {11, 5}},
       {"-koalabear",
        "-f koalabear --width 400 --layout columns --blowup 4 --alpha 3,5,7,11",
        2,
        {14, 4},
        {8, 6}}}};
}

}  // namespace zkgpu::cli::stark_quotient_command
