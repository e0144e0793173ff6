#include "cli/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>

#include "cli/terminal/console.hpp"

namespace zkgpu::cli {
namespace {

io::TemporaryFiles temporaries;

enum class Fate { open, interrupted, committed };
std::atomic<Fate> fate = Fate::open;

// Several threads may meet a signal together; the first speaks, and ends the process for all.
void last_words(std::string_view line) {
  static std::atomic_flag spoken;
  while (spoken.test_and_set()) pause();
  temporaries.remove_all();
  [[maybe_unused]] const auto written = write(STDERR_FILENO, line.data(), line.size());
}

// Dying of the signal itself lets a shell stop its loop or script too.
void on_interrupt(int number) {
  if (Fate seen = Fate::open; !fate.compare_exchange_strong(seen, Fate::interrupted)) return;
  last_words("zkgpu: error: interrupted\n");
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void on_bus_error(int /*number*/) {
  last_words(
      "zkgpu: error: a mapped file was cut short or its disk failed; run again once the file is complete\n");
  _exit(exit_status(Failure::system));
}

void install(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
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
  if (isatty(STDIN_FILENO) != 0) return false;
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, 1000) == 0) {
    log_notice("waiting for standard input; to time default sizes instead, add < /dev/null");
    poll(&input, 1, -1);
  }
  // A count of bytes past 2^31 may wrap to zero.
  struct stat file {};
  if (fstat(STDIN_FILENO, &file) == 0 && S_ISREG(file.st_mode))
    return file.st_size > lseek(STDIN_FILENO, 0, SEEK_CUR);
  int bytes = 0;
  return ioctl(STDIN_FILENO, FIONREAD, &bytes) == 0 && bytes != 0;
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

void ignore_interruptions() {
  // A handler that came first, on another thread, is about to end the process.
  for (Fate seen = Fate::open;
       !fate.compare_exchange_strong(seen, Fate::committed) && seen != Fate::committed;) {
    seen = Fate::open;
    pause();
  }
}

io::TemporaryFiles& temporary_files() { return temporaries; }

}  // namespace zkgpu::cli
