#include "cli/steps/named_circuit.hpp"

#include "engine/base/text.hpp"
#include "engine/base/wipe.hpp"
#include "engine/io/circom/circom.hpp"
#include "engine/io/circom/symbols.hpp"
#include "engine/protocols/groth16/quotient.hpp"

namespace zkgpu::cli {

NamedCircuit::NamedCircuit(Inputs& inputs, const std::string& r1cs, const std::optional<std::string>& symbols,
                           const io::OpenOptions& opening)
    : r1cs_(io::read_r1cs(inputs.kept_source(r1cs, "the circuit", opening))) {
  if (!symbols) return;
  symbols_ = inputs.kept_source(*symbols, "the circuit's symbols", opening);
  std::map<uint64_t, std::string> none;
  io::read_symbols(*symbols_, circuit(), none);
}

Error NamedCircuit::explain(const KeyMatrices& key, std::string_view key_name, const Matrix& witness) const {
  const SecretWork secret;
  if (const std::optional<uint64_t> row = first_broken_constraint(key, r1cs_, witness))
    return unsatisfied("constraint", *row, symbols_ ? signals_of(*row) : "");
  return failed_check(
             "the witness satisfies the circuit, yet the proof does not verify; {} is damaged, or the device "
             "is at fault",
             key_name)
      .remedy("to tell which, give", parameter::verify);
}

std::string NamedCircuit::signals_of(uint64_t constraint) const {
  constexpr size_t most_shown = 6;
  std::array<std::vector<uint64_t>, 3> wires;
  std::map<uint64_t, std::string> names;
  r1cs_.for_each_term(constraint / R1cs::constraints_per_block, [&](const R1csTerm& term) {
    if (term.row != constraint) return;
    wires.at(term.matrix).push_back(term.wire);
    names[term.wire] = term.wire == 0 ? "a constant" : "";
  });
  io::read_symbols(*symbols_, circuit(), names);
  std::string text;
  for (size_t matrix = 0; matrix < wires.size(); ++matrix) {
    const std::vector<uint64_t>& own = wires.at(matrix);
    std::vector<std::string> shown;
    for (const uint64_t wire : std::span(own).first(std::min(own.size(), most_shown)))
      shown.push_back(names[wire].empty() ? fmt::format("wire {}", wire) : escape(names[wire]));
    if (own.size() > most_shown) shown.push_back(fmt::format("{} more", own.size() - most_shown));
    if (!shown.empty()) text += fmt::format("; {} has {}", "abc"[matrix], fmt::join(shown, ", "));
  }
  return text;
}

}  // namespace zkgpu::cli
