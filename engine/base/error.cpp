#include "engine/base/error.hpp"

#include <new>

namespace zkgpu {

Error::Error(Failure failure, std::string cause)
    : failure_(failure), cause_(std::move(cause)), plain_message_(cause_) {}

Error Error::within(std::string_view place) const {
  return with([&](Error& error) { error.place_ = fmt::format("{}: {}", place, place_); });
}

std::string Error::message(const Spelling& spell) const {
  std::string line = place_;
  if (!culprit_.parameter.name.empty()) line += spell(culprit_) + " ";
  line += cause_;
  if (!remedy_.empty()) line += "; " + remedy_;
  if (!advice_.parameter.name.empty()) line.append(" ").append(spell(advice_));
  return line;
}

Error Error::with(const std::function<void(Error&)>& change) const {
  Error changed = *this;
  change(changed);
  changed.plain_message_ = changed.message([](const Setting& setting) {
    return fmt::format("{}{}{}", setting.parameter.name, setting.value.empty() ? "" : " ", setting.value);
  });
  return changed;
}

std::optional<Error> failure_in(const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const std::exception&) {
    return current_error();
  }
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return out_of_host_memory("out of host memory");
  } catch (const std::exception& error) {
    return {Failure::system, error.what()};
  }
}

}  // namespace zkgpu
