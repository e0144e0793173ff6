// A circuit as `snarkjs r1cs export json` writes it, laid out in memory as its binary file would be.
#include "engine/io/circom/circom.hpp"
#include "engine/io/documents/json.hpp"
#include "engine/io/files/growing_bytes.hpp"
#include "engine/io/matrices/number.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu::io {
namespace {

template <class Word>
void append(GrowingBytes& bytes, const Word& word) {
  store(bytes.room(sizeof word).data(), word);
  bytes.advance(sizeof word);
}

Circuit read_circuit(const JsonValue& root) {
  const auto curve = std::ranges::find(curves, root["prime"].integer(), [](const Curve& other) {
    return Uint384{field_of(other.id).modulus};
  });
  if (curve == curves.end())
    throw root["prime"].error("this prime has no curve here; compile the circuit for bn128 or bls12381");
  const auto count = [&](std::string_view key) { return root[key].count(UINT32_MAX); };
  const Circuit circuit{curve->id, count("nVars"), count("nOutputs") + count("nPubInputs")};
  if (circuit.public_values >= circuit.wires)
    throw root["nVars"].error("the wires are too few for the constant 1 and the public values");
  if (const auto uses = root.find("customGatesUses"); uses && !uses->node.items().empty())
    throw uses->error("the circuit uses custom gates, which Groth16 cannot express");
  return circuit;
}

// A sum is an object of coefficients by wire.
void append_sum(GrowingBytes& bytes, const JsonValue& sum, const Circuit& circuit) {
  if (sum.node.kind() != Node::Kind::map)
    throw sum.error("an object of coefficients by wire is expected here");
  append(bytes, static_cast<uint32_t>(sum.node.items().size()));
  std::vector<uint64_t> wires;
  for (const Node& node : sum.node.items()) {
    const JsonValue term{sum.source, sum.excess, node};
    const uint64_t wire = sum.source.read_at(node.offset(), [&] { return parse_count(node.key()); });
    if (wire >= circuit.wires)
      throw term.error("a term names wire {}, but there are {} wires", wire, circuit.wires);
    append(bytes, static_cast<uint32_t>(wires.emplace_back(wire)));
    append(bytes, term.element(circuit.field));
  }
  std::ranges::sort(wires);
  if (const auto twice = std::ranges::adjacent_find(wires); twice != wires.end())
    throw sum.error("wire {} appears twice in this sum", *twice);
}

}  // namespace

R1cs read_r1cs_json(const Source& source) {
  const JsonDocument json(source, Excess::refuse, limits::circuit);
  const std::vector<JsonValue> constraints = json.root()["constraints"].items();
  R1cs r1cs{read_circuit(json.root()), constraints.size()};
  if (const JsonValue stated = json.root()["nConstraints"]; stated.count() != r1cs.constraints)
    throw stated.error("this says {} constraints, but the file holds {}", stated.count(), r1cs.constraints);

  GrowingBytes bytes;
  std::vector<size_t> block_starts;
  for (size_t index = 0; index < constraints.size(); ++index) {
    if (index % R1cs::constraints_per_block == 0) block_starts.push_back(bytes.size());
    const std::vector<JsonValue> sums = constraints[index].items();
    if (sums.size() != 3) throw constraints[index].error("a constraint is three sums: A, B and C");
    for (const JsonValue& sum : sums) append_sum(bytes, sum, r1cs.circuit);
  }
  block_starts.push_back(bytes.size());
  r1cs.owner = std::move(bytes).release();
  for (size_t i = 0; i + 1 < block_starts.size(); ++i)
    r1cs.blocks.emplace_back(r1cs.owner.get() + block_starts[i], block_starts[i + 1] - block_starts[i]);
  return r1cs;
}

}  // namespace zkgpu::io
