// fri-prove --check
#include "cli/commands/fri_options.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/verifier_options.hpp"
#include "engine/io/documents/fri_json.hpp"

namespace zkgpu::cli::fri_prove_command {
namespace {

std::vector<MatrixSize> sizes_in(const TritonStatement& statement) {
  return {{statement.length, extension_of(statement).degree}};
}

std::vector<MatrixSize> sizes_in(const Plonky3Statement& statement) {
  std::vector<MatrixSize> sizes;
  for (const Trace& trace : statement.traces()) sizes.push_back(trace.size);
  return sizes;
}

// These two list all that the options can say of a statement, but for its sizes.
std::vector<Setting> all_settings(const TritonStatement& statement) { return settings_of(statement); }

std::vector<Setting> all_settings(const Plonky3Statement& statement) {
  std::vector<Setting> settings = settings_of(statement);
  settings.push_back({parameter::full_paths, statement.full_paths ? "" : "none"});
  std::vector<size_t> counts;
  for (const TraceBatch& batch : statement.batches) counts.push_back(batch.size());
  settings.push_back({batches.parameter(), fmt::to_string(fmt::join(counts, ","))});
  for (const Trace& trace : statement.traces())
    settings.insert(settings.end(), {{parameter::shift, to_string(trace.shift)},
                                     {parameter::points, std::to_string(trace.points)}});
  return settings;
}

// These two return the statement that the defaults make of the same sizes, which the options have to give.
TritonStatement usual_for(const TritonStatement& stated, const Options& options) {
  options.require(option::heights, "the codeword's length, since a bare root does not fix it");
  return {default_parameters(*stated.prover, stated.hash), stated.length};
}

Plonky3Statement usual_for(const Plonky3Statement& stated, const Options& options) {
  require_sizes(options, sizes_in(stated));
  return usual_statement(stated, sizes_in(stated));
}

auto verifier_for(const TritonStatement& /*stated*/, const Options& /*options*/) {
  return [](const TritonProof& proof, const Transcript& start) { verify_fri(proof, start); };
}

auto verifier_for(const Plonky3Statement& stated, const Options& options) {
  return [point = read_zeta(options, stated)](const Plonky3Proof& proof, const Transcript& start) {
    verify_fri(proof, start, point);
  };
}

template <class Proof>
Step check_step(const Options& options, Inputs& inputs, Proof claimed, const io::InstanceLabels& labels,
                const std::shared_ptr<const Result>& earlier) {
  auto& stated = claimed.statement;
  const std::string name = quote(options.text(check));
  if (chosen_prover(options) != nullptr && chosen_prover(options) != stated.prover)
    options.forbid(option::like, fmt::format("contradicts the document, which is {}'s", stated.prover->name));
  check_options(options, *stated.prover);
  check_hash(options, stated.hash, stated.field().id);
  stated.hash = with_instances(stated.hash.id, options, inputs, labels, name);
  check_settings(options, all_settings(with_options(stated, options)), all_settings(stated));
  if (const auto failure = failure_in([&] { check_statement(stated); }))
    throw failure->as(Failure::check).within(name + " is no valid proof");
  check_sizes(options, sizes_in(stated));
  // A trusted proof pins everything. With bare commitments, each parameter is its option's, or the default.
  const auto check_pinned = [=](const std::optional<Expectation>& expected) {
    if (earlier) return;
    require_trusted_result(options);
    if (expected->whole && expected->whole->fri_proof() != nullptr) return;
    require_field(options, stated.hash);
    check_settings(options, all_settings(with_options(usual_for(stated, options), options)),
                   all_settings(stated));
  };

  const auto verify = verifier_for(stated, options);
  const TranscriptInput start = read_transcript(options, inputs, stated);
  const auto result = std::make_shared<FriResult>(options, std::move(claimed));
  const auto compute = [=](Session&) {
    if (earlier) result->proof = *earlier->fri_proof();
    verify(std::get<Proof>(result->proof), start.finished());
  };
  return {.result = result, .compute = compute, .prints = false, .check_suits = check_pinned};
}

}  // namespace

Step make_check(const Options& options, Inputs& inputs) {
  if (!options.operands().empty()) options.forbid(check, "needs no input; drop " + quote(inputs.name(0)));
  const std::shared_ptr<const Result> earlier = inputs.scope().result(options.text(check));
  const auto labels_in = [](const auto& proof) { return io::labels_of(proof.statement.hash); };
  io::FriDocument document =
      earlier && earlier->fri_proof() != nullptr
          ? io::FriDocument{*earlier->fri_proof(), std::visit(labels_in, *earlier->fri_proof())}
          : io::read_fri_document(inputs.document(options.text(check)), inputs.excess());
  return std::visit(
      [&](auto& proof) { return check_step(options, inputs, std::move(proof), document.labels, earlier); },
      document.proof);
}

}  // namespace zkgpu::cli::fri_prove_command
