#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/results/circom_result.hpp"
#include "cli/steps/ceremony_inputs.hpp"
#include "engine/protocols/groth16/keys/powers.hpp"
#include "engine/protocols/groth16/keys/setup.hpp"

namespace zkgpu::cli::groth16_setup_command {
namespace {

const auto initial =
    flag("initial", "Add no contribution, for a ceremony: anyone can forge proofs under this key",
         {.excludes = {&option::contributor}});

Step make_step(const Options& options, Inputs& inputs) {
  require_operands(options);
  std::optional<ContributionRequest> request;
  if (!options[initial]) {
    guard_secrets();
    options.forbid(option::expect,
                   fmt::format("needs {}, since a fresh contribution makes another key each time",
                               options.spelt(initial)));
    check_request(request.emplace(options[option::contributor].value_or("")));
  }
  const R1cs r1cs = circuit_input(options, inputs);
  const PowersInput powers = powers_input(options, inputs, 1);
  check_size_suits(*powers.value, r1cs);

  const auto result = std::make_shared<KeyResult>(options, r1cs.circuit, r1cs.domain_size());
  const auto compute = [=, is_for_tests = options[option::insecure_key] ||
                                          options.has(option::random)](Session& session) {
    const PowersOfTau& ptau = powers.whole(session);
    check_ceremony(ptau, is_for_tests);
    result->key = set_up(session.runner(), r1cs, ptau, request);
  };
  std::vector<Setting> settings{{{"wires"}, std::to_string(r1cs.circuit.wires)},
                                {{"contributions"}, request ? "1" : "0"}};
  return circom_step(result, compute,
                     ceremony_work(r1cs.circuit.field, r1cs.domain_size(), compute, std::move(settings)));
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      {.name = "groth16-setup",
       .summary = "Make a circuit's Groth16 key from the powers of tau, with one fresh contribution",
       .synopses = {"[OPTIONS] CIRCUIT.r1cs POWERS.ptau [KEY.zkey]"},
       .max_operands = 3,
       .groups = {{"Key", {&initial, &contributor, &insecure_key}},
                  {"Input", {&field, &option::random, &seed}},
                  {"Output", {&output, &expect}},
                  running},
       .narrowings = {fields_with(has_curve)},
       .examples = {{"A key for a test circuit; for your own, name its .r1cs and a .ptau",
                     "zkgpu groth16-setup -f bn254 --random 16 -o test.zkey"},
                    {"Time a setup of 2^6 rows", "zkgpu groth16-setup -f bn254 --random 2^6 --bench"}}},
      make_step,
      {"rows", Counted::rows, {8, 10, 12}},
      {{"bn254", "-f bn254", 13, 5}},
      {{"-bn254", "-f bn254", 1, {11, 10}, {3, 10}}, {"-bls12-381", "-f bls12-381", 1, {10, 9}, {3, 10}}}};
}

}  // namespace zkgpu::cli::groth16_setup_command
