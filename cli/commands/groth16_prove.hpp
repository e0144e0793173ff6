// What groth16-prove's single proofs and its batches have in common.
#pragma once

#include "cli/steps/named_circuit.hpp"
#include "cli/steps/step.hpp"
#include "engine/protocols/groth16/prover.hpp"

namespace zkgpu::cli::groth16_prove_command {

inline const auto unchecked = flag("unchecked", "Write the proof without verifying it");
inline const auto r1cs =
    word({"r1cs", "FILE", "circom's constraints, to name the first that a bad witness breaks"},
         Syntax::input_file, {.excludes = {&option::random}});
inline const auto sym = word({"sym", "FILE", "circom's symbols, to name the signals of that constraint"},
                             Syntax::input_file, {.needs = &r1cs});
inline const auto blinding =
    word({"blinding", "R,S", "Fix the blinding, for tests: the proof then hides nothing"}, Syntax::list);
inline const auto batch =
    word({"batch", "FILE", "Answer each line of FILE, a witness's path or a JSON request, with a proof"},
         Syntax::input_file,
         {.excludes = {&option::random, &option::bench, &option::output, &option::expect, &option::ethereum},
          .command_line_only = true});

// The host's half of a proof under a key. It holds nothing of a device, so any thread may use it.
struct ProofJudge {
  std::string key_name;
  std::shared_ptr<const ProofChecker> checker;  // null with --unchecked
  std::shared_ptr<const NamedCircuit> circuit;  // null without --r1cs

  // Throws unless the proof is valid, and says why as far as it can.
  void check(const Matrix& witness, const Proof& proof) const;
};

// A key, with all that the options say of the proofs under it.
class LoadedKey {
 public:
  // Reads the first operand and --r1cs. With --random, the key is that of gen --groth16.
  LoadedKey(const Options& options, Inputs& inputs);
  // Reads a key that a request of a batch names. Any thread may do this.
  LoadedKey(const Options& options, const std::string& path);

  [[nodiscard]] const Circuit& circuit() const { return circuit_; }
  [[nodiscard]] uint64_t domain_size() const;
  const Groth16Prover& prover();
  // Returns the witness that goes with the key of --random.
  Matrix chain_witness() { return prover(), chain_witness_; }

  Proof prove(Runner& runner, const Matrix& witness);
  // These two are its halves, for a caller that runs them on different threads.
  // `once_uploaded` is called when the device has the witness and its first work.
  Proof prove_unjudged(Runner& runner, const Matrix& witness,
                       const std::function<void()>& once_uploaded = {});
  ProofJudge judge();

  Timing time(Runner& runner, const Matrix& witness);

 private:
  explicit LoadedKey(const Options& options);
  void read_key(const Options& options, Inputs& inputs);
  void read_blinding(const Options& options);
  // Throws where the key is unfit to prove under. Returns a notice where it is only unfit to verify under.
  [[nodiscard]] std::optional<std::string> judge_key() const;

  ProofRequest request_;
  uint64_t seed_ = 0;
  Circuit circuit_;
  std::string key_name_ = "the test key";
  std::shared_ptr<const CeremonyKey> of_step_;  // which is whole only once that step has run
  std::optional<Groth16Prover> prover_;
  std::shared_ptr<const NamedCircuit> named_circuit_;
  Matrix chain_witness_;
};

Step make_batch(const Options& options, Inputs& inputs);

}  // namespace zkgpu::cli::groth16_prove_command
