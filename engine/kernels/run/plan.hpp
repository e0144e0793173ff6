// A plan is all that the device does for one spec, as plain data: a pure function of spec, shapes and limits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace zkgpu::kernels {

// Memory that a dispatch names. The shader gets its address.
struct BufferId {
  enum class Kind { operand, result, table, scratch, call, found };
  Kind kind;
  size_t index = 0;
  friend bool operator==(const BufferId&, const BufferId&) = default;
};

constexpr BufferId operand_buffer(size_t index) { return {BufferId::Kind::operand, index}; }
inline constexpr BufferId result_buffer{BufferId::Kind::result};
// The call buffer holds the spec's arguments as call_data_for lays them out, and is written anew for each
// run.
inline constexpr BufferId call_buffer{BufferId::Kind::call};
// The found buffer is one 32-bit word, all ones before the run, that a search lowers with atomicMin.
inline constexpr BufferId found_buffer{BufferId::Kind::found};

// A push constant. Each lies at the next multiple of its size, after those of DISPATCH_HEADER.
using Argument = std::variant<uint32_t, uint64_t, BufferId>;

struct Dispatch {
  std::string shader;               // such as "ntt/pass.goldilocks"
  uint32_t invocations = 0;         // in a workgroup
  std::vector<uint32_t> constants;  // specialisation constants 0, 1, ...
  std::vector<Argument> arguments;
  uint64_t groups = 0;
  // The cost is roughly the number of 32-bit instructions of one invocation. It only sizes submissions, so it
  // may be off by a factor of two.
  uint64_t cost = 0;
  // Such a shader runs in the narrowest subgroups that the driver offers, which have the most registers.
  bool is_short_of_registers = false;
};

// A table lasts from run to run. One with no contents is filled by the plan's setup.
struct Table {
  uint64_t bytes = 0;
  std::vector<std::byte> contents;
};

struct Plan {
  std::vector<Table> tables;
  std::vector<uint64_t> scratch_bytes;  // of buffers that each run takes for itself
  uint64_t call_bytes = 0;
  std::vector<Dispatch> setup;       // runs once
  std::vector<Dispatch> dispatches;  // each sees what those before it wrote

  BufferId add_scratch(uint64_t bytes) {
    scratch_bytes.push_back(bytes);
    return {BufferId::Kind::scratch, scratch_bytes.size() - 1};
  }

  BufferId add_unfilled_table(uint64_t bytes) {
    tables.push_back({bytes, {}});
    return {BufferId::Kind::table, tables.size() - 1};
  }

  BufferId add_table(std::vector<std::byte> contents) {
    const BufferId id = add_unfilled_table(contents.size());
    tables.back().contents = std::move(contents);
    return id;
  }
};

}  // namespace zkgpu::kernels
