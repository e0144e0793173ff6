#include "cli/commands/commands.hpp"
#include "cli/task/mathematics.hpp"
#include "cli/task/session.hpp"
#include "cli/terminal/console.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/io/circom.hpp"
#include "engine/io/escape.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/error.hpp"
#include "engine/ops/requests.hpp"

namespace zkgpu::cli {
namespace {

bool reads_circom(const Options& options) { return options.has("r1cs") || options.has("zkey"); }

const Prover* proving_system(const Options& options) {
  const Prover* prover =
      chosen_prover(options, [](const Prover& other) { return other.quotient.has_value(); });
  if (options.has("zkey")) {
    const Prover* snarkjs = find_prover("snarkjs");
    if (prover != nullptr && prover != snarkjs)
      throw bad_input("--zkey is snarkjs's key; drop --like {}, or use --r1cs alone", prover->name);
    return snarkjs;
  }
  if (options.has("r1cs") && prover == nullptr) {
    throw bad_input(
        "--r1cs needs --like, since provers differ on it; choose bellman, arkworks, gnark or snarkjs");
  }
  return prover;
}

io::ConstraintRows evaluate_circuit(const Options& options, Inputs& inputs, const Prover& prover) {
  options.require("witness", "a .wtns file or a list");
  options.forbid({"random", "rows"}, "does not go with a circom file");
  if (!options.operands().empty())
    throw bad_input("the rows come from the circuit; drop {}", io::quote(inputs.name(0)));

  const Phase phase("evaluating the circuit");
  const auto source = [&](std::string_view option) { return inputs.source(options.text(option).value()); };
  std::optional<io::R1cs> r1cs;
  std::optional<io::Zkey> zkey;
  if (options.has("r1cs")) r1cs.emplace(source("r1cs"));
  if (options.has("zkey")) zkey.emplace(source("zkey"));
  const io::Circuit& circuit = zkey ? zkey->circuit() : r1cs->circuit();
  io::ReadOptions reading = inputs.reading(chosen_field(options, circuit.field));
  reading.format = inputs.stated_format(options.text("witness").value());
  io::Input witness = io::read_witness(source("witness"), circuit, reading);
  std::ranges::move(witness.notices, std::back_inserter(inputs.scope().notices));

  if (zkey) return r1cs ? zkey->evaluate(witness.matrix, *r1cs) : zkey->evaluate(witness.matrix);
  return r1cs->evaluate(witness.matrix, prover.quotient->input_rows);
}

// A and B, and C where there is one.
std::vector<Operand> read_vectors(const Options& options, Inputs& inputs, const Prover* prover) {
  std::vector<Operand> vectors;
  if (reads_circom(options)) {
    const io::ConstraintRows rows = evaluate_circuit(options, inputs, *prover);
    vectors = {inputs.adopt({rows.a}), inputs.adopt({rows.b})};
    if (rows.c) vectors.push_back(inputs.adopt({*rows.c}));
    return vectors;
  }
  options.forbid({"witness"}, "goes only with --r1cs or --zkey");
  const io::ReadOptions reading = inputs.reading(chosen_field(options, inputs.earlier_field()));
  for (size_t i = 0; i < std::max<size_t>(options.operands().size(), 2); ++i)
    vectors.push_back(inputs.matrix(i, reading));
  return vectors;
}

void check_rows(Session& session, const std::vector<Operand>& vectors, std::string_view row_name) {
  const auto row = session.compute({RowCheckSpec{}, vectors}).found;
  if (!row) return;
  const auto value = [&](size_t index) {
    return to_string(vectors[index].data(session).rows(std::array{*row}).get(0));
  };
  throw failed_check(
      "{} {} is not satisfied: a * b is not c, for a = {}, b = {}, c = {}; fix the witness, or pass "
      "--unchecked",
      row_name, *row, value(0), value(1), value(2));
}

Task plan(const Options& options, Inputs& inputs) {
  const QuotientRequest request{proving_system(options), options.choice<QuotientForm>("form"),
                                options.choice<Order>("out-order")};
  const std::vector<Operand> vectors = read_vectors(options, inputs, request.prover);
  Work work{RowCheckSpec{}, vectors};
  const QuotientSpec spec = quotient_spec(request, work.shapes());
  work.spec = spec;
  if (spec.form == QuotientForm::odd_coset) work.operands.resize(2);

  const bool bilinear = vectors.size() == 2 && !reads_circom(options);
  Task task = matrix_task(work, bilinear ? Homogeneity::quadratic : Homogeneity::none);
  task.order = spec.out_order;
  task.result.nesting = io::Nesting::flat;
  if (options.has("unchecked")) return task;
  if (vectors.size() == 3) {
    task.run = [vectors, quotient = task.run,
                row_name = reads_circom(options) ? "constraint" : "row"](Session& session) {
      check_rows(session, vectors, row_name);
      return quotient(session);
    };
  } else if (options.has("zkey")) {
    inputs.scope().notices.emplace_back(
        "a .zkey has no C, so the witness is not checked; add --r1cs to check it");
  } else if (!options.has("bench")) {
    inputs.scope().notices.emplace_back("without C the rows are not checked, and c = a * b is used");
  }
  return task;
}

}  // namespace

Command groth16_h_command() {
  using enum ValueKind;
  OptionGroup mathematics = shared_group("Mathematics", {"field", "like"});
  mathematics.options.insert(mathematics.options.end(),
                             {{"form",
                               choice,
                               "FORM",
                               "What is written of H (default the prover's, or coefficients)",
                               {"coefficients", "odd-coset"}},
                              order_option("out-order", "How H is stored (default the prover's, or natural)"),
                              {"unchecked", flag, "", "Compute H even where a row is not satisfied"}});
  const OptionGroup circuit{
      "Circuit",
      {{"r1cs", file, "FILE", "circom's constraints"},
       {"zkey", file, "FILE", "snarkjs's proving key; implies --like snarkjs"},
       {"witness", file, "FILE", "A .wtns file, or a list with a value for each wire"}}};
  return {
      {.name = "groth16-h",
       .summary = "Compute Groth16's quotient H, from its vectors or from circom's files",
       .synopses = {"[OPTIONS] A B [C]", "[OPTIONS] --r1cs FILE --witness FILE",
                    "[OPTIONS] --zkey FILE --witness FILE"},
       .max_operands = 3,
       .groups = {mathematics, circuit, input_group({}), output_group(), running_group()},
       .examples = {{"The scalars of snarkjs's last multi-exponentiation",
                     "zkgpu groth16-h --zkey circuit.zkey --witness witness.wtns -o h.bin"},
                    {"Check a witness, and compute H as arkworks does",
                     "zkgpu groth16-h --like arkworks --r1cs circuit.r1cs --witness witness.wtns -o h.json"},
                    {"From the three vectors", "zkgpu groth16-h --like bellman a.bin b.bin c.bin -o h.bin"}}},
      plan,
      {"rows", Counted::rows, {pow2(12), pow2(15), pow2(18)}}};
}

}  // namespace zkgpu::cli
