// fri-prove --check
#include "engine/protocols/fri/verifier.hpp"

#include "cli/commands/fri_options.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/instances.hpp"
#include "cli/steps/trust.hpp"
#include "engine/io/documents/fri_json.hpp"

namespace zkgpu::cli::fri_prove_command {
namespace {

// Spells something of each trace as its option would.
std::string listed(std::span<const TraceBatch> all, const auto& value_of) {
  std::vector<std::string> values;
  for (const Trace& trace : traces_of(all)) values.push_back(to_string(Element{value_of(trace)}));
  return fmt::to_string(fmt::join(values, ","));
}

std::vector<MatrixSize> sizes_in(const FriStatement& statement) {
  if (!statement.parameters.opens_traces())
    return {{statement.codeword_length, statement.parameters.extension().degree}};
  std::vector<MatrixSize> sizes;
  for (const Trace& trace : traces_of(statement.batches)) sizes.push_back(trace.size);
  return sizes;
}

// The document may come from a forger, so whatever the options say of the proof, it must say too.
void check_agreement(const Options& options, const FriStatement& statement) {
  const FriParameters& parameters = statement.parameters;
  const FriParameters wanted = with_options(parameters, options);
  const std::vector<Setting> ours = settings_of(wanted), theirs = settings_of(parameters);
  if (const auto [own, stated] = std::ranges::mismatch(ours, theirs); own != ours.end())
    throw bad_input("contradicts the document, which has {}", stated->value)
        .about(own->parameter, own->value);
  if (wanted.full_paths != parameters.full_paths) options.forbid(full_paths, "contradicts the document");
  if (!parameters.opens_traces()) return;

  const std::vector<TraceBatch> parted = with_options(statement.batches, options, parameters.field().id);
  for (const auto& [option, agrees] : std::initializer_list<std::pair<const Option*, bool>>{
           {&shifts, std::ranges::equal(traces_of(parted), traces_of(statement.batches), {}, &Trace::shift,
                                        &Trace::shift)},
           {&points, traces_of(parted) == traces_of(statement.batches)},
           {&batches, parted == statement.batches}}) {
    if (!agrees) options.forbid(*option, "contradicts the document");
  }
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

  // An expected document pins everything. A caller who lists the commitments means the defaults for the rest.
  [[nodiscard]] std::optional<std::string> caveat(const std::optional<Expectation>& expected) const override {
    if (earlier_ || (expected && proof_in(*expected) != nullptr)) return std::nullopt;
    const FriStatement& statement = proof().statement;
    const FriParameters& parameters = statement.parameters;
    const std::vector<Setting> stated = settings();
    const std::vector<Setting> defaults = settings_of(
        default_parameters(*parameters.prover, *default_hash(parameters.prover, parameters.field().id)));
    Trust trust(options(), expected.has_value());
    for (size_t i = 0; i < stated.size(); ++i) {
      const Option& option = options().usage().option_for(stated[i].parameter);
      // A prover may imply its field and its hash.
      const bool is_implied = options().has(option::like) && parameters.prover->field;
      if (is_implied && (&option == &option::field || &option == &option::hash)) continue;
      const bool has_default = &option != &option::like && &option != &option::field;
      trust.weigh(option, stated[i].value, has_default ? std::optional(defaults[i].value) : std::nullopt);
    }
    const std::vector<MatrixSize> sizes = sizes_in(statement);
    trust.weigh(option::rows, std::to_string(sizes.front().rows));
    if (parameters.opens_traces()) {
      const auto& all = statement.batches;
      trust.weigh(option::widths, listed(all, [](const Trace& trace) { return trace.size.row_length; }));
      trust.weigh(shifts, listed(all, std::mem_fn(&Trace::shift)),
                  listed(all, [](const Trace&) { return Trace{}.shift; }));
      trust.weigh(points, listed(all, std::mem_fn(&Trace::points)),
                  listed(all, [](const Trace&) { return Trace{}.points; }));
      std::vector<size_t> counts;
      for (const TraceBatch& batch : all) counts.push_back(batch.size());
      if (counts.size() > 1) trust.weigh(batches, fmt::to_string(fmt::join(counts, ",")));
      if (parameters.full_paths && !options()[full_paths]) trust.take("--full-paths");
      if (sizes.size() > 1)
        trust.take("the heights " + listed(all, [](const Trace& trace) { return trace.size.rows; }));
    }
    if (!expected) trust.take(parameters.opens_traces() ? "the commitments" : "the first root");
    return trust.notice();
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
  check_agreement(options, statement);
  if (const auto failure = failure_in([&] { check_statement(statement); }))
    throw failure->as(Failure::check).within(fmt::format("{} is no valid proof", quote(name)));
  check_sizes(options, sizes_in(statement));
  Challenger challenger = read_challenger(options, inputs, statement);
  return std::make_shared<Check>(options, std::move(document.proof), earlier, std::move(challenger));
}

}  // namespace zkgpu::cli::fri_prove_command
