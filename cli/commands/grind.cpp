#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/instances.hpp"
#include "cli/steps/session.hpp"
#include "cli/steps/transcript_input.hpp"
#include "engine/protocols/fri/grinding.hpp"

namespace zkgpu::cli::grind_command {
namespace {

const auto bits = count({"bits", "B", "The low bits of the sample that must be zero, 0 to 30"}, {}, {0, 30});
const auto duplex = choice<Duplex>({"duplex", "RULE", "The sponge's rule (default the prover's, or plain)"},
                                   {{"plain", Duplex::plain}, {"length-tagged", Duplex::length_tagged}});
const auto start = count({"start", "S", "Search from S up"}, {.excludes = {&option::bench}});
const auto candidates = count({"count", "N", "Try at most N candidates"}, {.excludes = {&option::bench}});
const auto check =
    element({"check", "W", "Test the witness W in place of a search"},
            {.excludes = {&start, &candidates, &option::bench}, .only_checks = true, .stays_on_host = true});

class Grind final : public DocumentStep {
 public:
  Grind(const Options& options, const TranscriptInput& transcript)
      : DocumentStep(options, {transcript.so_far().hash().data_field}),
        transcript_(transcript),
        claimed_(options.in_field(check, result().shape.field)) {
    std::ignore = spec_for(transcript.so_far());  // an empty range shows before anything runs
  }

  [[nodiscard]] Form form() const override { return Form::canonical; }

  void run(Session& session) override {
    const GrindSpec spec = spec_for(transcript_.finished());
    if (claimed_) check_witness(spec, claimed_->words[0]);
    Matrix witness(result().shape);
    witness.set(0, claimed_ ? *claimed_ : find_witness(session.runner(), spec));
    set_values(witness);
  }

  [[nodiscard]] std::optional<Work> timed(Session& session) const override {
    if (claimed_) return std::nullopt;
    // These are enough for some 20 ms on the fastest GPUs.
    const bool is_slow =
        field_of(transcript_.so_far().hash().state_field()).arithmetic == Arithmetic::prime256;
    const unsigned log_candidates = (session.has_gpu() ? 22U : 14U) + (is_slow ? 0U : 4U);
    return Work{grind_benchmark(transcript_.finished(), pow2(log_candidates)), {}};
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

  TranscriptInput transcript_;
  std::optional<Element> claimed_;
};

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  const Prover* prover = chosen_prover(options);
  const auto rule = [&](const HashKind& hash) {
    check_hash(options, hash, hash.data_field);
    return duplex_rule(prover, hash, options[duplex]);
  };
  // A merkle document may give the field that the named hash needs.
  const bool lacks_field =
      options.has(option::hash) && needs_field(**options[option::hash]) && !options.has(option::field);
  const std::optional<HashId> implied = lacks_field ? std::nullopt : implied_hash(options, std::nullopt);
  if (options[option::bench]) {
    options.forbid(option::expect, "does not go with --bench, which finds no witness");
    // The time depends on the hash alone, so a pipe matters only where it must name that.
    if (options.operands().empty() && (implied || !standard_input_has_data())) {
      const Hash hash = with_instances(chosen_hash(options, std::nullopt), options, inputs);
      return std::make_shared<Grind>(options, TranscriptInput(hash, rule(hash)));
    }
  } else {
    options.require(bits, "the zero bits that a witness must give");
  }
  return std::make_shared<Grind>(options,
                                 TranscriptInput::read(inputs.name(0), options, inputs, implied,
                                                       form_of(options, option::in_montgomery), rule));
}

std::vector<SurveyRow> survey_rows() {
  std::vector<SurveyRow> rows;
  for (const std::string_view name : names_in(hashes, has_proof_of_work))
    rows.push_back({std::string(name), hash_options(*find_named(hashes, name))});
  return rows;
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "grind",
           .summary = "Find the smallest proof-of-work witness for a sponge, a transcript or a Merkle root",
           .synopses = {"[OPTIONS] [FILE] --bits B"},
           .max_operands = 1,
           .groups = {mathematics({&bits, &duplex, &start, &candidates, &check, &constants, &row_constants,
                                   &challenger}),
                      {"Input", {&from, &reduce, &in_montgomery}},
                      result_output,
                      running},
           .narrowings = {provers_with(&Prover::duplex),
                          fields_with(is_hashed),
                          hashes_with(has_proof_of_work),
                          {&from, {"json"}}},
           .examples = {{"Grind on a transcript as Plonky3 does",
                         "echo '{\"transcript\": [{\"observe\": [1, 2, 3]}]}' > transcript.json\n"
                         "zkgpu grind --like plonky3 -f babybear --bits 16 transcript.json"},
                        {"Commit, then grind on the root",
                         "zkgpu merkle --like openvm --random 2^8 --width 64 | zkgpu grind --bits 16"},
                        {"Candidates a second", "zkgpu grind --hash poseidon2-bn254 --bench"}}},
          make_step,
          {.unit = "candidates"},
          survey_rows()};
}

}  // namespace zkgpu::cli::grind_command
