#include "cli/commands/commands.hpp"
#include "cli/steps/proof_step.hpp"
#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"
#include "engine/protocols/groth16/verifier.hpp"

namespace zkgpu::cli::groth16_verify_command {
namespace {

template <class Value>
using Claimed = std::function<io::Claim<Value>()>;

// Reads the file at once, or takes the value from an earlier groth16-prove step when that has run.
template <class Value>
Claimed<Value> claimed(const std::string& name, FieldId curve, Inputs& inputs,
                       const io::limits::Document& limit, const auto& read,
                       const Value& (ProofStep::*take)() const) {
  const std::shared_ptr<Step> earlier = inputs.scope().step(name);
  if (!earlier) return [claim = read(inputs.source(name, {limit.bytes}), curve)] { return claim; };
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
        public_wires_(claimed(
            inputs.name(1), result().shape.field, inputs, io::limits::public_values(public_values()),
            [&](const io::Source& source, FieldId curve) {
              return io::read_public_wires(source, curve, public_values());
            },
            &ProofStep::public_wires)),
        proof_(claimed(inputs.name(2), result().shape.field, inputs, io::limits::proof, io::read_proof,
                       &ProofStep::proof)) {}

  [[nodiscard]] bool writes() const override { return false; }

  void run(Session& /*session*/) override {
    const io::Claim<Matrix> wires_claim = public_wires_();
    const io::Claim<Proof> proof_claim = proof_();
    const Matrix& wires = wires_claim.value;
    if (wires.shape().rows - 1 != public_values()) {
      throw bad_input("{} has {} public values, and the key is for {}", escape(options().operands()[1]),
                      wires.shape().rows - 1, public_values());
    }
    within("the proof is invalid", [&] {
      for (const std::string& fault : {wires_claim.fault, proof_claim.fault}) {
        if (!fault.empty()) throw failed_check("{}", fault);
      }
      verify_groth16(key_, wires_claim.value, proof_claim.value);
    });
    set_values(as_matrix(proof_claim.value));
  }

 private:
  [[nodiscard]] uint64_t public_values() const { return key_.public_wires.shape().rows - 1; }

  VerifyingKey key_;
  Claimed<Matrix> public_wires_;
  Claimed<Proof> proof_;
};

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  if (options.operands().size() != 3)
    throw bad_input("three files are needed; usage: {} {}", options.usage().title(),
                    options.usage().synopses.front());
  const io::Source source = inputs.source(inputs.name(0), {io::limits::verification_key.bytes, "zkey"});
  const VerifyingKey key = io::read_verifying_key(source);
  within(source.name(), [&] {
    check_public_points(key);
    if (const auto refusal = evident_forgery(key); refusal && !options[option::insecure_key])
      throw Error(*refusal);
  });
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
                .groups = {{"Key", {&insecure_key}}, {"Running", {&device, &verbose, &quiet, &help}}},
                .examples =
                    {{"In place of snarkjs groth16 verify; a proving key will do for verification_key.json",
                      "zkgpu gen -f bn254 --random 16 --groth16 chain\n"
                      "zkgpu groth16-prove chain.zkey chain.wtns proof.json public.json\n"
                      "zkgpu groth16-verify chain.zkey public.json proof.json"}}},
      .make_step = make_step,
      .only_checks = true};
}

}  // namespace zkgpu::cli::groth16_verify_command
