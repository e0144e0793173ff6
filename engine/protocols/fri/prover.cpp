#include "engine/protocols/fri/prover.hpp"

#include "engine/protocols/fri/grinding.hpp"
#include "engine/protocols/fri/transcript.hpp"
#include "engine/protocols/merkle/prover.hpp"

namespace zkgpu {
namespace {

// An extension holds a trace's polynomials on the generator's coset, whatever the trace's own shift, with its
// rows bit-reversed.
Problem extending(const FriParameters& parameters, const Trace& trace, const Shape& shape) {
  const Field& field = parameters.field();
  const NttRequest request{.shift_kind = ShiftKind::given,
                           .shift = field.multiply(field.generator, field.inverse(trace.shift)),
                           .blowup = parameters.blowup,
                           .out_order = Order::bit_reversed};
  NttSpec spec = ntt_spec(request, shape);
  spec.shift_is_public = true;  // the proof states it
  return {spec, {shape}};
}

class FriProver {
 public:
  FriProver(Runner& runner, FriRequest request)
      : runner_(runner),
        request_(std::move(request)),
        statement_(request_.statement),
        parameters_(statement_.parameters),
        extension_(parameters_.extension()),
        transcript_(request_.transcript),
        proof_{statement_} {}

  FriProof prove(std::span<const Data> inputs) && {
    require_room(inputs);
    Data codeword = parameters_.opens_traces() ? open_traces(inputs) : inputs.front();

    for (const uint64_t arity : statement_.round_arities()) {
      FriRound& round = proof_.rounds.emplace_back(FriRound{commit_to(codeword, arity), arity});
      observe_cap(transcript_, round.cap);
      round.witness = grind(parameters_.commit_bits);
      round.challenge = transcript_.sample(extension_.degree);
      codeword = fold(codeword, round);
      codeword = add_quotients(codeword.shape().rows, extension_.power(round.challenge, arity), codeword);
    }

    end_with(codeword);
    observe_ending(transcript_, proof_);
    proof_.witness = grind(parameters_.query_bits);
    proof_.indices = sample_queries(transcript_, statement_);
    answer_queries();
    return std::move(proof_);
  }

 private:
  struct Extended {
    Trace trace;
    size_t batch;
    Data matrix;
    std::vector<OpenedPoint> claims{};
  };

  Data run(const Spec& spec, std::initializer_list<Data> operands) {
    return runner_.run(spec, {operands.begin(), operands.size()}).result.value();
  }

  // The queries open every extension, codeword and tree, so all of those are held to the end.
  void require_room(std::span<const Data> inputs) {
    std::vector<Shape> held;
    const auto hold = [&](const TreeParameters& tree) {
      for (const MatrixSize& size : tree.matrices) held.push_back({tree.field(), size.rows, size.row_length});
      held.push_back(digests_shape(tree.hash, 2 * tree.leaf_count()));
    };
    std::vector<Problem> extensions;
    for (const TraceBatch& batch : statement_.batches) {
      hold(statement_.batch_tree(batch));
      for (const Trace& trace : batch)
        extensions.push_back(extending(parameters_, trace, inputs[extensions.size()].shape()));
    }
    uint64_t length = statement_.first_length();
    for (const uint64_t arity : statement_.round_arities()) {
      hold(parameters_.codeword_tree(length, arity));
      length /= arity;
    }
    hold(parameters_.codeword_tree(length, 1));
    runner_.require_room(held, extensions);
  }

  // Commits to the traces, evaluates them at zeta, and returns the first codeword.
  Data open_traces(std::span<const Data> inputs) {
    for (const TraceBatch& batch : statement_.batches) {
      std::vector<Data> matrices;
      for (const Trace& trace : batch) {
        const Data& input = inputs[extended_.size()];
        matrices.push_back(run(extending(parameters_, trace, input.shape()).spec, {input}));
        extended_.push_back({trace, batch_trees_.size(), matrices.back()});
      }
      batch_trees_.emplace_back(runner_, statement_.batch_tree(batch), matrices);
    }
    for (const MerkleTree& tree : batch_trees_) {
      proof_.batches.push_back({rows_of(tree.cap())});
      if (!request_.zeta) observe_cap(transcript_, proof_.batches.back().cap);
    }
    proof_.zeta = request_.zeta ? *request_.zeta : transcript_.sample(extension_.degree);
    check_zeta(statement_, proof_.zeta);

    evaluate_traces();
    observe_evaluations(transcript_, proof_.batches);
    proof_.alpha = transcript_.sample(extension_.degree);
    return add_quotients(statement_.first_length(), extension_.of(1), std::nullopt);
  }

  // All are queued before any is waited for.
  void evaluate_traces() {
    std::vector<Data> queued;
    for (Extended& extended : extended_) {
      for (const ExtensionElement& point : statement_.points_of(extended.trace, proof_.zeta)) {
        const EvaluateSpec spec{point, parameters_.field().generator, Order::bit_reversed,
                                floor_log2(parameters_.blowup)};
        queued.push_back(run(spec, {extended.matrix}));
        extended.claims.push_back({point, {}});
      }
    }
    auto next = queued.begin();
    for (Extended& extended : extended_) {
      auto& evaluations = proof_.batches[extended.batch].evaluations.emplace_back();
      for (OpenedPoint& claim : extended.claims)
        evaluations.push_back(claim.values = rows_of(next++->matrix()));
    }
  }

  // Adds the quotients of all extensions of that length, times `weight`. The powers of alpha run on from one
  // to the next.
  Data add_quotients(uint64_t length, ExtensionElement weight, std::optional<Data> codeword) {
    for (const auto& [trace, batch, matrix, claims] : extended_) {
      if (matrix.shape().rows != length) continue;
      const ReduceSpec spec{claims, proof_.alpha, weight, parameters_.field().generator, Order::bit_reversed};
      codeword = codeword ? run(spec, {matrix, *codeword}) : run(spec, {matrix});
      weight = extension_.multiply(
          weight, extension_.power(proof_.alpha, claims.size() * matrix.shape().row_length()));
    }
    return codeword.value();
  }

  std::vector<Digest> commit_to(const Data& codeword, uint64_t arity) {
    const TreeParameters tree = parameters_.codeword_tree(codeword.shape().rows, arity);
    const Data rows = codeword.reshaped({tree.field(), tree.rows(), tree.row_length()});
    return rows_of(codeword_trees_.emplace_back(runner_, tree, std::vector{rows}).cap());
  }

  Data fold(const Data& codeword, const FriRound& round) {
    const FriFoldRequest request{
        .prover = parameters_.prover,
        .challenges = {round.challenge},
        .arities = {round.arity},
        .halvings_before = floor_log2(statement_.first_length() / codeword.shape().rows)};
    return run(fri_fold_spec(request, codeword.shape()), {codeword});
  }

  Element grind(uint64_t bits) {
    const Element witness = bits == 0 ? 0 : find_witness(runner_, grind_spec(transcript_, bits));
    observe_witness(transcript_, witness, bits);
    return witness;
  }

  void end_with(const Data& codeword) {
    proof_.polynomial = interpolate(runner_, parameters_, codeword);
    const uint64_t most = codeword.shape().rows / parameters_.blowup;
    if (parameters_.opens_traces()) {
      // Any traces at all give a low degree, so this catches a fault that a proof would only show to its
      // verifier.
      if (proof_.polynomial.size() > most) {
        throw failed_check("{} folded the quotients to no polynomial of low degree", runner_.identity().name)
            .remedy("to find its fault, give", parameter::verify);
      }
      return proof_.polynomial.resize(most, extension_.of(0));
    }
    if (proof_.polynomial.size() > most && !request_.unchecked) {
      throw failed_check(
          "the codeword's degree is too high for a blowup of {}: it folds to {} coefficients, and {} are "
          "allowed",
          parameters_.blowup, proof_.polynomial.size(), most)
          .remedy("check its domain and order, or give", parameter::unchecked);
    }
    proof_.last_root = commit_to(codeword, 1).front();
    proof_.last_codeword = rows_of(codeword.matrix());
  }

  [[nodiscard]] std::vector<uint64_t> each_index(const auto& to_leaf) const {
    std::vector<uint64_t> leaves(proof_.indices.size());
    std::ranges::transform(proof_.indices, leaves.begin(), to_leaf);
    return leaves;
  }

  // In Plonky3's bit-reversed order a query follows its index's high bits, and a row holds all that is folded
  // together. In Triton VM's natural order it follows the low bits, and its partner is half a codeword away.
  void answer_queries() {
    const uint64_t first_length = statement_.first_length();
    const auto row_of_index = [&](const MerkleTree& tree) {
      return Query{&tree, each_index([span = first_length / tree.parameters().rows()](uint64_t i) {
                     return i / span;
                   })};
    };
    const auto partner_of_index = [&](const MerkleTree& tree) {
      return Query{&tree, each_index([m = tree.parameters().rows()](uint64_t i) { return (i + m / 2) % m; })};
    };
    std::vector<Query> queries;
    for (const MerkleTree& tree : batch_trees_) queries.push_back(row_of_index(tree));
    if (!parameters_.opens_traces()) queries.push_back(row_of_index(codeword_trees_.front()));
    for (size_t i = 0; i < proof_.rounds.size(); ++i)
      queries.push_back(parameters_.opens_traces() ? row_of_index(codeword_trees_[i])
                                                   : partner_of_index(codeword_trees_[i]));

    std::vector<Openings> answers = MerkleTree::open(queries, parameters_.siblings());
    auto next = std::make_move_iterator(answers.begin());
    for (FriBatch& batch : proof_.batches) batch.openings = *next++;
    if (!parameters_.opens_traces()) proof_.first = *next++;
    uint64_t span = 1;
    for (FriRound& round : proof_.rounds) {
      round.openings = *next++;
      if (parameters_.opens_traces())
        leave_out_own(round, each_index([&](uint64_t i) { return i / span % round.arity; }));
      span *= round.arity;
    }
  }

  // The verifier computes the query's own entry of each row.
  void leave_out_own(FriRound& round, std::span<const uint64_t> places) const {
    for (size_t query = 0; query < places.size(); ++query) {
      const std::vector<Element> row = std::move(std::exchange(round.openings.rows[query], {}).front());
      for (uint64_t place = 0; place < round.arity; ++place) {
        const auto entry = std::span(row).subspan(place * extension_.degree, extension_.degree);
        if (place != places[query]) round.openings.rows[query].emplace_back(entry.begin(), entry.end());
      }
    }
  }

  Runner& runner_;
  FriRequest request_;
  const FriStatement& statement_;
  const FriParameters& parameters_;
  const Extension& extension_;
  Transcript& transcript_;
  FriProof proof_;
  std::vector<Extended> extended_;
  std::vector<MerkleTree> batch_trees_, codeword_trees_;
};

}  // namespace

FriProof prove_fri(Runner& runner, FriRequest request, std::span<const Data> inputs) {
  check_statement(request.statement);
  return FriProver(runner, std::move(request)).prove(inputs);
}

std::vector<ExtensionElement> interpolate(Runner& runner, const FriParameters& parameters,
                                          const Data& codeword) {
  const NttRequest inverse{.direction = Direction::inverse, .in_order = parameters.prover->fold->order};
  std::vector<ExtensionElement> coefficients =
      rows_of(runner.run(ntt_spec(inverse, codeword.shape()), {&codeword, 1}).result->matrix());
  while (!coefficients.empty() && coefficients.back() == parameters.extension().of(0))
    coefficients.pop_back();
  return coefficients;
}

}  // namespace zkgpu
