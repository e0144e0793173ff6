#include "cli/commands/commands.hpp"
#include "cli/results/circom_result.hpp"
#include "cli/steps/ceremony_inputs.hpp"
#include "engine/protocols/groth16/keys/powers.hpp"

namespace zkgpu::cli::ptau_prepare_command {
namespace {

Step make_step(const Options& options, Inputs& inputs) {
  require_operands(options);
  const PowersInput powers = powers_input(options, inputs, 0, io::LagrangeSections::ignored);
  const auto result = std::make_shared<PowersResult>(options, *powers.value);
  const auto compute = [=](Session& session) {
    const PowersOfTau& ptau = powers.whole(session);
    result->ptau = prepare_powers(session.runner(), ptau);
  };
  return circom_step(result, compute, ceremony_work(powers.value->curve, pow2(powers.value->power), compute));
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "ptau-prepare",
           .summary = "Add the Lagrange bases to powers of tau, which makes each later setup faster",
           .synopses = {"[OPTIONS] IN.ptau [OUT.ptau]"},
           .max_operands = 2,
           .needed_operands = 1,
           .groups = {{"Input", {&field, &option::random, &seed}}, {"Output", {&output, &expect}}, running},
           .narrowings = {fields_with(has_curve)},
           .examples = {{"In place of snarkjs powersoftau prepare phase2",
                         "zkgpu gen -f bn254 --random 8 --ptau test.ptau\n"
                         "zkgpu ptau-prepare test.ptau prepared.ptau"}}},
          make_step,
          {"rows", Counted::rows, {4, 6, 8}},
          {{"bn254", "-f bn254", 9, 2}}};
}

}  // namespace zkgpu::cli::ptau_prepare_command
