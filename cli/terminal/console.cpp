// spdlog may carry another version of fmt than ours, so no header here may include that.
#include "cli/terminal/console.hpp"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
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

constexpr std::string_view erase_line = "\r\x1b[K";

bool is_capable_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool takes_colour(int descriptor) {
  const char* no_colour = std::getenv("NO_COLOR");
  return (no_colour == nullptr || *no_colour == 0) && is_capable_terminal(descriptor);
}

// All loggers made here share spdlog's lock on the console.
spdlog::logger logger_for(const std::string& pattern, const std::string& line_end, Colour colour) {
  auto sink = std::make_shared<spdlog::sinks::ansicolor_stderr_sink_mt>(
      takes_colour(STDERR_FILENO) ? spdlog::color_mode::always : spdlog::color_mode::never);
  sink->set_color(spdlog::level::info, fmt::format("\x1b[{}m", static_cast<int>(colour)));
  sink->set_formatter(
      std::make_unique<spdlog::pattern_formatter>(pattern, spdlog::pattern_time_type::utc, line_end));
  return {"zkgpu", std::move(sink)};
}

struct OpenPhase {
  std::string label;
  Stopwatch stopwatch{};
  double share = -1;  // that is done, once that is known
};

struct Console {
  spdlog::logger errors = logger_for("zkgpu: %^error: %$%v", "\n", Colour::red);
  spdlog::logger notices = logger_for("zkgpu: %^note: %$%v", "\n", Colour::yellow);
  spdlog::logger successes = logger_for("zkgpu: %^verified: %$%v", "\n", Colour::green);
  spdlog::logger details = logger_for("zkgpu: %v", "\n", Colour::green);
  spdlog::logger progress = logger_for("%v", "", Colour::green);

  std::mutex mutex;
  std::vector<OpenPhase> phases;
  bool progress_shown = false;
  std::jthread painter;

  void erase_progress() {
    if (std::exchange(progress_shown, false)) progress.info(erase_line);
  }

  void draw_progress() {
    std::string line;
    for (const OpenPhase& phase : phases) {
      line += escape(phase.label) + (phase.share < 0 ? ", " : fmt::format(" {:.0f}%, ", 100 * phase.share));
    }
    line += fmt::format("{:.0f} s", phases.front().stopwatch.elapsed_ms() / 1000);
    winsize size{};
    const int columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
    progress.info("\r{:.{}}\x1b[K", line, columns - 1);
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

  void log(spdlog::logger& logger, std::string_view message) {
    if (!logger.should_log(spdlog::level::info)) return;
    const std::scoped_lock lock(mutex);
    erase_progress();
    logger.info(escape(message, longest_message));
  }
};

Console& console() {
  static Console instance;
  return instance;
}

}  // namespace

void set_verbosity(Verbosity verbosity) {
  console().notices.set_level(verbosity == Verbosity::quiet ? spdlog::level::off : spdlog::level::info);
  console().successes.set_level(isatty(STDERR_FILENO) != 0 ? console().notices.level() : spdlog::level::off);
  console().details.set_level(verbosity == Verbosity::verbose ? spdlog::level::info : spdlog::level::off);
  if (verbosity == Verbosity::quiet || !is_capable_terminal(STDERR_FILENO)) return;
  try {
    console().painter = std::jthread([](const std::stop_token& stop) { console().draw_until(stop); });
  } catch (const std::system_error& error) {
    log_detail(fmt::format("no thread to show progress: {}", error.what()));
  }
}

void log_error(std::string_view message) { console().log(console().errors, message); }
void log_notice(std::string_view message) { console().log(console().notices, message); }
void log_success(std::string_view message) { console().log(console().successes, message); }
void log_detail(std::string_view message) { console().log(console().details, message); }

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
  const std::scoped_lock lock(console().mutex);
  const OpenPhase& ended = console().phases.back();
  const bool logs = console().details.should_log(spdlog::level::info);
  if (depth_ == 0 || logs) console().erase_progress();
  if (logs) console().details.info("{}: {:.1f} ms", escape(ended.label), ended.stopwatch.elapsed_ms());
  console().phases.pop_back();
}

void Phase::advance(uint64_t done, uint64_t total) const {
  const std::scoped_lock lock(console().mutex);
  console().phases[depth_].share = static_cast<double>(done) / static_cast<double>(total);
}

}  // namespace zkgpu::cli
