#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) { try_matrix(input, io::Format::hex); }
