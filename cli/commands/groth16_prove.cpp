#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/line_reader.hpp"
#include "cli/steps/proof_step.hpp"
#include "cli/steps/session.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/json_line.hpp"
#include "engine/io/circom/circom.hpp"
#include "engine/io/circom/circom_file.hpp"
#include "engine/io/circom/zkey.hpp"
#include "engine/protocols/groth16/prover.hpp"
#include "engine/protocols/groth16/quotient.hpp"
#include "engine/protocols/groth16/test_data.hpp"

namespace zkgpu::cli::groth16_prove_command {
namespace {

const auto unchecked = flag("unchecked", "Write the proof without testing it");
const auto r1cs = word({"r1cs", "FILE", "circom's constraints, to name the first that a bad witness breaks"},
                       Syntax::input_file, {.excludes = {&option::random}});
const auto blinding =
    element_lists({"blinding", "R,S", "Fix the blinding, for tests: the proof then hides nothing"});
const auto batch =
    word({"batch", "FILE", "Prove each witness that a line of FILE names, and answer in a line of JSON"},
         Syntax::input_file,
         {.excludes = {&option::random, &option::bench, &option::output, &option::expect},
          .command_line_only = true});

constexpr size_t key_operand = 0, witness_operand = 1, proof_operand = 2, public_operand = 3;

// All that proofs under one key have in common.
class Setup {
 public:
  Setup(const Options& options, Inputs& inputs)
      : request_{.unchecked = options[unchecked]}, seed_(inputs.seed()) {
    if (options.has(option::random)) {
      circuit_ = {chosen_field(options, std::nullopt), inputs.random_rows(), 1};
      check_chain(circuit_.field, circuit_.wires);
    } else {
      read_key(options, inputs);
    }
    if (const auto lists = options.in_field(blinding, circuit_.field); !lists.empty()) {
      if (lists.size() != 1 || lists[0].size() != 2) options.forbid(blinding, "takes two values, once");
      request_.blinding = Blinding{lists[0][0], lists[0][1]};
      inputs.scope().notices.emplace_back(
          "with --blinding the proof does not hide the witness; use it in tests alone");
    }
  }

  [[nodiscard]] const Circuit& circuit() const { return circuit_; }
  // The chain of squarings has a row for each wire.
  [[nodiscard]] uint64_t domain_size() const {
    return prover_ ? prover_->key().matrices.domain_size : circuit_.wires;
  }

  // These two make the files of gen --groth16, where the options stand for those.
  const Groth16Prover& prover() {
    if (!prover_) {
      const Phase phase("generating");
      KeyAndWitness chain = squaring_chain(circuit_.field, circuit_.wires, seed_);
      prover_.emplace(std::move(chain.key));
      chain_witness_ = chain.witness;
    }
    return *prover_;
  }
  Matrix chain_witness() { return prover(), chain_witness_; }

  Proof prove(Runner& runner, const Matrix& witness) {
    const Groth16Prover& groth16 = prover();
    const Phase phase("proving");
    ProofRequest request = request_;
    request.progress = [&](uint64_t done, uint64_t total) { phase.advance(done, total); };

    try {
      return groth16.prove(runner, witness, request);
    } catch (const Error& error) {
      if (error.advice().parameter != parameter::r1cs || !r1cs_) throw;
    }
    runner.in_secret([&] {
      const std::vector<Matrix> vectors = evaluate(groth16.key().matrices, *r1cs_, witness);
      check_constraints(runner, std::vector<Data>(vectors.begin(), vectors.end()), "constraint");
    });
    throw failed_check(
        "the witness satisfies the circuit, yet the proof does not verify; {} is damaged, or the device is "
        "at fault",
        key_name_)
        .remedy("to tell which, give", parameter::verify);
  }

  Timing time(Runner& runner, const Matrix& witness) {
    std::optional<Data> resident = witness;
    runner.in_secret([&] { runner.keep_resident(*resident); });
    Timing timing;
    const auto failure = failure_in([&] {
      timing = runner.time([&] { prover().prove(runner, *resident, request_); }, prover().parts());
    });
    runner.in_secret([&] { resident.reset(); });
    if (failure) throw Error(*failure);
    return timing;
  }

 private:
  void read_key(const Options& options, Inputs& inputs) {
    const io::Source source = inputs.source(inputs.name(key_operand));
    const Phase phase("reading " + (key_name_ = source.name()));
    const ProvingKey& key = prover_.emplace(io::read_proving_key(source)).key();
    circuit_ = key.matrices.circuit;
    chosen_field(options, circuit_.field);
    if (key.verifying.gamma == key.verifying.delta) {
      inputs.scope().notices.push_back(
          fmt::format("{} has delta = gamma, so anyone can forge its proofs; it needs a contribution "
                      "(snarkjs zkey contribute)",
                      key_name_));
    }
    if (options.has(r1cs)) r1cs_ = io::read_r1cs(inputs.source(options.text(r1cs)));
    if (r1cs_ && r1cs_->circuit != circuit_)
      options.forbid(r1cs, "is another circuit than the key was made from");
  }

  ProofRequest request_;
  uint64_t seed_;
  Circuit circuit_;
  std::string key_name_ = "the test key";
  std::optional<Groth16Prover> prover_;
  std::optional<R1cs> r1cs_;
  Matrix chain_witness_;
};

Operand read_witness(const std::string& name, const Circuit& circuit, Inputs& inputs) {
  const io::ReadOptions reading = inputs.reading(circuit.field);
  if (!inputs.scope().step(name))
    return inputs.adopt(io::read_witness(inputs.source(name), circuit, reading));
  Operand earlier = inputs.earlier_result(name, reading);
  check_witness(circuit, earlier.shape());
  return earlier;
}

// The outputs are operands like the inputs, so a pattern such as *.wtns would reach them.
void spare_circom_file(const std::string& path) {
  std::string_view kind;
  std::ignore = failure_in([&] {
    if (path != "-" && std::filesystem::is_regular_file(path)) kind = io::circom_kind(io::Source::open(path));
  });
  if (kind.empty()) return;
  throw bad_input(
      "{} is a .{} file, and stands where an output's name is expected; for several witnesses give --batch",
      escape(path), kind);
}

class Prove final : public ProofStep {
 public:
  Prove(const Options& options, std::shared_ptr<Setup> setup, Operand witness)
      : ProofStep(options, setup->circuit().field), setup_(std::move(setup)), witness_(std::move(witness)) {}

  [[nodiscard]] bool writes() const override { return options().operands().size() <= proof_operand; }

  void run(Session& session) override {
    const std::shared_ptr<Setup> setup = std::move(setup_);
    const Matrix witness = std::exchange(witness_, std::nullopt)->data(session).matrix();
    set_proof(setup->prove(session.runner(), witness), public_wires_of(setup->circuit(), witness));
  }

  [[nodiscard]] std::optional<Work> timed(Session& /*session*/) const override {
    const Operand points({points_shape(g2(setup_->circuit().field), setup_->circuit().wires)},
                         [setup = setup_](Session&) { return Data(setup->prover().key().b_g2); });
    const auto protocol = [setup = setup_, witness = *witness_](Session& session) {
      return setup->time(session.runner(), witness.data(session).matrix());
    };
    return Work{
        MsmSpec{}, {*witness_, points}, protocol, {{parameter::rows, std::to_string(setup_->domain_size())}}};
  }

  [[nodiscard]] std::vector<SideFile> side_files() const override {
    const std::vector<std::string>& names = options().operands();
    std::vector<SideFile> files;
    if (names.size() > proof_operand)
      files.push_back({names[proof_operand], [this](io::Output& output) { output.write(document()); },
                       spare_circom_file});
    if (names.size() > public_operand)
      files.push_back({names[public_operand],
                       [this](io::Output& output) { output.write(io::public_json(public_wires())); },
                       spare_circom_file});
    return files;
  }

 private:
  std::shared_ptr<Setup> setup_;
  std::optional<Operand> witness_;
};

bool opens_a_witness(const std::string& line) {
  const std::string_view first = std::string_view(line).substr(0, line.find_first_of(" \t,;"));
  std::error_code ignored;
  return (line.starts_with('[') || trim(first, "\"'") == "1") && !std::filesystem::exists(line, ignored);
}

class ProveBatch final : public Step {
 public:
  ProveBatch(const Options& options, std::shared_ptr<Setup> setup, const Scope& key_scope)
      : Step(options, {proof_shape(setup->circuit().field)}),
        setup_(std::move(setup)),
        key_scope_(key_scope),
        names_(options.text(batch)) {}

  [[nodiscard]] bool writes() const override { return false; }

  void run(Session& session) override {
    Runner& runner = session.runner();
    uint64_t count = 0, failures = 0;
    Failure worst = Failure::check;
    for (std::optional<std::string> name; (name = names_.next()); ++count) {
      // Answers repeat their lines, which must then be no secret.
      if (count == 0 && opens_a_witness(*name))
        throw bad_input("--batch takes a list of files' names, and this looks like a witness");
      Json answer{{"witness", *name}};
      if (const std::optional<Error> failure =
              failure_in([&] { add_proof(*name, runner, session, answer); })) {
        answer["status"] = exit_status(failure->failure());
        answer["error"] = message_of(*failure);
        worst = std::ranges::max(worst, failure->failure(), {}, exit_status);
        ++failures;
      }
      clear_progress();
      print(json_line(answer));
    }
    if (failures > 0) throw Error(worst, fmt::format("{} of {} witnesses gave no proof", failures, count));
  }

 private:
  void add_proof(const std::string& name, Runner& runner, Session& session, Json& answer) {
    if (name == "-") throw bad_input("a line names a file, and not standard input");
    Scope scope;
    Inputs inputs(options(), scope);
    Json made;
    key_scope_.with_stable_inputs([&] {
      scope.with_stable_inputs([&] {
        const Matrix witness = read_witness(name, setup_->circuit(), inputs).data(session).matrix();
        scope.show_notices();
        made = {{"proof", Json::parse(io::proof_json(setup_->prove(runner, witness)))},
                {"public", Json::parse(io::public_json(public_wires_of(setup_->circuit(), witness)))}};
      });
    });
    answer.update(made);
  }

  std::shared_ptr<Setup> setup_;
  const Scope& key_scope_;
  LineReader names_;
};

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  const size_t operands = options.operands().size();
  if (options.has(batch) && operands != 1) options.forbid(batch, "goes with a key, and no other file");
  if (!options.has(batch) && !options.has(option::random) && operands <= witness_operand)
    throw bad_input("a proof needs a key and a witness; usage: {} {}", options.usage().title(),
                    options.usage().synopses.front());
  if (options.has(batch) && options.text(batch) == "-" && inputs.name(key_operand) == "-")
    options.forbid(batch, "cannot share standard input with the key");
  if ((operands > proof_operand || options.has(batch)) &&
      options[option::to].value_or(io::Format::json) != io::Format::json)
    options.forbid(option::to, "is for a single proof on standard output or in the file of -o");
  for (size_t i = proof_operand; i < operands; ++i) {
    if (std::error_code ignored;
        std::filesystem::equivalent(inputs.name(i), inputs.name(witness_operand), ignored))
      throw bad_input("{} is the witness, and would be overwritten; choose another output",
                      escape(inputs.name(i)));
  }
  if (operands > proof_operand) {
    for (const Option* option : std::initializer_list<const Option*>{&option::output, &option::bench})
      options.forbid(*option,
                     fmt::format("does not go with the proof's file {}", quote(inputs.name(proof_operand))));
  }
  const auto setup = std::make_shared<Setup>(options, inputs);
  const Circuit& circuit = setup->circuit();
  if (options.has(batch)) return std::make_shared<ProveBatch>(options, setup, inputs.scope());
  const Operand witness = options.has(option::random)
                              ? Operand({{circuit.field, circuit.wires}},
                                        [setup](Session&) { return Data(setup->chain_witness()); })
                              : read_witness(inputs.name(witness_operand), circuit, inputs);
  return std::make_shared<Prove>(options, setup, witness);
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      {.name = "groth16-prove",
       .summary = "Make a Groth16 proof from snarkjs's key and circom's witness, and test it",
       .synopses = {"[OPTIONS] KEY.zkey WITNESS [PROOF.json [PUBLIC.json]]",
                    "[OPTIONS] KEY.zkey --batch FILE"},
       .max_operands = 4,
       .groups = {{"Proof", {&field, &r1cs, &unchecked, &blinding}},
                  {"Input", {&batch, &from, &in_endian, &length_prefix, &option::random, &seed}},
                  {"Output", {&output, &to, &out_endian, &expect}},
                  running},
       .narrowings = {fields_with(has_curve)},
       .examples = {{"In place of snarkjs groth16 prove",
                     "zkgpu gen -f bn254 --random 16 --groth16 chain\n"
                     "zkgpu groth16-prove chain.zkey chain.wtns proof.json public.json"},
                    {"Many witnesses under one key",
                     "zkgpu gen -f bn254 --random 16 --groth16 chain\n"
                     "ls *.wtns | zkgpu groth16-prove chain.zkey --batch - > proofs.jsonl"},
                    {"Time a proof of 2^8 constraints",
                     "zkgpu groth16-prove -f bn254 --random 2^8 --bench"}}},
      make_step,
      {"wires", Counted::rows, {10, 13, 16}},
      {{"bn254", "-f bn254", 16, 8}},
      {{"-bn254", "-f bn254", 2, {13, 10}, {6, 10}}, {"-bls12-381", "-f bls12-381", 2, {12, 11}, {5, 10}}}};
}

}  // namespace zkgpu::cli::groth16_prove_command
