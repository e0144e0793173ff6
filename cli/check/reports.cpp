#include "cli/check/cases.hpp"
#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/json_line.hpp"

namespace zkgpu::cli {
namespace {

std::string attribute(std::string_view text) {
  std::string escaped;
  for (const char byte : escape(text, longest_message)) {
    const bool is_markup = std::string_view("&<>\"'").find(byte) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", int{byte}) : std::string(1, byte);
    // XML has no way to write these two.
    if (escaped.ends_with("\ufffe") || escaped.ends_with("\uffff"))
      escaped.replace(escaped.size() - 3, 3, "\ufffd");
  }
  return escaped;
}

bool is_mismatch(const CaseResult& result) {
  return result.error && result.error->failure() == Failure::check;
}

std::string test_case(const CaseResult& result) {
  const std::string opening = fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                          attribute(result.name.substr(0, result.name.rfind('/'))),
                                          attribute(result.name), result.seconds);
  if (!result.error) return opening + "/>\n";
  // Some viewers show the attribute, and others the body.
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{2}</{1}>\n    </testcase>\n", opening,
                     is_mismatch(result) ? "failure" : "error", attribute(message_of(*result.error)));
}

}  // namespace

std::string junit_xml(const CaseLog& log, const DeviceIdentity& device) {
  std::string cases;
  double seconds = 0;
  for (const CaseResult& result : log.results) {
    cases += test_case(result);
    seconds += result.seconds;
  }
  const auto failures = static_cast<size_t>(std::ranges::count_if(log.results, is_mismatch));
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="zkgpu check" tests="{}" failures="{}" errors="{}" time="{:.3f}">
    <properties>
      <property name="device" value="{}"/>
    </properties>
{}  </testsuite>
</testsuites>
)",
                     log.results.size(), failures, log.failed - failures, seconds,
                     attribute(describe(device)), cases);
}

std::string json_report(const CaseLog& log, const DeviceIdentity& device) {
  Json cases = Json::array();
  for (const CaseResult& result : log.results) {
    if (!result.error && !log.shows_passes) continue;
    cases.push_back({{"name", result.name},
                     {"source", result.source},
                     {"seconds", std::round(result.seconds * 1000) / 1000},
                     {"status", result.error ? exit_status(result.error->failure()) : 0},
                     {"error", result.error ? Json(message_of(*result.error)) : Json()}});
  }
  return json_line({{"version", ZKGPU_VERSION},
                    {"device", device.name},
                    {"device_type", name_of(device.type)},
                    {"driver", device.driver},
                    {"passed", log.results.size() - log.failed},
                    {"failed", log.failed},
                    {"cases", cases}});
}

}  // namespace zkgpu::cli
