#include "cli/commands/fri_options.hpp"

#include <numeric>

#include "cli/steps/field_and_hash.hpp"

namespace zkgpu::cli::fri_prove_command {

void check_options(const Options& options, const Prover& prover) {
  const std::string reason = fmt::format("is no option of {}", prover.name);
  if (!prover.fri->describes_stages) options.forbid(batch_bits, reason);
  if (prover.fri->subject == FriSubject::traces) return options.forbid(unchecked, reason);
  for (const Option* option : of_plonky3.options) options.forbid(*option, reason);
  options.forbid(option::layout, reason);
}

TritonStatement with_options(TritonStatement statement, const Options& options) {
  statement.blowup = options[blowup].value_or(statement.blowup);
  statement.queries = options[queries].value_or(statement.queries);
  return statement;
}

Plonky3Statement with_options(Plonky3Statement statement, const Options& options) {
  for (const auto& [option, value] : {std::pair{&blowup, &statement.blowup},
                                      {&queries, &statement.queries},
                                      {&arity, &statement.arity},
                                      {&final_length, &statement.final_length},
                                      {&batch_bits, &statement.batch_bits},
                                      {&commit_bits, &statement.commit_bits},
                                      {&query_bits, &statement.query_bits},
                                      {&option::cap_height, &statement.cap_height}})
    *value = options[*option].value_or(*value);
  statement.full_paths = statement.full_paths || options[full_paths];

  const std::vector<Trace> all = statement.traces();
  const auto given_shifts = one_for_each(shifts, options.elements(shifts, statement.field().id), all.size());
  const auto given_points = one_for_each(points, options[points], all.size());
  if (const auto counts = options[batches]) {
    if (const uint64_t total = std::reduce(counts->begin(), counts->end()); total != all.size())
      options.forbid(batches, fmt::format("adds up to {}, and there are {} matrices", total, all.size()));
    statement.batches.clear();
    for (const uint64_t count : *counts) statement.batches.emplace_back(count);
  }
  for (size_t i = 0; TraceBatch & batch : statement.batches) {
    for (auto trace = batch.begin(); trace != batch.end(); ++trace, ++i)
      *trace = {all[i].size, given_shifts[i].value_or(all[i].shift), given_points[i].value_or(all[i].points)};
  }
  return statement;
}

Plonky3Statement usual_statement(const FriParameters& parameters, std::span<const MatrixSize> traces) {
  Plonky3Statement statement =
      default_plonky3_statement(default_parameters(*parameters.prover, parameters.hash));
  statement.batches.emplace_back();
  for (const MatrixSize& size : traces) statement.batches.back().push_back({size});
  return statement;
}

TranscriptInput read_transcript(const Options& options, const Inputs& inputs,
                                const FriParameters& parameters) {
  const Duplex duplex = duplex_rule(parameters.prover, parameters.hash);
  if (!options.has(transcript)) return {{parameters.hash, duplex}};
  const auto rule = [&](const HashKind& hash) {
    if (hash.id != parameters.hash.id)
      options.forbid(transcript,
                     fmt::format("is a commitment under another hash than {}", parameters.hash.name));
    return duplex;
  };
  return transcript_named(options.text(transcript), options, inputs, parameters.hash.id, Form::canonical,
                          rule);
}

std::optional<ExtensionElement> read_zeta(const Options& options, const Plonky3Statement& statement) {
  std::optional<ExtensionElement> point = options.elements(zeta, statement.field().id);
  if (point) check_zeta(statement, *point);
  return point;
}

}  // namespace zkgpu::cli::fri_prove_command
