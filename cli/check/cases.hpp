// The cases of zkgpu check: those of fixtures, and the sweep of sizes against the reference.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/steps/session.hpp"
#include "engine/base/error.hpp"

namespace zkgpu::cli {

struct CaseResult {
  std::string name;
  double seconds = 0;
  std::optional<Error> error{};
  std::string source{};  // of what the case expects
};

enum class Shown { none, failures, all };

inline bool is_shown(const CaseResult& result, Shown shown) {
  return shown == Shown::all || (shown == Shown::failures && result.error);
}

// Runs and reports the cases that a filter lets through.
class CaseLog {
 public:
  CaseLog(std::string filter, Shown shown) : filter_(std::move(filter)), shown_(shown) {}

  [[nodiscard]] bool wants(const std::string& name) const;
  // The case passes unless `action` throws.
  void run(const std::string& name, std::string_view source, const std::function<void()>& action);
  void add(const CaseResult& result);

  [[nodiscard]] const std::vector<CaseResult>& results() const { return results_; }

 private:
  std::string filter_;
  Shown shown_;
  std::vector<CaseResult> results_;
};

struct Fixture {
  std::filesystem::path path;
  std::string name;           // its cases are NAME/STEP
  bool is_installed = false;  // so its notices are none of the user's concern
};

// A path is a file, or stands for the .yaml and .yml files under a folder. No two fixtures get one name.
std::vector<Fixture> find_fixtures(std::span<const std::string> paths);
// They lie beside the executable.
std::filesystem::path installed_fixtures();

// Each step with an expectation is a case. Other steps run only for a case that reads them, and none writes.
// Returns the paths of the files that were read.
std::vector<std::string> run_fixture(const Fixture& fixture, Session& session, CaseLog& log);
void run_sweep(Session& session, CaseLog& log);

std::string junit_xml(const std::vector<CaseResult>& results, const DeviceIdentity& device);
// The totals count every case, whichever are shown.
std::string json_report(const std::vector<CaseResult>& results, const DeviceIdentity& device, Shown shown);

}  // namespace zkgpu::cli
