#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/steps/commitment_step.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/session.hpp"
#include "engine/protocols/grinding.hpp"

namespace zkgpu::cli {
namespace {

const auto bits = count({"bits", "B", "The low bits of the sample that must be zero, 0 to 30"}, {}, {0, 30});
const auto duplex = choice<Duplex>({"duplex", "RULE", "The sponge's rule (default the prover's, or plain)"},
                                   {{"plain", Duplex::plain}, {"length-tagged", Duplex::length_tagged}});
const auto start = count({"start", "S", "Search from S up"}, {.excludes = {&option::bench}});
const auto candidates = count({"count", "N", "Try at most N candidates"}, {.excludes = {&option::bench}});
const auto check = element({"check", "W", "Test the witness W in place of a search"},
                           {.excludes = {&start, &candidates, &option::bench}, .stays_on_host = true});

class Grind final : public DocumentStep {
 public:
  // The transcript has yet to observe the root of `commitment`, where that is an earlier step.
  Grind(const Options& options, const Transcript& transcript,
        std::shared_ptr<const CommitmentStep> commitment = {})
      : DocumentStep(options, {hash_of(transcript.hash()).data_field}),
        transcript_(transcript),
        commitment_(std::move(commitment)),
        claimed_(options.in_field(check, result().shape.field)) {
    std::ignore = spec_for(transcript_);  // an empty range shows before anything runs
  }

  [[nodiscard]] Form form() const override { return Form::canonical; }

  void run(Session& session) override {
    const GrindSpec spec = spec_for(finished_transcript());
    commitment_.reset();
    if (claimed_) check_witness(spec, claimed_->words[0]);
    Matrix witness(result().shape);
    witness.set(0, claimed_ ? *claimed_ : find_witness(session.runner(), spec));
    set_values(witness);
  }

  [[nodiscard]] std::optional<Work> timed(Session& session) const override {
    if (claimed_) return std::nullopt;
    // These are enough for some 20 ms on the fastest GPUs.
    const bool is_slow =
        field_of(hash_of(transcript_.hash()).state_field()).arithmetic == Arithmetic::prime256;
    const unsigned log_candidates = (session.has_gpu() ? 22U : 14U) + (is_slow ? 0U : 4U);
    return Work{grind_benchmark(finished_transcript(), pow2(log_candidates)), {}};
  }

  [[nodiscard]] std::string document() const override {
    return io::grind_json(values().matrix().get(0).words[0], zero_bits());
  }
  [[nodiscard]] std::vector<Setting> settings() const override {
    return {{parameter::bits, std::to_string(zero_bits())}};
  }

  [[nodiscard]] io::StoredDocument read_stored(const io::Source& source, io::Excess excess) const override {
    return io::read_stored_witness(source, result().shape.field, excess);
  }

 private:
  [[nodiscard]] uint64_t zero_bits() const { return options()[bits].value_or(0); }

  [[nodiscard]] GrindSpec spec_for(const Transcript& transcript) const {
    return grind_spec(transcript, zero_bits(), options()[start].value_or(0), options()[candidates]);
  }

  [[nodiscard]] Transcript finished_transcript() const {
    Transcript whole = transcript_;
    if (commitment_) whole.observe_digest(commitment_->cap().front());
    return whole;
  }

  Transcript transcript_;
  std::shared_ptr<const CommitmentStep> commitment_;
  std::optional<Element> claimed_;
};

Duplex duplex_rule(const Options& options, HashId hash) {
  check_hash(options, hash, hash_of(hash).data_field);
  return options[duplex].value_or(default_duplex(chosen_prover(options), hash));
}

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  chosen_prover(options, [](const Prover& prover) { return prover.duplex.has_value(); });
  if (options[option::bench]) {
    options.forbid(option::expect, "does not go with --bench, which finds no witness");
    // The time depends on the hash alone, so a pipe matters only where it must name that.
    if (options.operands().empty() && (implied_hash(options, std::nullopt) || !standard_input_has_data())) {
      const HashId hash = chosen_hash(options, std::nullopt);
      return std::make_shared<Grind>(options, Transcript(hash, duplex_rule(options, hash)));
    }
  } else {
    options.require(bits, "the zero bits that a witness must give");
  }
  const std::string name = inputs.name(0);
  if (const auto commitment = CommitmentStep::named(name, inputs.scope())) {
    const TreeParameters& tree = commitment->tree();
    if (tree.cap_height > 0)
      throw bad_input("{} ends in a cap, and grind observes a root; drop its cap-height", quote(name));
    return std::make_shared<Grind>(options, Transcript(tree.hash, duplex_rule(options, tree.hash)),
                                   commitment);
  }
  const io::Source source = inputs.document(name);
  const io::GrindInput input = io::read_grind_input(source, implied_hash(options, std::nullopt),
                                                    form_of(options, option::in_montgomery), inputs.excess());
  const Duplex rule = duplex_rule(options, input.hash);
  return std::make_shared<Grind>(
      options, within(source.name(), [&] { return replay(input.hash, rule, input.start); }));
}

std::vector<SurveyRow> survey_rows() {
  std::vector<SurveyRow> rows;
  for (const std::string_view name : names_in(hashes, has_transcript))
    rows.push_back({std::string(name), fmt::format("--hash {}", name)});
  return rows;
}

}  // namespace

Command grind_command() {
  using namespace option;
  return {{.name = "grind",
           .summary = "Find the smallest proof-of-work witness for a sponge, a transcript or a Merkle root",
           .synopses = {"[OPTIONS] [FILE] --bits B"},
           .max_operands = 1,
           .groups = {mathematics({&bits, &duplex, &start, &candidates, &check}),
                      {"Input", {&from, &reduce, &in_montgomery}},
                      result_output,
                      running},
           .examples = {{"Grind on a transcript as Plonky3 does",
                         "zkgpu grind --like plonky3 -f babybear --bits 16 transcript.json"},
                        {"Commit, then grind on the root",
                         "zkgpu merkle --like openvm --width 64 trace.bin | zkgpu grind --bits 20"},
                        {"Candidates a second", "zkgpu grind --hash poseidon2-bn254 --bench"}}},
          make_step,
          {.unit = "candidates"},
          survey_rows()};
}

}  // namespace zkgpu::cli
