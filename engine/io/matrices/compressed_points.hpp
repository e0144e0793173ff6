// Lists of compressed points, and Ethereum's trusted_setup.txt, which holds such lists.
#pragma once

#include "engine/io/files/output.hpp"
#include "engine/io/matrices/matrix_reader.hpp"

namespace zkgpu::io {

// Reads bare bytes from a binary file, and otherwise hex: a JSON list of strings, a word for each point, or
// one run of digits. The options' byte order is only that of a count.
Matrix read_compressed_points(const Source& source, const ReadOptions& options);
// Whether the file opens with a compressed point of the options' group.
bool holds_compressed_points(const Source& source, const ReadOptions& options);
// Any format but npy will do.
void write_compressed_points(const Matrix& points, Format format, Output& output);

// Whether the file is the KZG setup of EIP-4844, as c-kzg-4844 stores it.
bool is_kzg_setup(const Source& source);
// Returns its first so many powers of tau.
Matrix read_kzg_setup(const Source& source, const Group& group, uint64_t count);

}  // namespace zkgpu::io
