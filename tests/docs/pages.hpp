// The README and the manual, as the Markdown that they are written in.
#pragma once

#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <vector>

namespace zkgpu::test {

inline const std::filesystem::path source_folder = ZKGPU_SOURCE_FOLDER;

// Relative to the source folder.
inline std::set<std::string> all_pages() {
  std::set<std::string> pages{"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source_folder / "man"))
    pages.insert("man/" + entry.path().filename().string());
  return pages;
}

inline std::vector<std::string> lines_of(const std::string& page) {
  std::ifstream file(source_folder / page);
  if (!file) throw std::runtime_error("there is no " + page);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

}  // namespace zkgpu::test
