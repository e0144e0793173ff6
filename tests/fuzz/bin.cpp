#include "tests/fuzz/fuzzing.hpp"

// The format is detected.
void zkgpu::fuzz::try_input(std::string_view input) { try_matrix(input, std::nullopt); }
