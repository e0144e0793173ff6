// From release 0.8 on, Plonky3 opens each stage of a proof by observing a description of that stage.
#pragma once

#include "engine/protocols/fri/parameters.hpp"

namespace zkgpu {

// These return the elements to observe: before the evaluations, and before the first round.
std::vector<Element> opening_separator(const Plonky3Statement& statement);
std::vector<Element> rounds_separator(const Plonky3Statement& statement, const FriSchedule& schedule);

}  // namespace zkgpu
