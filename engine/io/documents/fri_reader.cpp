#include "engine/base/text.hpp"
#include "engine/io/documents/fri_json.hpp"

namespace zkgpu::io {
namespace {

class FriReader {
 public:
  FriReader(const Source& source, Excess excess) : json_(source, excess), root_(json_.root()) {}

  FriDocument read() && {
    parameters_.prover = read_prover();
    parameters_.hash = read_hash(json_);
    parameters_.blowup = count(root_, "blowup");
    parameters_.queries = count(root_, "queries");
    parameters_.opens_traces() ? read_plonky3() : read_triton();
    proof_.polynomial = entries(json_.get(root_, "polynomial"));
    for (const Node& index : json_.items(json_.get(root_, "indices")))
      proof_.indices.push_back(json_.count(index));
    return {std::move(proof_), read_labels(json_)};
  }

 private:
  [[nodiscard]] const Prover* read_prover() const {
    const Node& like = json_.get(root_, "like");
    const Prover* prover = find_named(provers, lower_case(like.text()));
    if (prover != nullptr && has_fri(*prover)) return prover;
    throw json_.error(like, fmt::format("\"like\" is {}", alternatives(names_in(provers, has_fri))));
  }

  [[nodiscard]] FieldId field() const { return parameters_.hash.data_field; }
  [[nodiscard]] uint64_t count(const Node& object, std::string_view key) const {
    return json_.count(json_.get(object, key));
  }
  [[nodiscard]] Element element(const Node& object, std::string_view key) const {
    return json_.element(json_.get(object, key), field());
  }
  [[nodiscard]] ExtensionElement entry(const Node& object, std::string_view key) const {
    return json_.elements(json_.get(object, key), field());
  }
  [[nodiscard]] std::vector<ExtensionElement> entries(const Node& list) const {
    return json_.arrays(list, field());
  }

  [[nodiscard]] std::vector<Digest> cap(const Node& object) const {
    const bool capped = parameters_.cap_height > 0;
    if (object.find(capped ? "root" : "cap") != nullptr)
      throw failed_check(R"(a proof has "root" where its "cap_height" is 0, and otherwise "cap")");
    if (capped) return json_.digests(json_.get(object, "cap"), parameters_.hash);
    return {json_.digest(json_.get(object, "root"), parameters_.hash)};
  }

  [[nodiscard]] Matrix packed(const std::vector<Digest>& siblings) const {
    const Hash& hash = parameters_.hash;
    for (const Digest& sibling : siblings) {
      if (sibling.size() != hash.digest_length)
        throw failed_check("a sibling has {} elements, not {}", sibling.size(), hash.digest_length);
    }
    return siblings.empty() ? Matrix() : matrix_of_rows(digests_shape(hash, siblings.size()), siblings);
  }

  // Triton VM gives a query one entry, and Plonky3 a list of rows or entries.
  [[nodiscard]] Openings openings(const Node& object) const {
    Openings read;
    for (const Node& values : json_.items(json_.get(object, "values")))
      read.rows.push_back(parameters_.opens_traces() ? entries(values)
                                                     : Rows{json_.elements(values, field())});
    const Node& siblings = json_.get(object, "siblings");
    for (const Node& list : parameters_.full_paths ? json_.items(siblings) : std::span(&siblings, 1))
      read.siblings.push_back(packed(json_.digests(list, parameters_.hash)));
    return read;
  }

  void read_triton() {
    json_.check_keys(root_, {"like", "field", "hash", "blowup", "queries", "rows", "rounds", "last",
                             "polynomial", "indices", "first"});
    proof_.statement.codeword_length = count(root_, "rows");
    for (const Node& round : json_.items(json_.get(root_, "rounds"))) {
      json_.check_keys(round, {"root", "challenge", "values", "siblings"});
      proof_.rounds.push_back(
          {.cap = cap(round), .challenge = entry(round, "challenge"), .openings = openings(round)});
    }
    const Node &first = json_.get(root_, "first"), &last = json_.get(root_, "last");
    json_.check_keys(first, {"values", "siblings"});
    json_.check_keys(last, {"root", "codeword"});
    proof_.first = openings(first);
    proof_.last_root = cap(last).front();
    proof_.last_codeword = entries(json_.get(last, "codeword"));
  }

  void read_plonky3() {
    json_.check_keys(root_, {"like",       "field",      "hash",       "constants",    "row_constants",
                             "blowup",     "queries",    "arity",      "final_length", "commit_bits",
                             "query_bits", "cap_height", "full_paths", "batches",      "zeta",
                             "alpha",      "rounds",     "polynomial", "witness",      "indices"});
    parameters_.arity = count(root_, "arity");
    parameters_.final_length = count(root_, "final_length");
    parameters_.commit_bits = count(root_, "commit_bits");
    parameters_.query_bits = count(root_, "query_bits");
    parameters_.cap_height = count(root_, "cap_height");
    if (const Node* full_paths = root_.find("full_paths"))
      parameters_.full_paths = json_.boolean(*full_paths);
    for (const Node& batch : json_.items(json_.get(root_, "batches"))) read_batch(batch);
    proof_.zeta = entry(root_, "zeta");
    proof_.alpha = entry(root_, "alpha");
    for (const Node& round : json_.items(json_.get(root_, "rounds"))) {
      json_.check_keys(round, {"root", "cap", "arity", "witness", "challenge", "values", "siblings"});
      proof_.rounds.push_back({cap(round), count(round, "arity"), element(round, "witness"),
                               entry(round, "challenge"), openings(round)});
    }
    proof_.witness = element(root_, "witness");
  }

  void read_batch(const Node& node) {
    json_.check_keys(node, {"root", "cap", "matrices", "values", "siblings"});
    FriBatch& batch = proof_.batches.emplace_back(FriBatch{.cap = cap(node), .openings = openings(node)});
    TraceBatch& traces = proof_.statement.batches.emplace_back();
    for (const Node& matrix : json_.items(json_.get(node, "matrices"))) {
      json_.check_keys(matrix, {"rows", "width", "shift", "evaluations"});
      std::vector<std::vector<ExtensionElement>>& evaluations = batch.evaluations.emplace_back();
      for (const Node& at_point : json_.items(json_.get(matrix, "evaluations")))
        evaluations.push_back(entries(at_point));
      traces.push_back(
          {{count(matrix, "rows"), count(matrix, "width")}, element(matrix, "shift"), evaluations.size()});
    }
  }

  DocumentReader json_;
  const Node& root_;
  FriProof proof_{};
  FriParameters& parameters_ = proof_.statement.parameters;
};

}  // namespace

FriDocument read_fri_document(const Source& source, Excess excess) {
  return FriReader(source, excess).read();
}

}  // namespace zkgpu::io
