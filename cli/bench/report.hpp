#pragma once

#include "cli/steps/session.hpp"
#include "engine/io/files/output.hpp"

namespace zkgpu::cli {

struct Measurement {
  std::string label;
  std::string command;
  std::vector<std::string> args{};
  std::string id{};    // empty where the work could not even be planned
  Shape shape{};       // of the first operand; for a search, a candidate a row
  uint64_t items = 0;  // that one run handles
  std::string_view unit{};
  bool verified = false;
  Timing timing{};
  std::string skipped{};  // the reason, or empty

  [[nodiscard]] double per_second() const {
    return timing.median_ms > 0 ? 1000 * static_cast<double>(items) / timing.median_ms : 0;
  }
};

// Returns the name of a field, or for residues their modulus, as "mod 3329".
std::string ring_name(const Shape& shape);
// Names what is timed, by all that bears on its cost: not by how the options spell it, by its files and their
// values, or by the device. Stored reports hold these, so the name of existing work must never change.
std::string work_id(std::string_view command, const Work& work);

// Writes measurements as they come: a table of 80 columns, or in JSON an object a line.
class Report {
 public:
  // Reads any baseline, and tries the output.
  Report(const Options& options, Session& session);

  void add(const Measurement& measurement);
  // A file is replaced only by a whole report.
  void finish();

 private:
  [[nodiscard]] std::string heading() const;
  [[nodiscard]] std::string json(const Measurement& measurement, std::optional<double> ratio) const;

  Session& session_;
  io::Output output_;
  bool is_json_;
  // This has the median of each id in an earlier report, per row, since a search's rows depend on the device.
  std::map<std::string, double> baseline_;
  size_t measurements_ = 0, ratios_ = 0;
};

}  // namespace zkgpu::cli
