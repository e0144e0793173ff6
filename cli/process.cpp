#include "cli/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>

#include "engine/math/error.hpp"

namespace zkgpu::cli {
namespace {

io::TemporaryFiles temporaries;

// Several threads may meet a signal together; the first speaks, and ends the process for all.
void last_words(std::string_view line) {
  static std::atomic_flag spoken;
  while (spoken.test_and_set()) pause();
  temporaries.remove_all();
  [[maybe_unused]] const auto written = write(STDERR_FILENO, line.data(), line.size());
}

// Dying of the signal itself lets a shell stop its loop or script too.
void on_interrupt(int number) {
  last_words("zkgpu: error: interrupted\n");
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void on_bus_error(int /*number*/) {
  last_words(
      "zkgpu: error: a mapped file was cut short or its disk failed; run again once the file is complete\n");
  _exit(static_cast<int>(Failure::system));
}

void install(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  sigfillset(&action.sa_mask);
  sigaction(number, &action, nullptr);
}

}  // namespace

void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool standard_input_has_data() {
  constexpr int patience_ms = 1000;
  pollfd input{STDIN_FILENO, POLLIN, 0};
  int bytes = 0;
  return isatty(STDIN_FILENO) == 0 && poll(&input, 1, patience_ms) > 0 &&
         ioctl(STDIN_FILENO, FIONREAD, &bytes) == 0 && bytes != 0;
}

void handle_signals() {
  install(SIGPIPE, SIG_IGN);
  install(SIGXFSZ, SIG_IGN);
  install(SIGBUS, on_bus_error);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    // One that the parent ignores, as nohup does, stays ignored.
    if (std::signal(number, SIG_IGN) != SIG_IGN) install(number, on_interrupt);
  }
}

io::TemporaryFiles& temporary_files() { return temporaries; }

}  // namespace zkgpu::cli
