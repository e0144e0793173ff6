#include "cli/commands/commands.hpp"
#include "cli/steps/proof_step.hpp"
#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"
#include "engine/protocols/groth16/prover.hpp"

namespace zkgpu::cli::groth16_verify_command {
namespace {

template <class Value>
using Claimed = std::function<io::Claim<Value>()>;

// Reads the file at once, or takes the value from an earlier groth16-prove step when that has run.
template <class Value>
Claimed<Value> claimed(const std::string& name, FieldId curve, Inputs& inputs,
                       io::Claim<Value> (*read)(const io::Source&, FieldId),
                       const Value& (ProofStep::*take)() const) {
  const std::shared_ptr<Step> earlier = inputs.scope().step(name);
  if (!earlier)
    return [claim = read(inputs.scope().source(name, io::limits::document_bytes), curve)] { return claim; };
  const auto prover = std::dynamic_pointer_cast<const ProofStep>(earlier);
  if (!prover || prover->result().shape.field != curve)
    throw bad_input("{} makes no proof on {}", quote(name), curve_of(curve).name);
  return [=] { return io::Claim<Value>{std::invoke(take, *prover)}; };
}

class Verify final : public Step {
 public:
  Verify(const Options& options, const VerifyingKey& key, Inputs& inputs)
      : Step(options, {proof_shape(key.alpha.group().curve)}),
        key_(key),
        public_wires_(claimed(inputs.name(1), result().shape.field, inputs, io::read_public_wires,
                              &ProofStep::public_wires)),
        proof_(claimed(inputs.name(2), result().shape.field, inputs, io::read_proof, &ProofStep::proof)) {}

  [[nodiscard]] bool writes() const override { return false; }

  void run(Session& /*session*/) override {
    const auto [wires, public_fault] = public_wires_();
    const auto [proof, proof_fault] = proof_();
    if (wires.shape().rows != key_.public_wires.shape().rows) {
      throw bad_input("{} has {} public values, and the key is for {}", escape(options().operands()[1]),
                      wires.shape().rows - 1, key_.public_wires.shape().rows - 1);
    }
    const std::optional<std::string> fault = !public_fault.empty()  ? public_fault
                                             : !proof_fault.empty() ? proof_fault
                                                                    : fault_in(key_, wires, proof);
    if (fault) throw failed_check("the proof is invalid: {}", *fault);
    set_values(as_matrix(proof));
  }

 private:
  VerifyingKey key_;
  Claimed<Matrix> public_wires_;
  Claimed<Proof> proof_;
};

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  if (options.operands().size() != 3)
    throw bad_input("three files are needed; usage: {} {}", options.usage().title(),
                    options.usage().synopses.front());
  const io::Source source = inputs.source(inputs.name(0));
  const VerifyingKey key = io::read_verifying_key(source);
  for (const Point* point : {&key.alpha, &key.beta, &key.gamma, &key.delta}) {
    if (!point->is_in_subgroup())
      throw bad_input("{}: alpha, beta, gamma or delta is outside its subgroup", source.name());
  }
  if (key.gamma == key.delta)
    inputs.scope().notices.push_back(
        fmt::format("{} has delta = gamma, so anyone can forge its proofs", source.name()));
  return std::make_shared<Verify>(options, key, inputs);
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      .usage = {.name = "groth16-verify",
                .summary = "Verify a Groth16 proof, on the CPU",
                .synopses = {"[OPTIONS] VK PUBLIC.json PROOF.json"},
                .max_operands = 3,
                .groups = {{"Running", {&device, &verbose, &quiet, &help}}},
                .examples =
                    {{"In place of snarkjs groth16 verify; a proving key will do for verification_key.json",
                      "zkgpu gen -f bn254 --random 16 --groth16 chain\n"
                      "zkgpu groth16-prove chain.zkey chain.wtns proof.json public.json\n"
                      "zkgpu groth16-verify chain.zkey public.json proof.json"}}},
      .make_step = make_step,
      .only_checks = true};
}

}  // namespace zkgpu::cli::groth16_verify_command
