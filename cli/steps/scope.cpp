#include "cli/steps/scope.hpp"

#include "cli/terminal/console.hpp"

namespace zkgpu::cli {

io::Source Scope::source(const std::string& name, const io::OpenOptions& opening) {
  if (name == "-" && std::exchange(standard_input_taken_, true)) {
    throw bad_input("standard input can be read only once; name a file for the other input");
  }
  io::Source source = io::Source::open(name, opening);
  change_checks_.push_back(source.change_check());
  return source;
}

void Scope::with_stable_inputs(const std::function<void()>& work) const {
  const auto check_all = [&] {
    for (const auto& check : change_checks_) check();
  };
  try {
    work();
  } catch (const Error&) {
    check_all();
    throw;
  }
  check_all();
}

void Scope::keep(const std::string& path, std::string_view role) {
  if (const auto id = io::file_id(path == "-" ? "/dev/stdin" : path)) kept.emplace(*id, role);
}

void Scope::show_notices() {
  for (const std::string& notice : std::exchange(notices, {})) log_notice(notice);
}

}  // namespace zkgpu::cli
