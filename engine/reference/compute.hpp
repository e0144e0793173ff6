// The reference's operations, on host matrices that have passed `result_shape`.
#pragma once

#include <optional>
#include <span>

#include "engine/ops/backend.hpp"

namespace zkgpu::reference {

Matrix transform(const NttSpec& spec, const Matrix& input);
Matrix ring(const RingSpec& spec, const Matrix& a, const Matrix& b);
Matrix residue_ring(const RingSpec& spec, const Matrix& a, const Matrix& b);
Matrix fold(const FoldSpec& spec, const Matrix& codeword);
Matrix evaluate(const EvaluateSpec& spec, const Matrix& input);
Matrix reduce(const ReduceSpec& spec, std::span<const Matrix> operands);
Matrix merkle_tree(const MerkleSpec& spec, std::span<const Matrix> inputs, const Progress& progress);
std::optional<uint64_t> grind(const GrindSpec& spec, const Progress& progress);
// Returns how many of the candidates pass.
uint64_t try_every_candidate(const GrindSpec& spec);
Matrix quotient(const QuotientSpec& spec, std::span<const Matrix> operands);
std::optional<uint64_t> first_unsatisfied_row(const Matrix& a, const Matrix& b, const Matrix& c);
Matrix permute_rows(const PermuteSpec& spec, const Matrix& input);
Matrix convert(const ConvertSpec& spec, const Matrix& input);
Matrix msm(const Matrix& scalars, const Matrix& points, uint64_t skipped_scalars = 0,
           const Progress& progress = {});
Matrix key_rows(const KeyRowsSpec& spec, const Matrix& records, const Matrix& witness);

}  // namespace zkgpu::reference
