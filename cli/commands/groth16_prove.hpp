// What groth16-prove's single proofs and its batches have in common.
#pragma once

#include "cli/steps/step.hpp"
#include "engine/protocols/groth16/prover.hpp"

namespace zkgpu::cli::groth16_prove_command {

inline const auto unchecked = flag("unchecked", "Write the proof without verifying it");
inline const auto r1cs =
    word({"r1cs", "FILE", "circom's constraints, to name the first that a bad witness breaks"},
         Syntax::input_file, {.excludes = {&option::random}});
inline const auto blinding =
    word({"blinding", "R,S", "Fix the blinding, for tests: the proof then hides nothing"}, Syntax::list);
inline const auto batch =
    word({"batch", "FILE", "Prove each witness that a line of FILE names, and answer in a line of JSON"},
         Syntax::input_file,
         {.excludes = {&option::random, &option::bench, &option::output, &option::expect},
          .command_line_only = true});

// A key, with all that the options say of the proofs under it.
class LoadedKey {
 public:
  // Reads the first operand and --r1cs. With --random, the key is that of gen --groth16.
  LoadedKey(const Options& options, Inputs& inputs);

  [[nodiscard]] const Circuit& circuit() const { return circuit_; }
  [[nodiscard]] uint64_t domain_size() const;
  const Groth16Prover& prover();
  // Returns the witness that goes with the key of --random.
  Matrix chain_witness() { return prover(), chain_witness_; }

  Proof prove(Runner& runner, const Matrix& witness);
  Timing time(Runner& runner, const Matrix& witness);

 private:
  void read_key(const Options& options, Inputs& inputs);
  // Throws where the key is unfit to prove under. Returns a notice where it is only unfit to verify under.
  [[nodiscard]] std::optional<std::string> judge_key() const;

  ProofRequest request_;
  uint64_t seed_;
  Circuit circuit_;
  std::string key_name_ = "the test key";
  std::shared_ptr<const CeremonyKey> of_step_;  // which is whole only once that step has run
  std::optional<Groth16Prover> prover_;
  std::optional<R1cs> r1cs_;
  Matrix chain_witness_;
};

Step make_batch(const Options& options, Inputs& inputs);

}  // namespace zkgpu::cli::groth16_prove_command
