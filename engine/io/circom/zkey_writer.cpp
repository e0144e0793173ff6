#include "engine/io/circom/zkey.hpp"

namespace zkgpu::io {
namespace {

using Bytes = std::span<const std::byte>;

template <class Word>
Bytes bytes_of(const Word& word) {
  return std::as_bytes(std::span(&word, 1));
}

constexpr uint32_t word(uint64_t count) { return static_cast<uint32_t>(count); }

// The sections, each given in pieces, have the types 1, 2 and so on.
void write_container(std::string_view magic, uint32_t version,
                     const std::vector<std::vector<Bytes>>& sections, Output& output) {
  output.write(magic);
  output.write(bytes_of(std::array{version, word(sections.size())}));
  for (uint32_t type = 1; type <= sections.size(); ++type) {
    uint64_t length = 0;
    for (const Bytes piece : sections[type - 1]) length += piece.size();
    output.write(bytes_of(type));
    output.write(bytes_of(length));
    for (const Bytes piece : sections[type - 1]) output.write(piece);
  }
}

}  // namespace

void write_zkey(const ProvingKey& key, Output& output) {
  const auto& [circuit, domain_size, records] = key.matrices;
  const Curve& curve = curve_of(circuit.field);
  const auto& [alpha, beta, gamma, delta, public_wires] = key.verifying;
  constexpr uint32_t groth16 = 1;
  constexpr std::array<std::byte, 68> no_contributions{};
  write_container(
      "zkey", 1,
      {{bytes_of(groth16)},
       {bytes_of(word(curve.coordinate_bytes)), bytes_of(curve.modulus).first(curve.coordinate_bytes),
        bytes_of(word(sizeof(Element))), bytes_of(field_of(curve.id).modulus),
        bytes_of(std::array{word(circuit.wires), word(circuit.public_values), word(domain_size)}),
        alpha.bytes(), key.beta_g1.bytes(), beta.bytes(), gamma.bytes(), key.delta_g1.bytes(), delta.bytes()},
       {public_wires.bytes()},
       {bytes_of(word(records.shape().rows)), records.bytes()},
       {key.a.bytes()},
       {key.b_g1.bytes()},
       {key.b_g2.bytes()},
       {key.private_wires.bytes()},
       {key.h.bytes()},
       {no_contributions}},
      output);
}

void write_wtns(const Matrix& witness, Output& output) {
  const Shape& shape = witness.shape();
  write_container("wtns", 2,
                  {{bytes_of(word(sizeof(Element))), bytes_of(field_of(shape.field()).modulus),
                    bytes_of(word(shape.rows))},
                   {witness.bytes()}},
                  output);
}

}  // namespace zkgpu::io
