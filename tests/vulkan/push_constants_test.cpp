// Plans give their arguments by position alone, so this holds them to the block that each shader declares.
#include <gtest/gtest.h>

#include <cstring>
#include <set>

#include "engine/kernels/planner.hpp"
#include "engine/kernels/run/executor.hpp"
#include "tests/vulkan/specimens.hpp"

namespace zkgpu::harness {
namespace {

struct Member {
  uint32_t offset = 0;
  uint32_t bytes = 0;
};

// Reads the members of the push-constant block from SPIR-V. The numbers are those of its specification.
std::vector<Member> block_of(std::span<const uint32_t> code) {
  constexpr uint32_t type_int = 21, type_struct = 30, type_pointer = 32, variable = 59, member_decorate = 72;
  constexpr uint32_t push_constant = 9, offset_decoration = 35, header_words = 5;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> offsets;
  std::map<uint32_t, std::vector<Member>> types;  // a pointer stands for what it points to
  for (code = code.subspan(header_words); !code.empty(); code = code.subspan(code[0] >> 16)) {
    const uint32_t opcode = code[0] & 0xffff;
    const std::span<const uint32_t> operands = code.subspan(1, (code[0] >> 16) - 1);
    if (opcode == member_decorate && operands[2] == offset_decoration)
      offsets[{operands[0], operands[1]}] = operands[3];
    if (opcode == type_int) types[operands[0]] = {{0, operands[1] / 8}};
    if (opcode == type_pointer && operands[1] == push_constant) types[operands[0]] = types[operands[2]];
    for (uint32_t i = 1; opcode == type_struct && i < operands.size(); ++i) {
      for (const Member& inner : types[operands[i]])
        types[operands[0]].push_back({offsets[{operands[0], i - 1}] + inner.offset, inner.bytes});
    }
    if (opcode == variable && operands[2] == push_constant) return types[operands[0]];
  }
  return {};
}

// Gives argument i the value i + 2 in every byte, and finds each where the shader would read it.
testing::AssertionResult fits_block(kernels::Dispatch dispatch, const std::vector<Member>& block) {
  if (block.size() != dispatch.arguments.size() + 1)
    return testing::AssertionFailure() << "the block has " << block.size() << " members";
  constexpr uint64_t every_byte = 0x0101010101010101;
  std::vector<size_t> sizes{8};
  kernels::BufferAddresses addresses;
  for (kernels::Argument& argument : dispatch.arguments) {
    const uint64_t value = (sizes.size() + 1) * every_byte;
    sizes.push_back(std::holds_alternative<uint32_t>(argument) ? 4 : 8);
    addresses.add(kernels::BufferId::Kind::operand, value);
    if (auto* buffer = std::get_if<kernels::BufferId>(&argument))
      *buffer = kernels::operand_buffer(sizes.size() - 2);
    if (auto* word = std::get_if<uint32_t>(&argument)) *word = static_cast<uint32_t>(value);
    if (auto* wide = std::get_if<uint64_t>(&argument)) *wide = value;
  }
  const vulkan::PushConstants bytes = kernels::push_constants(dispatch, every_byte, addresses);
  for (size_t i = 0; i < block.size(); ++i) {
    const uint64_t value = (i + 1) * every_byte;
    if (block[i].bytes != sizes[i] || std::memcmp(&bytes.at(block[i].offset), &value, sizes[i]) != 0) {
      return testing::AssertionFailure() << "member " << i << " has another size or place";
    }
  }
  return testing::AssertionSuccess();
}

TEST(PushConstants, LieWhereEveryShaderReadsThem) {
  std::map<std::string_view, std::vector<Member>> blocks;
  for (const shaders::Shader& shader : shaders::built_in()) blocks[shader.name] = block_of(shader.code);
  std::set<std::string_view> unused;
  for (const auto& [name, block] : blocks) unused.insert(name);

  for (const PlannedSpecimen& specimen : plans_of(full_size_specimens(), {32 << 10, 1024})) {
    for (const kernels::Dispatch& dispatch : specimen.plan.dispatches) {
      ASSERT_TRUE(blocks.contains(dispatch.shader))
          << dispatch.shader << " is not among the variants that are built";
      EXPECT_TRUE(fits_block(dispatch, blocks.at(dispatch.shader))) << dispatch.shader;
      unused.erase(dispatch.shader);
    }
  }
  EXPECT_EQ(unused, std::set<std::string_view>{});
}

TEST(PushConstants, OfAnotherSizeOrCountAreNoticed) {
  const std::vector<Member> block{{0, 8}, {8, 4}, {16, 8}};
  EXPECT_TRUE(fits_block({.arguments = {1U, kernels::result_buffer}}, block));
  EXPECT_FALSE(fits_block({.arguments = {kernels::result_buffer, 1U}}, block));
  EXPECT_FALSE(fits_block({.arguments = {1U}}, block));
}

}  // namespace
}  // namespace zkgpu::harness
