#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "engine/base/parameter.hpp"

namespace zkgpu {

enum class Failure { check, input, system, host_memory, device_memory, device_lost, closed_pipe };

// A parameter, and its value where that matters. With an empty name it stands for none.
struct Setting {
  Parameter parameter{};
  std::string value{};
  friend bool operator==(const Setting&, const Setting&) = default;
};

// What the engine throws. Its parts make one line, "PLACE: CULPRIT CAUSE; REMEDY ADVICE", in which a front
// end spells the two settings:
//
//   bad_input("is not a power of two").about(parameter::blowup, 3)
//   bad_input("the input has 6 rows").remedy("pad it with", parameter::padded_rows, 8)
class Error : public std::exception {
 public:
  using Spelling = std::function<std::string(const Setting&)>;

  Error(Failure failure, std::string cause);

  template <class Value = std::string>
  [[nodiscard]] Error about(Parameter culprit, const Value& value = {}) const {
    return with([&](Error& error) { error.culprit_ = {culprit, fmt::to_string(value)}; });
  }
  template <class Value = std::string>
  [[nodiscard]] Error remedy(std::string_view text, Parameter advice = {}, const Value& value = {}) const {
    return with([&](Error& error) {
      error.remedy_ = text;
      error.advice_ = {advice, fmt::to_string(value)};
    });
  }
  [[nodiscard]] Error as(Failure failure) const {
    return with([&](Error& error) { error.failure_ = failure; });
  }
  // Puts a file's name, a line or the like before the rest.
  [[nodiscard]] Error within(std::string_view place) const;

  [[nodiscard]] Failure failure() const { return failure_; }
  [[nodiscard]] const std::string& place() const { return place_; }
  [[nodiscard]] const Setting& culprit() const { return culprit_; }
  [[nodiscard]] const Setting& advice() const { return advice_; }
  [[nodiscard]] std::string message(const Spelling& spell) const;
  // Returns the message with the engine's own names for the parameters.
  [[nodiscard]] const char* what() const noexcept override { return plain_message_.c_str(); }

 private:
  [[nodiscard]] Error with(const std::function<void(Error&)>& change) const;

  Failure failure_;
  std::string place_;
  Setting culprit_;
  std::string cause_;
  std::string remedy_;
  Setting advice_;
  std::string plain_message_;
};

template <class... Args>
Error failed_check(fmt::format_string<Args...> cause, Args&&... args) {
  return {Failure::check, fmt::format(cause, std::forward<Args>(args)...)};
}

template <class... Args>
Error bad_input(fmt::format_string<Args...> cause, Args&&... args) {
  return {Failure::input, fmt::format(cause, std::forward<Args>(args)...)};
}

template <class... Args>
Error system_failure(fmt::format_string<Args...> cause, Args&&... args) {
  return {Failure::system, fmt::format(cause, std::forward<Args>(args)...)};
}

template <class... Args>
Error out_of_host_memory(fmt::format_string<Args...> cause, Args&&... args) {
  return {Failure::host_memory, fmt::format(cause, std::forward<Args>(args)...)};
}

template <class... Args>
Error out_of_device_memory(fmt::format_string<Args...> cause, Args&&... args) {
  return {Failure::device_memory, fmt::format(cause, std::forward<Args>(args)...)};
}

// Returns the exception that is being handled as an Error, whoever threw it.
Error current_error();

// Runs `action`, and returns what it throws, if anything.
std::optional<Error> failure_in(const std::function<void()>& action);

// Runs `action`, and puts that place before any failure of it.
auto within(std::string_view place, const auto& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw error.within(place);
  }
}

}  // namespace zkgpu
