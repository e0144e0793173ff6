// Runs shell commands as a user would: in a fresh folder, with the built zkgpu on the PATH.
#pragma once

#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>

namespace zkgpu::test {

struct Ending {
  int status;  // as a shell reports it: 128 + the signal where one ended the process
  std::string out;
  std::string err;
};

inline std::ostream& operator<<(std::ostream& stream, const Ending& ending) {
  return stream << "status " << ending.status << "\nout: " << ending.out.substr(0, 2000)
                << "\nerr: " << ending.err;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// With that status, no result, and one line that holds `words`.
inline testing::AssertionResult failed_with(const Ending& ending, int status, std::string_view words) {
  const bool is_one_line =
      std::ranges::count(ending.err, '\n') == 1 && ending.err.starts_with("zkgpu: error: ");
  if (ending.status == status && ending.out.empty() && is_one_line && contains(ending.err, words))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "expected status " << status << " and '" << words << "', but got "
                                     << ending;
}

// The device is the reference unless a command says otherwise. $FIXTURES is the folder of fixtures.
class Shell : public testing::Test {
 protected:
  Shell() {
    std::string name = std::filesystem::temp_directory_path() / "zkgpu-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
    root_ = name;
    std::filesystem::create_directory(path(""));
  }
  ~Shell() override { std::filesystem::remove_all(root_); }

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return root_ / "work" / name; }

  void write(const std::string& name, std::string_view contents) const {
    std::filesystem::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << contents;
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream contents;
    contents << std::ifstream(path(name), std::ios::binary).rdbuf();
    return contents.str();
  }

  // Hidden ones too.
  [[nodiscard]] std::set<std::string> files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path("")))
      names.insert(entry.path().filename());
    return names;
  }

  // A pipeline fails if any part of it does.
  [[nodiscard]] pid_t start(const std::string& script) const {
    std::string text =
        "cd '" + path("").string() + "'; exec </dev/null >../out 2>../err; set -o pipefail\n" +
        "export PATH='" + std::filesystem::path(ZKGPU_EXECUTABLE).parent_path().string() + "':$PATH\n" +
        "export ZKGPU_DEVICE=cpu FIXTURES='" ZKGPU_SOURCE_FOLDER "/fixtures' TERM=xterm NO_COLOR=\n" + script;
    std::string shell = "bash";
    std::string flag = "-c";
    const std::array<char*, 4> words{shell.data(), flag.data(), text.data(), nullptr};

    // Whatever started the tests may have left signals ignored.
    posix_spawnattr_t attributes;
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words[0], nullptr, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    if (error != 0) throw std::runtime_error("cannot start bash");
    return child;
  }

  [[nodiscard]] Ending finish(pid_t child) const {
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../out"), read("../err")};
  }

  [[nodiscard]] Ending run(const std::string& script) const { return finish(start(script)); }

  // The standard output of commands that must all succeed.
  std::string output(const std::string& script) const {  // NOLINT(modernize-use-nodiscard): it checks too
    const Ending ending = run("set -e\n" + script);
    EXPECT_EQ(ending.status, 0) << script << "\n" << ending;
    return ending.out;
  }

  // All three streams are a terminal, and `out` is what it shows. Once that holds `cue`, Enter is pressed.
  [[nodiscard]] Ending run_on_terminal(const std::string& script, std::string cue = "") const {
    const int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (master < 0 || grantpt(master) != 0 || unlockpt(master) != 0)
      throw std::runtime_error("cannot open a terminal");
    const pid_t child = start("exec <>" + std::string(ptsname(master)) + " >&0 2>&0\n" + script);
    std::string shown;
    std::array<char, 4096> piece{};
    for (ssize_t length = 0; (length = ::read(master, piece.data(), piece.size())) > 0;) {
      shown.append(piece.data(), static_cast<size_t>(length));
      if (!cue.empty() && shown.find(cue) != std::string::npos && ::write(master, "\n", 1) == 1) cue.clear();
    }
    Ending ending = finish(child);
    close(master);
    ending.out = shown;
    return ending;
  }

 private:
  std::filesystem::path root_;
};

}  // namespace zkgpu::test
