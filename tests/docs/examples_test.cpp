// Runs the `console` blocks of each page, from the top and in one shell, and compares what they print.
#include <fmt/format.h>

#include "tests/cli/shell.hpp"
#include "tests/docs/pages.hpp"

namespace zkgpu::test {
namespace {

struct Example {
  std::string command;
  std::string printed{};  // on both streams
};

// A command follows "$ ", and goes on through the lines that are indented by two spaces or more.
std::vector<Example> examples_of(const std::string& page) {
  std::vector<Example> examples;
  bool in_block = false;
  for (const std::string& line : lines_of(page)) {
    if (line.starts_with("```") || !in_block) {
      in_block = line == "```console";
    } else if (line.starts_with("$ ")) {
      examples.push_back({line.substr(2) + "\n"});
    } else if (line.starts_with("  ")) {
      examples.at(examples.size() - 1).command += line.substr(2) + "\n";
    } else {
      examples.at(examples.size() - 1).printed += line + "\n";
    }
  }
  return examples;
}

std::vector<std::string> pages_with_examples() {
  std::vector<std::string> pages;
  for (const std::string& page : all_pages()) {
    if (!examples_of(page).empty()) pages.push_back(page);
  }
  return pages;
}

std::string test_name(const testing::TestParamInfo<std::string>& page) {
  std::string name = std::filesystem::path(page.param).stem();
  std::ranges::replace_if(name, std::not_fn(isalnum), '_');
  return name;
}

class Examples : public Shell, public testing::WithParamInterface<std::string> {
 protected:
  // A block of a job or a program opens with a comment that names its file.
  Examples() {
    const std::vector<std::string> lines = lines_of(GetParam());
    const std::array openings{"```yaml", "```c", "```python", "```cmake"};
    for (auto line = lines.begin();
         (line = std::find_first_of(line, lines.end(), openings.begin(), openings.end())) != lines.end();) {
      ++line;
      const std::string name = line->substr(line->find(' ') + 1);
      std::string contents;
      for (; *line != "```"; ++line) contents += *line + "\n";
      write(name, contents);
    }
  }
};

TEST_P(Examples, PrintWhatThePageShows) {
  const std::vector<Example> examples = examples_of(GetParam());
  std::string script = "ln -s \"$FIXTURES\" fixtures; export PARALLEL_HOME=$PWD\n";
  if (std::filesystem::path(ZKGPU_EXECUTABLE) == source_folder / "build/zkgpu") {
    script += "ln -s \"$FIXTURES/../dev\" dev\n";
  } else {
    // The real ./dev would make a build of its own.
    write("dev", "#!/bin/sh\n[ \"$1\" = run ] && shift && exec zkgpu \"$@\"\n");
    script += "chmod +x dev\n";
  }
  if (GetParam().ends_with(".3.md")) {
    script += "tree=$PWD/../installed; '" CMAKE "' --install '" BUILD_FOLDER
              "' --prefix $tree >/dev/null\n"
              "export LD_LIBRARY_PATH=$tree/" LIBRARY_FOLDER " PKG_CONFIG_PATH=$tree/" LIBRARY_FOLDER
              "/pkgconfig CMAKE_PREFIX_PATH=$tree PYTHONPATH=$tree/lib/python3/dist-packages\n"
              "python3() { '" PYTHON_WITH_NUMPY "' \"$@\"; }\n";
  }
  if (GetParam() == "README.md") script += "unset ZKGPU_DEVICE\n";
  for (size_t i = 0; i < examples.size(); ++i)
    script += fmt::format("{{ {1}}} >../{0} 2>&1 || echo failed >>../{0}\n", i, examples[i].command);
  output(script + "sed -i '/^zkgpu: note: no GPU found/d' ../[0-9]*");

  for (size_t i = 0; i < examples.size(); ++i) {
    const auto& [command, printed] = examples[i];
    const bool fails = contains(printed, "zkgpu: error: ");
    EXPECT_EQ(read(fmt::format("../{}", i)), printed + (fails ? "failed\n" : "")) << "$ " << command;
  }
}

INSTANTIATE_TEST_SUITE_P(Pages, Examples, testing::ValuesIn(pages_with_examples()), test_name);

TEST(Readme, OpensWithAnExampleThatNeedsNothingInstalled) {
  EXPECT_TRUE(examples_of("README.md").at(0).command.starts_with("./dev run ntt "));
}

}  // namespace
}  // namespace zkgpu::test
