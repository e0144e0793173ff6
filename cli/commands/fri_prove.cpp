#include "cli/commands/commands.hpp"
#include "cli/commands/fri_options.hpp"
#include "cli/steps/field_and_hash.hpp"

namespace zkgpu::cli::fri_prove_command {
namespace {

// `inputs` is a tree over the inputs, which stands for the proof where --bench asks for one kernel.
Step proving_step(const Options& options, const FriProof& statement_alone, Work inputs,
                  const std::function<FriProof(Runner&, std::span<const Data>)>& prove) {
  const auto result = std::make_shared<FriResult>(options, statement_alone);
  inputs.settings.insert(inputs.settings.begin(), result->settings.begin(), result->settings.end());
  const auto compute = [=](Session& session) {
    const std::vector<Data> operands = session.operands_of(inputs);
    result->proof = prove(session.runner(), operands);
  };
  inputs.protocol = [=](Session& session) {
    const std::vector<Data> resident = session.operands_of(inputs);
    return session.runner().time([&] { prove(session.runner(), resident); }, resident);
  };
  // Any proof of the same inputs has the same commitments, so matching those would show little.
  const auto check_suits = [=](const std::optional<Expectation>& expected) {
    if (expected && (!expected->whole || expected->whole->fri_proof() == nullptr))
      options.forbid(option::expect,
                     "needs a whole proof here; a list of commitments goes with " + options.name_of(check));
  };
  return {.result = result,
          .compute = compute,
          .timed = [=](Session&) { return inputs; },
          .check_suits = check_suits};
}

bool has_fri_prover(const HashKind& hash) {
  return std::ranges::any_of(provers,
                             [&](const Prover& prover) { return has_fri(prover) && has_hash(prover, hash); });
}

const Prover& fri_prover(const Options& options) {
  options.require(option::like, "which is " + alternatives(names_in(provers, has_fri)));
  return *chosen_prover(options);
}

Step prove_codeword(const Options& options, Inputs& inputs, const FriParameters& parameters) {
  if (inputs.matrix_count() > 1)
    throw bad_input("proves one codeword").about(parameter::prover, parameters.prover->name);
  const Operand codeword =
      inputs.codeword(parameters.field().id, extension_of(parameters).degree, option::like.parameter());
  const TritonStatement statement = with_options(TritonStatement{parameters, codeword.shape().rows}, options);
  check_statement(statement);
  const TranscriptInput start = read_transcript(options, inputs, statement);
  const bool takes_any_degree = options[unchecked] || options.has(option::random);
  return proving_step(
      options, TritonProof{statement}, {merkle_spec(codeword_tree(statement, statement.length)), {codeword}},
      [=](Runner& runner, std::span<const Data> operands) {
        return prove_fri(runner, statement, start.finished(), operands.front(), takes_any_degree);
      });
}

Step prove_traces(const Options& options, Inputs& inputs, const FriParameters& parameters) {
  Work work{{}, inputs.matrices(parameters.field().id)};
  const Plonky3Statement statement =
      with_options(usual_statement(parameters, sizes_of(work.shapes())), options);
  check_statement(statement);
  work.spec = merkle_spec({parameters.hash, sizes_of(work.shapes())});
  for (const TraceBatch& batch : statement.batches) {
    std::string& openings = work.settings.emplace_back(parameter::points).value;
    for (const Trace& trace : batch) openings += std::to_string(trace.points);
  }
  const std::optional<ExtensionElement> point = read_zeta(options, statement);
  const TranscriptInput start = read_transcript(options, inputs, statement);
  return proving_step(options, Plonky3Proof{statement}, work,
                      [=](Runner& runner, std::span<const Data> traces) {
                        return prove_fri(runner, statement, start.finished(), traces, point);
                      });
}

Step make_step(const Options& options, Inputs& inputs) {
  if (options.has(check)) return make_check(options, inputs);
  const Prover& prover = fri_prover(options);
  check_options(options, prover);
  const Hash hash = with_instances(chosen_hash(options, inputs.earlier_field()), options, inputs);
  check_hash(options, hash, hash.data_field);
  const FriParameters parameters = default_parameters(prover, hash);
  check_parameters(parameters);
  return (prover.fri->subject == FriSubject::traces ? prove_traces : prove_codeword)(options, inputs,
                                                                                     parameters);
}

void complete_bench(Options& options) {
  if (fri_prover(options).fri->subject == FriSubject::traces && !options.has(option::widths))
    options.add(option::widths, "16");
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "fri-prove",
           .summary = "Make or check a whole FRI proof, as Triton VM or Plonky3 does",
           .synopses = {"--like PROVER [OPTIONS] [FILE...]", "[OPTIONS] --check FILE --expect FILE"},
           .max_operands = most_matrices,
           .needed_operands = 1,
           .groups = {mathematics({&blowup, &queries, &transcript, &unchecked, &check}),
                      of_plonky3,
                      matrix_input({&widths, &exts, &layout}, &heights),
                      {"Output", {&output, &to, &out_endian, &expect}},
                      running},
           .narrowings = {provers_with(has_fri), fields_with(is_hashed), hashes_with(has_fri_prover)},
           .examples = {{"Prove that a codeword is of low degree, as Triton VM does",
                         "zkgpu gen -f goldilocks --random 2^6 --ext 3 -o polynomial.npy\n"
                         "zkgpu ntt -f goldilocks --size 2^8 --coset polynomial.npy -o codeword.npy\n"
                         "zkgpu fri-prove --like triton codeword.npy -o proof.json"},
                        {"Commit to two traces and open them as Plonky3 does, then verify the proof",
                         "prove='zkgpu fri-prove --like plonky3 -f babybear --width 64,4'\n"
                         "$prove --random 2^6 -o proof.json; $prove --random 2^6 --to text -o root.txt\n"
                         "$prove --rows 2^6 --check proof.json --expect root.txt"}}},
          make_step,
          {"rows", Counted::rows, {12, 15, 18}, complete_bench},
          {{"triton", "--like triton", 20, 12},
           {"plonky3 babybear", "--like plonky3 -f babybear --width 64", 18, 11}},
          {{"-triton", "--like triton --queries 5", 2, {17, 3}, {11, 9}},
           {"-plonky3",
            "--like plonky3 -f koalabear --width 5,8 --arity 4 --commit-bits 2 --query-bits 6",
            0,
            {18, 3},
            {9, 9}},
           {"-plonky3-goldilocks",
            "--like plonky3 -f goldilocks --width 3 --layout columns --query-bits 6",
            0,
            {15, 5},
            {6, 7}}}};
}

}  // namespace zkgpu::cli::fri_prove_command
