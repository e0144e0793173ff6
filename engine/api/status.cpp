#include "engine/api/status.hpp"

#include <array>

#include "engine/base/text.hpp"

namespace zkgpu::api {
namespace {

// An array needs no memory when there is none left, and no destructor, which would keep the library from
// unloading.
thread_local std::array<char, 1024> last_error{};

zkgpu_status status_of(Failure failure) {
  switch (failure) {
    case Failure::check:
      return ZKGPU_CHECK_FAILED;
    case Failure::input:
      return ZKGPU_BAD_INPUT;
    case Failure::host_memory:
    case Failure::device_memory:
      return ZKGPU_OUT_OF_MEMORY;
    case Failure::device_lost:
      return ZKGPU_DEVICE_LOST;
    case Failure::system:
    case Failure::closed_pipe:
      break;
  }
  return ZKGPU_SYSTEM;
}

void keep_message(std::string_view line) {
  last_error.at(line.copy(last_error.data(), last_error.size() - 1)) = 0;
}

}  // namespace

zkgpu_status note_failure() noexcept {
  try {
    const Error error = current_error();
    keep_message(escape(error.what(), last_error.size() / 2));
    return status_of(error.failure());
  } catch (...) {
    keep_message("out of host memory");
    return ZKGPU_OUT_OF_MEMORY;
  }
}

}  // namespace zkgpu::api

const char* zkgpu_last_error() { return zkgpu::api::last_error.data(); }
