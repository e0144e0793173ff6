#include <set>

#include "cli/check/cases.hpp"
#include "cli/jobs/prepared_job.hpp"
#include "cli/terminal/console.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {
namespace {

namespace fs = std::filesystem;

bool is_yaml(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".yaml" || extension == ".yml";
}

// Links are followed, but each folder is searched once. Hidden files and folders hold other tools' YAML.
void search(const fs::path& top, const fs::path& folder, std::set<fs::path>& searched,
            std::vector<Fixture>& found) {
  if (!searched.insert(fs::canonical(folder)).second) return;
  for (const fs::directory_entry& entry : std::set<fs::directory_entry>(fs::directory_iterator(folder), {})) {
    const fs::path& path = entry.path();
    // A link to nothing may stand for a folder of fixtures, so it fails as a missing fixture does.
    if (entry.exists() && !entry.is_directory() && !is_yaml(path)) continue;
    if (path.filename().string().starts_with('.')) {
      log_notice(fmt::format("skipping the hidden {}; name it to have it checked", path.string()));
    } else if (entry.is_directory()) {
      search(top, path, searched, found);
    } else {
      found.push_back({path, path.lexically_relative(top).replace_extension()});
    }
  }
}

std::vector<Fixture> fixtures_at(const fs::path& path) {
  std::vector<Fixture> found;
  try {
    if (!fs::exists(path)) throw bad_input("{}: no such file or folder", escape(path.string()));
    if (!fs::is_directory(path)) return {{path, path.stem()}};
    std::set<fs::path> searched;
    search(path, path, searched, found);
  } catch (const fs::filesystem_error& error) {
    throw bad_input("cannot search {} for fixtures: {}", escape(error.path1().string()),
                    error.code().message());
  }
  std::ranges::stable_sort(found, {}, &Fixture::name);
  return found;
}

// Fixtures that share a name get a longer one.
void rename_namesakes(std::vector<Fixture>& fixtures,
                      const std::function<std::string(const Fixture&)>& longer_name) {
  std::map<std::string, size_t> uses;
  for (const Fixture& fixture : fixtures) ++uses[fixture.name];
  for (Fixture& fixture : fixtures) {
    if (uses[fixture.name] > 1) fixture.name = longer_name(fixture);
  }
}

// A step is needed if it is a wanted case, or if one reads it, directly or not.
std::vector<bool> needed_steps(const Job& job, const std::function<bool(const JobStep&)>& is_wanted) {
  std::vector<bool> needed(job.steps.size());
  for (size_t i = needed.size(); i-- > 0;) {
    needed[i] = needed[i] || is_wanted(job.steps[i]);
    for (const size_t earlier : job.steps[i].reads) needed[earlier] = needed[earlier] || needed[i];
  }
  return needed;
}

}  // namespace

std::vector<Fixture> find_fixtures(std::span<const std::string> paths) {
  std::vector<Fixture> all;
  for (const std::string& path : paths) std::ranges::move(fixtures_at(path), std::back_inserter(all));
  rename_namesakes(
      all, [](const Fixture& fixture) { return fixture.path.lexically_normal().replace_extension(); });
  rename_namesakes(all, [&](const Fixture& fixture) {
    return fmt::format("{} ({})", fixture.name, &fixture - all.data() + 1);
  });
  return all;
}

fs::path installed_fixtures() {
  std::error_code ignored;
  const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  const fs::path installed = folder.parent_path() / "share/zkgpu/fixtures";
  for (const fs::path& candidate : {folder / "share/zkgpu/fixtures", installed}) {
    if (fs::is_directory(candidate, ignored)) return candidate;
  }
  throw system_failure("no fixtures are installed in {}; install zkgpu whole, or name a folder of them",
                       escape(installed.string()));
}

std::vector<std::string> run_fixture(const Fixture& fixture, Session& session, CaseLog& log) {
  const auto case_name = [&](const JobStep& step) { return fixture.name + "/" + step.name; };
  const auto is_wanted = [&](const JobStep& step) { return step.is_case() && log.wants(case_name(step)); };
  std::optional<PreparedJob> prepared;
  std::vector<std::string> files;
  try {
    Job job = open_job(fixture.path);
    files = job.files;
    for (const auto& [name, input] : job.inputs) files.push_back(input.path);
    if (std::ranges::none_of(job.steps, is_wanted)) return files;
    prepared.emplace(std::move(job), PreparedJob::OnFailure::defer);
  } catch (const std::exception&) {
    log.add({.name = fixture.name, .error = current_error()});
    return files;
  }
  for (const std::string& notice : prepared->notices) {
    if (!fixture.is_installed) log_notice(fmt::format("{}: {}", escape(fixture.name), notice));
  }
  const std::vector<bool> needed = needed_steps(prepared->job(), is_wanted);
  for (size_t i = 0; i < needed.size(); ++i) {
    const JobStep& step = prepared->job().steps[i];
    if (is_wanted(step)) {
      log.run(case_name(step), step.source,
              [&] { prepared->with_stable_inputs([&] { prepared->run(i, session); }); });
    } else if (needed[i]) {
      // A failure shows in the cases that read this step.
      std::ignore = failure_in([&] { prepared->run(i, session); });
    } else if (prepared->failure_of(i) && !step.is_case()) {
      log.add({.name = case_name(step), .error = prepared->failure_of(i)});
    }
    prepared->release(i);
  }
  return files;
}

}  // namespace zkgpu::cli
