#include "engine/io/circom/ptau.hpp"

#include "engine/io/matrices/points.hpp"
#include "engine/protocols/groth16/keys/powers.hpp"
#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  const auto source = io::Source::from_memory("a.ptau", input);
  for (const unsigned degree : {1U, 2U}) {
    allow_refusal([&] {
      require_on_curve(io::read_ptau(source, {io::ptau_curve(source).value(), degree}, 1 + input.size() % 8));
    });
  }
  allow_refusal([&] {
    const PowersOfTau ptau = io::read_powers_of_tau(source);
    require_round_trip(io::ptau_file(ptau),
                       [](const io::Source& again) { return io::ptau_file(io::read_powers_of_tau(again)); });
    check_ceremony(ptau, false);
  });
}
