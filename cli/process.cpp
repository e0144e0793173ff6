#include "cli/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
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
std::atomic<int> settled_status = -1;
std::atomic<int> fatal_signal = 0;

void install(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigfillset(&action.sa_mask);
  sigaction(number, &action, nullptr);
}

void unblock(int number) {
  sigset_t one;
  sigemptyset(&one);
  sigaddset(&one, number);
  pthread_sigmask(SIG_UNBLOCK, &one, nullptr);
}

// Dying of the signal itself lets a shell stop its loop or script too.
void end_process(int /*number*/) {
  if (fatal_signal != SIGBUS) {
    std::signal(fatal_signal, SIG_DFL);
    unblock(fatal_signal);
    std::raise(fatal_signal);
  }
  _exit(exit_status(Failure::system));
}

// Several threads may meet a signal together; the first speaks, and ends the process for all. Standard error
// may be a pipe that nobody reads, so the line is left out where that is full, and an alarm ends a write that
// still blocks.
void end_with(int number, std::string_view line) {
  for (int none = 0; !fatal_signal.compare_exchange_strong(none, number); none = 0) pause();
  temporaries.remove_all();
  install(SIGALRM, end_process);
  unblock(SIGALRM);
  alarm(1);
  if (pollfd errors{STDERR_FILENO, POLLOUT, 0}; poll(&errors, 1, 0) > 0)
    std::ignore = write(STDERR_FILENO, line.data(), line.size());
  end_process(number);
}

void on_interrupt(int number) {
  if (Fate seen = Fate::open; fate.compare_exchange_strong(seen, Fate::interrupted))
    end_with(number, "zkgpu: error: interrupted\n");
  if (fate == Fate::committed && settled_status >= 0) _exit(settled_status);
}

void on_bus_error(int number) {
  end_with(
      number,
      "zkgpu: error: a mapped file was cut short or its disk failed; run again once the file is complete\n");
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

void settle_status(int status) { settled_status = status; }

void guard_secrets() {
  if (prctl(PR_SET_DUMPABLE, 0) != 0)
    throw system_failure("cannot keep secrets out of core files: {}", io::describe_errno(errno));
  wipes_heap = true;
}

io::TemporaryFiles& temporary_files() { return temporaries; }

void print(std::string_view text) {
  clear_progress();
  io::Output("-", temporaries).write(text);
}

}  // namespace zkgpu::cli
