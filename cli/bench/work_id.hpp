#pragma once

#include <string>

#include "cli/steps/operand.hpp"

namespace zkgpu::cli {

// Returns the name of a field, or for residues their modulus, as "mod 3329".
std::string ring_name(const Shape& shape);

// Names what is timed, by all that bears on its cost: not by how the options spell it, by its files and their
// values, or by the device. Stored reports hold these, so the name of existing work must never change.
std::string work_id(std::string_view command, const Work& work);

}  // namespace zkgpu::cli
