// Checks on the points of a transform: a coset of the roots of unity of some order 2^k.
#pragma once

#include <optional>

#include "engine/math/field.hpp"

namespace zkgpu {

// The k for which `root` has order exactly 2^k, if there is one.
std::optional<unsigned> log_order(const Field& field, Element root);

// Throws unless the field has a root of order 2^log_size.
void check_two_adicity(const Field& field, unsigned log_size);

// Throws unless `shift` is canonical and not zero.
void check_shift(const Field& field, const Element& shift);

}  // namespace zkgpu
