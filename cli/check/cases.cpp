#include "cli/check/cases.hpp"

#include <unistd.h>

#include "cli/task/delivery.hpp"
#include "cli/terminal/console.hpp"
#include "engine/io/escape.hpp"
#include "engine/ops/stopwatch.hpp"

namespace zkgpu::cli {

bool CaseLog::wants(const std::string& name) const {
  return io::lower_case(name).find(io::lower_case(filter_)) != std::string::npos;
}

void CaseLog::run(const std::string& name, const std::string& source, const std::function<void()>& action) {
  const Stopwatch stopwatch;
  std::optional<Error> failure;
  try {
    const Phase phase(name);
    action();
  } catch (const Error& error) {
    failure = error;
  }
  add({name, source, stopwatch.elapsed_ms() / 1000, failure});
}

void CaseLog::add(CaseResult result) {
  const std::string source = result.source.empty() ? "" : fmt::format("  ({})", io::escape(result.source));
  const std::string verdict = result.error ? coloured("FAIL", Colour::red, STDOUT_FILENO)
                                           : coloured("ok  ", Colour::green, STDOUT_FILENO);
  const std::string cause =
      result.error ? fmt::format("      {}\n", io::escape(result.error->what(), longest_message)) : "";
  print(fmt::format("{}  {}{}\n{}", verdict, io::escape(result.name), source, cause));
  results_.push_back(std::move(result));
}

}  // namespace zkgpu::cli
