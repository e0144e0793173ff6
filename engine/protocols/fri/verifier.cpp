#include "engine/protocols/fri/verifier.hpp"

#include "engine/protocols/fri/prover.hpp"
#include "engine/protocols/fri/transcript.hpp"
#include "engine/protocols/merkle/prover.hpp"
#include "engine/protocols/merkle/verifier.hpp"
#include "engine/reference/backend.hpp"

namespace zkgpu {
namespace {

class FriVerifier {
 public:
  FriVerifier(const FriProof& proof, Transcript transcript)
      : proof_(proof),
        statement_(proof.statement),
        parameters_(statement_.parameters),
        field_(parameters_.field()),
        extension_(parameters_.extension()),
        transcript_(std::move(transcript)) {}

  void check_traces(const std::optional<ExtensionElement>& zeta) {
    replay_evaluations(zeta);
    replay_rounds();
    check_count(proof_.polynomial.size(), parameters_.final_length, "coefficients in the polynomial");
    replay_ending();

    uint64_t length = statement_.first_length();
    for (size_t i = 0; i < proof_.batches.size(); ++i) {
      const TreeParameters tree = statement_.batch_tree(statement_.batches[i]);
      within(fmt::format("batch {}", i), [&] {
        check_openings(tree, proof_.batches[i].cap, positions_in(tree.rows()), proof_.batches[i].openings,
                       parameters_.siblings());
      });
    }
    std::vector<ExtensionElement> values(proof_.indices.size(), extension_.of(0));
    add_quotients(values, length, extension_.of(1));
    for_each_round([&](const FriRound& round) {
      fold_rows(values, length, round);
      length /= round.arity;
      add_quotients(values, length, extension_.power(round.challenge, round.arity));
    });
    const std::vector<uint64_t> positions = positions_in(length);
    for (size_t query = 0; query < values.size(); ++query) {
      if (values[query] != polynomial_at(reversed_point(positions[query], length)))
        throw failed_check("query {} does not fold to the polynomial's value", query);
    }
  }

  void check_codeword() {
    replay_rounds();
    check_last_codeword();
    replay_ending();

    uint64_t length = statement_.first_length();
    Element shift = parameters_.prover->fold->shift;
    within("the first codeword", [&] {
      check_openings(parameters_.codeword_tree(length, 2), proof_.commitments(), proof_.indices, proof_.first,
                     parameters_.siblings());
    });
    std::vector<ExtensionElement> values;
    for (const Rows& rows : proof_.first.rows) values.push_back(rows.front());
    for_each_round([&](const FriRound& round) {
      std::vector<uint64_t> partners;
      for (const uint64_t index : proof_.indices) partners.push_back(index % length ^ length / 2);
      check_openings(parameters_.codeword_tree(length, 2), round.cap, partners, round.openings,
                     parameters_.siblings());
      const Element root = field_.root(floor_log2(length));
      for (size_t query = 0; query < values.size(); ++query) {
        const Element x = field_.multiply(shift, field_.power(root, proof_.indices[query] % length));
        values[query] = line_at(round.challenge, x, values[query], round.openings.rows[query].front());
      }
      length /= 2;
      shift = field_.multiply(shift, shift);
    });
    for (size_t query = 0; query < values.size(); ++query) {
      if (values[query] != proof_.last_codeword[proof_.indices[query] % length])
        throw failed_check("query {} does not fold to the last codeword's value", query);
    }
  }

 private:
  void for_each_round(const auto& action) const {
    for (size_t i = 0; i < proof_.rounds.size(); ++i)
      within(fmt::format("round {}", i), [&] { action(proof_.rounds[i]); });
  }

  void check_entries(std::span<const ExtensionElement> entries) const {
    for (const ExtensionElement& entry : entries)
      check_count(entry.size(), extension_.degree, "coefficients in an entry");
  }

  static void check_drawn(bool agrees, std::string_view what) {
    if (!agrees)
      throw failed_check("the transcript gives {}", what)
          .remedy("check the proof, and", parameter::transcript);
  }

  void check_work(const Element& witness, uint64_t bits) {
    if ((bits == 0 && witness != 0) || observe_witness(transcript_, witness, bits) != 0)
      throw failed_check("{} is no witness of {} bits", to_string(witness), bits);
  }

  void replay_evaluations(const std::optional<ExtensionElement>& zeta) {
    for (size_t i = 0; i < statement_.batches.size(); ++i) {
      const TraceBatch& traces = statement_.batches[i];
      const FriBatch& batch = proof_.batches.at(i);
      within(fmt::format("batch {}", i), [&] {
        check_cap(statement_.batch_tree(traces), batch.cap);
        for (size_t j = 0; j < traces.size(); ++j) {
          check_count(batch.evaluations.at(j).size(), traces[j].points, "points of a matrix");
          for (const std::vector<ExtensionElement>& values : batch.evaluations[j]) {
            check_count(values.size(), traces[j].size.row_length, "evaluations at a point");
            check_entries(values);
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
    observe_evaluations(transcript_, proof_.batches);
    check_drawn(transcript_.sample(extension_.degree) == proof_.alpha, "another alpha");
  }

  void replay_rounds() {
    const std::vector<uint64_t> arities = statement_.round_arities();
    check_count(proof_.rounds.size(), arities.size(), "rounds");
    uint64_t length = statement_.first_length();
    auto arity = arities.begin();
    for_each_round([&](const FriRound& round) {
      if (round.arity != *arity) throw failed_check("its arity is {}, not {}", round.arity, *arity);
      check_cap(parameters_.codeword_tree(length, round.arity), round.cap);
      observe_cap(transcript_, round.cap);
      check_work(round.witness, parameters_.commit_bits);
      check_drawn(transcript_.sample(extension_.degree) == round.challenge, "another challenge");
      length /= *arity++;
    });
  }

  void replay_ending() {
    check_entries(proof_.polynomial);
    observe_ending(transcript_, proof_);
    check_work(proof_.witness, parameters_.query_bits);
    check_drawn(sample_queries(transcript_, statement_) == proof_.indices, "other indices");
  }

  // This is the one step on more than single values, so the reference does its hashing and its transform.
  void check_last_codeword() const {
    const uint64_t length = statement_.last_length();
    check_count(proof_.last_codeword.size(), length, "entries in the last codeword");
    check_entries(proof_.last_codeword);
    const Data codeword = matrix_of_rows({field_.id, length, extension_.degree}, proof_.last_codeword);
    Runner cpu(reference::make_backend());
    if (rows_of(MerkleTree(cpu, parameters_.codeword_tree(length, 1), {codeword}).cap()).front() !=
        proof_.last_root)
      throw failed_check("the last codeword does not have the last root");
    if (interpolate(cpu, parameters_, codeword) != proof_.polynomial)
      throw failed_check("the polynomial is not the last codeword's interpolant");
    if (proof_.polynomial.size() > length / parameters_.blowup) {
      throw failed_check("the degree is too high: the polynomial has {} coefficients, and {} are allowed",
                         proof_.polynomial.size(), length / parameters_.blowup);
    }
  }

  // Returns the value at z of the line through (x, at_x) and (-x, at_minus_x).
  [[nodiscard]] ExtensionElement line_at(const ExtensionElement& z, const Element& x,
                                         const ExtensionElement& at_x,
                                         const ExtensionElement& at_minus_x) const {
    const ExtensionElement slope =
        extension_.scale(extension_.subtract(at_x, at_minus_x), field_.inverse(field_.add(x, x)));
    return extension_.add(extension_.multiply(slope, extension_.subtract(z, extension_.of(x))), at_x);
  }

  // The rest is for Plonky3, whose codewords are bit-reversed.
  [[nodiscard]] Element reversed_point(uint64_t position, uint64_t length) const {
    return field_.power(field_.root(floor_log2(length)), reverse_bits(position, floor_log2(length)));
  }

  [[nodiscard]] std::vector<uint64_t> positions_in(uint64_t length) const {
    const uint64_t span = statement_.first_length() / length;
    std::vector<uint64_t> positions;
    for (const uint64_t index : proof_.indices) positions.push_back(index / span);
    return positions;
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
        if (trace.size.rows * parameters_.blowup != length) continue;
        const std::vector<ExtensionElement> points = statement_.points_of(trace, proof_.zeta);
        for (size_t k = 0; k < points.size(); ++k)
          add_point(sums, length, {points[k], proof_.batches[i].evaluations[j][k]},
                    proof_.batches[i].openings, j, power);
      }
    }
    for (size_t query = 0; query < values.size(); ++query) {
      // Folding would take a constant for a polynomial of low degree, but a trace of one row has no quotient
      // at all.
      if (length == parameters_.blowup && sums[query] != extension_.of(0))
        throw failed_check("a matrix of one row does not have its claimed values");
      values[query] = extension_.add(values[query], extension_.multiply(weight, sums[query]));
    }
  }

  void add_point(std::vector<ExtensionElement>& sums, uint64_t length, const OpenedPoint& claim,
                 const Openings& opened, size_t matrix, ExtensionElement& power) const {
    std::vector<ExtensionElement> powers;
    ExtensionElement claimed = extension_.of(0);
    for (const ExtensionElement& value : claim.values) {
      powers.push_back(std::exchange(power, extension_.multiply(power, proof_.alpha)));
      claimed = extension_.add(claimed, extension_.multiply(powers.back(), value));
    }
    const std::vector<uint64_t> positions = positions_in(length);
    for (size_t query = 0; query < sums.size(); ++query) {
      ExtensionElement difference = claimed;
      for (size_t c = 0; c < powers.size(); ++c)
        difference =
            extension_.subtract(difference, extension_.scale(powers[c], opened.rows[query][matrix][c]));
      const Element x = field_.multiply(field_.generator, reversed_point(positions[query], length));
      const ExtensionElement distance = extension_.subtract(claim.point, extension_.of(x));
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
      std::vector<ExtensionElement> row = round.openings.rows[query];
      check_count(row.size(), round.arity - 1, "values for a query");
      check_entries(row);
      row.insert(row.begin() + static_cast<ptrdiff_t>(positions[query] % round.arity), values[query]);
      std::vector<Element>& elements = whole.rows.emplace_back(1).front();
      for (const ExtensionElement& entry : row) elements.insert(elements.end(), entry.begin(), entry.end());
      values[query] = fold_row(row, leaves[query], length, round.challenge);
    }
    check_openings(parameters_.codeword_tree(length, round.arity), round.cap, leaves, whole,
                   parameters_.siblings());
  }

  [[nodiscard]] ExtensionElement fold_row(std::vector<ExtensionElement> row, uint64_t leaf, uint64_t length,
                                          ExtensionElement challenge) const {
    for (; row.size() > 1; row.resize(row.size() / 2), length /= 2) {
      for (size_t i = 0; i < row.size(); i += 2)
        row[i / 2] = line_at(challenge, reversed_point(leaf * row.size() + i, length), row[i], row[i + 1]);
      challenge = extension_.multiply(challenge, challenge);
    }
    return row.front();
  }

  const FriProof& proof_;
  const FriStatement& statement_;
  const FriParameters& parameters_;
  const Field& field_;
  const Extension& extension_;
  Transcript transcript_;
};

}  // namespace

void check_fri(const FriProof& proof, Transcript transcript, const std::optional<ExtensionElement>& zeta) {
  check_statement(proof.statement);
  FriVerifier verifier(proof, std::move(transcript));
  proof.statement.parameters.opens_traces() ? verifier.check_traces(zeta) : verifier.check_codeword();
}

}  // namespace zkgpu
