#include "engine/base/control_groups.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>

namespace zkgpu {
namespace {

class ControlGroups : public testing::Test {
 protected:
  // The host has 1000 KiB of memory available, and 500 KiB of swap.
  ControlGroups() { write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    1000 kB\nSwapFree: 500 kB"); }
  ~ControlGroups() override { std::filesystem::remove_all(root); }

  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << "\n";
  }
  void set(const std::string& name, const std::string& text) const { write("sys/fs/cgroup/" + name, text); }

  std::filesystem::path root = testing::TempDir() + "zkgpu-groups-" + std::to_string(getpid());
};

TEST_F(ControlGroups, WithNoneTheHostIsTheLimit) {
  EXPECT_EQ(memory_allowance(root), 1500 * 1024);
  EXPECT_EQ(core_allowance(root), UINT64_MAX);
}

TEST_F(ControlGroups, Version2CountsTheWholeGroupAndItsAncestorsButNotTheirCache) {
  write("proc/self/cgroup", "0::/jobs/a:b");
  set("jobs/a:b/memory.max", "max");
  set("jobs/memory.max", "10000");
  set("jobs/memory.current", "7000");
  set("jobs/memory.stat", "anon 4000\nfile 3000\nshmem 1000\ninactive_file 1500\nactive_file 500");
  EXPECT_EQ(memory_allowance(root), 5000 + 500 * 1024);
  set("jobs/a:b/memory.swap.max", "300");
  set("jobs/a:b/memory.swap.current", "100");
  EXPECT_EQ(memory_allowance(root), 5200);
  set("jobs/memory.swap.max", "0");
  set("jobs/memory.current", "13000");
  EXPECT_EQ(memory_allowance(root), 0);

  set("jobs/a:b/cpu.max", "max 100000");
  EXPECT_EQ(core_allowance(root), UINT64_MAX);
  set("jobs/cpu.max", "150000 100000");
  EXPECT_EQ(core_allowance(root), 2);
}

TEST_F(ControlGroups, Version1HasAHierarchyForEachController) {
  write("proc/self/cgroup", "5:cpuset:/other\n4:memory:/slurm/job\n3:cpu,cpuacct:/slurm\n0::/");
  set("memory/memory.limit_in_bytes", "9223372036854771712");
  set("memory/slurm/job/memory.limit_in_bytes", "10000");
  set("memory/slurm/job/memory.usage_in_bytes", "7000");
  set("memory/slurm/job/memory.stat", "inactive_file 1\ntotal_inactive_file 1500\ntotal_active_file 500");
  EXPECT_EQ(memory_allowance(root), 5000 + 500 * 1024);
  set("memory/slurm/job/memory.memsw.limit_in_bytes", "11000");
  set("memory/slurm/job/memory.memsw.usage_in_bytes", "7500");
  EXPECT_EQ(memory_allowance(root), 5500);

  for (const std::string group : {"cpu/", "cpu/other/", "cpu/slurm/"})
    set(group + "cpu.cfs_period_us", "100000");
  set("cpu/cpu.cfs_quota_us", "-1");
  set("cpu/other/cpu.cfs_quota_us", "100000");
  set("cpu/slurm/cpu.cfs_quota_us", "400000");
  EXPECT_EQ(core_allowance(root), 4);
}

TEST_F(ControlGroups, AContainerMaySeeItsOwnGroupAsTheTop) {
  write("proc/self/cgroup", "4:memory:/docker/1234");
  set("memory/memory.memsw.limit_in_bytes", "4096");
  EXPECT_EQ(memory_allowance(root), 4096);
}

}  // namespace
}  // namespace zkgpu
