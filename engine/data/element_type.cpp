#include "engine/data/element_type.hpp"

#include <fmt/format.h>

namespace zkgpu {

Uint256 ElementType::bound() const {
  if (is_word()) return Uint256{UINT64_MAX >> (64 - 8 * bytes())} + 1;
  return is_residue() ? modulus() : field_of(std::get<FieldId>(kind_)).modulus;
}

std::string ElementType::name() const {
  if (is_field()) return fmt::format("{} elements", field_of(field()).name);
  if (is_point()) return "points of " + group().name();
  return is_residue() ? fmt::format("residues mod {}", modulus()) : fmt::format("{}-bit words", 8 * bytes());
}

}  // namespace zkgpu
