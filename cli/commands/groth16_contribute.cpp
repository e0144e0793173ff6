#include <charconv>

#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/results/circom_result.hpp"
#include "cli/steps/ceremony_inputs.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "engine/protocols/groth16/keys/contribution.hpp"
#include "engine/protocols/groth16/test_data.hpp"

namespace zkgpu::cli::groth16_contribute_command {
namespace {

std::vector<std::byte> bytes_of_hex(std::string_view text) {
  const std::string_view digits = text.substr(lower_case(text).starts_with("0x") ? 2 : 0);
  if (!consists_of(digits, "0123456789abcdefABCDEF")) throw bad_input("{} is not hex digits", quote(text));
  if (digits.size() % 2 == 1)
    throw bad_input("there are {} hex digits, and a byte takes two; is one missing?", digits.size());
  std::vector<std::byte> bytes;
  for (size_t at = 0; at < digits.size(); at += 2) {
    uint8_t value = 0;
    std::from_chars(&digits[at], &digits[at] + 2, value, 16);
    bytes.push_back(std::byte{value});
  }
  return bytes;
}

const Typed<std::vector<std::byte>> beacon({"beacon", "HEX",
                                            "Take the secret from these public bytes, to close a ceremony"},
                                           Syntax::word, {}, bytes_of_hex);
const auto log_iterations =
    count({"beacon-log-iterations", "N", "Hash the beacon 2^N times"}, {.needs = &beacon},
          {Beacon::least_log_iterations, Beacon::most_log_iterations});

ContributionRequest request_of(const Options& options) {
  ContributionRequest request{options[option::contributor].value_or("")};
  if (options.has(beacon)) {
    options.require(log_iterations, "the logarithm of how often the beacon is hashed, such as 10");
    request.beacon = {*options[beacon], static_cast<unsigned>(*options[log_iterations])};
  } else {
    options.forbid(option::expect,
                   fmt::format("needs {}, since a fresh contribution makes another key each time",
                               options.name_of(beacon)));
  }
  check_request(request);
  return request;
}

KeyInput chain_key(FieldId curve, uint64_t wires, uint64_t seed) {
  check_chain(curve, wires);
  CeremonyKey outline;
  outline.matrices = {{curve, wires, 1}, wires};
  return made_when_needed("the test key", outline,
                          [=](Session&) { return CeremonyKey{squaring_chain(curve, wires, seed).key}; });
}

Step make_step(const Options& options, Inputs& inputs) {
  guard_secrets();
  require_operands(options);
  const ContributionRequest request = request_of(options);
  const KeyInput old = options.has(option::random) ? chain_key(chosen_field(options, std::nullopt),
                                                               inputs.random_rows(), inputs.seed())
                                                   : key_input(inputs, 0);
  const KeyMatrices& sizes = old.value->matrices;
  chosen_field(options, sizes.circuit.field);

  const auto result = std::make_shared<KeyResult>(options, sizes.circuit, sizes.domain_size);
  const auto compute = [=](Session& session) {
    const CeremonyKey& key = old.whole(session);
    try {
      check_for_damage(key);
      result->key = contribute(session.runner(), key, request);
    } catch (const Error& error) {
      throw error.failure() == Failure::input ? error.within(old.name) : error;
    }
  };
  return circom_step(result, compute,
                     ceremony_work(sizes.circuit.field, sizes.domain_size, compute,
                                   {{{"wires"}, std::to_string(sizes.circuit.wires)}}));
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "groth16-contribute",
           .summary = "Add a secret contribution, or a public beacon, to a Groth16 key",
           .synopses = {"[OPTIONS] OLD.zkey [NEW.zkey]"},
           .max_operands = 2,
           .needed_operands = 1,
           .groups = {{"Contribution", {&contributor, &beacon, &log_iterations}},
                      {"Input", {&field, &option::random, &seed}},
                      {"Output", {&output, &expect}},
                      running},
           .narrowings = {fields_with(has_curve)},
           .examples = {{"In place of snarkjs zkey contribute, and of snarkjs zkey beacon",
                         "zkgpu groth16-setup -f bn254 --random 16 --initial -o 0.zkey\n"
                         "zkgpu groth16-contribute 0.zkey 1.zkey --name first\n"
                         "zkgpu groth16-contribute 1.zkey final.zkey --beacon 0102030405060708 "
                         "--beacon-log-iterations 10"}}},
          make_step,
          {"rows", Counted::rows, {8, 11, 14}},
          {{"bn254", "-f bn254", 14, 6}}};
}

}  // namespace zkgpu::cli::groth16_contribute_command
