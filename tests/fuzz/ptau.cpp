#include "engine/io/matrices/points.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  const auto source = io::Source::from_memory("a.ptau", input);
  for (const unsigned degree : {1U, 2U}) {
    allow_refusal([&] {
      require_on_curve(io::read_ptau(source, {io::ptau_curve(source).value(), degree}, 1 + input.size() % 8));
    });
  }
}
