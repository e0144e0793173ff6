#include "cli/commands/commands.hpp"
#include "cli/commands/fri_options.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/instances.hpp"
#include "cli/steps/session.hpp"
#include "engine/protocols/fri/prover.hpp"

namespace zkgpu::cli::fri_prove_command {
namespace {

class Prove final : public ProofStep {
 public:
  // `inputs` is a tree over them, which stands for the proof wherever one kernel is asked for.
  Prove(const Options& options, const FriStatement& statement, Challenger challenger, const Work& inputs)
      : ProofStep(options, statement), challenger_(std::move(challenger)), inputs_(inputs) {}

  void run(Session& session) override {
    const std::vector<Data> inputs = session.operands_of(*std::exchange(inputs_, std::nullopt));
    set_proof(prove_fri(session.runner(), request(), inputs));
  }

  [[nodiscard]] std::optional<Work> timed(Session& /*session*/) const override {
    Work work = inputs_.value();
    work.settings = settings();
    for (const TraceBatch& batch : proof().statement.batches) {
      std::string& openings = work.settings.emplace_back(parameter::points).value;
      for (const Trace& trace : batch) openings += std::to_string(trace.points);
    }
    work.protocol = [inputs = work, request = request()](Session& session) {
      const std::vector<Data> resident = session.operands_of(inputs);
      return session.runner().time([&] { prove_fri(session.runner(), request, resident); }, resident);
    };
    return work;
  }

  // Any proof of the same inputs has the same commitments, so matching those would show little.
  void check_suits(const std::optional<Expectation>& expected) const override {
    if (expected && proof_in(*expected) == nullptr)
      options().forbid(option::expect, "needs a whole proof here; a list of commitments goes with " +
                                           options().name_of(check));
  }

 private:
  [[nodiscard]] FriRequest request() const {
    return {proof().statement, challenger_.transcript.finished(), challenger_.zeta,
            options()[unchecked] || options().has(option::random)};
  }

  Challenger challenger_;
  std::optional<Work> inputs_;
};

bool has_fri_prover(const HashKind& hash) {
  return std::ranges::any_of(provers,
                             [&](const Prover& prover) { return has_fri(prover) && has_hash(prover, hash); });
}

const Prover& fri_prover(const Options& options) {
  options.require(option::like, "which is " + alternatives(names_in(provers, has_fri)));
  return *chosen_prover(options);
}

Work read_codeword(Inputs& inputs, FriStatement& statement) {
  const FriParameters& parameters = statement.parameters;
  if (inputs.matrix_count() > 1)
    throw bad_input("proves one codeword").about(parameter::prover, parameters.prover->name);
  const Operand codeword = inputs.codeword(inputs.reading_of(0, parameters.field().id),
                                           parameters.extension().degree, option::like.parameter());
  statement.codeword_length = codeword.shape().rows;
  check_statement(statement);
  return {merkle_spec(parameters.codeword_tree(statement.codeword_length, 2)), {codeword}};
}

Work read_traces(const Options& options, Inputs& inputs, FriStatement& statement) {
  const FriParameters& parameters = statement.parameters;
  Work work{{}, inputs.matrices(parameters.field().id)};
  const std::vector<MatrixSize> sizes = sizes_of(work.shapes());
  TraceBatch all;
  for (const MatrixSize& size : sizes) all.push_back({size});
  statement.batches = with_options({&all, 1}, options, parameters.field().id);
  check_statement(statement);
  work.spec = merkle_spec({parameters.hash, sizes});
  return work;
}

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  if (options.has(check)) return make_check(options, inputs);
  const Prover& prover = fri_prover(options);
  check_options(options, prover);
  const Hash hash = with_instances(chosen_hash(options, inputs.earlier_field()), options, inputs);
  check_hash(options, hash, hash.data_field);
  FriStatement statement{with_options(default_parameters(prover, hash), options)};
  check_parameters(statement.parameters);
  const Work work = statement.parameters.opens_traces() ? read_traces(options, inputs, statement)
                                                        : read_codeword(inputs, statement);
  return std::make_shared<Prove>(options, statement, read_challenger(options, inputs, statement), work);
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
