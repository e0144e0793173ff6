#include "engine/base/control_groups.hpp"

#include <algorithm>
#include <fstream>
#include <optional>
#include <sstream>
#include <vector>

#include "engine/base/bits.hpp"
#include "engine/base/text.hpp"

namespace zkgpu {
namespace {

using Path = std::filesystem::path;

// Returns the number after `label`, in the first line that opens with it. "max" and -1 are no numbers.
std::optional<uint64_t> number_in(const Path& path, std::string_view label = "") {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(label)) continue;
    int64_t number = -1;
    if (std::istringstream(line.substr(label.size())) >> number && number >= 0) return number;
    break;
  }
  return std::nullopt;
}

// Returns the folders of the process's group and its ancestors. With no controller they are those of
// version 2. In a container the top one may be the group itself, and then the others do not exist.
std::vector<Path> group_folders(const Path& root, std::string_view controller = "") {
  std::vector<Path> folders{root / "sys/fs/cgroup" / controller};
  std::ifstream file(root / "proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(file, id, ':') && std::getline(file, controllers, ':') && std::getline(file, path);) {
    std::ranges::replace(controllers, ',', ' ');
    if (controller.empty() ? id != "0" : !is_among(controller, controllers)) continue;
    for (const Path& name : Path(path).relative_path()) folders.push_back(folders.back() / name);
  }
  return folders;
}

// Returns what a limit leaves. Of the usage, `reclaimable` bytes are cache that would give way.
uint64_t room_under(const Path& limit_file, const Path& usage_file, uint64_t reclaimable = 0) {
  const std::optional<uint64_t> limit = number_in(limit_file);
  if (!limit) return UINT64_MAX;
  const uint64_t usage = number_in(usage_file).value_or(0);
  return *limit - std::min(*limit, usage - std::min(usage, reclaimable));
}

uint64_t sum_of_statistics(const Path& folder, std::initializer_list<std::string_view> labels) {
  uint64_t sum = 0;
  for (const std::string_view label : labels) sum += number_in(folder / "memory.stat", label).value_or(0);
  return sum;
}

}  // namespace

uint64_t memory_allowance(const Path& root) {
  const std::optional<uint64_t> available_kib = number_in(root / "proc/meminfo", "MemAvailable:");
  if (!available_kib) return UINT64_MAX;
  uint64_t memory = 1024 * *available_kib, both = UINT64_MAX;
  uint64_t swap = 1024 * number_in(root / "proc/meminfo", "SwapFree:").value_or(0);
  for (const Path& group : group_folders(root)) {
    const uint64_t cache = sum_of_statistics(group, {"active_file ", "inactive_file ", "slab_reclaimable "});
    memory = std::min(memory, room_under(group / "memory.max", group / "memory.current", cache));
    swap = std::min(swap, room_under(group / "memory.swap.max", group / "memory.swap.current"));
  }
  for (const Path& group : group_folders(root, "memory")) {
    const uint64_t cache = sum_of_statistics(group, {"total_active_file ", "total_inactive_file "});
    memory =
        std::min(memory, room_under(group / "memory.limit_in_bytes", group / "memory.usage_in_bytes", cache));
    both = std::min(both, room_under(group / "memory.memsw.limit_in_bytes",
                                     group / "memory.memsw.usage_in_bytes", cache));
  }
  return std::min(memory + swap, both);
}

uint64_t core_allowance(const Path& root) {
  uint64_t cores = UINT64_MAX;
  const auto apply = [&](uint64_t quota, uint64_t period) {
    if (quota > 0 && period > 0) cores = std::min(cores, ceil_div(quota, period));
  };
  for (const Path& group : group_folders(root)) {
    uint64_t quota = 0, period = 0;
    std::ifstream(group / "cpu.max") >> quota >> period;
    apply(quota, period);
  }
  for (const Path& group : group_folders(root, "cpu"))
    apply(number_in(group / "cpu.cfs_quota_us").value_or(0),
          number_in(group / "cpu.cfs_period_us").value_or(0));
  return cores;
}

}  // namespace zkgpu
