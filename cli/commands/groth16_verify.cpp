#include "cli/commands/commands.hpp"
#include "cli/results/groth16_proof.hpp"
#include "cli/steps/ceremony_inputs.hpp"
#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"
#include "engine/protocols/groth16/verifier.hpp"

namespace zkgpu::cli::groth16_verify_command {
namespace {

// Reads the file at once, or takes the value from an earlier groth16-prove step when that has run.
template <class Value>
std::function<Claim<Value>()> claimed(const std::string& name, FieldId curve, Scope& scope, const auto& read,
                                      Value Groth16Proof::*member) {
  const std::shared_ptr<const Result> earlier = scope.result(name);
  if (!earlier) return [claim = read()] { return claim; };
  if (earlier->groth16_proof() == nullptr || earlier->groth16_proof()->curve != curve)
    throw bad_input("{} makes no proof on {}", quote(name), curve_of(curve).name);
  return [=] { return Claim<Value>{earlier->groth16_proof()->*member}; };
}

Step make_step(const Options& options, Inputs& inputs) {
  if (options.operands().size() != 3)
    throw bad_input("three files are needed; usage: {} {}", options.usage().title(),
                    options.usage().synopses.front());
  const VerifyingKeyInput key = verifying_key_input(inputs);
  const auto judge_key = [key, is_allowed = options[option::insecure_key]] {
    within(key.name, [&] { check_fit_to_verify(*key.value, is_allowed); });
  };
  if (!key.is_of_a_step) judge_key();
  const FieldId curve = key.value->alpha.group().curve;
  const uint64_t count = key.value->public_wires.shape().rows - 1;
  // One file may hold both, and a pipe can be read only once.
  std::optional<io::Source> public_file;
  const auto read_wires = [&] {
    public_file = inputs.scope().source(inputs.name(1), {io::limits::public_values(count).bytes});
    return io::read_public_wires(*public_file, curve, count);
  };
  const auto read_proof = [&] {
    return io::read_proof(
        inputs.name(2) == inputs.name(1)
            ? public_file.value()
            : inputs.scope().source(inputs.name(2), {io::limits::proof_beside(count).bytes}),
        curve,
        {options[option::from], options[option::in_endian].value_or(io::Endian::little),
         options[option::ethereum]},
        count);
  };
  if (options[option::ethereum] && options[option::in_endian] == io::Endian::little)
    options.forbid(option::ethereum, "is big-endian; drop " + options.name_of(option::in_endian));
  const auto take_wires =
      claimed(inputs.name(1), curve, inputs.scope(), read_wires, &Groth16Proof::public_wires);
  const auto take_proof = claimed(inputs.name(2), curve, inputs.scope(), read_proof, &Groth16Proof::proof);

  const auto result = std::make_shared<Groth16Proof>(options, curve);
  const auto verify = [=, name = escape(inputs.name(1))](Session&) {
    if (key.is_of_a_step) judge_key();
    const Claim<Matrix> wires = take_wires();
    const Claim<Proof> proof = take_proof();
    verify_claims(*key.value, wires, name, proof);
    result->public_wires = wires.value;
    result->proof = proof.value;
  };
  return {.result = result, .compute = verify, .prints = false};
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      .usage = {.name = "groth16-verify",
                .summary = "Verify a Groth16 proof, on the CPU",
                .synopses = {"[OPTIONS] VK PUBLIC PROOF"},
                .max_operands = 3,
                .groups = {{"Key", {&insecure_key}},
                           {"Proof", {&from, &in_endian, &ethereum}},
                           {"Running", {&device, &verbose, &quiet, &help}}},
                .examples =
                    {{"In place of snarkjs groth16 verify; a proving key will do for verification_key.json",
                      "zkgpu gen -f bn254 --random 16 --groth16 chain\n"
                      "zkgpu groth16-prove chain.zkey chain.wtns proof.json public.json\n"
                      "zkgpu groth16-verify chain.zkey public.json proof.json"}}},
      .make_step = make_step,
      .only_checks = true};
}

}  // namespace zkgpu::cli::groth16_verify_command
