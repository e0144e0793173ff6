#include "engine/protocols/fri/plonky3.hpp"

#include <set>

#include "engine/ops/checks.hpp"
#include "engine/protocols/fri/commit_phase.hpp"
#include "engine/protocols/fri/domain_separator.hpp"

namespace zkgpu {
namespace {

void check_trace(const Plonky3Statement& statement, const Trace& trace) {
  check_length(statement.field(), trace.size.rows, statement.blowup, "a trace");
  check_shift(statement.field(), trace.shift);
  check_range(parameter::points, trace.points, 1, 2);
  if (statement.final_length > 1 && trace.size.rows <= statement.final_length) {
    throw bad_input("needs traces of more rows than that, and one has {}", trace.size.rows)
        .about(parameter::final_length, statement.final_length);
  }
}

// A cap is at most a tree's leaves.
uint64_t cap_height_for(const Plonky3Statement& statement, uint64_t leaves) {
  return std::min<uint64_t>(statement.cap_height, floor_log2(leaves));
}

}  // namespace

Plonky3Statement default_plonky3_statement(const FriParameters& parameters) {
  return {parameters, parameters.prover->fri->query_bits};
}

std::vector<Setting> settings_of(const Plonky3Statement& statement) {
  std::vector<Setting> settings = settings_of(FriParameters{statement});
  settings.insert(settings.end(), {{parameter::arity, std::to_string(statement.arity)},
                                   {parameter::final_length, std::to_string(statement.final_length)},
                                   {parameter::commit_bits, std::to_string(statement.commit_bits)},
                                   {parameter::query_bits, std::to_string(statement.query_bits)},
                                   {parameter::cap_height, std::to_string(statement.cap_height)}});
  if (statement.prover->fri->describes_stages)
    settings.push_back({parameter::batch_bits, std::to_string(statement.batch_bits)});
  return settings;
}

void check_statement(const Plonky3Statement& statement) {
  check_parameters(statement);
  check_power_in_range(parameter::arity, statement.arity, 2, Plonky3Statement::most_arity);
  check_power_in_range(parameter::final_length, statement.final_length, 1,
                       pow2(statement.field().two_adicity));
  check_range(parameter::commit_bits, statement.commit_bits, 0, most_work_bits);
  check_range(parameter::query_bits, statement.query_bits, 0, most_work_bits);
  check_range(parameter::batch_bits, statement.batch_bits, 0,
              statement.prover->fri->describes_stages ? most_work_bits : 0);
  size_t traces = 0;
  for (const TraceBatch& batch : statement.batches) {
    if (batch.empty()) throw bad_input("a batch needs a trace");
    traces += batch.size();
    for (const Trace& trace : batch) check_trace(statement, trace);
    merkle_spec(batch_tree(statement, batch));
  }
  if (traces == 0 || traces > most_matrices)
    throw bad_input("a proof opens from 1 to {} traces, and not {}", most_matrices, traces);
}

// The largest extension's coset holds the others, and a step to the next row stays in it.
void check_zeta(const Plonky3Statement& statement, const ExtensionElement& zeta) {
  const Extension& extension = extension_of(statement);
  if (zeta.size() != extension.degree) {
    throw bad_input("has {} coefficients, where {} needs {}", zeta.size(), statement.field().name,
                    extension.degree)
        .about(parameter::zeta);
  }
  if (zeta == extension.of(0) ||
      is_on_coset(extension, zeta, statement.field().generator, schedule_of(statement).first_length))
    throw bad_input("is 0 or a point of the extended domain, where Plonky3 divides by zero")
        .about(parameter::zeta);
}

// The rounds stop at each extension's length, to take that extension in.
FriSchedule schedule_of(const Plonky3Statement& statement) {
  std::set<uint64_t, std::greater<>> stops{statement.blowup * statement.final_length};
  for (const Trace& trace : statement.traces()) stops.insert(trace.size.rows * statement.blowup);
  FriSchedule schedule{
      .first_length = *stops.begin(), .last_length = *stops.begin(), .work_bits = statement.commit_bits};
  for (const uint64_t stop : stops) {
    for (uint64_t& length = schedule.last_length; length > stop; length /= schedule.rounds.back().arity) {
      const uint64_t arity = std::min(statement.arity, length / stop);
      schedule.rounds.push_back({codeword_tree(statement, length, arity), arity});
    }
  }
  return schedule;
}

TreeParameters batch_tree(const Plonky3Statement& statement, const TraceBatch& batch) {
  TreeParameters tree{statement.hash};
  for (const Trace& trace : batch)
    tree.matrices.push_back({trace.size.rows * statement.blowup, trace.size.row_length});
  tree.cap_height = cap_height_for(statement, tree.rows());
  return tree;
}

TreeParameters codeword_tree(const Plonky3Statement& statement, uint64_t length, uint64_t arity) {
  return {.hash = statement.hash,
          .matrices = {{length / arity, arity * extension_of(statement).degree}},
          .cap_height = cap_height_for(statement, length / arity)};
}

Shape commitments_shape(const Plonky3Statement& statement) {
  uint64_t count = 0;
  for (const TraceBatch& batch : statement.batches) count += batch_tree(statement, batch).cap().rows;
  return digests_shape(statement.hash, count);
}

std::vector<ExtensionElement> points_of(const Plonky3Statement& statement, const Trace& trace,
                                        const ExtensionElement& zeta) {
  if (trace.points == 1) return {zeta};
  return {zeta, extension_of(statement).scale(zeta, statement.field().root(floor_log2(trace.size.rows)))};
}

std::vector<uint64_t> positions_in(std::span<const uint64_t> indices, uint64_t first_length,
                                   uint64_t length) {
  std::vector<uint64_t> positions;
  for (const uint64_t index : indices) positions.push_back(index / (first_length / length));
  return positions;
}

void observe_evaluations(Transcript& transcript, const Plonky3Proof& proof) {
  if (proof.statement.prover->fri->describes_stages) transcript.observe(opening_separator(proof.statement));
  for (const FriBatch& batch : proof.batches) {
    for (const auto& of_trace : batch.evaluations) {
      for (const std::vector<ExtensionElement>& at_point : of_trace) transcript.observe(flattened(at_point));
    }
  }
}

void observe_start_of_rounds(Transcript& transcript, const Plonky3Statement& statement,
                             const FriSchedule& schedule) {
  if (statement.prover->fri->describes_stages) transcript.observe(rounds_separator(statement, schedule));
}

void observe_ending(Transcript& transcript, const Plonky3Proof& proof) {
  std::vector<Element> elements = flattened(proof.polynomial);
  if (!proof.statement.prover->fri->describes_stages) {
    for (const FriRound& round : proof.rounds) elements.emplace_back(floor_log2(round.arity));
  }
  transcript.observe(elements);
}

}  // namespace zkgpu
