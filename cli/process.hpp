// The process's signals and standard streams.
#pragma once

#include "engine/base/error.hpp"
#include "engine/io/files/output.hpp"

namespace zkgpu::cli {

// A standard stream that the parent closed must stay unusable, and not become the next file that is opened.
void occupy_closed_streams();

// Whether standard input is a file or a pipe with bytes to give. It waits until a pipe gives or ends.
bool standard_input_has_data();

// From now on a signal that ends the process first removes these files, and a closed pipe, a file size limit
// and a mapped input that shrinks each end it with status 3.
void handle_signals();
// Outputs are about to be replaced, so from now on the process runs to its end.
void ignore_interruptions();
// Only messages remain, so a signal that would have been ignored now ends the process with this status.
void settle_status(int status);

// Call this before a secret is read. From then on the process leaves no core file, no other process of its
// user can read its memory, and each block that goes back to the heap is wiped.
void guard_secrets();
inline std::atomic<bool> wipes_heap = false;

io::TemporaryFiles& temporary_files();
// Writes to standard output, at once.
void print(std::string_view text);

// A failed check is 1, bad usage or input 2, and the rest 3.
constexpr int exit_status(Failure failure) {
  return failure == Failure::check ? 1 : failure == Failure::input ? 2 : 3;
}

}  // namespace zkgpu::cli
