#pragma once

#include <memory>

#include "engine/ops/backend.hpp"

namespace zkgpu::reference {

// Computes on the CPU's cores. Its values share the bytes of the matrices that they came from.
std::unique_ptr<Backend> make_backend();

}  // namespace zkgpu::reference
