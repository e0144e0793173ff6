#include <array>

#include "cli/check/cases.hpp"
#include "cli/commands/commands.hpp"
#include "cli/task/step.hpp"
#include "engine/math/bits.hpp"

namespace zkgpu::cli {
namespace {

enum class Rows { power_of_two, one_fewer };

// Sizes count down from 2^last rows to 2^first. Most NTT sizes have pipelines of their own, and the strides
// bound the time that compiling them takes.
struct Sizes {
  int last;
  int stride;
};

struct Sweep {
  std::string_view name;
  std::string_view line;
  int first;
  Sizes on_gpu;
  Sizes on_cpu;
  Rows rows = Rows::power_of_two;
};

// clang-format off
constexpr auto sweeps = std::to_array<Sweep>({
    {"ntt-goldilocks", "ntt -f goldilocks", 0, {23, 1}, {19, 3}},
    {"ntt-goldilocks-inverse", "ntt -f goldilocks --inverse --coset --in-order bit-reversed", 0, {21, 3}, {14, 5}},
    {"ntt-babybear", "ntt -f babybear", 0, {23, 1}, {18, 3}},
    {"ntt-babybear-extension", "ntt -f babybear --width 7 --blowup 2 --coset --out-order bit-reversed",
     0, {17, 3}, {13, 5}},
    {"ntt-koalabear-columns", "ntt -f koalabear --width 3 --layout columns", 0, {19, 3}, {16, 5}},
    {"ntt-bn254", "ntt -f bn254", 0, {19, 3}, {13, 5}},
    {"ntt-bls12-381-inverse", "ntt -f bls12-381 --inverse", 0, {17, 5}, {10, 7}},
    {"ring-mul", "ring-mul -f goldilocks --degree 1024", 1, {10, 3}, {6, 5}, Rows::one_fewer},
    {"ring-mul-long", "ring-mul -f goldilocks --degree 2^14", 1, {4, 3}, {2, 1}, Rows::one_fewer},
    {"fri-fold-triton", "fri-fold --like triton --challenge 3,5,7", 1, {21, 1}, {17, 1}},
    {"fri-fold-plonky3", "fri-fold --like plonky3 -f koalabear --arity 4 --challenge 3,5,7,11", 2, {21, 1}, {18, 1}},
    {"merkle-poseidon2-bn254", "merkle --hash poseidon2-bn254 --width 18 --log-rows-per-query 1 --open 0",
     1, {15, 1}, {11, 2}},
    {"merkle-poseidon2-babybear", "merkle --hash poseidon2-babybear --width 33 --open 0", 0, {18, 1}, {14, 1}},
    {"merkle-poseidon2-koalabear", "merkle --hash poseidon2-koalabear --width 9 --layout columns --open 0",
     1, {18, 1}, {13, 1}, Rows::one_fewer},
    {"merkle-tip5", "merkle --hash tip5 --width 21 --open 0", 0, {17, 1}, {12, 1}},
    {"groth16-h-bellman", "groth16-h --like bellman", 1, {17, 7}, {10, 7}, Rows::one_fewer},
    {"groth16-h-snarkjs", "groth16-h --like snarkjs", 1, {16, 7}, {10, 7}},
    {"convert", "convert -f goldilocks --width 5 --out-order bit-reversed --out-layout columns", 0, {18, 1}, {16, 1}},
});
// clang-format on

std::vector<uint64_t> row_counts(const Sweep& sweep, const Sizes& sizes) {
  std::vector<uint64_t> counts;
  for (int log = sizes.last; log >= sweep.first; log -= sizes.stride) {
    counts.push_back(pow2(static_cast<unsigned>(log)) - (sweep.rows == Rows::one_fewer ? 1 : 0));
  }
  return counts;
}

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
  for (const Sweep& sweep : sweeps) {
    const std::string name = fmt::format("sweep/{}", sweep.name);
    if (!log.wants(name)) continue;
    const std::vector<uint64_t> sizes = row_counts(sweep, session.has_gpu() ? sweep.on_gpu : sweep.on_cpu);
    log.run(name,
            fmt::format("the reference, at {} sizes up to {} rows", sizes.size(), count_text(sizes.front())),
            [&] {
              for (const uint64_t rows : sizes) verify_size(sweep, rows, session);
            });
  }
}

}  // namespace zkgpu::cli
