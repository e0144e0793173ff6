// snarkjs's powers of tau, read where they are mapped.
#pragma once

#include "engine/data/ceremony.hpp"
#include "engine/io/files/source.hpp"

namespace zkgpu::io {

enum class LagrangeSections { read, ignored };

// This reads no point, so it takes no longer for a file of hundreds of gigabytes.
PowersOfTau read_powers_of_tau(const Source& source, LagrangeSections lagrange = LagrangeSections::read);

}  // namespace zkgpu::io
