#include <array>

#include "cli/check/cases.hpp"
#include "cli/commands/commands.hpp"
#include "cli/task/step.hpp"
#include "engine/math/bits.hpp"

namespace zkgpu::cli {
namespace {

// A GPU takes every power of two from 2^first to 2^last_on_gpu rows. A software device compiles slowly, so it
// takes every fourth, counting down from 2^last_on_cpu.
struct Sweep {
  std::string_view name;
  std::string_view line;
  int first;
  int last_on_gpu;
  int last_on_cpu;
};

constexpr auto sweeps = std::to_array<Sweep>({
    {"ntt-goldilocks", "ntt -f goldilocks", 0, 23, 19},
    {"ntt-goldilocks-inverse", "ntt -f goldilocks --inverse --coset --in-order bit-reversed", 0, 20, 14},
    {"ntt-babybear", "ntt -f babybear", 0, 23, 18},
    {"ntt-babybear-extension", "ntt -f babybear --width 7 --blowup 2 --coset --out-order bit-reversed", 0, 16,
     13},
    {"ntt-koalabear-columns", "ntt -f koalabear --width 3 --layout columns", 0, 18, 16},
    {"ntt-bn254", "ntt -f bn254", 0, 18, 13},
    {"ntt-bls12-381-inverse", "ntt -f bls12-381 --inverse", 0, 16, 10},
    {"ring-mul", "ring-mul -f goldilocks --degree 1024", 0, 10, 6},
    {"ring-mul-long", "ring-mul -f goldilocks --degree 2^14", 0, 4, 2},
    {"fri-fold-triton", "fri-fold --like triton --challenge 3,5,7", 1, 21, 17},
    {"fri-fold-plonky3", "fri-fold --like plonky3 -f koalabear --arity 4 --challenge 3,5,7,11", 2, 21, 18},
    {"merkle-poseidon2-bn254", "merkle --hash poseidon2-bn254 --width 18 --log-rows-per-query 1 --open 0", 1,
     15, 11},
    {"merkle-poseidon2-babybear", "merkle --hash poseidon2-babybear --width 33 --open 0", 0, 18, 14},
    {"merkle-poseidon2-koalabear", "merkle --hash poseidon2-koalabear --width 9 --layout columns --open 0", 0,
     18, 13},
    {"merkle-tip5", "merkle --hash tip5 --width 21 --open 0", 0, 17, 12},
    {"groth16-h-bellman", "groth16-h --like bellman", 0, 15, 10},
    {"groth16-h-snarkjs", "groth16-h --like snarkjs", 0, 15, 9},
    {"convert", "convert -f goldilocks --width 5 --out-order bit-reversed --out-layout columns", 0, 18, 16},
});

void verify_size(const Sweep& sweep, uint64_t rows, Session& session) {
  const std::string line = fmt::format("{} --random {}", sweep.line, count_text(rows));
  const Options options = options_of_line(line);
  try {
    Scope scope;
    Step(*find_command(options.usage().name), options, scope).run(session);
  } catch (const Error& error) {
    throw Error(error.failure(), fmt::format("zkgpu {} --verify: {}", line, error.what()));
  }
}

}  // namespace

void run_sweep(Session& session, CaseLog& log) {
  session.verify_from_now_on();
  const int stride = session.has_gpu() ? 1 : 4;
  for (const Sweep& sweep : sweeps) {
    const std::string name = fmt::format("sweep/{}", sweep.name);
    if (!log.wants(name)) continue;
    const int last = session.has_gpu() ? sweep.last_on_gpu : sweep.last_on_cpu;
    log.run(
        name,
        fmt::format("the reference, at {} sizes up to 2^{} rows", (last - sweep.first) / stride + 1, last),
        [&] {
          for (int log_rows = last; log_rows >= sweep.first; log_rows -= stride)
            verify_size(sweep, pow2(static_cast<unsigned>(log_rows)), session);
        });
  }
}

}  // namespace zkgpu::cli
