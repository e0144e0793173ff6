#include "cli/check/cases.hpp"

#include "cli/commands/commands.hpp"
#include "cli/terminal/console.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {

bool CaseLog::wants(const std::string& name) const {
  return lower_case(name).find(lower_case(filter_)) != std::string::npos;
}

void CaseLog::run(const std::string& name, std::string_view source, const std::function<void()>& action) {
  const Stopwatch stopwatch;
  const auto failure = failure_in([&] {
    const Phase phase(name);
    action();
  });
  add({name, stopwatch.elapsed_ms() / 1000, failure, std::string(source)});
}

void CaseLog::add(const CaseResult& result) {
  results_.push_back(result);
  if (!is_shown(result, shown_)) return;
  const std::string origin = result.source.empty() ? "" : fmt::format("  ({})", escape(result.source));
  const std::string verdict = result.error ? coloured("FAIL", Colour::red) : coloured("ok  ", Colour::green);
  const std::string cause =
      result.error ? fmt::format("      {}\n", escape(message_of(*result.error), longest_message)) : "";
  print(fmt::format("{}  {}{}\n{}", verdict, escape(result.name), origin, cause));
}

}  // namespace zkgpu::cli
