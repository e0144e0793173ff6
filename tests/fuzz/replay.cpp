// Stands in for libFuzzer: gives a target each file of a folder, once.
#include <filesystem>

#include "tests/fuzz/fuzzing.hpp"

int main(int argc, char** argv) {
  zkgpu::fuzz::require(argc == 2 && !std::filesystem::is_empty(argv[1]), "a folder of seeds is named");
  for (const auto& seed : std::filesystem::directory_iterator(argv[1]))
    zkgpu::fuzz::try_input(zkgpu::io::Source::open(seed.path()).text());
}
