#include "cli/bench/baseline.hpp"

#include <sstream>

#include "cli/terminal/json_line.hpp"
#include "cli/usage/shared_options.hpp"

namespace zkgpu::cli {
namespace {

// Release 0.1 wrote no id. Its lines go by their command lines, less the options that change no work.
std::string key_without_id(const std::string& command, const std::vector<std::string>& args) {
  std::vector<const Option*> ignored = option::running.options;
  ignored.insert(ignored.end(), {&option::output, &option::to});
  std::vector<std::string> words;
  for (size_t i = 0; i < args.size(); ++i) {
    const auto option = std::ranges::find(
        ignored, args[i], [](const Option* other) { return fmt::format("--{}", other->name); });
    if (option == ignored.end()) {
      words.push_back(args[i]);
    } else if ((*option)->syntax != Syntax::flag) {
      ++i;
    }
  }
  return fmt::format("{} {}", command, words);
}

}  // namespace

Baseline::Baseline(const io::Source& source) {
  const auto add = [&](const nlohmann::json& line) {
    if (line.at("kernel_ms").is_null()) return;
    const std::string key = line.contains("id") ? line.at("id").get<std::string>()
                                                : key_without_id(line.at("command"), line.at("args"));
    row_ms_[key] = line.at("kernel_ms").at("median").get<double>() / line.at("rows").get<double>();
  };
  std::istringstream stream{std::string(source.text())};
  try {
    for (nlohmann::json value; !(stream >> std::ws).eof();) {
      stream >> value;
      if (value.is_array()) {
        std::ranges::for_each(value, add);
      } else {
        add(value);
      }
    }
  } catch (const nlohmann::json::exception&) {
    throw bad_input("{} is no JSON report of --bench, or is cut short; keep one with --bench -o FILE.json",
                    source.name());
  }
  if (row_ms_.empty()) throw bad_input("{} holds no timings to compare with", source.name());
}

std::optional<double> Baseline::ratio(const Measurement& measurement) const {
  auto earlier = row_ms_.find(measurement.id);
  if (earlier == row_ms_.end()) earlier = row_ms_.find(key_without_id(measurement.command, measurement.args));
  if (earlier == row_ms_.end() || !std::isnormal(earlier->second) || !measurement.skipped.empty())
    return std::nullopt;
  return measurement.timing.median_ms / static_cast<double>(measurement.shape.rows) / earlier->second;
}

}  // namespace zkgpu::cli
