// How each spec becomes a plan. All of these take specs and operands that have passed result_shape.
#pragma once

#include "engine/kernels/run/plan.hpp"
#include "engine/ops/spec.hpp"
#include "engine/vulkan/limits.hpp"

namespace zkgpu::kernels {

Plan plan_for(const Spec& spec, Operands operands, const vulkan::Limits& limits);

// Returns the contents of `call_buffer` for one run, or nothing where the spec has no arguments.
std::vector<std::byte> call_data_for(const Spec& spec, Operands operands);

Plan plan(const NttSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const RingMulSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const FriFoldSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const MerkleSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const GrindSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const Groth16HSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const ConstraintCheckSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const PermuteSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const ConvertSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const MsmSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const MultiplesSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const SubgroupCheckSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const SparseSumSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const PointNttSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const KeyRowsSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const EvaluateSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const ReduceSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const StarkQuotientSpec& spec, Operands operands, const vulkan::Limits& limits);
Plan plan(const RowRangeSpec& spec, Operands operands, const vulkan::Limits& limits);

std::vector<std::byte> call_data(const NttSpec& spec, Operands operands);
std::vector<std::byte> call_data(const ConvertSpec& spec, Operands operands);
std::vector<std::byte> call_data(const EvaluateSpec& spec, Operands operands);
std::vector<std::byte> call_data(const ReduceSpec& spec, Operands operands);
std::vector<std::byte> call_data(const FriFoldSpec& spec, Operands operands);
std::vector<std::byte> call_data(const StarkQuotientSpec& spec, Operands operands);
std::vector<std::byte> call_data(const GrindSpec& spec, Operands operands);

// Returns a count as a 32-bit argument. One that is too large for that is more than any dispatch reaches.
inline uint32_t word(uint64_t value) { return static_cast<uint32_t>(std::min<uint64_t>(value, UINT32_MAX)); }

// Copies so many rows of each operand to the result. `call_buffer` lists them all.
Plan plan_gathering(Operands sources, std::span<const uint64_t> counts);

// One search tries no more, and reports a witness by its place among them.
inline constexpr uint64_t most_candidates = uint64_t{1} << 31;

// Turns the one dispatch of a grinding plan to another range of candidates, slot and count of bits.
void aim_search(Dispatch& search, const GrindSpec& window);

}  // namespace zkgpu::kernels
