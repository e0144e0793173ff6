#include "engine/protocols/fri/commit_phase.hpp"
#include "engine/protocols/fri/plonky3.hpp"
#include "engine/protocols/merkle/verifier.hpp"

namespace zkgpu {
namespace {

class Plonky3Verifier {
 public:
  Plonky3Verifier(const Plonky3Proof& proof, Transcript transcript)
      : proof_(proof), transcript_(std::move(transcript)) {}

  void verify(const std::optional<ExtensionElement>& zeta) {
    replay_evaluations(zeta);
    observe_start_of_rounds(transcript_, statement_, schedule_);
    replay_commit_phase(statement_, schedule_, transcript_, proof_.rounds);
    check_count(proof_.polynomial.size(), statement_.final_length, "coefficients in the polynomial");
    check_degrees(extension_, proof_.polynomial);
    observe_ending(transcript_, proof_);
    verify_work(transcript_, proof_.witness, statement_.query_bits);
    check_drawn(
        transcript_.sample_indices(statement_.queries, floor_log2(schedule_.first_length)) == proof_.indices,
        "other indices");

    uint64_t length = schedule_.first_length;
    for (size_t i = 0; i < proof_.batches.size(); ++i) {
      const TreeParameters tree = batch_tree(statement_, statement_.batches[i]);
      within(fmt::format("batch {}", i), [&] {
        check_openings(tree, proof_.batches[i].cap, positions_in(tree.rows()), proof_.batches[i].openings,
                       siblings_of(statement_));
      });
    }
    std::vector<ExtensionElement> values(proof_.indices.size(), extension_.of(0));
    add_quotients(values, length, extension_.of(1));
    for (size_t i = 0; i < proof_.rounds.size(); ++i) {
      const FriRound& round = proof_.rounds[i];
      within(fmt::format("round {}", i), [&] { fold_rows(values, length, round); });
      length /= round.arity;
      add_quotients(values, length, extension_.power(round.challenge, round.arity));
    }
    const std::vector<uint64_t> positions = positions_in(length);
    for (size_t query = 0; query < values.size(); ++query) {
      if (values[query] != polynomial_at(reversed_point(positions[query], length)))
        throw failed_check("query {} does not fold to the polynomial's value", query);
    }
  }

 private:
  void replay_evaluations(const std::optional<ExtensionElement>& zeta) {
    for (size_t i = 0; i < statement_.batches.size(); ++i) {
      const TraceBatch& traces = statement_.batches[i];
      const FriBatch& batch = proof_.batches.at(i);
      within(fmt::format("batch {}", i), [&] {
        check_cap(batch_tree(statement_, traces), batch.cap);
        for (size_t j = 0; j < traces.size(); ++j) {
          check_count(batch.evaluations.at(j).size(), traces[j].points, "points of a matrix");
          for (const std::vector<ExtensionElement>& values : batch.evaluations[j]) {
            check_count(values.size(), traces[j].size.row_length, "evaluations at a point");
            check_degrees(extension_, values);
          }
        }
      });
      if (!zeta) observe_cap(transcript_, batch.cap);
    }
    if (zeta && *zeta != proof_.zeta) throw failed_check("is not the proof's zeta").about(parameter::zeta);
    if (!zeta && transcript_.sample(extension_.degree) != proof_.zeta) {
      throw failed_check("the transcript gives another zeta")
          .remedy("give the prover's transcript, and if it had one, its", parameter::zeta);
    }
    check_zeta(statement_, proof_.zeta);
    observe_evaluations(transcript_, proof_);
    verify_work(transcript_, proof_.batch_witness, statement_.batch_bits);
    check_drawn(transcript_.sample(extension_.degree) == proof_.alpha, "another alpha");
  }

  // Returns the point of the unshifted domain whose value a bit-reversed codeword has at that position.
  [[nodiscard]] Element reversed_point(uint64_t position, uint64_t length) const {
    return field_.power(field_.root(floor_log2(length)), reverse_bits(position, floor_log2(length)));
  }

  [[nodiscard]] std::vector<uint64_t> positions_in(uint64_t length) const {
    return zkgpu::positions_in(proof_.indices, schedule_.first_length, length);
  }

  [[nodiscard]] ExtensionElement polynomial_at(const Element& x) const {
    ExtensionElement value = extension_.of(0);
    for (size_t i = proof_.polynomial.size(); i-- > 0;)
      value = extension_.add(extension_.scale(value, x), proof_.polynomial[i]);
    return value;
  }

  // Adds, for each query, `weight` times what the matrices of that length reduce to.
  void add_quotients(std::vector<ExtensionElement>& values, uint64_t length,
                     const ExtensionElement& weight) const {
    std::vector<ExtensionElement> sums(values.size(), extension_.of(0));
    ExtensionElement power = extension_.of(1);
    for (size_t i = 0; i < statement_.batches.size(); ++i) {
      for (size_t j = 0; j < statement_.batches[i].size(); ++j) {
        const Trace& trace = statement_.batches[i][j];
        if (trace.size.rows * statement_.blowup != length) continue;
        const std::vector<ExtensionElement> points = points_of(statement_, trace, proof_.zeta);
        for (size_t k = 0; k < points.size(); ++k)
          add_point(sums, length, points[k], proof_.batches[i].evaluations[j][k], proof_.batches[i].openings,
                    j, power);
      }
    }
    for (size_t query = 0; query < values.size(); ++query) {
      // Folding would take a constant for a polynomial of low degree, but a trace of one row has no quotient
      // at all.
      if (length == statement_.blowup && sums[query] != extension_.of(0))
        throw failed_check("a matrix of one row does not have its claimed values");
      values[query] = extension_.add(values[query], extension_.multiply(weight, sums[query]));
    }
  }

  void add_point(std::vector<ExtensionElement>& sums, uint64_t length, const ExtensionElement& point,
                 std::span<const ExtensionElement> evaluations, const Openings& opened, size_t matrix,
                 ExtensionElement& power) const {
    std::vector<ExtensionElement> powers;
    ExtensionElement claimed = extension_.of(0);
    for (const ExtensionElement& value : evaluations) {
      powers.push_back(std::exchange(power, extension_.multiply(power, proof_.alpha)));
      claimed = extension_.add(claimed, extension_.multiply(powers.back(), value));
    }
    const std::vector<uint64_t> positions = positions_in(length);
    for (size_t query = 0; query < sums.size(); ++query) {
      ExtensionElement difference = claimed;
      for (size_t c = 0; c < powers.size(); ++c)
        difference =
            extension_.subtract(difference, extension_.scale(powers[c], opened.rows[query][matrix].get(c)));
      const Element x = field_.multiply(field_.generator, reversed_point(positions[query], length));
      const ExtensionElement distance = extension_.subtract(point, extension_.of(x));
      sums[query] =
          extension_.add(sums[query], extension_.multiply(difference, extension_.inverse(distance)));
    }
  }

  // Puts each query's value into its row, checks the rows against the round's cap, and folds each to a new
  // value.
  void fold_rows(std::vector<ExtensionElement>& values, uint64_t length, const FriRound& round) const {
    check_count(round.openings.rows.size(), values.size(), "queries with values");
    const std::vector<uint64_t> positions = positions_in(length), leaves = positions_in(length / round.arity);
    Openings whole{{}, round.openings.siblings};
    for (size_t query = 0; query < values.size(); ++query) {
      std::vector<ExtensionElement> row = unpacked(round.openings.rows[query]);
      check_count(row.size(), round.arity - 1, "values for a query");
      check_degrees(extension_, row);
      row.insert(row.begin() + static_cast<ptrdiff_t>(positions[query] % round.arity), values[query]);
      whole.rows.push_back(packed(field_.id, {flattened(row)}));
      values[query] = fold_row(row, leaves[query], length, round.challenge);
    }
    check_openings(codeword_tree(statement_, length, round.arity), round.cap, leaves, whole,
                   siblings_of(statement_));
  }

  [[nodiscard]] ExtensionElement fold_row(std::vector<ExtensionElement> row, uint64_t leaf, uint64_t length,
                                          ExtensionElement challenge) const {
    for (; row.size() > 1; row.resize(row.size() / 2), length /= 2) {
      for (size_t i = 0; i < row.size(); i += 2)
        row[i / 2] =
            line_at(statement_, challenge, reversed_point(leaf * row.size() + i, length), row[i], row[i + 1]);
      challenge = extension_.multiply(challenge, challenge);
    }
    return row.front();
  }

  const Plonky3Proof& proof_;
  Transcript transcript_;
  const Plonky3Statement& statement_ = proof_.statement;
  const FriSchedule schedule_ = schedule_of(statement_);
  const Field& field_ = statement_.field();
  const Extension& extension_ = extension_of(statement_);
};

}  // namespace

void verify_fri(const Plonky3Proof& proof, Transcript transcript,
                const std::optional<ExtensionElement>& zeta) {
  check_statement(proof.statement);
  Plonky3Verifier(proof, std::move(transcript)).verify(zeta);
}

}  // namespace zkgpu
