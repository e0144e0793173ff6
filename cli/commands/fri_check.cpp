// fri-prove --check
#include "engine/protocols/fri/verifier.hpp"

#include "cli/commands/fri_options.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/instances.hpp"
#include "cli/steps/verifier_options.hpp"
#include "engine/io/documents/fri_json.hpp"

namespace zkgpu::cli::fri_prove_command {
namespace {

std::vector<MatrixSize> sizes_in(const FriStatement& statement) {
  if (!statement.parameters.opens_traces())
    return {{statement.codeword_length, statement.parameters.extension().degree}};
  std::vector<MatrixSize> sizes;
  for (const Trace& trace : traces_of(statement.batches)) sizes.push_back(trace.size);
  return sizes;
}

// Throws unless the options, applied to `base`, give the statement that the document makes.
void check_agreement(const Options& options, const FriStatement& base, const FriStatement& statement) {
  const auto check_is = [&](bool agrees, const Option& option, const std::string& stated) {
    if (agrees) return;
    if (!options.has(option)) throw not_the_default({option.parameter(), stated});
    options.forbid(option, "contradicts the document" + (stated.empty() ? "" : ", which has " + stated));
  };
  const FriParameters wanted = with_options(base.parameters, options);
  const std::vector<Setting> ours = settings_of(wanted), theirs = settings_of(statement.parameters);
  for (size_t i = 0; i < ours.size(); ++i)
    check_is(ours[i] == theirs[i], options.usage().option_for(ours[i].parameter), theirs[i].value);
  check_is(wanted.full_paths == statement.parameters.full_paths, full_paths, "");
  if (!wanted.opens_traces()) return;

  const std::vector<TraceBatch> parted = with_options(base.batches, options, wanted.field().id);
  const std::vector<Trace> traces = traces_of(parted), stated = traces_of(statement.batches);
  for (size_t i = 0; i < traces.size(); ++i) {
    check_is(traces[i].shift == stated[i].shift, shifts, to_string(stated[i].shift));
    check_is(traces[i].points == stated[i].points, points, std::to_string(stated[i].points));
  }
  std::vector<size_t> counts;
  for (const TraceBatch& batch : statement.batches) counts.push_back(batch.size());
  check_is(parted == statement.batches, batches, fmt::to_string(fmt::join(counts, ",")));
}

class Check final : public ProofStep {
 public:
  Check(const Options& options, FriProof claimed, std::shared_ptr<const ProofStep> earlier,
        Challenger challenger)
      : ProofStep(options, claimed.statement),
        claimed_(std::move(claimed)),
        earlier_(std::move(earlier)),
        challenger_(std::move(challenger)) {}

  [[nodiscard]] bool writes() const override { return false; }

  void run(Session& /*session*/) override {
    if (const auto earlier = std::exchange(earlier_, nullptr)) claimed_ = earlier->proof();
    check_fri(claimed_, challenger_.transcript.finished(), challenger_.zeta);
    set_proof(std::move(claimed_));
  }

  // A trusted proof pins everything. With bare commitments, each parameter is its option's or else the
  // default.
  void check_suits(const std::optional<Expectation>& expected) const override {
    if (earlier_) return;
    require_trusted_result(options());
    if (proof_in(*expected) != nullptr) return;
    const FriStatement& statement = proof().statement;
    const FriParameters& parameters = statement.parameters;
    require_field(options(), parameters.hash);
    FriStatement usual{default_parameters(*parameters.prover, parameters.hash)};
    if (parameters.opens_traces()) {
      require_sizes(options(), sizes_in(statement));
      TraceBatch& all = usual.batches.emplace_back();
      for (const MatrixSize& size : sizes_in(statement)) all.push_back({size});
    } else {
      options().require(option::heights, "the codeword's length, since a bare root does not fix it");
    }
    check_agreement(options(), usual, statement);
  }

 private:
  FriProof claimed_;
  std::shared_ptr<const ProofStep> earlier_;
  Challenger challenger_;
};

}  // namespace

std::shared_ptr<Step> make_check(const Options& options, Inputs& inputs) {
  if (!options.operands().empty()) options.forbid(check, "needs no input; drop " + quote(inputs.name(0)));
  const std::string& name = options.text(check);
  const auto earlier = std::dynamic_pointer_cast<const ProofStep>(inputs.scope().step(name));
  io::FriDocument document =
      earlier ? io::FriDocument{earlier->proof(), io::labels_of(earlier->proof().statement.parameters.hash)}
              : io::read_fri_document(inputs.document(name), inputs.excess());
  FriStatement& statement = document.proof.statement;
  FriParameters& parameters = statement.parameters;
  if (chosen_prover(options) != nullptr && chosen_prover(options) != parameters.prover)
    options.forbid(option::like,
                   fmt::format("contradicts the document, which is {}'s", parameters.prover->name));
  check_options(options, *parameters.prover);
  check_hash(options, parameters.hash, parameters.field().id);
  parameters.hash = with_named_instances(parameters.hash.id, document.labels, quote(name), options, inputs);
  check_agreement(options, statement, statement);
  if (const auto failure = failure_in([&] { check_statement(statement); }))
    throw failure->as(Failure::check).within(fmt::format("{} is no valid proof", quote(name)));
  check_sizes(options, sizes_in(statement));
  Challenger challenger = read_challenger(options, inputs, statement);
  return std::make_shared<Check>(options, std::move(document.proof), earlier, std::move(challenger));
}

}  // namespace zkgpu::cli::fri_prove_command
