// A C call returns a status where the engine throws.
#pragma once

#include "engine/api/zkgpu.h"
#include "engine/base/error.hpp"

namespace zkgpu::api {

// Keeps the exception that is being handled as this thread's last error, and returns its status.
zkgpu_status note_failure() noexcept;

zkgpu_status guarded(const auto& call) noexcept {
  try {
    call();
    return ZKGPU_OK;
  } catch (...) {
    return note_failure();
  }
}

template <class T>
T& required(T* pointer, std::string_view name) {
  if (pointer == nullptr) throw bad_input("{} is NULL", name);
  return *pointer;
}

}  // namespace zkgpu::api
