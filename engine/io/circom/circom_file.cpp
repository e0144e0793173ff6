#include "engine/io/circom/circom_file.hpp"

#include "engine/io/limits.hpp"
#include "engine/io/matrices/format.hpp"

namespace zkgpu::io {

FieldId Section::take_field() {
  const std::span<const std::byte> prime = take(take<uint32_t>());
  if (prime.size() == sizeof(Uint256)) {
    for (const FieldId field : {FieldId::bn254, FieldId::bls12_381}) {
      if (load<Uint256>(prime.data()) == field_of(field).modulus) return field;
    }
  }
  throw bad_input(
      "{}: its {}-byte prime is neither bn254's nor bls12-381's; compile the circuit for the prime bn128 or "
      "bls12381",
      source_.name(), prime.size());
}

const Curve& Section::take_curve() {
  const std::span<const std::byte> prime = take(take<uint32_t>());
  for (const Curve& curve : curves) {
    if (std::ranges::equal(prime,
                           std::as_bytes(std::span(curve.modulus.words)).first(curve.coordinate_bytes)))
      return curve;
  }
  throw bad_input("{} is for a curve that is not supported; the curves are {}", source_.name(),
                  fmt::join(names_in(curves), " and "));
}

Matrix Section::take_matrix(const Shape& shape) {
  return {shape, source_.share(static_cast<size_t>(take(shape.bytes()).data() - source_.bytes().data()))};
}

Matrix Section::take_all(const Shape& shape) {
  expect_items(shape.rows, shape.with_rows(1).bytes());
  return take_matrix(shape);
}

void Section::expect_items(uint64_t count, size_t item_bytes) const {
  if (rest_.size() % item_bytes == 0 && rest_.size() / item_bytes == count) return;
  throw damaged(fmt::format("the {} should hold {} items of {} bytes, but has {} bytes", what_, count,
                            item_bytes, rest_.size()));
}

Error Section::damaged(std::string_view cause) const {
  return bad_input("{}: byte {}: {}; the file is damaged or cut short, so make it again", source_.name(),
                   rest_.data() - source_.bytes().data(), cause);
}

CircomFile::CircomFile(const Source& source, std::string_view magic, uint32_t newest_version)
    : source_(source) {
  if (const std::string_view kind = circom_kind(source); kind.empty()) {
    refuse_if_packed(source);
    throw bad_input("{} is no .{} file: it does not open with the bytes '{}'", source.name(), magic, magic);
  } else if (kind != magic) {
    throw bad_input("{} is a .{} file, where a .{} file is expected", source.name(), kind, magic);
  }
  Section file(source, "file", source.bytes().subspan(magic.size()));
  if (const auto version = file.take<uint32_t>(); version > newest_version) {
    throw bad_input("{} is in version {} of the .{} format; the newest known is {}", source.name(), version,
                    magic, newest_version);
  }
  const auto sections = file.take<uint32_t>();
  if (sections > limits::circom_sections) {
    throw file.damaged(
        fmt::format("{} sections are past the limit of {}", sections, limits::circom_sections));
  }
  for (uint32_t i = 0; i < sections; ++i) {
    const auto type = file.take<uint32_t>();
    entries_.push_back({type, file.take(file.take<uint64_t>())});
  }
}

std::optional<Section> CircomFile::find(uint32_t type, std::string_view what) const {
  std::optional<Section> found;
  for (const Entry& entry : entries_) {
    if (entry.type != type) continue;
    if (found) throw found->damaged(fmt::format("the {} appears twice", what));
    found.emplace(source_, what, entry.payload);
  }
  return found;
}

Section CircomFile::section(uint32_t type, std::string_view what) const {
  if (const std::optional<Section> found = find(type, what)) return *found;
  throw bad_input("{} has no {} (type {}); the file is damaged, so make it again", source_.name(), what,
                  type);
}

void check_wires(const Section& header, const Circuit& circuit) {
  if (circuit.public_values < circuit.wires) return;
  throw header.damaged(fmt::format("{} wires cannot hold the constant 1 and {} public values", circuit.wires,
                                   circuit.public_values));
}

std::string_view circom_kind(const Source& source) {
  const std::string_view start{reinterpret_cast<const char*>(source.bytes().data()), source.bytes().size()};
  for (const std::string_view magic : {"r1cs", "wtns", "zkey", "ptau"}) {
    if (start.starts_with(magic)) return magic;
  }
  return {};
}

}  // namespace zkgpu::io
