// Keys, powers of tau and witnesses, laid out as snarkjs writes them.
#pragma once

#include "engine/data/ceremony.hpp"

namespace zkgpu::io {

// A file is these pieces, one after another. The long ones share their bytes with what they were made from.
using FilePieces = std::vector<Matrix>;

// snarkjs's setup writes a key's sections in an order of its own, and each contribution by their numbers.
enum class SectionOrder { of_setup, by_number };

FilePieces zkey_file(const CeremonyKey& key, SectionOrder order = SectionOrder::by_number);
FilePieces ptau_file(const PowersOfTau& ptau);
FilePieces wtns_file(const Matrix& witness);

}  // namespace zkgpu::io
