#include "engine/io/circom/symbols.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  std::map<uint64_t, std::string> names{{1, ""}};
  allow_refusal([&] {
    io::read_symbols(io::Source::from_memory("c.sym", input), {FieldId::bn254, 4}, names);
  });
  require(names.size() == 1 && input.find(names[1]) != input.npos, "a name from the file");
}
