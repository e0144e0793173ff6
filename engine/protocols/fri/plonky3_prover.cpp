// Only caps, evaluations, the last codeword and the opened rows come back from the device.
#include "engine/protocols/fri/commit_phase.hpp"
#include "engine/protocols/fri/plonky3.hpp"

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

class Plonky3Prover {
 public:
  Plonky3Prover(Runner& runner, const Plonky3Statement& statement, Transcript transcript)
      : runner_(runner), statement_(statement), transcript_(std::move(transcript)) {}

  Plonky3Proof prove(std::span<const Data> traces, const std::optional<ExtensionElement>& zeta) && {
    check_room(traces);
    const auto take_in_extensions = [&](const Data& folded, const FriRound& round) {
      return add_quotients(folded.shape().rows, extension_.power(round.challenge, round.arity), folded);
    };
    CommitPhase phase = run_commit_phase(runner_, statement_, schedule_, transcript_,
                                         open_traces(traces, zeta), take_in_extensions);
    proof_.rounds = std::move(phase.rounds);
    end_with(phase.last_codeword);
    observe_ending(transcript_, proof_);
    proof_.witness = prove_work(runner_, transcript_, statement_.query_bits);
    proof_.indices = transcript_.sample_indices(statement_.queries, floor_log2(schedule_.first_length));
    answer_queries(phase.trees);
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

  void check_room(std::span<const Data> traces) {
    std::vector<TreeParameters> trees{codeword_tree(statement_, schedule_.last_length, 1)};
    for (const TraceBatch& batch : statement_.batches) trees.push_back(batch_tree(statement_, batch));
    std::vector<Problem> extensions;
    for (const Trace& trace : statement_.traces())
      extensions.push_back(extending(statement_, trace, traces[extensions.size()].shape()));
    require_room(runner_, schedule_, trees, extensions);
  }

  // Commits to the traces, evaluates them at zeta, and returns the first codeword.
  Data open_traces(std::span<const Data> inputs, const std::optional<ExtensionElement>& zeta) {
    for (const TraceBatch& batch : statement_.batches) {
      std::vector<Data> matrices;
      for (const Trace& trace : batch) {
        const Data& input = inputs[extended_.size()];
        matrices.push_back(run(extending(statement_, trace, input.shape()).spec, {input}));
        extended_.push_back({trace, batch_trees_.size(), matrices.back()});
      }
      batch_trees_.emplace_back(runner_, batch_tree(statement_, batch), matrices);
    }
    for (const MerkleTree& tree : batch_trees_) {
      proof_.batches.push_back({rows_of(tree.cap())});
      if (!zeta) observe_cap(transcript_, proof_.batches.back().cap);
    }
    proof_.zeta = zeta ? *zeta : transcript_.sample(extension_.degree);
    check_zeta(statement_, proof_.zeta);

    evaluate_traces();
    observe_evaluations(transcript_, proof_);
    proof_.batch_witness = prove_work(runner_, transcript_, statement_.batch_bits);
    proof_.alpha = transcript_.sample(extension_.degree);
    observe_start_of_rounds(transcript_, statement_, schedule_);
    return add_quotients(schedule_.first_length, extension_.of(1), std::nullopt);
  }

  // All evaluations are queued before any is waited for.
  void evaluate_traces() {
    std::vector<Data> queued;
    for (Extended& extended : extended_) {
      for (const ExtensionElement& point : points_of(statement_, extended.trace, proof_.zeta)) {
        const EvaluateSpec spec{point, statement_.field().generator, Order::bit_reversed,
                                floor_log2(statement_.blowup)};
        queued.push_back(run(spec, {extended.matrix}));
        extended.claims.push_back({point, {}});
      }
    }
    auto next = queued.begin();
    for (Extended& extended : extended_) {
      auto& evaluations = proof_.batches[extended.batch].evaluations.emplace_back();
      for (OpenedPoint& claim : extended.claims)
        evaluations.push_back(rows_of(claim.values = next++->matrix()));
    }
  }

  // Adds the quotients of all extensions of that length, times `weight`. The powers of alpha run on from one
  // to the next.
  Data add_quotients(uint64_t length, ExtensionElement weight, std::optional<Data> codeword) {
    for (const auto& [trace, batch, matrix, claims] : extended_) {
      if (matrix.shape().rows != length) continue;
      const ReduceSpec spec{claims, proof_.alpha, weight, statement_.field().generator, Order::bit_reversed};
      codeword = codeword ? run(spec, {matrix, *codeword}) : run(spec, {matrix});
      weight = extension_.multiply(
          weight, extension_.power(proof_.alpha, claims.size() * matrix.shape().row_length()));
    }
    return codeword.value();
  }

  // Any traces at all give a low degree, so a high one is the device's fault, which only a verifier would
  // see.
  void end_with(const Data& codeword) {
    proof_.polynomial = interpolate(runner_, statement_, codeword);
    if (proof_.polynomial.size() > statement_.final_length) {
      throw failed_check("{} folded the quotients to no polynomial of low degree", runner_.identity().name)
          .remedy("to find its fault, give", parameter::verify);
    }
    proof_.polynomial.resize(statement_.final_length, extension_.of(0));
  }

  void answer_queries(const std::vector<MerkleTree>& codeword_trees) {
    std::vector<Query> queries;
    for (const auto* trees : {&std::as_const(batch_trees_), &codeword_trees}) {
      for (const MerkleTree& tree : *trees)
        queries.push_back(
            {&tree, positions_in(proof_.indices, schedule_.first_length, tree.parameters().rows())});
    }
    std::vector<Openings> answers = MerkleTree::open(queries, siblings_of(statement_));
    auto next = std::make_move_iterator(answers.begin());
    for (FriBatch& batch : proof_.batches) batch.openings = *next++;
    uint64_t length = schedule_.first_length;
    for (FriRound& round : proof_.rounds) {
      round.openings = *next++;
      leave_out_own(round, positions_in(proof_.indices, schedule_.first_length, length));
      length /= round.arity;
    }
  }

  // The verifier computes the query's own entry of each row.
  void leave_out_own(FriRound& round, std::span<const uint64_t> positions) const {
    for (size_t query = 0; query < positions.size(); ++query) {
      const Matrix entries = std::exchange(round.openings.rows[query], {})
                                 .front()
                                 .reshaped({extension_.base, round.arity, extension_.degree});
      for (uint64_t place = 0; place < round.arity; ++place) {
        if (place != positions[query] % round.arity)
          round.openings.rows[query].push_back(entries.row_range(place, 1));
      }
    }
  }

  Runner& runner_;
  const Plonky3Statement& statement_;
  Transcript transcript_;
  const FriSchedule schedule_ = schedule_of(statement_);
  const Extension& extension_ = extension_of(statement_);
  Plonky3Proof proof_{statement_};
  std::vector<Extended> extended_;
  std::vector<MerkleTree> batch_trees_;
};

}  // namespace

Plonky3Proof prove_fri(Runner& runner, const Plonky3Statement& statement, Transcript transcript,
                       std::span<const Data> traces, const std::optional<ExtensionElement>& zeta) {
  check_statement(statement);
  return Plonky3Prover(runner, statement, std::move(transcript)).prove(traces, zeta);
}

}  // namespace zkgpu
