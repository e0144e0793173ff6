// What stands behind the C interface's opaque pointers, and how a call enters the engine.
#pragma once

#include "engine/api/engine.hpp"
#include "engine/api/status.hpp"
#include "engine/protocols/groth16/prover.hpp"
#include "engine/protocols/merkle/prover.hpp"

namespace zkgpu::api {

struct KeyFile {
  Groth16Prover prover;
  std::span<const std::byte> bytes;  // which the prover keeps alive
};

// Runs `call` with the handle's engine locked.
zkgpu_status with_engine(const auto* handle, std::string_view name, const auto& call) noexcept {
  return guarded([&] {
    Engine& engine = *required(handle, name).engine;
    if (engine.is_inherited())
      throw bad_input("{} was inherited through fork; open a context in this process", name);
    const ContextLock lock(engine);
    call(engine);
  });
}

// Runs `make` with the engine of `from` locked, and puts its result in a new handle.
template <class Handle>
zkgpu_status make_handle(const auto* from, std::string_view name, Handle** made, const auto& make) noexcept {
  if (made != nullptr) *made = nullptr;
  return with_engine(from, name, [&](Engine& engine) {
    Handle*& place = required(made, "the place for the result");
    // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): with_engine catches it.
    place = new Handle{from->engine, make(engine)};
  });
}

// A handle that was inherited through fork is left as it is.
template <class Handle>
void free_handle(Handle* handle) noexcept {
  if (handle == nullptr || handle->engine->is_inherited()) return;
  const std::shared_ptr<Engine> engine = handle->engine;  // the lock must outlive the handle
  const ContextLock lock(*engine);
  delete handle;
}

}  // namespace zkgpu::api

// NOLINTBEGIN(readability-identifier-naming): these are the C interface's names.
struct zkgpu_context {
  std::shared_ptr<zkgpu::api::Engine> engine;
};

struct zkgpu_value {
  std::shared_ptr<zkgpu::api::Engine> engine;
  zkgpu::Data data;
};

struct zkgpu_tree {
  std::shared_ptr<zkgpu::api::Engine> engine;
  zkgpu::MerkleTree tree;
};

struct zkgpu_program {
  zkgpu::ConstraintProgram program;
};

struct zkgpu_groth16_key {
  std::shared_ptr<zkgpu::api::Engine> engine;
  zkgpu::api::KeyFile file;
};
// NOLINTEND(readability-identifier-naming)
