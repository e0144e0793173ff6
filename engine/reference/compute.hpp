// The reference's operations, on host matrices that have passed `result_shape`.
#pragma once

#include <optional>
#include <span>

#include "engine/ops/backend.hpp"

namespace zkgpu::reference {

// A permutation costs about this many field operations.
inline constexpr uint64_t permutation_cost = 1024;
// About this many permutations lie between two reports of progress.
inline constexpr uint64_t window_permutations = uint64_t{1} << 18;

Matrix ntt(const NttSpec& spec, const Matrix& input);
Matrix ring_mul(const RingMulSpec& spec, const Matrix& a, const Matrix& b);
Matrix ring_mul_of_residues(const RingMulSpec& spec, const Matrix& a, const Matrix& b);
Matrix fri_fold(const FriFoldSpec& spec, const Matrix& codeword);
Matrix evaluate(const EvaluateSpec& spec, const Matrix& input);
Matrix reduce(const ReduceSpec& spec, std::span<const Matrix> operands);
Matrix stark_quotient(const StarkQuotientSpec& spec, std::span<const Matrix> operands);
Matrix merkle(const MerkleSpec& spec, std::span<const Matrix> inputs, const Progress& progress);
std::optional<uint64_t> grind(const GrindSpec& spec, const Progress& progress);
// Returns how many of the candidates pass.
uint64_t try_every_candidate(const GrindSpec& spec);
Matrix groth16_h(const Groth16HSpec& spec, std::span<const Matrix> operands);
std::optional<uint64_t> first_unsatisfied_row(const Matrix& a, const Matrix& b, const Matrix& c);
Matrix permute(const PermuteSpec& spec, const Matrix& input);
Matrix convert(const ConvertSpec& spec, const Matrix& input);
Matrix row_range(const RowRangeSpec& spec, const Matrix& input);
Matrix msm(const Matrix& scalars, const Matrix& points, uint64_t skipped_scalars = 0,
           const Progress& progress = {});
Matrix multiples(const Matrix& scalars, const Matrix& points);
std::optional<uint64_t> first_outside_subgroup(const Matrix& points);
Matrix sparse_sum(const SparseSumSpec& spec, std::span<const Matrix> operands);
Matrix point_ntt(const PointNttSpec& spec, const Matrix& input, const Progress& progress = {});
Matrix key_rows(const KeyRowsSpec& spec, const Matrix& records, const Matrix& witness);

}  // namespace zkgpu::reference
