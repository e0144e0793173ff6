#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/steps/field_and_hash.hpp"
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
    word({"check", "W", "Test the witness W in place of a search"}, Syntax::word,
         {.excludes = {&start, &candidates, &option::bench}, .only_checks = true, .stays_on_host = true});

class Witness final : public Result {
 public:
  Witness(const Options& step_options, FieldId field) : Result(step_options, {{field}, io::Format::json}) {
    form = Form::canonical;
    settings = {{parameter::bits, std::to_string(options[bits].value_or(0))}};
    kind = "witness";
  }

  [[nodiscard]] Matrix holding(const Element& witness) const {
    return matrix_of_rows(shape(), Rows{{witness}});
  }

  [[nodiscard]] std::optional<Expectation> read_stored(const io::Source& source,
                                                       io::Excess excess) const override {
    const io::GrindDocument stored = io::read_grind_document(source, shape().field(), excess);
    return Expectation{{format, holding(stored.witness)}, {{parameter::bits, std::to_string(stored.bits)}}};
  }

 private:
  [[nodiscard]] std::optional<std::string> json() const override {
    return io::grind_json({values().matrix().get(0), options[bits].value_or(0)});
  }
};

Step search_step(const Options& options, const TranscriptInput& transcript) {
  const auto spec_for = [=](const Transcript& observed) {
    return grind_spec(observed, options[bits].value_or(0), options[start].value_or(0), options[candidates]);
  };
  const Hash& hash = transcript.so_far.hash();
  spec_for(transcript.so_far);  // An empty range shows before anything runs.
  const auto result = std::make_shared<Witness>(options, hash.data_field);
  const std::optional<Element> claimed = options.element(check, hash.data_field);
  Step step{result, [=](Session& session) {
              const GrindSpec spec = spec_for(transcript.finished());
              if (claimed) check_witness(spec, claimed->words[0]);
              result->data = result->holding(claimed ? *claimed : find_witness(session.runner(), spec));
            }};
  if (claimed) return step;
  // These counts are enough for some 20 ms on the fastest GPUs.
  const unsigned extra_bits = field_of(hash.state_field()).arithmetic == Arithmetic::prime256 ? 0 : 4;
  step.timed = [=](Session& session) {
    return Work{grind_benchmark(transcript.finished(), pow2((session.has_gpu() ? 22 : 14) + extra_bits)), {}};
  };
  return step;
}

Step make_step(const Options& options, Inputs& inputs) {
  const Prover* prover = chosen_prover(options);
  if (options[option::from] != io::Format::json)
    options.forbid(option::from, "does not suit a document, which is JSON; drop the option");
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
      return search_step(options, {{hash, rule(hash)}});
    }
  } else {
    options.require(bits, "the zero bits that a witness must give");
  }
  return search_step(options, transcript_named(inputs.name(0), options, inputs, implied,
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
