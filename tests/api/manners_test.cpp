// The library is a guest in its caller's process.
#include <dlfcn.h>
#include <malloc.h>

#include <csignal>
#include <future>
#include <latch>
#include <thread>

#include "tests/api/handles.hpp"
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

using namespace std::chrono_literals;

// The transform of a constant column c of n rows is n c, then zeros.
void transform_constant(const Context& context, uint32_t constant, uint32_t rows) {
  const Value column =
      upload(context, {ZKGPU_BABYBEAR, 0, rows}, bytes_of(std::vector<uint32_t>(rows, constant)));
  std::vector<uint32_t> expected(rows);
  expected[0] = constant * rows;
  ASSERT_TRUE(download(made_by(zkgpu_ntt, column.get(), nullptr)) == bytes_of(expected));
}

auto entries_of(const char* folder) { return std::distance(std::filesystem::directory_iterator(folder), {}); }

TEST(Manners, AnyThreadMayCallAndFree) {
  Context context = open_context({.device = "vulkan"});
  std::latch all_have_failed(6);
  std::vector<std::future<Value>> results;
  for (uint32_t thread = 1; thread <= 6; ++thread) {
    results.push_back(std::async(std::launch::async, [context, thread, &all_have_failed] {
      for (int call = 0; call < 100; ++call) transform_constant(context, thread, 64);
      zkgpu_value* none = nullptr;
      const zkgpu_shape shape{ZKGPU_BABYBEAR, 0, thread};
      zkgpu_upload(context.get(), &shape, 0, "", 0, &none);
      all_have_failed.arrive_and_wait();
      EXPECT_TRUE(contains(zkgpu_last_error(), "where " + std::to_string(4 * thread)));
      return upload(context, {ZKGPU_BABYBEAR, 0, 1}, bytes_of({thread}));
    }));
  }
  context.reset();
  // The values outlive the context's handle, and the last to be freed closes the device.
  std::vector<std::jthread> readers;
  for (uint32_t thread = 1; thread <= 6; ++thread) {
    readers.emplace_back([thread, value = results[thread - 1].get()]() mutable {
      EXPECT_EQ(download(std::exchange(value, nullptr)), bytes_of({thread}));
    });
  }
}

TEST(Manners, NoThreadSpinsBetweenCalls) {
  const Context context = open_context({.threads = 4, .device = "cpu"});
  const auto threads_before = entries_of("/proc/self/task");
  transform_constant(context, 1, 1 << 20);
  EXPECT_EQ(entries_of("/proc/self/task"), threads_before + 3);
  std::this_thread::sleep_for(100ms);
  const std::clock_t start = std::clock();
  std::this_thread::sleep_for(500ms);
  EXPECT_LT(std::clock() - start, CLOCKS_PER_SEC / 10);
}

TEST(Manners, AThousandContextsLeaveNothingBehind) {
  const auto use_contexts = [](int count) {
    for (int i = 0; i < count; ++i)
      transform_constant(open_context({.threads = 2, .device = i % 20 == 0 ? "vulkan" : "cpu"}), 3,
                         i % 20 == 1 ? 1 << 17 : 2);
  };
  use_contexts(100);
  const auto handles = [] { return std::pair(entries_of("/proc/self/fd"), entries_of("/proc/self/task")); };
  const auto handles_before = handles();
  const size_t heap_before = mallinfo2().uordblks;
  use_contexts(1000);
  EXPECT_EQ(handles(), handles_before);
  EXPECT_LT(mallinfo2().uordblks, heap_before + 100'000);
}

TEST(Manners, AChildOfForkIsRefusedAndNeverWaits) {
  for (const char* device : {"cpu", "vulkan"}) {
    Context context = open_context({.threads = 2, .device = device});
    transform_constant(context, 1, 1 << 17);
    Value value = upload(context, {ZKGPU_BABYBEAR, 0, 1}, bytes_of({5}));
    const pid_t child = fork();
    if (child == 0) {
      alarm(20);
      const bool is_refused = zkgpu_wait(context.get()) != ZKGPU_OK && contains(zkgpu_last_error(), "fork");
      value.reset();
      context.reset();
      _exit(is_refused ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0) << device;
    EXPECT_EQ(download(value), bytes_of({5}));
  }
}

// The slow exit handler gives a driver's thread the time to meet what the earlier ones have destroyed.
TEST(Manners, AProgramMayExitWithWorkQueued) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto commit_and_exit = [] {
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    std::atexit([] { std::this_thread::sleep_for(1s); });
    const Context context = open_context({.device = "vulkan", .like = "plonky3", .cache_folder = ""});
    const Value value = upload(context, {ZKGPU_BABYBEAR, 0, 64}, std::string(256, 0));
    const zkgpu_value* const matrix = value.get();
    zkgpu_tree* tree = nullptr;
    std::exit(zkgpu_commit(&matrix, 1, nullptr, &tree));
  };
  EXPECT_EXIT(commit_and_exit(), testing::ExitedWithCode(ZKGPU_OK), "");
}

TEST(Manners, DriversStayLoadedAfterTheLastContext) {
  open_context({.device = "vulkan"});
  EXPECT_NE(dlopen("libvulkan.so.1", RTLD_NOW | RTLD_NOLOAD), nullptr);
}

TEST(Manners, SignalsAndStreamsStayTheCallers) {
  const auto handlers = [] {
    std::vector<void (*)(int)> all;
    for (int number = 1; number < SIGRTMIN; ++number) {
      struct sigaction action {};
      sigaction(number, nullptr, &action);
      all.push_back(action.sa_handler);
    }
    return all;
  };
  const auto before = handlers();
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  std::vector<std::string> lines;
  const auto keep_line = [](void* user, const char* line) {
    static_cast<std::vector<std::string>*>(user)->emplace_back(line);
  };
  transform_constant(open_context({.verify = 1, .log = keep_line, .user = &lines}), 1, 4);
  zkgpu_wait(nullptr);
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
  EXPECT_FALSE(lines.empty());
  EXPECT_EQ(handlers(), before);
}

using Symbols = Shell;

TEST_F(Symbols, AreTheHeadersFunctionsAndNoOthers) {
  EXPECT_EQ(output("nm -D --defined-only '" ZKGPU_LIBRARY "' | cut -d ' ' -f 3 | sort"),
            output("grep -oP '^[a-z].*?\\Kzkgpu_\\w+(?=\\()' $FIXTURES/../engine/api/zkgpu.h | sort"));
  EXPECT_EQ(
      output(
          "nm -D --undefined-only '" ZKGPU_LIBRARY
          "' > imports; grep -cE ' (_?exit|_Exit|sigaction|signal|setenv|stdout|stderr)@' imports || true"),
      "0\n");
}

TEST_F(Symbols, TheHeaderIsPlainC) {
  output("cc -std=c99 -pedantic -Wall -Wextra -Werror -fsyntax-only -x c $FIXTURES/../engine/api/zkgpu.h");
}

}  // namespace
}  // namespace zkgpu::test
