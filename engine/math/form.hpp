#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "engine/math/field.hpp"

namespace zkgpu {

// A file holds x itself, or x R mod p. In memory an element is always canonical.
enum class Form { canonical, montgomery };

// Returns the index of the first stored word that is p or more, found in parallel.
std::optional<uint64_t> find_non_canonical(FieldId field, std::span<const std::byte> words);

// Multiplies each stored word, whether below p or not, by `factor` mod p, in parallel. `from` and `to` may be
// the same span.
void scale(FieldId field, const Element& factor, std::span<const std::byte> from, std::span<std::byte> to);

// factor_into returns 1 or R, which takes an element into the form. factor_out_of returns its inverse.
Element factor_into(Form form, FieldId field);
Element factor_out_of(Form form, FieldId field);

}  // namespace zkgpu
