// What a runner keeps from call to call on a real device, and what it must never touch.
#include <gtest/gtest.h>

#include "engine/data/random.hpp"
#include "engine/kernels/backend.hpp"
#include "engine/protocols/groth16/prover.hpp"
#include "engine/protocols/groth16/test_data.hpp"
#include "engine/reference/compute.hpp"
#include "engine/runner/devices.hpp"
#include "engine/runner/verify.hpp"
#include "tests/matrices.hpp"

namespace zkgpu {
namespace {

using enum FieldId;

class CountingDevice : public kernels::VulkanBackend {
 public:
  explicit CountingDevice(vulkan::Options options)
      : VulkanBackend(vulkan::Instance(), choose_device(list_devices(), "vulkan").value(),
                      std::move(options)) {}

  std::unique_ptr<Operation> prepare(const Problem& problem) override {
    ++plans;
    return VulkanBackend::prepare(problem);
  }

  Value upload(const Matrix& matrix) override {
    if (matrix.shape().type.is_field()) ++(executor().device().wipes() ? secret_uploads : open_uploads);
    return VulkanBackend::upload(matrix);
  }

  unsigned plans = 0, secret_uploads = 0, open_uploads = 0;
};

struct Counted {
  explicit Counted(vulkan::Options options = {})
      : device(new CountingDevice(std::move(options))), runner(std::unique_ptr<Backend>(device)) {
    runner.set_policy({.verify = true});
  }

  [[nodiscard]] uint64_t allocations() const { return device->executor().device().allocations_made(); }
  Data run(const Spec& spec, const Data& operand) { return runner.run(spec, {&operand, 1}).result.value(); }

  CountingDevice* device;
  Runner runner;
};

// These are the calls of a FRI prover, whose challenges and transcripts are new each time.
void run_round(Counted& counted, uint64_t seed) {
  const Data trace = random_matrix({koalabear, pow2(13), 1, 4}, seed);
  const Data codeword =
      counted.run(ntt_spec({.shift_kind = ShiftKind::generator, .blowup = 4}, trace.shape()), trace);
  const Data folded = counted.run(
      fri_fold_spec({.challenges = {{seed, 2, 3, 4}}, .arities = {32}, .shift = seed + 1}, codeword.shape()),
      codeword);
  counted.run(MerkleSpec{HashId::poseidon2_koalabear, Leaves::rows, 1, 9}, folded);
  Transcript transcript(HashId::poseidon2_koalabear, Duplex::plain);
  counted.run(EvaluateSpec{{seed, 2, 3, 4}, seed + 1}, codeword);
  counted.run(ReduceSpec{{{{seed, 2, 3, 4}, random_matrix({koalabear, 4, 1, 4}, seed)}},
                         {seed, 5, 6, 7},
                         {seed, 0, 0, 0},
                         seed + 1},
              codeword);
  transcript.observe(std::vector<Element>(seed, 1));
  counted.runner.run(grind_spec(transcript, 4 + seed), {});
}

TEST(Reuse, ARepeatedRunPlansAndAllocatesNothing) {
  // Under a cap every buffer has an allocation of its own, and without one small buffers share them.
  for (const std::optional<uint64_t> cap : {std::optional<uint64_t>{}, {pow2(26)}}) {
    unsigned tables_logged = 0;
    Counted counted({.max_memory = cap, .log = [&](const std::string& line) {
                       tables_logged += line.starts_with("table") ? 1 : 0;
                     }});
    run_round(counted, 1);
    const auto first = std::tuple(counted.device->plans, counted.allocations(), tables_logged);
    ASSERT_EQ(counted.device->plans, 6);
    ASSERT_GT(counted.allocations() * tables_logged, 0);
    for (uint64_t seed = 2; seed < 6; ++seed) run_round(counted, seed);
    EXPECT_EQ(std::tuple(counted.device->plans, counted.allocations(), tables_logged), first);
  }
}

// One plan that is right for every value holds none of them.
TEST(Reuse, AFactorOrAShiftIsAnArgumentAndNoPartOfAPlan) {
  for (const Shape& shape : {Shape{babybear, 8, 3}, {goldilocks, pow2(14)}, {bn254, pow2(11)}}) {
    Counted counted;
    const Data operand = random_matrix(shape, 1);
    for (const uint64_t secret : {1001, 1002, 1003}) {
      counted.run(ConvertSpec{secret}, operand);
      NttRequest request{.shift_kind = ShiftKind::given, .shift = secret};
      counted.run(ntt_spec(request, shape), operand);
      request.direction = Direction::inverse;
      counted.run(ntt_spec(request, shape), operand);
      request.direction = Direction::forward;
      request.blowup = 2;
      counted.run(ntt_spec(request, shape), operand);
    }
    EXPECT_EQ(counted.device->plans, 4);
  }
}

TEST(Reuse, AProofKeepsItsKeyAndNoCopyOfItsWitness) {
  Counted counted;
  const auto [key, witness] = squaring_chain(bn254, 16, 1);
  const Groth16Prover prover(key);
  const auto state = [&] {
    return std::tuple(counted.device->plans, counted.allocations(), counted.device->bytes_available());
  };
  prover.prove(counted.runner, witness);
  const auto first = state();
  for (int i = 0; i < 3; ++i) prover.prove(counted.runner, witness);
  EXPECT_EQ(state(), first);
  EXPECT_EQ(std::pair(counted.device->secret_uploads, counted.device->open_uploads), std::pair(4U, 0U));
}

TEST(Reuse, HeldResultsSurviveLaterRunsAndEviction) {
  const Shape shape{babybear, pow2(12), 20};
  const NttSpec spec = ntt_spec({}, shape);
  for (const std::optional<uint64_t> cap : {std::optional<uint64_t>{}, {5 * shape.bytes()}}) {
    Counted counted({.max_memory = cap, .test = {.poison_memory = true}});
    counted.runner.set_policy({});
    std::vector<Data> held;
    for (uint64_t seed = 0; seed < 12; ++seed) held.push_back(counted.run(spec, random_matrix(shape, seed)));
    // These push the transform out of the cache.
    for (uint64_t rows = 1; rows <= Runner::most_prepared; ++rows)
      counted.run(ConvertSpec{2}, random_matrix({babybear, rows}, 1));
    for (uint64_t seed = 0; seed < held.size(); ++seed) {
      EXPECT_EQ(compare(held[seed], reference::ntt(spec, random_matrix(shape, seed))).differing, 0) << seed;
    }
  }
}

TEST(Reuse, AResultOutlivesItsRunner) {
  const Matrix operand = random_matrix({babybear, 100}, 1);
  Counted* counted = new Counted;
  counted->runner.set_policy({});
  const Data result = counted->run(ConvertSpec{3}, operand);
  delete counted;
  EXPECT_EQ(compare(result, reference::convert({3}, operand)).differing, 0);
}

TEST(Refusals, MemoryThatTheDriverRefusesLeadsToSmallerParts) {
  const Data operand = random_matrix({babybear, pow2(12), 256}, 1);
  std::vector<std::string> log;
  vulkan::Options options{.max_memory = pow2(30),
                          .test = {.refused_from_bytes = operand.shape().bytes() / 5}};
  Runner runner(std::make_unique<CountingDevice>(options),
                [&](std::string_view line) { log.emplace_back(line); });
  const NttSpec spec = ntt_spec({}, operand.shape());
  EXPECT_EQ(compare(runner.run(spec, {&operand, 1}).result.value(), reference::ntt(spec, operand.matrix()))
                .differing,
            0);
  EXPECT_TRUE(log.back().starts_with("split into ")) << log.back();

  // One long column has no parts, and the driver's refusal is then the cause.
  const Data column = operand.reshaped({babybear, operand.shape().elements()});
  EXPECT_FAILURE(runner.run(ntt_spec({}, column.shape()), {&column, 1}), device_memory,
                 "ran out of memory trying to allocate");
}

}  // namespace
}  // namespace zkgpu
