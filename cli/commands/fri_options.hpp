// What fri-prove's two steps, proving and checking, have in common.
#pragma once

#include "cli/results/fri_result.hpp"
#include "cli/steps/step.hpp"
#include "cli/steps/transcript_input.hpp"
#include "engine/protocols/fri/plonky3.hpp"
#include "engine/protocols/fri/triton.hpp"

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
    word({"shift", "S,...", "The shift of each trace's domain, or of all (default 1)"}, Syntax::list);
inline const auto points =
    count_list({"points", "P,...",
                "Open each trace, or all, at zeta (1), or also at the next row's point (2, the default)"},
               {}, {1, 2});
inline const auto zeta =
    word({"zeta", "C0,C1,...",
          "The point, where the transcript has already observed the commitments and sampled it"},
         Syntax::list);
inline const auto arity = count({"arity", "A", "The largest arity of a round (default 2)"});
inline const auto final_length =
    count({"final-length", "L", "The last polynomial's coefficients (default 1)"},
          {.parameter = parameter::final_length});
inline const auto batch_bits =
    count({"batch-bits", "B", "The proof of work before alpha, for plonky3-0.8 (default 0)"},
          {.parameter = parameter::batch_bits});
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
    {&batches, &shifts, &points, &zeta, &arity, &final_length, &batch_bits, &commit_bits, &query_bits,
     &option::cap_height, &full_paths, &option::constants, &option::row_constants, &option::challenger}};

// Throws where an option is the other prover's.
void check_options(const Options& options, const Prover& prover);

// These two return the statement, changed where the options say so.
TritonStatement with_options(TritonStatement statement, const Options& options);
Plonky3Statement with_options(Plonky3Statement statement, const Options& options);
// Returns the statement that has these traces in one batch, and the prover's defaults for all else.
Plonky3Statement usual_statement(const FriParameters& parameters, std::span<const MatrixSize> traces);

// These two read what the prover and the verifier are both given.
TranscriptInput read_transcript(const Options& options, const Inputs& inputs,
                                const FriParameters& parameters);
std::optional<ExtensionElement> read_zeta(const Options& options, const Plonky3Statement& statement);

Step make_check(const Options& options, Inputs& inputs);

}  // namespace zkgpu::cli::fri_prove_command
