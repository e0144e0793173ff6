#include "cli/task/scope.hpp"

#include <utility>

#include "cli/terminal/console.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::cli {

void Scope::show_notices() {
  for (const std::string& notice : std::exchange(notices, {})) log_notice(notice);
}

io::Source Scope::source(const std::string& name, uint64_t stream_limit) {
  if (name == "-" && std::exchange(standard_input_taken_, true)) {
    throw bad_input("standard input can be read only once; name a file for the other input");
  }
  return io::Source::open(name, stream_limit);
}

}  // namespace zkgpu::cli
