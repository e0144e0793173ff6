// Standard error: errors, notices, the log of -v, and progress. Every message is escaped to one line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace zkgpu::cli {

// A message of more bytes loses its middle.
inline constexpr size_t longest_message = 4000;

enum class Verbosity { quiet, normal, verbose };
enum class Colour { red = 31, green = 32 };

void set_verbosity(Verbosity verbosity);

void log_error(std::string_view message);
void log_notice(std::string_view message);
// This tells what the user has to keep, apart from the result.
void log_record(std::string_view message);
// This says on a terminal that a check which was asked for has passed. A script has the exit status.
void log_success(std::string_view message);
void log_detail(std::string_view message);

// Returns the text as it is, unless standard output is a terminal and NO_COLOR is unset or empty.
std::string coloured(std::string_view text, Colour colour);

// Takes the line of progress away, so that a report on standard output starts clean.
void clear_progress();

// A phase of the work, for as long as the object lives. -v logs its time. Once the process has run for a
// second, a terminal shows the phases in progress.
class Phase {
 public:
  explicit Phase(std::string label);
  Phase(const Phase&) = delete;
  Phase& operator=(const Phase&) = delete;
  ~Phase();

  void advance(uint64_t done, uint64_t total) const;

 private:
  size_t depth_;
};

}  // namespace zkgpu::cli
