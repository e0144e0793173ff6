#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/terminal/console.hpp"
#include "engine/base/text.hpp"
#include "engine/io/circom/circom.hpp"
#include "engine/io/circom/zkey.hpp"
#include "engine/protocols/groth16/quotient.hpp"

namespace zkgpu::cli::groth16_h_command {
namespace {

const auto form = choice<QuotientForm>(
    {"form", "FORM", "What is written of H (default the prover's, or coefficients)"},
    {{"coefficients", QuotientForm::coefficients}, {"odd-coset", QuotientForm::odd_coset}});
const auto unchecked = flag("unchecked", "Compute H even where a row is not satisfied");
const auto witness =
    word({"witness", "FILE", "A .wtns file, or a list with a value for each wire"}, Syntax::input_file);
const Traits of_circom{
    .needs = &witness, .excludes = {&option::random, &option::rows}, .replaces_operands = true};
const auto r1cs = word({"r1cs", "FILE", "circom's constraints, or snarkjs's export of them"},
                       Syntax::input_file, of_circom);
const auto zkey =
    word({"zkey", "FILE", "snarkjs's proving key; implies --like snarkjs"}, Syntax::input_file, of_circom);

bool reads_circom(const Options& options) { return options.has(r1cs) || options.has(zkey); }

const Prover* proving_system(const Options& options) {
  const Prover* prover = chosen_prover(options);
  if (options.has(zkey)) {
    const Prover* snarkjs = find_named(provers, "snarkjs");
    if (prover != nullptr && prover != snarkjs)
      options.forbid(zkey, fmt::format("is snarkjs's key; drop {}, or use {} alone",
                                       options.spelt(option::like, prover->name), options.name_of(r1cs)));
    return snarkjs;
  }
  if (prover == nullptr)
    options.forbid(
        r1cs, fmt::format("needs {}, since provers differ on it; choose {}", options.name_of(option::like),
                          alternatives(options.usage().choices_of(option::like))));
  return prover;
}

std::vector<Matrix> evaluate_circuit(const Options& options, Inputs& inputs, const Prover& prover) {
  if (!options.operands().empty())
    throw bad_input("the rows come from the circuit; drop {}", quote(inputs.name(0)));
  const Phase phase("evaluating the circuit");
  std::optional<R1cs> system;
  std::optional<KeyMatrices> key;
  if (options.has(r1cs)) system = io::read_r1cs(inputs.kept_source(options.text(r1cs), "the circuit"));
  if (options.has(zkey)) key = io::read_key_matrices(inputs.kept_source(options.text(zkey), "the key"));
  const Circuit& circuit = key ? key->circuit : system->circuit;
  const Matrix values =
      io::read_witness(inputs.kept_source(options.text(witness), "the witness", {.is_secret = true}), circuit,
                       inputs.reading(chosen_field(options, circuit.field)));
  return within(escape(options.text(key ? zkey : r1cs)), [&] {
    if (!key) return evaluate(*system, values, prover.quotient->input_rows);
    return system ? evaluate(*key, *system, values) : evaluate(*key, values);
  });
}

// Returns A and B, and C where there is one.
std::vector<Operand> read_vectors(const Options& options, Inputs& inputs, const Prover* prover) {
  std::vector<Operand> vectors;
  if (reads_circom(options)) {
    for (const Matrix& vector : evaluate_circuit(options, inputs, *prover))
      vectors.emplace_back(MatrixFormat{vector.shape()}, Data(vector));
    return vectors;
  }
  options.forbid(witness,
                 fmt::format("goes only with {} or {}", options.name_of(r1cs), options.name_of(zkey)));
  const FieldId field = chosen_field(options, inputs.earlier_field());
  for (size_t i = 0; i < std::max<size_t>(options.operands().size(), 2); ++i)
    vectors.push_back(inputs.matrix(i, inputs.reading(field, i)));
  return vectors;
}

Step make_step(const Options& options, Inputs& inputs) {
  guard_secrets();
  const Groth16HRequest request{proving_system(options), options[form], options[option::out_order]};
  std::vector<Operand> vectors = read_vectors(options, inputs, request.prover);
  const Groth16HSpec spec = groth16_h_spec(request, vectors[0].shape());
  result_shape(spec, Work{spec, vectors}.shapes());
  const std::span<const Operand> read = groth16_h_operands<Operand>(spec, vectors);
  const Work work{spec, {read.begin(), read.end()}};

  const bool has_c = vectors.size() == 3;
  if (!has_c && !options[unchecked] && options.has(zkey)) {
    inputs.scope().notices.emplace_back(fmt::format(
        "a .zkey has no C, so the witness is not checked; add {} to check it", options.name_of(r1cs)));
  } else if (!has_c && !options[unchecked] && !options[option::bench]) {
    inputs.scope().notices.emplace_back("without C the rows are not checked, and c = a * b is used");
  }
  Step step = kernel_step(
      options, work,
      Conventions{.input_power = has_c || reads_circom(options) ? 0U : 2U, .order = spec.out_order});
  step.result->format.nesting = io::Nesting::flat;
  if (!has_c || options[unchecked]) return step;
  const Work test{ConstraintCheckSpec{}, vectors};
  result_shape(test.spec, test.shapes());
  step.compute = [test, row = reads_circom(options) ? "constraint" : "row",
                  quotient = step.compute](Session& session) {
    check_constraints(session.runner(), session.operands_of(test), row);
    quotient(session);
  };
  return step;
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "groth16-h",
           .summary = "Compute Groth16's quotient H, from its vectors or from circom's files",
           .synopses = {"[OPTIONS] A B [C]", "[OPTIONS] --r1cs FILE --witness FILE",
                        "[OPTIONS] --zkey FILE --witness FILE"},
           .max_operands = 3,
           .groups = {{"Mathematics", {&field, &like, &form, &out_order, &unchecked}},
                      {"Circuit", {&r1cs, &zkey, &witness}},
                      matrix_input({}),
                      result_output,
                      running},
           .narrowings = {provers_with(&Prover::quotient)},
           .examples = {{"The scalars of snarkjs's last multi-exponentiation",
                         "zkgpu gen -f bn254 --random 16 --groth16 chain\n"
                         "zkgpu groth16-h --zkey chain.zkey --witness chain.wtns -o h.bin"},
                        {"Check the rows a b = c, and compute H as bellman does",
                         "echo 1 2 3 4 > a.txt; echo 1 4 9 16 > c.txt\n"
                         "zkgpu groth16-h --like bellman a.txt a.txt c.txt"}}},
          make_step,
          {"rows", Counted::rows, {12, 15, 18}},
          {{"bellman", "--like bellman", 20, 12}, {"snarkjs", "--like snarkjs", 20, 12}},
          {{"-bellman", "--like bellman", 1, {17, 7}, {10, 7}, 1},
           {"-snarkjs", "--like snarkjs", 1, {16, 7}, {10, 7}}}};
}

}  // namespace zkgpu::cli::groth16_h_command
