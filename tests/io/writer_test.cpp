#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "engine/io/matrices/matrix_reader.hpp"
#include "tests/io/files.hpp"

namespace zkgpu::io {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

Matrix counting(Shape shape) {
  Matrix matrix(shape);
  for (uint64_t i = 0; i < shape.elements(); ++i) matrix.set(i, i + 1);
  return matrix;
}

TEST(Writer, NestsJsonByShapeOrAsItsInputDid) {
  const auto json = [](uint64_t rows, uint64_t columns, uint64_t degree, std::optional<Nesting> nesting = {},
                       Layout layout = Layout::rows) {
    std::string text = written(counting({{}, rows, columns, degree, layout}), {Format::json, {}, nesting}, 3);
    std::erase_if(text, [](char c) { return c == '"' || c == ' ' || c == '\n'; });
    return text;
  };
  EXPECT_EQ(json(2, 1, 1), "[1,2]");
  EXPECT_EQ(json(2, 1, 2), "[[1,2],[3,4]]");
  EXPECT_EQ(json(1, 3, 1), "[[1,2,3]]");
  EXPECT_EQ(json(2, 2, 2), "[[[1,2],[3,4]],[[5,6],[7,8]]]");
  EXPECT_EQ(json(3, 2, 1, {}, Layout::columns), "[[1,2,3],[4,5,6]]");
  EXPECT_EQ(json(2, 2, 1, Nesting::flat), "[1,2,3,4]");
  EXPECT_EQ(json(2, 1, 1, Nesting::rows), "[[1],[2]]");
  EXPECT_EQ(json(1, 2, 2, Nesting::entries), "[[1,2],[3,4]]");
  EXPECT_EQ(json(1, 1, 1, Nesting::rows_of_entries), "[[[1]]]");
}

TEST(Writer, WritesEachFormatToTheByte) {
  const Matrix matrix = counting({FieldId::babybear, 2, 2});
  EXPECT_EQ(written(matrix, {Format::json}), "[[\"1\",\"2\"],\n [\"3\",\"4\"]]\n");
  EXPECT_EQ(written(matrix, {Format::text}), "1 2\n3 4\n");
  EXPECT_EQ(written(matrix, {Format::csv}), "1,2\n3,4\n");
  EXPECT_EQ(written(matrix, {Format::bin}), "\1\0\0\0\2\0\0\0\3\0\0\0\4\0\0\0"s);
  EXPECT_EQ(written(counting({}), {Format::bin, Form::montgomery}), "\xff\xff\xff\xff\0\0\0\0"s);
  EXPECT_EQ(written(counting({FieldId::bn254}), {Format::text, Form::montgomery}),
            "6350874878119819312338956282401532410528162663560392320966563075034087161851\n");
}

TEST(Writer, PrintsTheLongestElementsAcrossBlocks) {
  for (const Field& field : fields) {
    Matrix matrix({.type = field.id, .rows = 2'200'000 / field.element_bytes});
    const std::string largest = to_string(field.modulus - 1);
    std::string expected = "[[[\"";
    for (uint64_t i = 0; i < matrix.shape().rows; ++i) {
      matrix.set(i, field.modulus - 1);
      expected.append(largest).append(i + 1 < matrix.shape().rows ? "\"]],\n [[\"" : "\"]]]\n");
    }
    EXPECT_TRUE(written(matrix, {Format::json, {}, Nesting::rows_of_entries}) == expected) << field.name;
  }
}

TemporaryFiles* signalled_temporaries = nullptr;

class StagedOutput : public testing::TestWithParam<Staging> {
 protected:
  // Forking in place, as the default does, keeps the scratch folder. The children start no thread.
  void SetUp() override { std::ofstream(path) << "old"; }

  void replace(const std::string& name) {
    Output output(name, temporaries, GetParam());
    output.write("new");
    Output::commit(std::array{&output});
  }

  void expect_only(const std::string& contents) const {
    EXPECT_EQ(contents_of(path), contents);
    EXPECT_EQ(folder.entries(), 1);
  }

  ScratchFolder folder;
  std::string path = folder / "out";
  TemporaryFiles temporaries;
};

TEST_P(StagedOutput, ReplacesItsTargetOnlyAtCommit) {
  {
    Output output(path, temporaries, GetParam());
    output.write("abandoned");
    EXPECT_EQ(contents_of(path), "old");
  }
  expect_only("old");
  const Source mapped = Source::open(path);
  replace(path);
  expect_only("new");
  EXPECT_EQ(mapped.text(), "old");
}

TEST_P(StagedOutput, ReplacesAllTargetsOrNone) {
  {
    Output first(path, temporaries, GetParam()), fresh(folder / "fresh", temporaries, GetParam()),
        last(folder / "last", temporaries, GetParam());
    first.write("new");
    fs::create_directories(folder / "last/in the way");
    EXPECT_TRUE(refuses([&] { Output::commit(std::array{&first, &fresh, &last}); }, "last", Failure::system));
  }
  fs::remove_all(folder / "last");
  expect_only("old");
}

TEST_P(StagedOutput, KeepsTheModeAndFollowsLinks) {
  fs::permissions(path, fs::perms{0640});
  fs::create_symlink("out", folder / "link");
  fs::create_symlink("unborn", folder / "dangling");
  replace(folder / "link");
  replace(folder / "dangling");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(contents_of(path), "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms{0640});
  EXPECT_EQ(contents_of(folder / "unborn"), "new");
}

// A limit on the size of files fails the same calls as a full disk does.
TEST_P(StagedOutput, LeavesTheOldFileWhenThereIsNoRoom) {
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{1000, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const auto refused = refuses(
      [&] {
        Output output(path, temporaries, GetParam());
        MatrixWriter(output, {.rows = 1000}, {}).write(counting({.rows = 1000}).bytes());
        Output::commit(std::array{&output});
      },
      "File too large", Failure::system);
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(refused);
  expect_only("old");
}

TEST_P(StagedOutput, LeavesNothingAfterASignal) {
  const auto interrupted = [&] {
    signalled_temporaries = &temporaries;
    std::signal(SIGINT, [](int) {
      signalled_temporaries->remove_all();  // NOLINT(bugprone-signal-handler): it only calls unlink
      _exit(130);
    });
    Output output(path, temporaries, GetParam());
    output.write("half");
    std::raise(SIGINT);
  };
  EXPECT_EXIT(interrupted(), testing::ExitedWithCode(130), "");
  expect_only("old");
}

TEST_P(StagedOutput, SaysWhyAPathCannotBeWritten) {
  EXPECT_TRUE(refuses([&] { replace(folder / "none/out"); }, "No such file", Failure::system));
  EXPECT_TRUE(refuses([&] { replace(folder / "."); }, "Is a directory", Failure::system));
  fs::create_symlink("loop", folder / "loop");
  EXPECT_TRUE(refuses([&] { replace(folder / "loop"); }, "symbolic links", Failure::system));
}

TEST_P(StagedOutput, AppendsToAFileThatIsOpenAlready) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND);
  replace(fmt::format("/dev/fd/{}", descriptor));
  close(descriptor);
  expect_only("oldnew");
}

INSTANTIATE_TEST_SUITE_P(, StagedOutput, testing::Values(Staging::unnamed, Staging::named),
                         [](const auto& test) { return test.param == Staging::named ? "Named" : "Unnamed"; });

TEST(Output, WritesAPipeDirectlyAndReportsItsClosing) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  TemporaryFiles temporaries;
  Output output(folder / "pipe", temporaries);
  output.write("ab");
  std::array<char, 4> got{};
  EXPECT_EQ(read(reader, got.data(), got.size()), 2);
  close(reader);
  const auto handler = std::signal(SIGPIPE, SIG_IGN);
  EXPECT_TRUE(refuses([&] { output.write("c"); }, "cannot write", Failure::closed_pipe));
  std::signal(SIGPIPE, handler);
}

}  // namespace
}  // namespace zkgpu::io
