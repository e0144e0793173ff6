// Scripts and stored files keep working. Each folder of tests/cli/releases has files that a release wrote or
// read, a script, and what that release printed for it.
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

using Releases = Shell;

TEST_F(Releases, TheirScriptsPrintWhatTheyDid) {
  const std::filesystem::path releases = ZKGPU_SOURCE_FOLDER "/tests/cli/releases";
  ASSERT_TRUE(std::filesystem::exists(releases / "0.2"));
  for (const auto& release : std::filesystem::directory_iterator(releases)) {
    for (const std::string device : {"cpu", "vulkan"}) {
      output("rm -rf ./*; cp '" + release.path().string() + "'/* .");
      EXPECT_EQ(output("ZKGPU_DEVICE=" + device + " bash script.sh"), read("printed.txt"))
          << release << " on " << device;
    }
  }
}

}  // namespace
}  // namespace zkgpu::test
