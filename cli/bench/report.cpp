#include "cli/bench/report.hpp"

#include <fmt/chrono.h>

#include <cmath>
#include <fstream>
#include <sstream>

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

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name"))
      return std::string(trim(std::string_view(line).substr(line.find(':') + 1)));
  }
  return "an unnamed CPU";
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

constexpr size_t line_width = 80, label_width = 27;

std::string table_row(const Measurement& row, std::optional<double> ratio) {
  // A long label takes a line of its own.
  const std::string label = row.label.size() > label_width
                                ? fmt::format("{:.{}}\n{:{}}", row.label, line_width, "", label_width)
                                : row.label;
  const std::string sizes = fmt::format("{:{}} {:>7} {:>5}", label, label_width, count_text(row.shape.rows),
                                        count_text(row.shape.row_length()));
  if (!row.skipped.empty())
    return fmt::format("{}  skipped:\n  {:.{}}\n", sizes, escape(row.skipped), line_width - 2);
  double rate = row.per_second();
  std::string_view prefixes = " kMGT";
  for (; rate >= 999.5 && prefixes.size() > 1; rate /= 1000) prefixes.remove_prefix(1);
  return fmt::format("{} {:>10.{}f} {:>6} {:>4.3g}{} {}/s\n", sizes, row.timing.median_ms,
                     row.timing.median_ms < 100 ? 4 : 1, ratio ? fmt::format("{:#.3g}", *ratio) : "", rate,
                     prefixes.front(), row.unit);
}

}  // namespace

Report::Report(const Options& options, Session& session)
    : session_(session), output_(report_path(options), temporary_files()), is_json_(wants_json(options)) {
  const auto path = options[option::baseline];
  if (!path) return;
  const io::Source source = io::Source::open(*path, {io::limits::document.bytes});
  std::istringstream stream{std::string(source.text())};
  try {
    for (Json value; !(stream >> std::ws).eof() && stream >> value;) {
      for (const Json& line : value.is_array() ? value : Json::array({value})) {
        if (const Json& times = line.at("kernel_ms"); !times.is_null())
          baseline_[line.at("id")] = times.at("median").get<double>() / line.at("rows").get<double>();
      }
    }
  } catch (const Json::exception&) {
    throw bad_input("{} is no JSON report of --bench from release 0.2 or later, or is cut short",
                    source.name())
        .remedy("keep one with --bench -o FILE.json");
  }
  if (baseline_.empty()) throw bad_input("{} holds no timings to compare with", source.name());
}

void Report::add(const Measurement& measurement) {
  std::optional<double> ratio;
  if (const auto earlier = baseline_.find(measurement.id);
      earlier != baseline_.end() && std::isnormal(earlier->second) && measurement.skipped.empty())
    ratio = measurement.timing.median_ms / static_cast<double>(measurement.shape.rows) / earlier->second;
  if (ratio) ++ratios_;
  const std::string text = is_json_ ? json(measurement, ratio)
                                    : (measurements_++ == 0 ? heading() : "") + table_row(measurement, ratio);
  clear_progress();
  output_.write(text);
}

void Report::finish() {
  if (!baseline_.empty() && ratios_ == 0)
    log_notice("the baseline timed none of this work, so there is no ratio");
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
  for (const std::string& line : lines) text += fmt::format("{:.{}}\n", escape(line), line_width);
  return text + fmt::format("{:{}}    rows width  median ms {:>6} throughput\n", "kernel", label_width,
                            baseline_.empty() ? "" : "ratio");
}

std::string Report::json(const Measurement& measurement, std::optional<double> ratio) const {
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
  if (!baseline_.empty()) object["ratio"] = ratio ? Json(*ratio) : Json();
  return json_line(object);
}

}  // namespace zkgpu::cli
