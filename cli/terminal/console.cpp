#include "cli/terminal/console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/io/escape.hpp"
#include "engine/ops/stopwatch.hpp"

namespace zkgpu::cli {
namespace {

bool is_capable_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

struct OpenPhase {
  std::string label;
  Stopwatch stopwatch{};
  uint64_t done = 0;
  uint64_t total = 0;
};

struct Console {
  Console() { logger.set_pattern("zkgpu: %v"); }

  void clear() {
    if (std::exchange(progress_shown, false)) std::fputs("\r\x1b[K", stderr);
  }

  void draw() {
    if (phases.empty()) return;
    std::string line;
    for (const OpenPhase& phase : phases) {
      line += io::escape(phase.label);
      if (phase.total > 0) {
        line +=
            fmt::format(" {:.0f}%", 100 * static_cast<double>(phase.done) / static_cast<double>(phase.total));
      }
      line += ", ";
    }
    line += fmt::format("{:.0f} s", phases.front().stopwatch.elapsed_ms() / 1000);
    std::fputs(fmt::format("\r{:.{}}\x1b[K", line, terminal_width() - 1).c_str(), stderr);
    progress_shown = true;
  }

  void draw_until(const std::stop_token& stop) {
    using namespace std::chrono_literals;
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex);
    for (auto pause = 1000ms; !alarm.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
         pause = 200ms) {
      draw();
    }
  }

  void log(spdlog::level::level_enum level, std::string_view prefix, std::string_view message) {
    if (!logger.should_log(level)) return;
    const std::lock_guard lock(mutex);
    clear();
    logger.log(level, "{}{}", prefix, io::escape(message, longest_message));
  }

  spdlog::logger logger{"zkgpu", std::make_shared<spdlog::sinks::stderr_sink_st>()};
  std::mutex mutex;
  std::vector<OpenPhase> phases;
  bool progress_shown = false;
  std::jthread painter;
};

Console& console() {
  static Console instance;
  return instance;
}

}  // namespace

void set_verbosity(Verbosity verbosity) {
  constexpr std::array levels{spdlog::level::err, spdlog::level::info, spdlog::level::debug};
  console().logger.set_level(levels[static_cast<size_t>(verbosity)]);
  if (verbosity != Verbosity::quiet && is_capable_terminal(STDERR_FILENO)) {
    console().painter = std::jthread([](const std::stop_token& stop) { console().draw_until(stop); });
  }
}

void log_error(std::string_view message) {
  console().log(spdlog::level::err, coloured("error: ", Colour::red, STDERR_FILENO), message);
}

void log_notice(std::string_view message) {
  console().log(spdlog::level::info, coloured("note: ", Colour::yellow, STDERR_FILENO), message);
}

void log_detail(std::string_view message) { console().log(spdlog::level::debug, "", message); }

std::string coloured(std::string_view text, Colour colour, int descriptor) {
  const char* no_colour = std::getenv("NO_COLOR");
  if ((no_colour != nullptr && *no_colour != 0) || !is_capable_terminal(descriptor)) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

void clear_progress() {
  const std::lock_guard lock(console().mutex);
  console().clear();
}

Phase::Phase(std::string label) {
  const std::lock_guard lock(console().mutex);
  depth_ = console().phases.size();
  console().phases.push_back({std::move(label)});
}

Phase::~Phase() {
  std::unique_lock lock(console().mutex);
  const OpenPhase ended = std::move(console().phases.back());
  console().phases.pop_back();
  if (depth_ == 0) console().clear();
  lock.unlock();

  log_detail(fmt::format("{}: {:.1f} ms", ended.label, ended.stopwatch.elapsed_ms()));
}

void Phase::advance(uint64_t done, uint64_t total) const {
  const std::lock_guard lock(console().mutex);
  console().phases[depth_].done = done;
  console().phases[depth_].total = total;
}

}  // namespace zkgpu::cli
