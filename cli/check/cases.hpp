// The cases of zkgpu check: those of fixtures, and the sweep of sizes against the reference.
#pragma once

#include <filesystem>

#include "cli/steps/session.hpp"

namespace zkgpu::cli {

struct CaseResult {
  std::string name;
  double seconds = 0;
  std::optional<Error> error{};
  std::string source{};  // of what the case expects
};

// Runs and reports the cases whose names hold the filter.
struct CaseLog {
  std::string filter;
  bool shows_passes;
  bool prints;  // whether each case that is shown is printed as it ends
  std::vector<CaseResult> results{};
  size_t failed = 0;

  [[nodiscard]] bool wants(const std::string& name) const;
  // The case passes unless `action` throws.
  void run(const std::string& name, std::string_view source, const std::function<void()>& action);
  void add(const CaseResult& result);
};

struct Fixture {
  std::filesystem::path path;
  std::string name;           // its cases are NAME/STEP
  bool is_installed = false;  // so its notices are none of the user's concern
};

// A path is a file, or stands for the .yaml and .yml files under a folder. No two fixtures get one name.
std::vector<Fixture> find_fixtures(std::span<const std::string> paths);
// Returns the folder of the fixtures that are installed with the executable.
std::filesystem::path installed_fixtures();

// Each step with an expectation is a case. Other steps run only for a case that reads them, and none writes.
// Returns the paths of the files that were read.
std::vector<std::string> run_fixture(const Fixture& fixture, Session& session, CaseLog& log);
void run_sweep(Session& session, CaseLog& log);

// The totals of both reports count every case, whichever are shown.
std::string junit_xml(const CaseLog& log, const DeviceIdentity& device);
std::string json_report(const CaseLog& log, const DeviceIdentity& device);

}  // namespace zkgpu::cli
