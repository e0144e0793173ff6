// The circuits, powers of tau and keys that the commands of a ceremony read.
#pragma once

#include "cli/steps/step.hpp"
#include "cli/terminal/console.hpp"
#include "engine/io/circom/ptau.hpp"

namespace zkgpu::cli {

// A value from a file, an earlier step or --random. Its curve and its sizes are there at once, and the rest
// when the step runs.
template <class Value>
struct CeremonyInput {
  std::string name;
  std::shared_ptr<const Value> value;
  bool is_of_a_step = false;
  std::function<void(Session&)> make = [](Session&) {};

  const Value& whole(Session& session) const { return make(session), *value; }
};

// Returns the input of --random, which `make` returns when it is first needed.
template <class Value>
CeremonyInput<Value> made_when_needed(std::string name, Value outline, const auto& make) {
  const auto value = std::make_shared<Value>(std::move(outline));
  const auto once = [=, is_made = std::make_shared<bool>()](Session& session) {
    if (*is_made) return;
    const Phase phase("generating");
    *value = make(session);
    *is_made = true;
  };
  return {std::move(name), value, false, once};
}

using PowersInput = CeremonyInput<PowersOfTau>;
using KeyInput = CeremonyInput<CeremonyKey>;
using VerifyingKeyInput = CeremonyInput<VerifyingKey>;

// Throws unless the command has the operands that it needs, or --random in their place.
void require_operands(const Options& options);

R1cs circuit_input(const Options& options, Inputs& inputs);
PowersInput powers_input(const Options& options, Inputs& inputs, size_t operand,
                         io::LagrangeSections lagrange = io::LagrangeSections::read);
// No point of the key has been tested.
KeyInput key_input(Inputs& inputs, size_t operand);
// Reads the first operand, which may be a proving key.
VerifyingKeyInput verifying_key_input(Inputs& inputs);

// Returns null unless the operand is a step. Throws unless that step makes a proving key.
std::shared_ptr<const CeremonyKey> earlier_key(Inputs& inputs, size_t operand);

// Returns what --bench times for a protocol over a domain of so many rows.
Work ceremony_work(FieldId curve, uint64_t rows, const std::function<void(Session&)>& protocol,
                   std::vector<Setting> settings = {});

}  // namespace zkgpu::cli
