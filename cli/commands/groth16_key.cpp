// The key of groth16-prove: reading it, judging it, and proving under it.
#include "cli/commands/groth16_prove.hpp"
#include "cli/steps/ceremony_inputs.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/terminal/console.hpp"
#include "engine/io/circom/circom.hpp"
#include "engine/io/circom/zkey.hpp"
#include "engine/protocols/groth16/quotient.hpp"
#include "engine/protocols/groth16/test_data.hpp"
#include "engine/protocols/groth16/verifier.hpp"

namespace zkgpu::cli::groth16_prove_command {

LoadedKey::LoadedKey(const Options& options, Inputs& inputs)
    : request_{.unchecked = options[unchecked], .insecure_key = options[option::insecure_key]},
      seed_(inputs.seed()) {
  if (options.has(option::random)) {
    circuit_ = {chosen_field(options, std::nullopt), inputs.random_rows(), 1};
    check_chain(circuit_.field, circuit_.wires);
  } else {
    read_key(options, inputs);
  }
  if (const auto scalars = options.elements(blinding, circuit_.field)) {
    if (scalars->size() != 2) options.forbid(blinding, "takes two values");
    request_.blinding = Blinding{scalars->front(), scalars->back()};
    inputs.scope().notices.emplace_back(
        "with --blinding the proof does not hide the witness; use it in tests alone");
  }
}

void LoadedKey::read_key(const Options& options, Inputs& inputs) {
  // A batch may run for months, so it keeps copies that outlive whatever happens to the files.
  const io::OpenOptions opening{.is_copied = options.has(batch)};
  if ((of_step_ = earlier_key(inputs, 0))) {
    key_name_ = quote(inputs.name(0));
    circuit_ = of_step_->matrices.circuit;
  } else {
    const io::Source source = inputs.kept_source(inputs.name(0), "the key", opening);
    const Phase phase("reading " + (key_name_ = source.name()));
    prover_ = inputs.scope().shared(inputs.name(0), "key", {},
                                    [&] { return Groth16Prover(io::read_proving_key(source)); });
    circuit_ = prover_->circuit();
    if (const auto notice = judge_key()) inputs.scope().notices.push_back(*notice);
  }
  chosen_field(options, circuit_.field);
  if (options.has(r1cs))
    r1cs_ = io::read_r1cs(inputs.kept_source(options.text(r1cs), "the circuit", opening));
  if (r1cs_ && r1cs_->circuit != circuit_)
    options.forbid(r1cs, "is another circuit than the key was made from");
}

std::optional<std::string> LoadedKey::judge_key() const {
  const VerifyingKey& verifying = prover_->key().verifying;
  const std::optional<Error> forgery = evident_forgery(verifying);
  if (!forgery || request_.insecure_key) return std::nullopt;
  if (lacks_phase_1(verifying)) throw forgery->within(key_name_);
  return forgery->remedy("").within(key_name_).what();
}

// The chain of squarings has a row for each wire.
uint64_t LoadedKey::domain_size() const {
  if (of_step_) return of_step_->matrices.domain_size;
  return prover_ ? prover_->key().matrices.domain_size : circuit_.wires;
}

const Groth16Prover& LoadedKey::prover() {
  if (!prover_ && of_step_) {
    prover_.emplace(*of_step_);
    if (const auto notice = judge_key()) log_notice(*notice);
  } else if (!prover_) {
    const Phase phase("generating");
    KeyAndWitness chain = squaring_chain(circuit_.field, circuit_.wires, seed_);
    prover_.emplace(std::move(chain.key));
    chain_witness_ = chain.witness;
  }
  return *prover_;
}

Proof LoadedKey::prove(Runner& runner, const Matrix& witness) {
  const Groth16Prover& groth16 = prover();
  const Phase phase("proving");
  ProofRequest request = request_;
  request.progress = [&](uint64_t done, uint64_t total) { phase.advance(done, total); };

  try {
    return groth16.prove(runner, witness, request);
  } catch (const Error& error) {
    if (error.advice().parameter != parameter::r1cs || !r1cs_) throw;
  }
  runner.in_secret([&] {
    const std::vector<Matrix> vectors = evaluate(groth16.key().matrices, *r1cs_, witness);
    check_constraints(runner, std::vector<Data>(vectors.begin(), vectors.end()), "constraint");
  });
  throw failed_check(
      "the witness satisfies the circuit, yet the proof does not verify; {} is damaged, or the device is "
      "at fault",
      key_name_)
      .remedy("to tell which, give", parameter::verify);
}

Timing LoadedKey::time(Runner& runner, const Matrix& witness) {
  std::optional<Data> resident = witness;
  runner.in_secret([&] { runner.keep_resident(*resident); });
  Timing timing;
  const auto failure = failure_in(
      [&] { timing = runner.time([&] { prover().prove(runner, *resident, request_); }, prover().parts()); });
  runner.in_secret([&] { resident.reset(); });
  if (failure) throw Error(*failure);
  return timing;
}

}  // namespace zkgpu::cli::groth16_prove_command
