// Bad days, as the user sees them: the status, one line, the old output whole, and no file left behind.
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

const std::string transform = "zkgpu ntt -f babybear --random 2^18 ";
const std::string on_vulkan =
    "zkgpu convert -f babybear --random 64 --out-order bit-reversed --device vulkan -q ";

class Faults : public Shell {
 protected:
  Faults() {
    write("out.bin", "old");
    mkfifo(path("fifo").c_str(), 0600);
  }

  void expect_nothing_changed() const {
    EXPECT_EQ(read("out.bin"), "old");
    EXPECT_EQ(files(), (std::set<std::string>{"fifo", "out.bin"}));
  }

  void expect_only_the_reference(const std::string& setting) const {
    const Ending automatic = run(setting + " " + transform + "--device auto");
    EXPECT_EQ(automatic.out, output(transform));
    EXPECT_TRUE(contains(automatic.err, "using the CPU reference")) << automatic.err;
    EXPECT_TRUE(failed_with(run(setting + " " + transform + "--device gpu -o out.bin"), 3, "GPU"));
    EXPECT_TRUE(
        failed_with(run(setting + " " + transform + "--device auto --verify -o out.bin"), 2, "reference"));
    EXPECT_TRUE(contains(output(setting + " zkgpu devices"), "No Vulkan device"));
    expect_nothing_changed();
  }
};

TEST_F(Faults, AFullDisk) {
  EXPECT_TRUE(failed_with(run(transform + "> /dev/full"), 3, "No space left"));
  EXPECT_TRUE(failed_with(run("zkgpu --help > /dev/full"), 3, "No space left"));
  EXPECT_TRUE(failed_with(run("ulimit -f 100; " + transform + "-o out.bin"), 3, "out.bin"));
  EXPECT_TRUE(failed_with(run("ulimit -f 100; " + transform + "--to json -o out.bin"), 3, "out.bin"));
  EXPECT_TRUE(
      failed_with(run("zkgpu merkle --like openvm --random 8 -o out.bin --tree /dev/full"), 3, "/dev/full"));
  EXPECT_TRUE(failed_with(run("zkgpu merkle --like openvm --random 8 --tree /dev/full"), 3, "/dev/full"));
  expect_nothing_changed();
}

TEST_F(Faults, AnOutputThatCannotBeOpened) {
  EXPECT_TRUE(failed_with(run(transform + "-o absent/out.bin"), 3, "absent/out.bin"));
  EXPECT_TRUE(failed_with(run(transform + "-o ."), 3, "directory"));
  EXPECT_TRUE(failed_with(run(on_vulkan + ">&-"), 3, "standard output"));
  expect_nothing_changed();
}

TEST_F(Faults, AClosedPipe) {
  for (const std::string& writer : {transform, std::string("zkgpu gen -f bn254 --random 2^39 ")}) {
    const Ending ending = run(writer + "| true");
    EXPECT_TRUE(ending.status == 3 && ending.err.empty()) << ending;
  }
}

TEST_F(Faults, AnInterruptWhileWriting) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const pid_t child = start("exec zkgpu merkle --like openvm --random 2^13 -o out.bin --tree fifo");
    // The tree is more than a pipe holds, so its first byte finds the process between writing and renaming.
    std::ifstream tree(path("fifo"));
    tree.get();
    kill(child, signal);
    EXPECT_TRUE(failed_with(finish(child), 128 + signal, "interrupted"));
    expect_nothing_changed();
  }
}

TEST_F(Faults, AnInterruptWhileBothStreamsAreAFullPipe) {
  const pid_t child = start("exec zkgpu gen -f babybear --random 2^22 > fifo 2>&1");
  const int reader = open(path("fifo").c_str(), O_RDONLY);
  for (int held = 0; held < fcntl(reader, F_GETPIPE_SZ); sched_yield())
    ASSERT_EQ(ioctl(reader, FIONREAD, &held), 0);
  kill(child, SIGTERM);
  // The pipe hangs up once the process has ended.
  pollfd hang_up{reader, 0, 0};
  EXPECT_EQ(poll(&hang_up, 1, 20'000), 1);
  close(reader);
  EXPECT_EQ(finish(child).status, 128 + SIGTERM);
}

TEST_F(Faults, AnInputThatShrinksOnceMapped) {
  // The second operand is opened after the first is mapped.
  EXPECT_TRUE(failed_with(run("zkgpu gen -f babybear --random 2^18 -o ../a.bin\n"
                              "zkgpu ring-mul -f babybear --op add --degree 1 ../a.bin fifo -o out.bin &\n"
                              "{ : > ../a.bin; echo 1; } > fifo; wait $!"),
                          3, "cut short"));
  expect_nothing_changed();
}

TEST_F(Faults, TooLittleHostMemory) {
  const std::string limit = "ulimit -v 2000000; ";
  if (run(limit + "zkgpu --version").status != 0) GTEST_SKIP() << "a sanitizer needs more address space";
  EXPECT_TRUE(
      failed_with(run(limit + "zkgpu ntt -f bn254 --random 2^27 -o out.bin"), 3, "out of host memory"));
  expect_nothing_changed();
}

TEST_F(Faults, TooLittleDeviceMemory) {
  EXPECT_TRUE(failed_with(run(transform + "--device auto -q --max-memory 512K -o out.bin"), 3,
                          "524288 are available"));
  expect_nothing_changed();
  const std::string wide = "zkgpu ntt -f babybear --random 2^10 --width 256 ";
  EXPECT_EQ(output(wide + "--device auto --max-memory 512K"), output(wide));
}

TEST_F(Faults, NoLoader) {
  write("../libraries/libvulkan.so.1", "");
  write("../libraries/libvulkan.so", "");
  expect_only_the_reference("LD_LIBRARY_PATH=../libraries:$LD_LIBRARY_PATH");
}

TEST_F(Faults, NoDriver) {
  expect_only_the_reference("VK_DRIVER_FILES=absent.json VK_ICD_FILENAMES=absent.json");
}

TEST_F(Faults, ADamagedOrUnwritableCache) {
  const std::string cached = "export XDG_CACHE_HOME=$PWD/cache\n";
  const std::string expected = output(cached + on_vulkan + "--verify");
  ASSERT_FALSE(std::filesystem::is_empty(path("cache/zkgpu")));
  EXPECT_EQ(output(cached + "for file in cache/zkgpu/*; do printf damage | dd of=$file conv=notrunc; done\n" +
                   on_vulkan),
            expected);
  EXPECT_EQ(output(cached + "truncate -s 5 cache/zkgpu/*\n" + on_vulkan), expected);
  // Root may write anywhere, but not under a file.
  const Ending unwritable = run(cached + "rm -r cache/zkgpu; touch cache/zkgpu\n" + on_vulkan);
  EXPECT_EQ(unwritable.out, expected);
  EXPECT_EQ(unwritable.err, "");
}

TEST_F(Faults, SeveralProcessesShareACache) {
  output("export XDG_CACHE_HOME=$PWD/cache; seq 6 | xargs -P 6 -I{} " + on_vulkan + "--verify -o {}.bin");
  EXPECT_EQ(read("6.bin"), output(on_vulkan));
  EXPECT_EQ(output("ls -A cache/zkgpu | wc -l"), "1\n");
}

}  // namespace
}  // namespace zkgpu::test
