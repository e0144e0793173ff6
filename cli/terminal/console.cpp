// spdlog may carry another version of fmt than ours, so no header here may include that.
#include "cli/terminal/console.hpp"

#include <spdlog/sinks/ansicolor_sink.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <condition_variable>
#include <thread>
#include <utility>

#include "engine/base/stopwatch.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {
namespace {

bool is_capable_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool takes_colour(int descriptor) {
  const char* no_colour = std::getenv("NO_COLOR");
  return (no_colour == nullptr || *no_colour == 0) && is_capable_terminal(descriptor);
}

struct OpenPhase {
  std::string label;
  Stopwatch stopwatch{};
  double share = -1;  // the fraction done, or -1 while that is unknown
};

struct Console {
  spdlog::sinks::ansicolor_stderr_sink_st sink{takes_colour(STDERR_FILENO) ? spdlog::color_mode::always
                                                                           : spdlog::color_mode::never};
  std::mutex mutex;
  std::vector<OpenPhase> phases;
  bool progress_shown = false;
  std::jthread painter;

  Console() {
    sink.set_pattern("zkgpu: %^%n%$%v");
    sink.set_level(spdlog::level::info);
  }

  void erase_progress() {
    if (std::exchange(progress_shown, false)) std::fputs("\r\x1b[K", stderr);
  }

  void draw_progress() {
    std::string line;
    for (const OpenPhase& phase : phases) {
      line += escape(phase.label) + (phase.share < 0 ? ", " : fmt::format(" {:.0f}%, ", 100 * phase.share));
    }
    line += fmt::format("{:.0f} s", phases.front().stopwatch.elapsed_ms() / 1000);
    winsize size{};
    const int columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
    std::fputs(fmt::format("\r{:.{}}\x1b[K", line, columns - 1).c_str(), stderr);
    progress_shown = true;
  }

  void draw_until(const std::stop_token& stop) {
    using namespace std::chrono_literals;
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex);
    for (auto pause = 1000ms; !alarm.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
         pause = 200ms) {
      if (!phases.empty()) draw_progress();
    }
  }

  void log(spdlog::level::level_enum level, const char* prefix, std::string_view message) {
    if (!sink.should_log(level)) return;
    const std::scoped_lock lock(mutex);
    erase_progress();
    sink.log({prefix, level, escape(message, longest_message)});
  }
};

Console& console() {
  static Console instance;
  return instance;
}

}  // namespace

void set_verbosity(Verbosity verbosity) {
  if (verbosity != Verbosity::normal)
    console().sink.set_level(verbosity == Verbosity::quiet ? spdlog::level::err : spdlog::level::debug);
  if (verbosity == Verbosity::quiet || !is_capable_terminal(STDERR_FILENO)) return;
  try {
    console().painter = std::jthread([](const std::stop_token& stop) { console().draw_until(stop); });
  } catch (const std::system_error& error) {
    log_detail(fmt::format("no thread to show progress: {}", error.what()));
  }
}

void log_error(std::string_view message) { console().log(spdlog::level::err, "error: ", message); }
void log_notice(std::string_view message) { console().log(spdlog::level::warn, "note: ", message); }
void log_record(std::string_view message) { console().log(spdlog::level::info, "", message); }
void log_detail(std::string_view message) { console().log(spdlog::level::debug, "", message); }
void log_success(std::string_view message) {
  if (isatty(STDERR_FILENO) != 0) console().log(spdlog::level::info, "verified: ", message);
}

std::string coloured(std::string_view text, Colour colour) {
  return takes_colour(STDOUT_FILENO) ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text)
                                     : std::string(text);
}

void clear_progress() {
  const std::scoped_lock lock(console().mutex);
  console().erase_progress();
}

Phase::Phase(std::string label) {
  const std::scoped_lock lock(console().mutex);
  depth_ = console().phases.size();
  console().phases.push_back({std::move(label)});
}

Phase::~Phase() {
  const OpenPhase& ended = console().phases.back();
  log_detail(fmt::format("{}: {:.1f} ms", ended.label, ended.stopwatch.elapsed_ms()));
  const std::scoped_lock lock(console().mutex);
  if (depth_ == 0) console().erase_progress();
  console().phases.pop_back();
}

void Phase::advance(uint64_t done, uint64_t total) const {
  const std::scoped_lock lock(console().mutex);
  console().phases[depth_].share = static_cast<double>(done) / static_cast<double>(total);
}

}  // namespace zkgpu::cli
