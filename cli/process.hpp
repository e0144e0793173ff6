// The process's signals and standard streams.
#pragma once

#include "engine/io/output.hpp"

namespace zkgpu::cli {

// A standard stream that the parent closed must stay unusable, and not become the next file that is opened.
void occupy_closed_streams();

// Whether standard input is a file or a pipe that has bytes to give within a second.
bool standard_input_has_data();

// From now on a signal that ends the process first removes these files, and a closed pipe, a file size limit
// and a mapped input that shrinks each end it with one line and status 3.
void handle_signals();
io::TemporaryFiles& temporary_files();

}  // namespace zkgpu::cli
