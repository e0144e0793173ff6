#include "cli/check/cases.hpp"

#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/terminal/console.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {

bool CaseLog::wants(const std::string& name) const {
  return lower_case(name).find(lower_case(filter)) != std::string::npos;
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
  results.push_back(result);
  if (result.error) ++failed;
  if (!prints || (!result.error && !shows_passes)) return;
  const std::string origin = result.source.empty() ? "" : fmt::format("  ({})", escape(result.source));
  const std::string verdict = result.error ? coloured("FAIL", Colour::red) : coloured("ok  ", Colour::green);
  const std::string cause =
      result.error ? fmt::format("      {}\n", escape(message_of(*result.error), longest_message)) : "";
  print(fmt::format("{}  {}{}\n{}", verdict, escape(result.name), origin, cause));
}

void run_sweep(Session& session, CaseLog& log) {
  session.verify_from_now_on();
  for (const Command& command : commands()) {
    for (const Sweep& sweep : command.sweeps) {
      const auto [last, stride] = session.has_gpu() ? sweep.on_gpu : sweep.on_cpu;
      std::vector<std::string> counts;
      for (int log_rows = last; log_rows >= sweep.first; log_rows -= stride)
        counts.push_back(count_text(pow2(static_cast<unsigned>(log_rows)) - sweep.rows_fewer));
      const std::string name = fmt::format("sweep/{}{}", command.usage.name, sweep.suffix);
      if (!log.wants(name)) continue;
      log.run(name, fmt::format("the reference, at {} sizes up to {} rows", counts.size(), counts[0]), [&] {
        for (const std::string& rows : counts) {
          const std::string line = fmt::format("{} --random {}", sweep.options, rows);
          Scope scope;
          within(fmt::format("{} {} --verify", command.usage.title(), line),
                 [&] { command.step_for(options_of_line(command, line), scope).run(session); });
        }
      });
    }
  }
}

}  // namespace zkgpu::cli
