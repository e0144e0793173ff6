#pragma once

#include "engine/curves/base_field.hpp"

namespace zkgpu {

// Both base fields have q = 3 mod 4. Each of these two returns a square root if there is one, and else some
// other value.
template <FieldId Id>
Fq<Id> root_if_any(const Fq<Id>& square) {
  return power(square, (Fq<Id>::q + 1) >> 2);
}

// This is algorithm 9 of G. Adj and F. Rodriguez-Henriquez, "Square root computation over even extension
// fields", https://eprint.iacr.org/2012/685.
template <FieldId Id>
Fq2<Id> root_if_any(const Fq2<Id>& square) {
  const Fq2<Id> start = power(square, Fq<Id>::q >> 2), candidate = start * square, excess = start * candidate;
  if (excess == -Fq2<Id>::one()) return {-candidate.c1, candidate.c0};
  return candidate * power(excess + Fq2<Id>::one(), Fq<Id>::q >> 1);
}

}  // namespace zkgpu
