#pragma once

#include <string>
#include <vector>

#include "cli/steps/session.hpp"

namespace zkgpu::cli {

struct Measurement {
  std::string label;
  std::string command;
  std::vector<std::string> args{};
  Shape shape{};       // of the first operand; for a search, a candidate a row
  uint64_t items = 0;  // that one run handles
  std::string_view unit{};
  bool verified = false;
  Timing timing{};
  std::string skipped{};  // why, or empty
};

// Prints measurements as they come: an aligned table, or with --to json an object a line.
class Report {
 public:
  Report(const Options& options, Session& session, size_t longest_label);

  void add(const Measurement& measurement);

 private:
  [[nodiscard]] std::string heading() const;
  [[nodiscard]] std::string row(const Measurement& measurement) const;
  [[nodiscard]] std::string json(const Measurement& measurement) const;

  Session& session_;
  bool as_json_;
  size_t label_columns_;
  bool started_ = false;
};

}  // namespace zkgpu::cli
