#include "cli/check/cases.hpp"
#include "cli/commands/commands.hpp"

namespace zkgpu::cli {
namespace {

void run_case(const Command& command, const Sweep& sweep, Session& session, CaseLog& log) {
  const std::string name = fmt::format("sweep/{}{}", command.usage.name, sweep.suffix);
  if (!log.wants(name)) return;
  const Sweep::Sizes& sizes = session.has_gpu() ? sweep.on_gpu : sweep.on_cpu;
  std::vector<std::string> counts;
  for (int log_rows = sizes.last; log_rows >= sweep.first; log_rows -= sizes.stride) {
    counts.push_back(count_text(pow2(static_cast<unsigned>(log_rows)) - sweep.rows_fewer));
  }
  log.run(name, fmt::format("the reference, at {} sizes up to {} rows", counts.size(), counts.front()), [&] {
    for (const std::string& rows : counts) {
      const std::string line = fmt::format("{} --random {}", sweep.options, rows);
      Scope scope;
      within(fmt::format("{} {} --verify", command.usage.title(), line),
             [&] { command.step_for(options_of_line(command, line), scope)->run(session); });
    }
  });
}

}  // namespace

void run_sweep(Session& session, CaseLog& log) {
  session.verify_from_now_on();
  for (const Command& command : commands()) {
    for (const Sweep& sweep : command.sweeps) run_case(command, sweep, session, log);
  }
}

}  // namespace zkgpu::cli
