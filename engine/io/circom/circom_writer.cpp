#include "engine/io/circom/circom_writer.hpp"

#include "engine/data/region.hpp"
#include "engine/io/circom/zkey.hpp"

namespace zkgpu::io {
namespace {

// This collects the short values of a file, which are all little-endian.
class Fields {
 public:
  Fields& add(std::span<const std::byte> bytes) {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
    return *this;
  }
  Fields& add(std::string_view text) { return add(std::as_bytes(std::span(text))); }
  Fields& add(const Point& point) { return add(point.bytes()); }

  template <class Word = uint32_t>
  Fields& number(uint64_t value) {
    return add(std::as_bytes(std::span(&value, 1)).first(sizeof(Word)));
  }

  Fields& prime(const Uint384& value, size_t bytes) {
    return number(bytes).add(std::as_bytes(std::span(value.words)).first(bytes));
  }
  Fields& base_field(FieldId curve) {
    return prime(curve_of(curve).modulus, curve_of(curve).coordinate_bytes);
  }
  Fields& scalar_field(FieldId curve) { return prime(field_of(curve).modulus, sizeof(Element)); }

  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
  [[nodiscard]] Matrix piece() const { return matrix_of_bytes({bytes()}); }

 private:
  std::vector<std::byte> bytes_;
};

struct SectionPieces {
  uint32_t type;
  FilePieces pieces;
};

FilePieces container(std::string_view magic, uint32_t version, const std::vector<SectionPieces>& sections) {
  FilePieces file{Fields().add(magic).number(version).number(sections.size()).piece()};
  for (const auto& [type, pieces] : sections) {
    uint64_t length = 0;
    for (const Matrix& piece : pieces) length += piece.bytes().size();
    file.push_back(Fields().number(type).number<uint64_t>(length).piece());
    file.insert(file.end(), pieces.begin(), pieces.end());
  }
  return file;
}

Matrix contributions_of(const CeremonyKey& key) {
  Fields section;
  section.add(key.circuit_hash).number(key.contributions.size());
  for (const auto& [delta, s, d_s, d_q, transcript, name, beacon] : key.contributions) {
    Fields parameters;
    if (!name.empty()) parameters.number<uint8_t>(name_tag).number<uint8_t>(name.size()).add(name);
    if (beacon) {
      parameters.number<uint8_t>(iterations_tag).number<uint8_t>(beacon->log_iterations);
      parameters.number<uint8_t>(beacon_tag).number<uint8_t>(beacon->bytes.size()).add(beacon->bytes);
    }
    section.add(delta).add(s).add(d_s).add(d_q).add(transcript).number(beacon ? 1 : 0);
    section.number(parameters.bytes().size()).add(parameters.bytes());
  }
  return section.piece();
}

}  // namespace

FilePieces zkey_file(const CeremonyKey& key, SectionOrder order) {
  const auto& [circuit, domain_size, records] = key.matrices;
  const auto& [alpha, beta, gamma, delta, public_wires] = key.verifying;
  constexpr uint32_t groth16 = 1;
  Fields header;
  header.base_field(circuit.field).scalar_field(circuit.field);
  header.number(circuit.wires).number(circuit.public_values).number(domain_size);
  header.add(alpha).add(key.beta_g1).add(beta).add(gamma).add(key.delta_g1).add(delta);
  const std::vector<SectionPieces> sections{{1, {Fields().number(groth16).piece()}},
                                            {2, {header.piece()}},
                                            {3, {public_wires}},
                                            {4, {Fields().number(records.shape().rows).piece(), records}},
                                            {5, {key.a}},
                                            {6, {key.b_g1}},
                                            {7, {key.b_g2}},
                                            {8, {key.private_wires}},
                                            {9, {key.h}},
                                            {10, {contributions_of(key)}}};
  if (order == SectionOrder::by_number) return container("zkey", 1, sections);
  std::vector<SectionPieces> reordered;
  for (const size_t type : {1U, 2U, 4U, 3U, 9U, 8U, 5U, 6U, 7U, 10U}) reordered.push_back(sections[type - 1]);
  return container("zkey", 1, reordered);
}

// The header's second power is that of the ceremony from which the file was cut, which snarkjs does not keep.
FilePieces ptau_file(const PowersOfTau& ptau) {
  std::vector<SectionPieces> sections{
      {1, {Fields().base_field(ptau.curve).number(ptau.power).number(ptau.power).piece()}}};
  for (uint32_t type = 2; const Matrix& list : ptau.powers) sections.push_back({type++, {list}});
  sections.insert(sections.end(), {{6, {ptau.beta_g2}}, {7, {ptau.contributions}}});
  if (ptau.lagrange) {
    for (uint32_t type = 12; const Matrix& list : *ptau.lagrange) sections.push_back({type++, {list}});
  }
  return container("ptau", 1, sections);
}

FilePieces wtns_file(const Matrix& witness) {
  const Shape& shape = witness.shape();
  return container("wtns", 2,
                   {{1, {Fields().scalar_field(shape.field()).number(shape.rows).piece()}}, {2, {witness}}});
}

}  // namespace zkgpu::io
