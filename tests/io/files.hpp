#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>

#include "engine/base/error.hpp"
#include "engine/io/matrices/matrix_writer.hpp"

namespace zkgpu::io {

class ScratchFolder {
 public:
  ScratchFolder() : path_(std::filesystem::temp_directory_path() / "zkgpu-io-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("no scratch folder");
  }
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  [[nodiscard]] auto entries() const { return std::distance(std::filesystem::directory_iterator(path_), {}); }

 private:
  std::string path_;
};

inline std::string contents_of(const std::string& path) {
  std::ostringstream all;
  all << std::ifstream(path, std::ios::binary).rdbuf();
  return all.str();
}

// The file that a writer makes of a matrix that arrives in pieces of so many elements.
inline std::string written(const Matrix& matrix, const WriteOptions& options,
                           size_t piece_elements = 1 << 30) {
  const ScratchFolder folder;
  TemporaryFiles temporaries;
  Output output(folder / "out", temporaries);
  MatrixWriter writer(output, matrix.shape(), options);
  for (auto rest = matrix.bytes(); !rest.empty();) {
    const size_t bytes = std::min(rest.size(), piece_elements * matrix.shape().element_bytes());
    writer.write(rest.first(bytes));
    rest = rest.subspan(bytes);
  }
  Output::commit(std::array{&output});
  return contents_of(folder / "out");
}

// In storage order and parted by spaces, with p - x as -x where that is shorter.
inline std::string listed(const Matrix& matrix) {
  std::string text;
  for (uint64_t i = 0; i < matrix.shape().elements(); ++i) {
    const ElementType& type = matrix.shape().type;
    const Element negated = type.is_field() ? field_of(type.field()).negate(matrix.get(i)) : 0;
    if (i > 0) text += ' ';
    text += negated != 0 && negated < 1'000'000 ? fmt::format("-{}", to_string(negated))
                                                : to_string(matrix.get(i));
  }
  return text;
}

inline testing::AssertionResult refuses(const std::function<void()>& action, std::string_view part_of_message,
                                        Failure failure = Failure::input) {
  try {
    action();
  } catch (const Error& error) {
    if (error.failure() == failure &&
        std::string_view(error.what()).find(part_of_message) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "expected \"" << part_of_message << "\", got: " << error.what();
  }
  return testing::AssertionFailure() << "no error, where \"" << part_of_message << "\" was expected";
}

}  // namespace zkgpu::io
