#include "engine/runner/devices.hpp"

#include "cli/commands/commands.hpp"
#include "cli/process.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/json_line.hpp"

namespace zkgpu::cli::devices_command {
namespace {

std::string text_entry(size_t index, const DeviceListing& device) {
  const auto& [name, type, driver] = device.identity;
  std::string entry = fmt::format(
      "{:<4} {}\n     {}, Vulkan {}, {}\n"
      "     memory {} MiB, {} MiB an allocation; {} KiB shared and {} invocations a group; subgroups of {}\n",
      index, escape(name), name_of(type), device.api_version, escape(driver), device.memory_bytes >> 20,
      device.allocation_bytes >> 20, device.shared_bytes >> 10, device.invocations, device.subgroup_size);
  return device.unusable.empty() ? entry
                                 : entry + fmt::format("     unusable: {}\n", escape(device.unusable));
}

Json json_entry(size_t index, const DeviceListing& device) {
  return {{"index", index},
          {"name", device.identity.name},
          {"type", name_of(device.identity.type)},
          {"driver", device.identity.driver},
          {"api_version", device.api_version},
          {"memory_bytes", device.memory_bytes},
          {"allocation_bytes", device.allocation_bytes},
          {"shared_bytes", device.shared_bytes},
          {"invocations", device.invocations},
          {"subgroup_size", device.subgroup_size},
          {"usable", device.unusable.empty()},
          {"reason", device.unusable}};
}

void run(const Options& options, Session& /*session*/) {
  const bool as_json = options[option::report_to] == io::Format::json;
  const DeviceList list = list_devices();
  if (as_json) {
    Json entries = Json::array();
    for (size_t i = 0; i < list.devices.size(); ++i) entries.push_back(json_entry(i, list.devices[i]));
    if (list.devices.empty()) log_notice(fmt::format("no Vulkan device: {}", list.why_none));
    print(json_line(entries));
    return;
  }
  std::string text = list.devices.empty() ? fmt::format("No Vulkan device: {}\n", escape(list.why_none)) : "";
  for (size_t i = 0; i < list.devices.size(); ++i) text += text_entry(i, list.devices[i]);
  print(text + "cpu  the reference implementation, on this machine's cores\n");
}

}  // namespace

Tool declare() {
  return {{.name = "devices",
           .summary = "List the devices by index, with their limits",
           .synopses = {"[OPTIONS]"},
           .groups = {{"Output", {&option::report_to}},
                      {"Running", {&option::verbose, &option::quiet, &option::help}}},
           .examples = {{"What can --device name?", "zkgpu devices"},
                        {"The same for a script", "zkgpu devices --to json"}}},
          run};
}

}  // namespace zkgpu::cli::devices_command
