// A point in JSON: the array [x, y], perhaps with snarkjs's z, or an object with x and y in either letter
// case.
#pragma once

#include "engine/io/documents/json.hpp"
#include "engine/io/matrices/list.hpp"

namespace zkgpu::io {

// Returns the numbers of its coordinates, each from its constant term up.
std::vector<Uint384> point_values(const JsonValue& point, const Group& group);

// Returns the coordinates of one such object, or of an array of them, or none for any other file.
std::optional<List> read_point_objects(const Source& source, const Group& group);

}  // namespace zkgpu::io
