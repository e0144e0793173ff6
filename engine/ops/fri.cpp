#include "engine/ops/fri.hpp"

#include <set>

#include "engine/base/text.hpp"
#include "engine/ops/checks.hpp"
#include "engine/ops/grind.hpp"

namespace zkgpu {
namespace {

void check_range(Parameter parameter, uint64_t value, uint64_t least, uint64_t most) {
  if (value < least || value > most)
    throw bad_input("is out of range: give {} to {}", least, most).about(parameter, value);
}

void check_power_in_range(Parameter parameter, uint64_t value, uint64_t least, uint64_t most) {
  if (!std::has_single_bit(value)) throw bad_input("is not a power of two").about(parameter, value);
  check_range(parameter, value, least, most);
}

void check_length(const Field& field, uint64_t rows, uint64_t blowup, std::string_view what) {
  if (!std::has_single_bit(rows)) throw bad_input("{} has {} rows, which is not a power of two", what, rows);
  check_two_adicity(field, floor_log2(rows) + floor_log2(blowup));
}

void check_trace(const FriParameters& parameters, const Trace& trace) {
  check_length(parameters.field(), trace.size.rows, parameters.blowup, "a trace");
  check_shift(parameters.field(), trace.shift);
  check_range(parameter::points, trace.points, 1, 2);
  if (parameters.final_length > 1 && trace.size.rows <= parameters.final_length) {
    throw bad_input("needs traces of more rows than that, and one has {}", trace.size.rows)
        .about(parameter::final_length, parameters.final_length);
  }
}

// A cap is at most a tree's leaves.
uint64_t cap_height_for(const FriParameters& parameters, uint64_t leaves) {
  return std::min<uint64_t>(parameters.cap_height, floor_log2(leaves));
}

}  // namespace

const Extension& FriParameters::extension() const {
  return *find_extension(hash.data_field, prover->fold->degree_over(hash.data_field));
}

Siblings FriParameters::siblings() const {
  if (full_paths) return Siblings::full_paths;
  return opens_traces() ? Siblings::shared_rising : Siblings::shared_falling;
}

TreeParameters FriParameters::codeword_tree(uint64_t length, uint64_t round_arity) const {
  if (!opens_traces()) return {hash, {{length, extension().degree}}, Leaves::digests};
  const uint64_t rows = length / round_arity;
  return {.hash = hash,
          .matrices = {{rows, round_arity * extension().degree}},
          .cap_height = cap_height_for(*this, rows)};
}

FriParameters default_parameters(const Prover& prover, const Hash& hash) {
  return {.prover = &prover,
          .hash = hash,
          .blowup = prover.fri->blowup,
          .queries = prover.fri->queries,
          .query_bits = prover.fri->query_bits};
}

void check_parameters(const FriParameters& parameters) {
  const Prover& prover = *parameters.prover;
  const auto suits = [&](const HashKind& hash) { return has_hash(prover, hash); };
  if (!suits(parameters.hash)) {
    throw bad_input("is no hash of {}", prover.name)
        .about(parameter::hash, parameters.hash.name)
        .remedy("use " + alternatives(names_in(hashes, suits)));
  }
  const uint64_t longest = pow2(parameters.field().two_adicity);
  check_power_in_range(parameter::blowup, parameters.blowup, 2, longest);
  check_range(parameter::queries, parameters.queries, 1, FriParameters::most_queries);
  check_power_in_range(parameter::arity, parameters.arity, 2, FriParameters::most_arity);
  check_power_in_range(parameter::final_length, parameters.final_length, 1, longest);
  check_range(parameter::commit_bits, parameters.commit_bits, 0, most_work_bits);
  check_range(parameter::query_bits, parameters.query_bits, 0, most_work_bits);
}

std::vector<Setting> settings_of(const FriParameters& parameters) {
  std::vector<Setting> settings{{parameter::prover, std::string(parameters.prover->name)},
                                {parameter::field, std::string(parameters.field().name)},
                                {parameter::hash, std::string(parameters.hash.name)},
                                {parameter::blowup, std::to_string(parameters.blowup)},
                                {parameter::queries, std::to_string(parameters.queries)}};
  if (!parameters.opens_traces()) return settings;
  settings.insert(settings.end(), {{parameter::arity, std::to_string(parameters.arity)},
                                   {parameter::final_length, std::to_string(parameters.final_length)},
                                   {parameter::commit_bits, std::to_string(parameters.commit_bits)},
                                   {parameter::query_bits, std::to_string(parameters.query_bits)},
                                   {parameter::cap_height, std::to_string(parameters.cap_height)}});
  return settings;
}

std::vector<Trace> traces_of(std::span<const TraceBatch> batches) {
  std::vector<Trace> traces;
  for (const TraceBatch& batch : batches) traces.insert(traces.end(), batch.begin(), batch.end());
  return traces;
}

uint64_t FriStatement::first_length() const {
  uint64_t length = codeword_length;
  for (const TraceBatch& batch : batches) {
    for (const Trace& trace : batch) length = std::max(length, trace.size.rows * parameters.blowup);
  }
  return length;
}

// Triton VM stops where its queries would reveal most of a codeword. Plonky3 stops at each extension's
// length, to take that in.
std::vector<uint64_t> FriStatement::round_arities() const {
  if (!parameters.opens_traces()) {
    const unsigned log_degree = floor_log2(codeword_length / parameters.blowup);
    return std::vector<uint64_t>(log_degree - std::min(log_degree, floor_log2(parameters.queries) + 1), 2);
  }
  std::set<uint64_t, std::greater<>> stops{parameters.blowup * parameters.final_length};
  for (const TraceBatch& batch : batches) {
    for (const Trace& trace : batch) stops.insert(trace.size.rows * parameters.blowup);
  }
  std::vector<uint64_t> arities;
  uint64_t length = first_length();
  for (const uint64_t stop : stops) {
    for (; length > stop; length /= arities.back())
      arities.push_back(std::min(parameters.arity, length / stop));
  }
  return arities;
}

uint64_t FriStatement::last_length() const {
  uint64_t length = first_length();
  for (const uint64_t arity : round_arities()) length /= arity;
  return length;
}

TreeParameters FriStatement::batch_tree(const TraceBatch& batch) const {
  TreeParameters tree{parameters.hash};
  for (const Trace& trace : batch)
    tree.matrices.push_back({trace.size.rows * parameters.blowup, trace.size.row_length});
  tree.cap_height = cap_height_for(parameters, tree.rows());
  return tree;
}

std::vector<ExtensionElement> FriStatement::points_of(const Trace& trace,
                                                      const ExtensionElement& zeta) const {
  if (trace.points == 1) return {zeta};
  return {zeta, parameters.extension().scale(zeta, parameters.field().root(floor_log2(trace.size.rows)))};
}

void check_statement(const FriStatement& statement) {
  const FriParameters& parameters = statement.parameters;
  check_parameters(parameters);
  if (!parameters.opens_traces()) {
    check_length(parameters.field(), statement.codeword_length, 1, "the codeword");
    if (statement.codeword_length >= parameters.blowup) return;
    throw bad_input("is more than the codeword's {} rows", statement.codeword_length)
        .about(parameter::blowup, parameters.blowup);
  }
  size_t traces = 0;
  for (const TraceBatch& batch : statement.batches) {
    if (batch.empty()) throw bad_input("a batch needs a trace");
    traces += batch.size();
    for (const Trace& trace : batch) check_trace(parameters, trace);
    merkle_spec(statement.batch_tree(batch));
  }
  if (traces == 0 || traces > most_matrices)
    throw bad_input("a proof opens from 1 to {} traces, and not {}", most_matrices, traces);
}

// The largest extension's coset holds the others, and a step to the next row stays in it.
void check_zeta(const FriStatement& statement, const ExtensionElement& zeta) {
  const FriParameters& parameters = statement.parameters;
  const Extension& extension = parameters.extension();
  if (zeta.size() != extension.degree) {
    throw bad_input("has {} coefficients, where {} needs {}", zeta.size(), parameters.field().name,
                    extension.degree)
        .about(parameter::zeta);
  }
  if (zeta == extension.of(0) ||
      is_on_coset(extension, zeta, parameters.field().generator, statement.first_length()))
    throw bad_input("is 0 or a point of the extended domain, where Plonky3 divides by zero")
        .about(parameter::zeta);
}

std::vector<Digest> FriProof::commitments() const {
  if (!statement.parameters.opens_traces())
    return rounds.empty() ? std::vector<Digest>{last_root} : rounds.front().cap;
  std::vector<Digest> digests;
  for (const FriBatch& batch : batches) digests.insert(digests.end(), batch.cap.begin(), batch.cap.end());
  return digests;
}

Shape commitments_shape(const FriStatement& statement) {
  uint64_t count = statement.parameters.opens_traces() ? 0 : 1;
  for (const TraceBatch& batch : statement.batches) count += statement.batch_tree(batch).cap().rows;
  return digests_shape(statement.parameters.hash, count);
}

}  // namespace zkgpu
