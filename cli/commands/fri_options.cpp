#include "cli/commands/fri_options.hpp"

#include <numeric>

#include "cli/steps/field_and_hash.hpp"
#include "engine/io/documents/fri_json.hpp"

namespace zkgpu::cli::fri_prove_command {

void check_options(const Options& options, const Prover& prover) {
  const std::string reason = fmt::format("is no option of {}", prover.name);
  if (prover.fri->subject == FriSubject::traces) return options.forbid(unchecked, reason);
  for (const Option* option : of_plonky3.options) options.forbid(*option, reason);
  options.forbid(option::layout, reason);
}

FriParameters with_options(FriParameters parameters, const Options& options) {
  for (const auto& [option, member] : {std::pair{&blowup, &FriParameters::blowup},
                                       {&queries, &FriParameters::queries},
                                       {&arity, &FriParameters::arity},
                                       {&final_length, &FriParameters::final_length},
                                       {&commit_bits, &FriParameters::commit_bits},
                                       {&query_bits, &FriParameters::query_bits},
                                       {&option::cap_height, &FriParameters::cap_height}}) {
    parameters.*member = options[*option].value_or(parameters.*member);
  }
  parameters.full_paths = parameters.full_paths || options[full_paths];
  return parameters;
}

std::vector<TraceBatch> with_options(std::span<const TraceBatch> traces, const Options& options,
                                     FieldId field) {
  std::vector<Trace> all = traces_of(traces);
  std::vector<uint64_t> counts;
  for (const TraceBatch& batch : traces) counts.push_back(batch.size());
  const auto given_shifts = one_for_each(shifts, options.in_field(shifts, field), all.size());
  const auto given_points = one_for_each(points, options[points], all.size());
  for (size_t i = 0; i < all.size(); ++i)
    all[i] = {all[i].size, given_shifts[i].value_or(all[i].shift), given_points[i].value_or(all[i].points)};

  counts = options[batches].value_or(counts);
  if (const uint64_t total = std::reduce(counts.begin(), counts.end()); total != all.size())
    options.forbid(batches, fmt::format("adds up to {}, and there are {} matrices", total, all.size()));
  std::vector<TraceBatch> parted;
  for (auto first = all.begin(); const uint64_t count : counts) {
    parted.emplace_back(first, first + static_cast<ptrdiff_t>(count));
    first += static_cast<ptrdiff_t>(count);
  }
  return parted;
}

Challenger read_challenger(const Options& options, const Inputs& inputs, const FriStatement& statement) {
  const FriParameters& parameters = statement.parameters;
  const std::optional<ExtensionElement> point = options.in_field(zeta, parameters.field().id);
  if (point) check_zeta(statement, *point);
  const Duplex duplex = duplex_rule(parameters.prover, parameters.hash);
  const auto name = options[transcript];
  if (!name) return {TranscriptInput(parameters.hash, duplex), point};
  const TranscriptInput input = TranscriptInput::read(
      *name, options, inputs, parameters.hash.id, Form::canonical, [&](const HashKind& hash) {
        if (hash.id != parameters.hash.id)
          options.forbid(transcript,
                         fmt::format("is a commitment under another hash than {}", parameters.hash.name));
        return duplex;
      });
  return {input, point};
}

std::string ProofStep::document() const { return io::fri_json(proof_); }

io::StoredDocument ProofStep::read_stored(const io::Source& source, io::Excess excess) const {
  const io::FriDocument stored = io::read_fri_document(source, excess);
  io::check_labels(stored.labels, proof_.statement.parameters.hash, source.name());
  const FriParameters& parameters = stored.proof.statement.parameters;
  return {.values = io::digest_list(source, parameters.hash, stored.proof.commitments()),
          .stated = settings_of(parameters),
          .contents = stored.proof};
}

const FriProof* ProofStep::proof_in(const Expectation& expected) {
  if (expected.document) return std::any_cast<FriProof>(&expected.document->contents);
  const auto* earlier = dynamic_cast<const ProofStep*>(expected.step.get());
  return earlier != nullptr ? &earlier->proof() : nullptr;
}

std::optional<std::string> ProofStep::difference_from(const Expectation& expected) const {
  const FriProof* whole = proof_in(expected);
  const auto difference = whole != nullptr ? io::first_difference(proof_, *whole) : std::nullopt;
  return difference ? std::optional("the proofs first differ in " + *difference) : std::nullopt;
}

void ProofStep::set_proof(FriProof proof) {
  proof_ = std::move(proof);
  set_values(matrix_of_rows(result().shape, proof_.commitments()));
}

}  // namespace zkgpu::cli::fri_prove_command
