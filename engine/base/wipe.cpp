#include "engine/base/wipe.hpp"

#include <array>

namespace zkgpu {
namespace {

thread_local unsigned secret_depth = 0;

}  // namespace

// Registers are zeroed too, since a later call could spill them to the stack.
[[gnu::noinline, gnu::zero_call_used_regs("all")]] void wipe_stack() {
  std::array<std::byte, 64 << 10> below;  // several times the depth of a proof's calls
  wipe(below.data(), below.size());
}

SecretWork::SecretWork() { ++secret_depth; }

SecretWork::~SecretWork() {
  --secret_depth;
  wipe_stack();
}

bool SecretWork::is_on_this_thread() { return secret_depth > 0; }

}  // namespace zkgpu
