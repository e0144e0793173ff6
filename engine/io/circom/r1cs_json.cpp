// A circuit as `snarkjs r1cs export json` writes it, laid out in memory as its binary file would be.
#include "engine/io/circom/circom.hpp"
#include "engine/io/documents/document_reader.hpp"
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

Circuit read_circuit(const DocumentReader& reader) {
  const Node& root = reader.root();
  const Node& prime = reader.get(root, "prime");
  const Uint384 modulus = reader.integer(prime, FieldId::bn254);
  const auto curve = std::ranges::find(
      curves, modulus, [](const Curve& other) { return Uint384{field_of(other.id).modulus}; });
  if (curve == curves.end()) {
    throw reader.error(
        prime,
        "the prime is neither bn254's nor bls12-381's; compile the circuit for the prime bn128 or bls12381");
  }
  const auto count = [&](std::string_view key) { return reader.count(reader.get(root, key), UINT32_MAX); };
  const Circuit circuit{curve->id, count("nVars"), count("nOutputs") + count("nPubInputs")};
  if (circuit.public_values >= circuit.wires)
    throw reader.error(reader.get(root, "nVars"),
                       "the wires are too few for the constant 1 and the public values");
  if (const Node* uses = root.find("customGatesUses"); uses != nullptr && !uses->items().empty())
    throw reader.error(*uses, "the circuit uses custom gates, which Groth16 cannot express");
  return circuit;
}

// A sum is an object of coefficients by wire.
void append_sum(GrowingBytes& bytes, const Source& source, const DocumentReader& reader, const Node& sum,
                const Circuit& circuit) {
  if (sum.kind() != Node::Kind::map)
    throw reader.error(sum, "an object of coefficients by wire is expected here");
  append(bytes, static_cast<uint32_t>(sum.items().size()));
  std::vector<uint64_t> wires;
  for (const Node& term : sum.items()) {
    const uint64_t wire =
        wires.emplace_back(source.read_at(term.offset(), [&] { return parse_count(term.key()); }));
    if (wire >= circuit.wires)
      throw reader.error(term,
                         fmt::format("a term names wire {}, but there are {} wires", wire, circuit.wires));
    append(bytes, static_cast<uint32_t>(wire));
    append(bytes, reader.element(term, circuit.field));
  }
  std::ranges::sort(wires);
  if (const auto twice = std::ranges::adjacent_find(wires); twice != wires.end())
    throw reader.error(sum, fmt::format("wire {} appears twice in this sum", *twice));
}

}  // namespace

R1cs read_r1cs_json(const Source& source) {
  const DocumentReader reader(source, Excess::refuse, limits::circuit);
  const std::span<const Node> constraints = reader.items(reader.get(reader.root(), "constraints"));
  R1cs r1cs{read_circuit(reader), constraints.size()};
  if (const Node& stated = reader.get(reader.root(), "nConstraints");
      reader.count(stated) != r1cs.constraints)
    throw reader.error(stated, fmt::format("this says {} constraints, but the file holds {}", stated.text(),
                                           r1cs.constraints));

  GrowingBytes bytes;
  std::vector<size_t> block_starts;
  for (size_t index = 0; index < constraints.size(); ++index) {
    if (index % R1cs::constraints_per_block == 0) block_starts.push_back(bytes.size());
    const std::span<const Node> sums = reader.items(constraints[index]);
    if (sums.size() != 3) throw reader.error(constraints[index], "a constraint is three sums: A, B and C");
    for (const Node& sum : sums) append_sum(bytes, source, reader, sum, r1cs.circuit);
  }
  block_starts.push_back(bytes.size());
  r1cs.owner = std::move(bytes).release();
  for (size_t i = 0; i + 1 < block_starts.size(); ++i)
    r1cs.blocks.emplace_back(r1cs.owner.get() + block_starts[i], block_starts[i + 1] - block_starts[i]);
  return r1cs;
}

}  // namespace zkgpu::io
