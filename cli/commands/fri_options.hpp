// What fri-prove's two steps, proving and checking, have in common.
#pragma once

#include "cli/steps/transcript_input.hpp"
#include "engine/ops/fri.hpp"

namespace zkgpu::cli::fri_prove_command {

inline const auto blowup = count(
    {"blowup", "B", "A codeword's length over its degree's bound (default 4 for triton, 2 for plonky3)"});
inline const auto queries =
    count({"queries", "Q", "The number of queries (default 80 for triton, 100 for plonky3)"});
inline const auto transcript =
    word({"transcript", "FILE", "Start from this sponge, script or merkle document"}, Syntax::input_file);
inline const auto unchecked = flag("unchecked", "Prove a codeword even if its degree is too high");

inline const auto batches = count_list(
    {"batches", "N,...", "Commit to so many files at a time (default all)"}, {}, {1, most_matrices});
inline const auto shifts =
    element_list({"shift", "S,...", "The shift of each trace's domain, or of all (default 1)"});
inline const auto points =
    count_list({"points", "P,...",
                "Open each trace, or all, at zeta (1), or also at the next row's point (2, the default)"},
               {}, {1, 2});
inline const auto zeta =
    element_list({"zeta", "C0,C1,...",
                  "The point, where the transcript has already observed the commitments and sampled it"});
inline const auto arity = count({"arity", "A", "The largest arity of a round (default 2)"});
inline const auto final_length =
    count({"final-length", "L", "The last polynomial's coefficients (default 1)"},
          {.parameter = parameter::final_length});
inline const auto commit_bits = count({"commit-bits", "B", "The proof of work in each round (default 0)"},
                                      {.parameter = parameter::commit_bits});
inline const auto query_bits = count({"query-bits", "B", "The proof of work before the queries (default 16)"},
                                     {.parameter = parameter::query_bits});
inline const auto full_paths = flag("full-paths", "Give each query its whole path, as Plonky3 0.6.2 does",
                                    {.parameter = parameter::full_paths});

inline const auto check = word(
    {"check", "FILE", "Verify a proof on the CPU, without its inputs"}, Syntax::input_file,
    {.excludes = {&unchecked, &option::output, &option::to, &option::random, &option::layout, &option::bench},
     .replaces_operands = true,
     .only_checks = true,
     .stays_on_host = true});

inline const OptionGroup of_plonky3{
    "Plonky3",
    {&batches, &shifts, &points, &zeta, &arity, &final_length, &commit_bits, &query_bits, &option::cap_height,
     &full_paths, &option::constants, &option::row_constants, &option::challenger}};

// Throws where an option is the other prover's.
void check_options(const Options& options, const Prover& prover);

// Returns these parameters, changed where the options say so.
FriParameters with_options(FriParameters parameters, const Options& options);

// Returns the batches that the options make of these traces. A trace keeps what no option gives.
std::vector<TraceBatch> with_options(std::span<const TraceBatch> traces, const Options& options,
                                     FieldId field);

// What the prover and the verifier are both given.
struct Challenger {
  TranscriptInput transcript;
  std::optional<ExtensionElement> zeta;
};
Challenger read_challenger(const Options& options, const Inputs& inputs, const FriStatement& statement);

// A step whose result is a FRI proof. Its values are the digests that a verifier must trust.
class ProofStep : public DocumentStep {
 public:
  ProofStep(const Options& options, const FriStatement& statement)
      : DocumentStep(options, commitments_shape(statement)), proof_{statement} {}

  // Before the step has run, this holds only its statement.
  [[nodiscard]] const FriProof& proof() const { return proof_; }

  [[nodiscard]] std::string document() const override;
  [[nodiscard]] std::vector<Setting> settings() const override {
    return settings_of(proof_.statement.parameters);
  }
  [[nodiscard]] std::string_view left_out_of_values() const override { return "the proof"; }
  [[nodiscard]] io::StoredDocument read_stored(const io::Source& source, io::Excess excess) const override;
  [[nodiscard]] std::optional<std::string> difference_from(const Expectation& expected) const override;

 protected:
  void set_proof(FriProof proof);
  // Returns the proof of an expected document or step, or null where there is only a list.
  static const FriProof* proof_in(const Expectation& expected);

 private:
  FriProof proof_;
};

std::shared_ptr<Step> make_check(const Options& options, Inputs& inputs);

}  // namespace zkgpu::cli::fri_prove_command
