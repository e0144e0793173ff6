#include <algorithm>

#include "cli/check/cases.hpp"
#include "cli/jobs/job_plan.hpp"
#include "engine/io/escape.hpp"

namespace zkgpu::cli {
namespace {

namespace fs = std::filesystem;

bool is_yaml(const fs::path& path) {
  const std::string extension = io::lower_case(path.extension().string());
  return extension == ".yaml" || extension == ".yml";
}

// Runs the step after those that it reads, directly or not, which have yet to run.
void run_with_its_inputs(JobPlan& plan, size_t last, Session& session) {
  std::vector<bool> needed(last + 1);
  needed[last] = true;
  for (size_t i = last + 1; i-- > 0;) {
    if (!needed[i] || plan.at(i)->has_run()) continue;
    for (const size_t earlier : plan.job().steps[i].reads) needed[earlier] = true;
  }
  for (size_t i = 0; i <= last; ++i) {
    if (needed[i] && !plan.at(i)->has_run()) plan.within(i, [&] { plan.at(i)->run(session); });
  }
}

}  // namespace

std::vector<Fixture> find_fixtures(const fs::path& path) {
  std::vector<Fixture> found;
  try {
    if (!fs::exists(path)) throw bad_input("{}: no such file or folder", io::escape(path.string()));
    if (!fs::is_directory(path)) return {{path, path.stem()}};
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      if (entry.is_directory() || !is_yaml(entry.path())) continue;
      found.push_back({entry.path(), entry.path().lexically_relative(path).replace_extension()});
    }
  } catch (const fs::filesystem_error& error) {
    throw bad_input("cannot search {} for fixtures: {}", io::escape(path.string()), error.code().message());
  }
  std::ranges::sort(found, {}, &Fixture::name);
  return found;
}

fs::path installed_fixtures() {
  std::error_code ignored;
  const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  const fs::path installed = folder.parent_path() / "share/zkgpu/fixtures";
  for (const fs::path& candidate : {folder / "share/zkgpu/fixtures", installed}) {
    if (fs::is_directory(candidate, ignored)) return candidate;
  }
  throw system_failure("no fixtures are installed in {}; install zkgpu whole, or name a folder of them",
                       io::escape(installed.string()));
}

void run_fixture(const Fixture& fixture, Session& session, CaseLog& log) {
  const auto case_name = [&](const JobStep& step) { return fixture.name + "/" + step.name; };
  const auto is_wanted = [&](const JobStep& step) {
    return step.has_expectation() && log.wants(case_name(step));
  };
  std::optional<JobPlan> plan;
  try {
    Job job = open_job(fixture.path);
    if (std::ranges::none_of(job.steps, is_wanted)) return;
    plan.emplace(std::move(job));
  } catch (const Error& error) {
    return log.add({.name = fixture.name, .source = "", .error = error});
  }
  for (size_t i = 0; i < plan->job().steps.size(); ++i) {
    const JobStep& step = plan->job().steps[i];
    if (!is_wanted(step)) continue;
    log.run(case_name(step), step.source, [&] {
      run_with_its_inputs(*plan, i, session);
      plan->within(i, [&] { plan->check_expectations(i, session); });
    });
  }
}

}  // namespace zkgpu::cli
