#include "cli/bench/report.hpp"

#include <cmath>

#include "cli/terminal/console.hpp"
#include "cli/terminal/json_line.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {
namespace {

constexpr std::string_view label_title = "kernel";
constexpr std::string_view columns = "{:{}} {:>8} {:>6} {:>10} {:>10} {:>10} {:>9} {:>9}  {:22} {}\n";

double per_second(const Measurement& measurement) {
  const double median_ms = measurement.timing.median_ms;
  return median_ms > 0 ? 1000 * static_cast<double>(measurement.items) / median_ms : 0;
}

std::string throughput(const Measurement& measurement) {
  double rate = per_second(measurement);
  std::string_view prefixes = " kMGT";
  for (; rate >= 999.95 && prefixes.size() > 1; rate /= 1000) prefixes.remove_prefix(1);
  return fmt::format("{:5.1f} {} {}/s", rate, prefixes.front(), measurement.unit);
}

std::string milliseconds(double value) {
  return fmt::format("{:.{}f}", value, value < 1 ? 4 : value < 100 ? 3 : 1);
}

// Rounds to the nanosecond, which keeps the text short.
double rounded(double value_ms) { return std::round(value_ms * 1e6) / 1e6; }

}  // namespace

Report::Report(const Options& options, Session& session, size_t longest_label)
    : session_(session),
      as_json_(options[option::to] == io::Format::json || options[option::report_to] == io::Format::json),
      label_columns_(std::max(longest_label, label_title.size())) {
  if (options[option::to] == io::Format::bin)
    throw bad_input("--bench prints a table, or JSON with --to json; drop --to bin");
}

void Report::add(const Measurement& measurement) {
  if (as_json_) return print(json(measurement));
  print((std::exchange(started_, true) ? "" : heading()) + row(measurement));
}

std::string Report::heading() const {
  const std::string device = describe(session_.runner().identity());
  return fmt::format("zkgpu {} on {}; start-up {:.0f} ms\n", ZKGPU_VERSION, device, session_.startup_ms()) +
         fmt::format(columns, label_title, label_columns_, "rows", "width", "median ms", "min ms", "p95 ms",
                     "up ms", "down ms", "throughput", "verified");
}

std::string Report::row(const Measurement& measurement) const {
  const std::string rows = count_text(measurement.shape.rows);
  const uint64_t width = measurement.shape.row_length();
  if (!measurement.skipped.empty()) {
    return fmt::format("{:{}} {:>8} {:>6}  skipped: {}\n", measurement.label, label_columns_, rows, width,
                       escape(measurement.skipped));
  }
  const Timing& timing = measurement.timing;
  return fmt::format(columns, measurement.label, label_columns_, rows, width, milliseconds(timing.median_ms),
                     milliseconds(timing.min_ms), milliseconds(timing.p95_ms), milliseconds(timing.upload_ms),
                     milliseconds(timing.download_ms), throughput(measurement),
                     measurement.verified ? "yes" : "no");
}

std::string Report::json(const Measurement& measurement) const {
  const DeviceIdentity device = session_.runner().identity();
  const Timing& timing = measurement.timing;
  Json object{{"version", ZKGPU_VERSION},
              {"command", measurement.command},
              {"label", measurement.label},
              {"args", measurement.args},
              {"field", field_of(measurement.shape.field).name},
              {"device", device.name},
              {"device_type", name_of(device.type)},
              {"driver", device.driver},
              {"rows", measurement.shape.rows},
              {"width", measurement.shape.row_length()},
              {"runs", timing.runs},
              {"verified", measurement.verified},
              {"kernel_ms",
               {{"min", rounded(timing.min_ms)},
                {"median", rounded(timing.median_ms)},
                {"p95", rounded(timing.p95_ms)}}},
              {"upload_ms", rounded(timing.upload_ms)},
              {"download_ms", rounded(timing.download_ms)},
              {"startup_ms", rounded(session_.startup_ms())},
              {"parts", timing.parts}};
  if (measurement.skipped.empty()) {
    object[fmt::format("{}_per_s", measurement.unit)] = std::round(per_second(measurement));
  } else {
    object["skipped"] = measurement.skipped;
    for (const char* key : {"kernel_ms", "upload_ms", "download_ms"}) object[key] = nullptr;
  }
  return json_line(object);
}

}  // namespace zkgpu::cli
