// The key of groth16-prove: reading it, judging it, and proving under it.
#include "cli/commands/groth16_prove.hpp"
#include "cli/steps/ceremony_inputs.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/terminal/console.hpp"
#include "engine/io/circom/zkey.hpp"
#include "engine/protocols/groth16/test_data.hpp"
#include "engine/protocols/groth16/verifier.hpp"

namespace zkgpu::cli::groth16_prove_command {

void ProofJudge::check(const Matrix& witness, const Proof& proof) const {
  if (!checker) return;
  const KeyMatrices& key = checker->key().matrices;
  try {
    checker->check(public_wires_of(key.circuit, witness), proof);
  } catch (const Error& error) {
    if (error.advice().parameter != parameter::r1cs || !circuit) throw;
    throw circuit->explain(key, key_name, witness);
  }
}

LoadedKey::LoadedKey(const Options& options)
    : request_{.unchecked = options[unchecked], .insecure_key = options[option::insecure_key]} {}

LoadedKey::LoadedKey(const Options& options, Inputs& inputs) : LoadedKey(options) {
  seed_ = inputs.seed();
  if (options.has(option::random)) {
    circuit_ = {chosen_field(options, std::nullopt), inputs.random_rows(), 1};
    check_chain(circuit_.field, circuit_.wires);
  } else {
    read_key(options, inputs);
  }
  read_blinding(options);
}

LoadedKey::LoadedKey(const Options& options, const std::string& path) : LoadedKey(options) {
  const io::Source source = io::Source::open(path, {.is_copied = true});
  key_name_ = source.name();
  circuit_ = prover_.emplace(io::read_proving_key(source)).circuit();
  chosen_field(options, circuit_.field);
  read_blinding(options);
  if (const auto notice = judge_key()) log_notice(*notice);
}

void LoadedKey::read_blinding(const Options& options) {
  const auto scalars = options.elements(blinding, circuit_.field);
  if (!scalars) return;
  if (scalars->size() != 2) options.forbid(blinding, "takes two values");
  request_.blinding = Blinding{scalars->front(), scalars->back()};
}

void LoadedKey::read_key(const Options& options, Inputs& inputs) {
  // A batch may run for months, so it keeps copies that outlive whatever happens to the files.
  const io::OpenOptions opening{.is_copied = options.has(batch)};
  of_step_ = earlier_key(inputs, 0);
  if (of_step_) {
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
  if (!options.has(r1cs)) return;
  named_circuit_ = std::make_shared<NamedCircuit>(inputs, options.text(r1cs), options[sym], opening);
  if (named_circuit_->circuit() != circuit_)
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
  const Proof proof = prove_unjudged(runner, witness);
  const Phase phase("the pairing test");
  judge().check(witness, proof);
  return proof;
}

Proof LoadedKey::prove_unjudged(Runner& runner, const Matrix& witness,
                                const std::function<void()>& once_uploaded) {
  const Groth16Prover& groth16 = prover();
  const Phase phase("proving");
  ProofRequest request = request_;
  request.unchecked = true;
  request.progress = [&](uint64_t done, uint64_t total) {
    phase.advance(done, total);
    if (done == 1 && once_uploaded) once_uploaded();
  };
  return groth16.prove(runner, witness, request);
}

ProofJudge LoadedKey::judge() {
  return {key_name_, request_.unchecked ? nullptr : prover().checker(), named_circuit_};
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
