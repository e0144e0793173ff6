#include "cli/bench/report.hpp"

#include <fmt/chrono.h>
#include <sys/utsname.h>

#include <cmath>
#include <fstream>

#include "cli/bench/work_id.hpp"
#include "cli/process.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/json_line.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"

namespace zkgpu::cli {
namespace {

// Rounds to the nanosecond, which keeps the text short.
double rounded(double value_ms) { return std::round(value_ms * 1e6) / 1e6; }

// Linux names the model on x86, and elsewhere only the architecture.
std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name"))
      return std::string(trim(std::string_view(line).substr(line.find(':') + 1)));
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

std::string report_path(const Options& options) {
  std::string path = options[option::output].value_or("-");
  const std::optional<io::FileId> id = path == "-" ? std::nullopt : io::file_id(path);
  for (const std::string& operand : options.operands()) {
    if (id && operand != "-" && id == io::file_id(operand))
      options.forbid(option::output, "would replace the input with timings; choose another file");
  }
  return path;
}

bool wants_json(const Options& options) {
  if (const auto format = options.has(option::to) ? options[option::to] : options[option::report_to]) {
    if (format != io::Format::json && format != io::Format::text)
      throw bad_input("--bench prints a table, or JSON with --to json; drop --to {}", name_of(*format));
    return format == io::Format::json;
  }
  const std::string path = lower_case(options[option::output].value_or(""));
  return path.ends_with(".json") || path.ends_with(".jsonl");
}

}  // namespace

Report::Report(const Options& options, Session& session, size_t longest_label)
    : session_(session), output_(report_path(options), temporary_files()) {
  if (const auto path = options[option::baseline])
    baseline_.emplace(io::Source::open(*path, {io::limits::document.bytes}));
  if (!wants_json(options)) table_.emplace(longest_label, baseline_.has_value());
}

void Report::add(Measurement measurement) {
  if (baseline_) measurement.ratio = baseline_->ratio(measurement);
  if (measurement.ratio) ++ratios_;
  const bool is_first = measurements_++ == 0;
  const std::string text =
      table_ ? (is_first ? heading() : "") + table_->row(measurement) : json(measurement);
  clear_progress();
  output_.write(text);
}

void Report::finish() {
  if (baseline_ && ratios_ == 0) log_notice("the baseline timed none of this work, so there is no ratio");
  ignore_interruptions();
  io::Output::commit(std::array{&output_});
}

std::string Report::heading() const {
  const DeviceIdentity device = session_.runner().identity();
  std::vector<std::string> lines{fmt::format("zkgpu {}, {:%F}; start-up {:.0f} ms; results {}", ZKGPU_VERSION,
                                             fmt::gmtime(std::time(nullptr)), session_.startup_ms(),
                                             session_.verifies() ? "verified" : "not verified"),
                                 fmt::format("host:   {} threads of {}", thread_count(), cpu_name()),
                                 fmt::format("device: {} ({})", device.name, name_of(device.type))};
  if (device.type != DeviceType::reference) lines.push_back("driver: " + device.driver);
  std::string text;
  for (const std::string& line : lines) text += fmt::format("{:.{}}\n", escape(line), Table::line_width);
  return text + table_->titles();
}

std::string Report::json(const Measurement& measurement) const {
  const DeviceIdentity device = session_.runner().identity();
  const Timing& timing = measurement.timing;
  Json object{{"version", ZKGPU_VERSION},
              {"date", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
              {"id", measurement.id.empty() ? Json() : Json(measurement.id)},
              {"command", measurement.command},
              {"label", measurement.label},
              {"args", measurement.args},
              {"field", ring_name(measurement.shape)},
              {"device", device.name},
              {"device_type", name_of(device.type)},
              {"driver", device.driver},
              {"cpu", cpu_name()},
              {"threads", thread_count()},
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
    object[fmt::format("{}_per_s", measurement.unit)] = std::round(measurement.per_second());
  } else {
    object["skipped"] = measurement.skipped;
    for (const char* key : {"kernel_ms", "upload_ms", "download_ms"}) object[key] = nullptr;
  }
  if (baseline_) object["ratio"] = measurement.ratio ? Json(*measurement.ratio) : Json();
  return json_line(object);
}

}  // namespace zkgpu::cli
