#include "cli/check/cases.hpp"
#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/terminal/json_line.hpp"

namespace zkgpu::cli {

std::string json_report(const std::vector<CaseResult>& results, const DeviceIdentity& device, Shown shown) {
  Json cases = Json::array();
  size_t failed = 0;
  for (const CaseResult& result : results) {
    if (result.error) ++failed;
    if (!is_shown(result, shown)) continue;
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
                    {"passed", results.size() - failed},
                    {"failed", failed},
                    {"cases", cases}});
}

}  // namespace zkgpu::cli
