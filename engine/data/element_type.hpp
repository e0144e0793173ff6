#pragma once

#include <variant>

#include "engine/curves/curve.hpp"

namespace zkgpu {

// Integers mod any modulus, each in 64 bits.
struct Residues {
  uint64_t modulus;
  friend bool operator==(const Residues&, const Residues&) = default;
};

// Plain integers with no arithmetic, such as the 64-bit lanes of Keccak's digests.
struct Words {
  size_t bytes;
  friend bool operator==(const Words&, const Words&) = default;
};

// What the elements of a matrix are: a field's, points of a group as point.hpp stores them, residues, or
// words.
class ElementType {
 public:
  ElementType(FieldId field = {}) : kind_(field) {}
  ElementType(const Group& group) : kind_(group) {}
  ElementType(Residues residues) : kind_(residues) {}
  ElementType(Words words) : kind_(words) {}

  [[nodiscard]] bool is_field() const { return std::holds_alternative<FieldId>(kind_); }
  [[nodiscard]] bool is_point() const { return std::holds_alternative<Group>(kind_); }
  [[nodiscard]] bool is_residue() const { return std::holds_alternative<Residues>(kind_); }
  [[nodiscard]] bool is_word() const { return std::holds_alternative<Words>(kind_); }
  // Residues and words have no field, and so no Montgomery form either.
  [[nodiscard]] bool has_field() const { return is_field() || is_point(); }

  // Each of these three throws for a type that has no such thing. The field of points is that of their
  // scalars.
  [[nodiscard]] FieldId field() const { return is_point() ? group().curve : std::get<FieldId>(kind_); }
  [[nodiscard]] const Group& group() const { return std::get<Group>(kind_); }
  [[nodiscard]] uint64_t modulus() const { return std::get<Residues>(kind_).modulus; }

  [[nodiscard]] size_t bytes() const {
    if (is_field()) return field_of(field()).element_bytes;
    if (is_point()) return group().point_bytes();
    return is_residue() ? sizeof(uint64_t) : std::get<Words>(kind_).bytes;
  }
  // Returns what each field element, residue or word of up to 64 bits is below.
  [[nodiscard]] Uint256 bound() const;
  // Returns a plural, such as "babybear elements" or "residues mod 3329".
  [[nodiscard]] std::string name() const;

  friend bool operator==(const ElementType&, const ElementType&) = default;

 private:
  std::variant<FieldId, Group, Residues, Words> kind_;
};

}  // namespace zkgpu
