// The vectors A w and B w, from a proving key's records and a witness w.
#pragma once

#include "engine/data/circuit.hpp"
#include "engine/ops/splitting.hpp"

namespace zkgpu {

// The operands are the records and the witness. A record whose row or wire is out of range is ignored.
struct KeyRowsSpec {
  uint32_t matrix = 0;  // as in a KeyRecord
  uint64_t rows = 1;
  friend bool operator==(const KeyRowsSpec&, const KeyRowsSpec&) = default;
};

Shape shape_of(const KeyRowsSpec& spec, Operands operands);
SplitRule<KeyRowsSpec> split_rule(const KeyRowsSpec& spec, Operands operands);

}  // namespace zkgpu
