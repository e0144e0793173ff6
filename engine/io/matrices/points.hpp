// Lists of affine points, and the powers of tau.
#pragma once

#include "engine/io/matrices/matrix_reader.hpp"

namespace zkgpu::io {

// A point is x and y, perhaps followed by snarkjs's z of 1 or 0. Every point is checked to be on the curve.
Input open_points(const Source& source, Format format, const ReadOptions& options);

// Returns the curve of a .ptau file, or none for any other file.
std::optional<FieldId> ptau_curve(const Source& source);
// Whether a .ptau records no contribution. Its tau is then 1, or known to whoever made the file.
bool has_no_contribution(const Source& ptau);
// Returns the first so many powers, and touches no others.
Matrix read_ptau(const Source& source, const Group& group, uint64_t count);

Error bad_point(const Source& source, const BadPoint& bad);

// Exchanges c0 and c1 in each coordinate of stored points of G2. Ethereum has c1 first.
void swap_halves(FieldId curve, std::span<std::byte> points);
// Whether a canonical point is on its curve once that is done to it.
bool has_swapped_halves(const Group& group, std::span<const std::byte> point);
inline constexpr std::string_view swapped_halves =
    "it would be with the halves of x and y in the other order: Ethereum has c1 first, and this needs c0 "
    "first";

// Copies x and y from the values that a file gives for one point, or zeros where z is 0. Returns what
// find_bad_point could not tell afterwards, if anything. Throws on any other z.
std::string_view pack_point(const Group& group, std::span<const Uint384> values, std::span<std::byte> target);

}  // namespace zkgpu::io
