#include "cli/process.hpp"
#include "cli/terminal/console.hpp"

namespace zkgpu::cli {

void print(std::string_view text) {
  clear_progress();
  io::Output("-", temporary_files()).write(text);
}

}  // namespace zkgpu::cli
