#pragma once

#include "cli/bench/baseline.hpp"
#include "cli/bench/table.hpp"
#include "cli/steps/session.hpp"
#include "engine/io/files/output.hpp"

namespace zkgpu::cli {

// Writes measurements as they come: a table, or in JSON an object a line.
class Report {
 public:
  // Reads any baseline, and tries the output.
  Report(const Options& options, Session& session, size_t longest_label);

  void add(Measurement measurement);
  // A file is replaced only by a whole report.
  void finish();

 private:
  [[nodiscard]] std::string heading() const;
  [[nodiscard]] std::string json(const Measurement& measurement) const;

  Session& session_;
  std::optional<Baseline> baseline_;
  io::Output output_;
  std::optional<Table> table_;  // none for JSON
  size_t measurements_ = 0;
  size_t ratios_ = 0;
};

}  // namespace zkgpu::cli
