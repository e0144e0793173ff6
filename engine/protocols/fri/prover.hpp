// Whole FRI proofs (Ben-Sasson, Bentov, Horesh and Riabzev, ICALP 2018): Triton VM's Fri::prove, and the
// commit and open of Plonky3's TwoAdicFriPcs.
#pragma once

#include "engine/ops/fri.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu {

struct FriRequest {
  FriStatement statement;
  Transcript transcript;  // as it stands before the proof
  std::optional<ExtensionElement>
      zeta{};              // where the transcript has already observed the commitments and sampled it
  bool unchecked = false;  // whether a codeword of too high a degree is proved all the same
};

// The inputs are the codeword, or the traces of all batches in order. Only caps, evaluations, the last
// codeword and opened rows come back from the device. Work that does not fit there together is refused before
// computing.
FriProof prove_fri(Runner& runner, FriRequest request, std::span<const Data> inputs);

// Returns the coefficients of the last codeword's interpolant, on the domain with no shift, less any trailing
// zeros.
std::vector<ExtensionElement> interpolate(Runner& runner, const FriParameters& parameters,
                                          const Data& codeword);

}  // namespace zkgpu
