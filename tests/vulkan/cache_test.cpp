#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <map>
#include <sstream>

#include "engine/data/random.hpp"
#include "engine/vulkan/cache_file.hpp"
#include "tests/kernels/affine_plan.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

namespace fs = std::filesystem;
using Bytes = std::vector<std::byte>;

std::string text_of(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

void overwrite(const fs::path& path, const std::string& text) {
  std::ofstream(path, std::ios::binary) << text;
}

void expect_a_correct_run_with_the_cache_in(const fs::path& directory) {
  vulkan::Options options = options_for(Rig::native);
  options.cache_directory = directory;
  kernels::VulkanBackend device = open_backend(options);
  const Matrix operand = random_matrix(words(100), 1);
  EXPECT_TRUE(
      same_elements(run_plan(device, affine_plan(100), {operand}, words(100)), affine_result(operand)));
}

class Cache : public testing::Test {
 protected:
  Cache() { fs::create_directories(folder); }
  ~Cache() override { fs::remove_all(folder); }

  // A file that was replaced has another inode.
  [[nodiscard]] std::map<fs::path, ino_t> files() const {
    std::map<fs::path, ino_t> found;
    for (const fs::path& path : fs::directory_iterator(folder)) {
      struct stat status {};
      stat(path.c_str(), &status);
      found[path] = status.st_ino;
    }
    return found;
  }

  const fs::path folder = fs::path(testing::TempDir()) / ("zkgpu-cache-" + std::to_string(getpid()));
  const vulkan::CacheFile file{folder / "file", "key"};
  const Bytes contents = Bytes(40, std::byte{'\n'});
};

TEST_F(Cache, IsWrittenOnceForEachPipeline) {
  expect_a_correct_run_with_the_cache_in(folder);
  const auto written = files();
  EXPECT_EQ(written.size(), 2);
  expect_a_correct_run_with_the_cache_in(folder);
  EXPECT_EQ(files(), written);
}

TEST_F(Cache, IsReplacedWhenDamaged) {
  expect_a_correct_run_with_the_cache_in(folder);
  const fs::path path = files().begin()->first;
  const std::string whole = text_of(path);
  for (const std::string& damaged :
       {std::string(), whole.substr(0, whole.size() - 1), std::string(9000, 'x')}) {
    overwrite(path, damaged);
    expect_a_correct_run_with_the_cache_in(folder);
    EXPECT_EQ(text_of(path).size(), whole.size());
  }
}

TEST_F(Cache, IsDoneWithoutWhereItCannotBeWritten) {
  expect_a_correct_run_with_the_cache_in(folder);
  const fs::path path = files().begin()->first;
  expect_a_correct_run_with_the_cache_in(path / "under-a-file");

  fs::remove(path);
  fs::permissions(folder, fs::perms::owner_write, fs::perm_options::remove);
  expect_a_correct_run_with_the_cache_in(folder);
  fs::permissions(folder, fs::perms::owner_write, fs::perm_options::add);

  // Permissions do not stop root; a folder in the file's place does.
  fs::remove(path);
  fs::create_directory(path);
  expect_a_correct_run_with_the_cache_in(folder);
  EXPECT_EQ(files().size(), 2);
}

TEST_F(Cache, RejectsEveryChangedByteAndEveryCut) {
  file.write(contents);
  ASSERT_EQ(file.read(), contents);
  EXPECT_EQ((vulkan::CacheFile{file.path, "another key"}.read()), Bytes{});
  const std::string whole = text_of(file.path);
  for (size_t i = 0; i < whole.size(); ++i) {
    std::string changed = whole;
    changed[i] ^= 1;
    for (const std::string& damaged : {changed, whole.substr(0, i)}) {
      overwrite(file.path, damaged);
      EXPECT_EQ(file.read(), Bytes{}) << "at byte " << i;
    }
  }
  RecordProperty("faults", std::to_string(2 * whole.size()));
}

template <class Action>
void in_processes(int count, Action succeeds) {
  std::vector<pid_t> children;
  for (int i = 0; i < count; ++i) {
    children.push_back(fork());
    if (children.back() == 0) std::_Exit(succeeds(i) ? 0 : 1);
  }
  for (const pid_t child : children) {
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  }
}

TEST_F(Cache, IsAlwaysWholeWhileProcessesShareIt) {
  in_processes(4, [&](int process) {
    for (int round = 0; round < 40; ++round) {
      file.write(Bytes(50'000 + process, static_cast<std::byte>(process)));
      if (file.read().empty()) return false;
    }
    return true;
  });
  EXPECT_EQ(files().size(), 1);
}

TEST_F(Cache, KeepsTheOldFileWhenTheDiskIsFull) {
  file.write(contents);
  in_processes(1, [&](int /*process*/) {
    const rlimit small{1000, 1000};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    file.write(Bytes(5000));
    return true;
  });
  EXPECT_EQ(file.read(), contents);
  EXPECT_EQ(files().size(), 1);
}

}  // namespace
}  // namespace zkgpu::harness
