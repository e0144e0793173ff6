#pragma once

#include <array>
#include <fstream>
#include <iostream>
#include <optional>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/io/files/descriptor.hpp"

namespace zkgpu::cli {

// Gives the names in a file, one a line, each as soon as its line has come. "-" is standard input.
class LineReader {
 public:
  explicit LineReader(const std::string& path) : name_(path == "-" ? "standard input" : escape(path)) {
    if (path == "-") return;
    file_.open(path);
    if (!file_) throw bad_input("cannot read {}: {}", name_, io::describe_errno(errno));
  }

  // Skips blank lines, and returns none at the end.
  std::optional<std::string> next() {
    std::istream& stream = file_.is_open() ? file_ : std::cin;
    std::array<char, longest_line> buffer{};
    while (stream.getline(buffer.data(), buffer.size())) {
      std::string_view line(buffer.data(), static_cast<size_t>(stream.gcount()) - (stream.eof() ? 0 : 1));
      if (line.find('\0') != line.npos)
        throw bad_input("{} is no list of names: it is binary, or UTF-16 text", name_);
      if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
      if (line = trim(line, " \t\r"); !line.empty()) return std::string(line);
    }
    if (stream.bad()) throw bad_input("cannot read {}", name_);
    if (!stream.eof())
      throw bad_input("{} is no list of names: a line is past the limit of {} bytes", name_,
                      longest_line - 1);
    return std::nullopt;
  }

 private:
  static constexpr size_t longest_line = 4096;

  std::string name_;
  std::ifstream file_;
};

}  // namespace zkgpu::cli
