#include <algorithm>
#include <array>

#include "cli/bench/benchmark.hpp"
#include "cli/commands/commands.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::cli {
namespace {

// The sizes on a GPU fill it, yet let two cores verify them all in about a minute. A search has none.
struct Kernel {
  std::string_view label;
  std::string_view line;
  unsigned log_rows_on_gpu = 0;
  unsigned log_rows_on_cpu = 0;
};

constexpr auto kernels = std::to_array<Kernel>({
    {"ntt goldilocks", "ntt -f goldilocks", 24, 18},
    {"ntt babybear", "ntt -f babybear", 24, 18},
    {"ntt koalabear", "ntt -f koalabear", 24, 18},
    {"ntt bn254", "ntt -f bn254", 22, 14},
    {"ntt bls12-381", "ntt -f bls12-381", 22, 14},
    {"ntt babybear, blowup 2", "ntt -f babybear --width 64 --blowup 2 --coset --out-order bit-reversed", 18,
     12},
    {"ring-mul goldilocks", "ring-mul -f goldilocks --degree 1024", 14, 8},
    {"fri-fold triton", "fri-fold --like triton --challenge 3,5,7", 24, 18},
    {"fri-fold plonky3 babybear", "fri-fold --like plonky3 -f babybear --challenge 3,5,7,11", 24, 18},
    {"merkle poseidon2-bn254", "merkle --hash poseidon2-bn254 --width 16", 19, 12},
    {"merkle poseidon2-babybear", "merkle --hash poseidon2-babybear --width 64", 20, 13},
    {"merkle poseidon2-koalabear", "merkle --hash poseidon2-koalabear --width 64", 20, 13},
    {"merkle tip5", "merkle --hash tip5 --width 64", 19, 12},
    {"grind poseidon2-bn254", "grind --hash poseidon2-bn254"},
    {"grind poseidon2-babybear", "grind --hash poseidon2-babybear"},
    {"grind poseidon2-koalabear", "grind --hash poseidon2-koalabear"},
    {"groth16-h bellman", "groth16-h --like bellman", 20, 12},
    {"groth16-h snarkjs", "groth16-h --like snarkjs", 20, 12},
    {"permute poseidon2-babybear", "permute --hash poseidon2-babybear", 21, 15},
    {"convert goldilocks, transpose", "convert -f goldilocks --width 64 --out-layout columns", 18, 12},
});

}  // namespace

void survey(const Options& options, Session& session) {
  const Kernel longest =
      std::ranges::max(kernels, {}, [](const Kernel& kernel) { return kernel.label.size(); });
  Report report(options, session, longest.label.size());
  for (const Kernel& kernel : kernels) {
    Options line = options_of_line(fmt::format("{} --bench", kernel.line));
    const unsigned log_rows = session.has_gpu() ? kernel.log_rows_on_gpu : kernel.log_rows_on_cpu;
    if (log_rows > 0) line.add("random", count_text(pow2(log_rows)));
    Scope scope;
    Step step(*find_command(line.usage().name), line, scope);
    report.add(measure_if_it_fits(step, session, std::string(kernel.label)));
  }
}

}  // namespace zkgpu::cli
