#include "engine/base/text.hpp"
#include "engine/data/region.hpp"
#include "engine/io/documents/fri_json.hpp"
#include "engine/ops/provers.hpp"

namespace zkgpu::io {
namespace {

std::vector<uint64_t> read_indices(const JsonValue& root) {
  return root["indices"].each([](const JsonValue& index) { return index.count(); });
}

std::vector<Digest> read_fri_cap(const JsonValue& object, const HashKind& hash, bool is_capped = false) {
  if (object.find(is_capped ? "root" : "cap"))
    throw failed_check(R"(a proof has "root" where its "cap_height" is 0, and otherwise "cap")");
  return is_capped ? object["cap"].digests(hash) : std::vector<Digest>{object["root"].digest(hash)};
}

Matrix read_siblings(const JsonValue& list, const HashKind& hash) {
  const std::vector<Digest> siblings = list.digests(hash);
  for (const Digest& sibling : siblings) {
    if (sibling.size() != hash.digest_length)
      throw failed_check("a sibling has {} elements, not {}", sibling.size(), hash.digest_length);
  }
  return siblings.empty() ? Matrix() : matrix_of_rows(digests_shape(hash, siblings.size()), siblings);
}

TritonProof read_triton(const JsonValue& root, const FriParameters& parameters) {
  root.check_keys({"like", "field", "hash", "blowup", "queries", "rows", "rounds", "last", "polynomial",
                   "indices", "first"});
  root["first"].check_keys({"values", "siblings"});
  root["last"].check_keys({"root", "codeword"});
  const Hash& hash = parameters.hash;
  const FieldId field = hash.data_field;
  const auto read_openings = [&](const JsonValue& object) -> Openings {
    return {
        object["values"].each([&](const JsonValue& value) { return packed(field, {value.elements(field)}); }),
        {read_siblings(object["siblings"], hash)}};
  };
  const auto read_round = [&](const JsonValue& round) -> FriRound {
    round.check_keys({"root", "challenge", "values", "siblings"});
    return {read_fri_cap(round, hash), 2, 0, round["challenge"].elements(field), read_openings(round)};
  };
  return {{parameters, root["rows"].count()}, root["rounds"].each(read_round),
          root["last"]["root"].digest(hash),  root["last"]["codeword"].arrays(field),
          root["polynomial"].arrays(field),   read_indices(root),
          read_openings(root["first"])};
}

Plonky3Proof read_plonky3(const JsonValue& root, const FriParameters& parameters) {
  root.check_keys({"like",       "field",   "hash",         "constants",    "row_constants", "blowup",
                   "queries",    "arity",   "final_length", "commit_bits",  "query_bits",    "cap_height",
                   "full_paths", "batches", "zeta",         "alpha",        "rounds",        "polynomial",
                   "witness",    "indices", "batch_bits",   "batch_witness"});
  const Hash& hash = parameters.hash;
  const FieldId field = hash.data_field;
  Plonky3Proof proof{.statement = {parameters, root["query_bits"].count(), root["commit_bits"].count(),
                                   root["arity"].count(), root["final_length"].count(),
                                   root["cap_height"].count(), root.is_set("full_paths")},
                     .zeta = root["zeta"].elements(field),
                     .alpha = root["alpha"].elements(field),
                     .polynomial = root["polynomial"].arrays(field),
                     .witness = root["witness"].element(field),
                     .indices = read_indices(root)};
  if (parameters.prover->fri->describes_stages) {
    proof.statement.batch_bits = root["batch_bits"].count();
    proof.batch_witness = root["batch_witness"].element(field);
  } else if (root.find("batch_bits") || root.find("batch_witness")) {
    throw root.error(R"(a proof of {} has no "batch_bits" and no "batch_witness")", parameters.prover->name);
  }
  const bool is_capped = proof.statement.cap_height > 0;
  const auto read_rows = [&](const JsonValue& list) { return list.arrays(field); };
  const auto read_path = [&](const JsonValue& list) { return read_siblings(list, hash); };
  const auto read_openings = [&](const JsonValue& object) -> Openings {
    const JsonValue siblings = object["siblings"];
    return {object["values"].each([&](const JsonValue& list) { return packed(field, list.arrays(field)); }),
            proof.statement.full_paths ? siblings.each(read_path) : std::vector{read_path(siblings)}};
  };
  proof.batches = root["batches"].each([&](const JsonValue& object) {
    object.check_keys({"root", "cap", "matrices", "values", "siblings"});
    FriBatch batch{read_fri_cap(object, hash, is_capped), {}, read_openings(object)};
    proof.statement.batches.push_back(object["matrices"].each([&](const JsonValue& matrix) -> Trace {
      matrix.check_keys({"rows", "width", "shift", "evaluations"});
      const size_t points = batch.evaluations.emplace_back(matrix["evaluations"].each(read_rows)).size();
      return {{matrix["rows"].count(), matrix["width"].count()}, matrix["shift"].element(field), points};
    }));
    return batch;
  });
  proof.rounds = root["rounds"].each([&](const JsonValue& round) -> FriRound {
    round.check_keys({"root", "cap", "arity", "witness", "challenge", "values", "siblings"});
    return {read_fri_cap(round, hash, is_capped), round["arity"].count(), round["witness"].element(field),
            round["challenge"].elements(field), read_openings(round)};
  });
  return proof;
}

}  // namespace

FriDocument read_fri_document(const Source& source, Excess excess) {
  const JsonDocument json(source, excess);
  const JsonValue root = json.root();
  const Prover* prover = find_named(provers, lower_case(root["like"].node.text()));
  if (prover == nullptr || !has_fri(*prover))
    throw root["like"].error("\"like\" is {}", alternatives(names_in(provers, has_fri)));
  const FriParameters parameters{prover, read_hash(root), root["blowup"].count(), root["queries"].count()};
  if (prover->fri->subject == FriSubject::codeword) return {read_triton(root, parameters), read_labels(root)};
  return {read_plonky3(root, parameters), read_labels(root)};
}

}  // namespace zkgpu::io
