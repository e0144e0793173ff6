#include "engine/ops/grind.hpp"

#include "cli/commands/commands.hpp"
#include "cli/task/mathematics.hpp"
#include "cli/task/session.hpp"
#include "cli/task/step.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/io/escape.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::cli {
namespace {

constexpr CountRange bit_counts{0, 30};

// A transcript that has yet to observe the root of `commitment`, where that is an earlier step.
struct Start {
  Transcript transcript;
  std::shared_ptr<Step> commitment{};

  [[nodiscard]] Transcript finished() const {
    Transcript whole = transcript;
    if (commitment) whole.observe_digest(commitment->commitment().cap.front());
    return whole;
  }
};

Duplex duplex_rule(const Options& options, HashId hash) {
  check_hash(options, hash, hash_of(hash).data_field);
  return options.choice<Duplex>("duplex").value_or(default_duplex(chosen_prover(options), hash));
}

Transcript replay(const io::GrindInput& input, Duplex duplex) {
  if (const auto* sponge = std::get_if<io::SpongeInput>(&input.start)) {
    Transcript transcript(input.hash, duplex, sponge->state, sponge->absorb_index);
    for (const Element& element : sponge->pending) transcript.observe(element);
    return transcript;
  }
  Transcript transcript(input.hash, duplex);
  for (const auto& line : std::get<io::Script>(input.start)) {
    if (const auto* observe = std::get_if<io::Observe>(&line)) {
      for (const Element& element : observe->elements) transcript.observe(element);
    } else if (const auto* digest = std::get_if<io::ObserveDigest>(&line)) {
      transcript.observe_digest(digest->digest);
    } else {
      for (uint64_t i = 0; i < std::get<io::Sample>(line).count; ++i) transcript.sample();
    }
  }
  return transcript;
}

Start read_start(const Options& options, Inputs& inputs) {
  if (options.has("bench") && options.operands().empty()) {
    const HashId hash = chosen_hash(options, std::nullopt);
    return {{hash, duplex_rule(options, hash)}};
  }
  const std::string name = inputs.name(0);
  if (const auto step = inputs.scope().step(name)) {
    const io::MerkleDocument& heading = step->commitment_heading(name);
    if (heading.cap_height > 0)
      throw bad_input("{} ends in a cap, and grind observes a root; drop its cap-height", io::quote(name));
    return {{heading.hash, duplex_rule(options, heading.hash)}, step};
  }
  const io::Source source = inputs.document(name);
  const io::GrindInput input = io::read_grind_input(source, implied_hash(options, std::nullopt),
                                                    form_of(options, "in-montgomery"), inputs.excess());
  const Duplex duplex = duplex_rule(options, input.hash);
  try {
    return {replay(input, duplex)};
  } catch (const Error& error) {
    throw Error(error.failure(), fmt::format("{}: {}", source.name(), error.what()));
  }
}

// Enough for some 20 ms on the fastest GPUs.
uint64_t timed_candidates(HashId hash, Session& session) {
  if (hash == HashId::poseidon2_bn254) return pow2(session.has_gpu() ? 22 : 14);
  return pow2(session.has_gpu() ? 26 : 18);
}

uint64_t search(Session& session, const GrindSpec& spec) {
  if (const auto witness = session.compute({spec, {}}).found) return *witness;
  throw failed_check("no witness of {} bits from {} to {}; search another range, or ask for fewer bits",
                     spec.bits, spec.start, spec.end - 1);
}

uint64_t checked(uint64_t witness, const GrindSpec& spec) {
  if (!is_witness(spec, witness))
    throw failed_check("{} is not a witness of {} bits for this input", witness, spec.bits);
  return witness;
}

Task plan(const Options& options, Inputs& inputs) {
  chosen_prover(options, [](const Prover& prover) { return prover.duplex.has_value(); });
  options.forbid_with("check", {"start", "count", "bench"});
  options.forbid_with("bench", {"start", "count", "expect"});
  if (!options.has("bench")) options.require("bits", "the zero bits that a witness must give");
  const uint64_t bits = options.count("bits", bit_counts).value_or(0);

  const Start start = read_start(options, inputs);
  const HashId hash = start.transcript.hash();
  const Shape shape{hash_of(hash).data_field};
  const auto claimed = options.element("check", shape.field);
  const auto spec_for = [bits, first = options.count("start").value_or(0),
                         count = options.count("count")](const Transcript& transcript) {
    return grind_spec(transcript, bits, first, count);
  };
  spec_for(start.transcript);  // an empty range shows before anything runs

  Task task{.result = {shape, io::Format::json}, .kind = ResultKind::witness};
  task.heading.hash = hash;
  task.run = [=](Session& session) {
    const GrindSpec spec = spec_for(start.finished());
    Matrix witness(shape);
    witness.set(0, claimed ? checked(claimed->words[0], spec) : search(session, spec));
    return Product{witness};
  };
  if (claimed) return task;
  task.timed = [=](Session& session) {
    return Work{grind_benchmark(start.finished(), timed_candidates(hash, session)), {}};
  };
  return task;
}

}  // namespace

Command grind_command() {
  using enum ValueKind;
  return {{.name = "grind",
           .summary = "Find the smallest proof-of-work witness for a sponge, a transcript or a Merkle root",
           .synopses = {"[OPTIONS] [FILE] --bits B"},
           .max_operands = 1,
           .groups = {mathematics_group({
                          {"bits", count, "B", "The low bits of the sample that must be zero, 0 to 30"},
                          {"duplex",
                           choice,
                           "RULE",
                           "The sponge's rule (default the prover's, or plain)",
                           {"plain", "length-tagged"}},
                          {"start", count, "S", "Search from S up"},
                          {"count", count, "N", "Try at most N candidates"},
                          {"check", element, "W", "Test the witness W in place of a search"},
                      }),
                      shared_group("Input", {"from", "reduce", "in-montgomery"}), output_group(),
                      running_group()},
           .examples = {{"Grind on a transcript as Plonky3 does",
                         "zkgpu grind --like plonky3 -f babybear --bits 16 transcript.json"},
                        {"Commit, then grind on the root",
                         "zkgpu merkle --like openvm --width 64 trace.bin | zkgpu grind --bits 20"},
                        {"Candidates a second", "zkgpu grind --hash poseidon2-bn254 --bench"}}},
          plan,
          {.unit = "candidates"}};
}

}  // namespace zkgpu::cli
