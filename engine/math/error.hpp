#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace zkgpu {

// The values are the exit statuses of the executable.
enum class Failure { check = 1, input = 2, system = 3 };

// What the engine throws. The message is one line: the cause, its place and, where there is one, the remedy.
class Error : public std::runtime_error {
 public:
  Error(Failure failure, const std::string& message) : std::runtime_error(message), failure_(failure) {}
  [[nodiscard]] Failure failure() const { return failure_; }

 private:
  Failure failure_;
};

template <class... Args>
Error failed_check(fmt::format_string<Args...> message, Args&&... args) {
  return {Failure::check, fmt::format(message, std::forward<Args>(args)...)};
}

template <class... Args>
Error bad_input(fmt::format_string<Args...> message, Args&&... args) {
  return {Failure::input, fmt::format(message, std::forward<Args>(args)...)};
}

template <class... Args>
Error system_failure(fmt::format_string<Args...> message, Args&&... args) {
  return {Failure::system, fmt::format(message, std::forward<Args>(args)...)};
}

}  // namespace zkgpu
