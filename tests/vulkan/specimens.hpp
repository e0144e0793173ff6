// Specs that between them reach every kernel.
#pragma once

#include <string>
#include <vector>

#include "engine/kernels/planner.hpp"

namespace zkgpu::harness {

struct Specimen {
  std::string name;
  Spec spec;
  std::vector<Shape> operands;
};

// Each kind of spec, small enough to run on many drivers. lavapipe takes seconds to compile a shader over a
// 256-bit field, so these keep to the narrow ones.
std::vector<Specimen> quick_specimens(HashId of_several_matrices = HashId::keccak_babybear);

// Every field and hash, at the sizes that provers bring. They are planned and compiled, and never run.
std::vector<Specimen> full_size_specimens();

struct PlannedSpecimen {
  std::string name;
  kernels::Plan plan;  // whose dispatches include its setup
  std::vector<Shape> operands;
  std::optional<Shape> result;
};

// Adds the plans for fast doubles, and those that are no spec's: the two trials, and gathering rows.
std::vector<PlannedSpecimen> plans_of(const std::vector<Specimen>& specimens, const vulkan::Limits& limits);

}  // namespace zkgpu::harness
