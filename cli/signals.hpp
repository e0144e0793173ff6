#pragma once

#include "engine/io/output.hpp"

namespace zkgpu::cli {

// From now on a signal that ends the process first removes these files, and a closed pipe, a file size limit
// and a mapped input that shrinks each end it with one line and status 3.
void handle_signals();
io::TemporaryFiles& temporary_files();

}  // namespace zkgpu::cli
