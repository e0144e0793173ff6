#include "engine/runner/runner.hpp"

#include <gtest/gtest.h>

#include "engine/base/bits.hpp"
#include "engine/data/random.hpp"
#include "engine/ops/grind.hpp"
#include "engine/ops/merkle.hpp"
#include "engine/ops/spec.hpp"
#include "engine/protocols/fri/grinding.hpp"
#include "engine/reference/backend.hpp"
#include "engine/reference/compute.hpp"
#include "engine/runner/devices.hpp"
#include "engine/runner/verify.hpp"
#include "tests/matrices.hpp"

namespace zkgpu {
namespace {

using enum FieldId;

// The reference, with only so much memory, which it accounts for. Each run takes a millisecond.
class SmallDevice : public Backend {
 public:
  explicit SmallDevice(uint64_t bytes) : free_(bytes) {}

  [[nodiscard]] DeviceIdentity identity() const override { return {"small", DeviceType::discrete, ""}; }
  [[nodiscard]] uint64_t footprint(const Shape& shape) const override { return shape.bytes(); }
  [[nodiscard]] uint64_t bytes_available() const override { return free_; }

  std::unique_ptr<Operation> prepare(const Problem& problem) override {
    ++prepared;
    return std::make_unique<Accounted>(*this, problem);
  }

  void wait() override {}
  Value upload(const Matrix& matrix) override {
    ++transfers;
    return held(inner_->upload(matrix));
  }
  Matrix download(const Value& value) override {
    ++transfers;
    return inner_->download(value);
  }
  void stream(const Value& value, const ByteSink& sink) override {
    const Matrix matrix = inner_->download(value);
    const size_t step = value.shape.element_bytes();
    for (size_t at = 0; at < matrix.bytes().size(); at += step) sink(matrix.bytes().subspan(at, step));
  }
  std::vector<Matrix> download_rows(std::span<const Selection<Value>> selections) override {
    return inner_->download_rows(selections);
  }

  unsigned prepared = 0;
  unsigned runs = 0;
  unsigned transfers = 0;
  uint64_t search_error = 0;

 private:
  struct Accounted : Operation {
    Accounted(SmallDevice& owner, const Problem& problem)
        : device(owner),
          inner(owner.inner_->prepare(problem)),
          result(result_shape(problem.spec, problem.operands)) {}

    [[nodiscard]] uint64_t bytes_needed() const override { return result ? result->bytes() : 0; }

    Outcome<Value> run(const Spec& spec, std::span<const Value> operands, const Progress& progress) override {
      ++device.runs;
      const Outcome<Value> outcome = inner->run(spec, operands, progress);
      if (outcome.found) return {.found = *outcome.found + device.search_error};
      return outcome.result ? Outcome<Value>{device.held(*outcome.result)} : outcome;
    }

    std::vector<double> sample_ms(const Spec& /*spec*/, std::span<const Value> /*operands*/,
                                  size_t count) override {
      return std::vector<double>(count, 1);
    }

    SmallDevice& device;
    std::unique_ptr<Operation> inner;
    std::optional<Shape> result;
  };

  Value held(const Value& value) {
    if (value.shape.bytes() > free_) throw std::logic_error("the runner overfilled the device");
    free_ -= value.shape.bytes();
    return {value.shape, {value.storage.get(), [this, value](Storage*) { free_ += value.shape.bytes(); }}};
  }

  std::unique_ptr<Backend> inner_ = reference::make_backend();
  uint64_t free_;
};

struct Small {
  explicit Small(uint64_t bytes) : device(new SmallDevice(bytes)), runner(std::unique_ptr<Backend>(device)) {}
  SmallDevice* device;
  Runner runner;
};

std::vector<Data> random_operands(const std::vector<Shape>& shapes) {
  std::vector<Data> operands;
  for (const Shape& shape : shapes) operands.emplace_back(random_matrix(shape, operands.size()));
  return operands;
}

// At every budget from the whole down to `least_bytes`, under which it is refused before any work.
void expect_splits(const Spec& spec, const std::vector<Shape>& shapes, uint64_t least_bytes) {
  const std::vector<Data> operands = random_operands(shapes);
  SmallDevice any(0);
  const uint64_t whole = bytes_needed(any, {spec, shapes});
  for (uint64_t bytes = least_bytes; bytes < 2 * whole; bytes += bytes / 2) {
    Small small(bytes);
    ASSERT_TRUE(small.runner.fits(spec, shapes)) << bytes;
    EXPECT_NO_THROW(verify(spec, operands, small.runner.run(spec, operands))) << bytes;
    EXPECT_EQ(small.device->runs > 1, bytes < whole) << bytes;
  }
  Small small(least_bytes - 1);
  EXPECT_FALSE(small.runner.fits(spec, shapes));
  EXPECT_FAILURE(small.runner.run(spec, operands), device_memory,
                 fmt::format("{} bytes at once and {} are", least_bytes, least_bytes - 1));
  EXPECT_EQ(small.device->runs, 0);
}

TEST(Splitting, TransformsByColumns) {
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    const Shape shape{goldilocks, 8, 5, 3, layout};
    expect_splits(ntt_spec({.direction = Direction::inverse}, shape), {shape}, 16 * 8);
    expect_splits(
        ntt_spec({.shift_kind = ShiftKind::generator, .blowup = 4, .out_order = Order::bit_reversed}, shape),
        {shape}, 40 * 8);
  }
}

TEST(Splitting, WorksRowByRow) {
  expect_splits(RingMulSpec{}, {{babybear, 11, 8}, {babybear, 11, 8}}, 3 * 32);
  expect_splits(RingMulSpec{RingOp::subtract}, {{bn254, 7, 3}, {bn254, 1, 3}}, 3 * 96);
  expect_splits(PermuteSpec{PermutationId::tip5}, {{goldilocks, 9, 16}}, 2 * 128);
  expect_splits(ConvertSpec{5, false, Layout::columns}, {{babybear, 13, 3, 2}}, 2 * 24);
  expect_splits(ConvertSpec{5, true, Layout::rows}, {{babybear, 32, 3, 2, Layout::columns}}, 2 * 24);
}

TEST(Splitting, FoldsByCosetsAndInStages) {
  for (const Order order : {Order::natural, Order::bit_reversed}) {
    for (const uint64_t arity : {2U, 8U, 64U}) {
      const Shape shape{goldilocks, 64, 1, 3};
      FriFoldRequest request{.challenges = {{3, 5, 7}}, .arities = {arity}, .order = order};
      expect_splits(fri_fold_spec(request, shape), {shape}, 3 * 24);
      request.root = field_of(goldilocks).power(field_of(goldilocks).root(9), 5);
      request.modulus = {2, 3, 4};
      expect_splits(fri_fold_spec(request, shape), {shape}, 3 * 24);
    }
  }
}

TEST(Splitting, BuildsTreesByRangesOfLeaves) {
  const auto expect_tree = [](TreeParameters tree, const Shape& shape, uint64_t least_bytes) {
    tree.matrices = sizes_of({&shape, 1});
    expect_splits(merkle_spec(tree), {shape}, least_bytes);
  };
  for (const uint64_t rows : {17U, 37U, 64U})
    expect_tree({.hash = HashId::poseidon2_koalabear}, {koalabear, rows, 20}, 5 * 32);
  expect_tree({.hash = HashId::poseidon2_bn254, .log_rows_per_leaf = 2, .cap_height = 1},
              {babybear, 64, 5, 4, Layout::columns}, 4 * 80 + 32);
  expect_tree({.hash = HashId::tip5, .leaves = Leaves::digests}, {goldilocks, 32, 5}, 5 * 40);
  expect_tree({.hash = HashId::tip5, .cap_height = 3}, {goldilocks, 8, 2}, 16 + 40);
}

TEST(Splitting, TakesEachMatrixInTheStageThatReachesItsLevel) {
  const std::vector<Shape> shapes{{babybear, 5, 2},
                                  {babybear, 37, 9},
                                  {babybear, 1, 3},
                                  {babybear, 19, 1},
                                  {babybear, 37, 2, 1, Layout::columns}};
  for (const HashId hash : {HashId::poseidon2_babybear, HashId::keccak_babybear})
    expect_splits(merkle_spec({hash, sizes_of(shapes)}), shapes, 5 * 32 + 12);
}

TEST(Splitting, EvaluatesByColumnsAndReducesByCosets) {
  for (const Order order : {Order::natural, Order::bit_reversed}) {
    const Shape shape{goldilocks, 16, 3};
    expect_splits(EvaluateSpec{{3, 5}, 7, order, 1}, {shape}, 16 * 8 + 16);
    expect_splits(ReduceSpec{{{{3, 5}, random_matrix({goldilocks, 3, 1, 2}, 1)}}, {4, 6}, {8, 9}, 7, order},
                  {shape, {goldilocks, 16, 2}}, 24 + 2 * 16);
  }
}

TEST(Splitting, RefusesH) {
  const std::vector<Shape> shapes(2, {bn254, 8});
  expect_splits(groth16_h_spec({}, shapes[0]), shapes, 3 * 8 * 32);
}

TEST(Splitting, NamesTheRowOfTheWhole) {
  Matrix c({bn254, 100});
  const std::vector<Data> operands{Matrix(c.shape()), Matrix(c.shape()), c};
  EXPECT_EQ(Small(1000).runner.run(ConstraintCheckSpec{}, operands).found, std::nullopt);
  c.set(77, 1);
  c.set(99, 1);
  EXPECT_EQ(Small(1000).runner.run(ConstraintCheckSpec{}, operands).found, 77);
}

TEST(Runner, EvictsOnlyWhatWasUsedLeastRecently) {
  const Shape shape{babybear, 16};
  Small small(3 * shape.bytes());
  std::vector<Data> chain = random_operands({shape});
  const auto step = [&] { chain.push_back(*small.runner.run(ConvertSpec{2}, {&chain.back(), 1}).result); };
  step();
  step();
  EXPECT_EQ(small.device->transfers, 1);
  step();
  // The first operand still has its copy on the host, so it leaves with no transfer.
  EXPECT_EQ(small.device->transfers, 1);
  step();
  EXPECT_EQ(small.device->transfers, 2);
  for (unsigned i = 0; i < chain.size(); ++i) {
    EXPECT_EQ(elements_of(chain[i].matrix()), elements_of(reference::convert({pow2(i)}, chain[0].matrix())));
  }
}

TEST(Runner, KeepsOnlySoManyOperations) {
  Small small(1 << 20);
  const auto convert = [&](uint64_t rows) {
    small.runner.run(ConvertSpec{2}, random_operands({{babybear, rows}}));
  };
  for (uint64_t rows = 1; rows <= Runner::most_prepared + 1; ++rows) convert(rows);
  convert(2);
  EXPECT_EQ(small.device->prepared, Runner::most_prepared + 1);
  convert(1);
  EXPECT_EQ(small.device->prepared, Runner::most_prepared + 2);
}

TEST(Grinding, DoesNotTrustADevicesWitness) {
  const GrindSpec spec = grind_spec({HashId::poseidon2_babybear, Duplex::plain}, 10);
  Small small(100);
  EXPECT_EQ(find_witness(small.runner, spec), 164);
  small.device->search_error = 1;
  EXPECT_FAILURE(find_witness(small.runner, spec), check, "165, which fails on the CPU");
}

TEST(Timing, SumsTheParts) {
  const std::vector<Data> operands = random_operands({{babybear, 8, 4}});
  const Spec spec = ntt_spec({}, operands[0].shape());
  const Timing whole = Small(256).runner.time(spec, operands);
  EXPECT_GE(whole.runs, 3);
  EXPECT_EQ(whole.median_ms, 1);
  const Timing split = Small(64).runner.time(spec, operands);
  EXPECT_EQ(split.parts, 4);
  EXPECT_EQ((std::array{split.min_ms, split.median_ms, split.p95_ms}), (std::array{4.0, 4.0, 4.0}));
}

TEST(Verify, CountsAndPlacesDifferences) {
  const Shape shape{babybear, 50000, 3, 2, Layout::columns};
  const std::vector<Data> zeros{Matrix(shape)};
  const Spec spec = ConvertSpec{.layout = shape.layout};
  Matrix wrong(shape);
  for (const uint64_t row : {49999U, 40000U, 7U}) wrong.set(shape.index(row, 5), row);
  wrong.set(shape.index(45000, 0), 9);
  const char* message =
      "4 of 300000 elements differ: row 45000, element 0 is 9, expected 0; row 7, element 5 is 7, expected "
      "0; row 40000,";
  EXPECT_FAILURE(verify(spec, zeros, {wrong, {}}), check, message);
  EXPECT_FAILURE(verify(spec, zeros, Small(1 << 24).runner.run(spec, std::vector<Data>{wrong})), check,
                 message);
}

TEST(Verify, WantsTheLeastWitnessOfABenchmark) {
  const GrindSpec spec = grind_benchmark({HashId::poseidon2_babybear, Duplex::plain}, pow2(30));
  uint64_t least = 0;
  while (!is_witness(spec, least)) ++least;
  verify(spec, {}, {{}, least});
  EXPECT_FAILURE(verify(spec, {}, {}), check, fmt::format("found none, expected {}", least));
}

TEST(Devices, AreChosenByKindIndexOrName) {
  DeviceList list{{}, "no driver"};
  EXPECT_EQ(choose_device(list, "auto"), std::nullopt);
  EXPECT_FAILURE(choose_device(list, "0"), system, "no driver");
  list.devices.push_back({.identity = {"llvmpipe", DeviceType::software}});
  list.devices.push_back({.identity = {"Old Card", DeviceType::discrete}, .unusable = "no shaderInt64"});
  EXPECT_EQ(choose_device(list, "auto"), std::nullopt);
  for (const char* choice : {"vulkan", "software", "Lavapipe"})
    EXPECT_EQ(choose_device(list, choice), 0) << choice;
  EXPECT_FAILURE(choose_device(list, "gpu"), system, "no shaderInt64");
  list.devices.push_back({.identity = {"Iris", DeviceType::integrated}});
  EXPECT_EQ(choose_device(list, "gpu"), 2);
  list.devices.push_back({.identity = {"RTX 4090", DeviceType::discrete}});
  for (const char* choice : {"auto", "vulkan", "GPU", "3", "rtx", "4090"})
    EXPECT_EQ(choose_device(list, choice), 3) << choice;
  EXPECT_EQ(choose_device(list, "cpu"), std::nullopt);
  EXPECT_FAILURE(choose_device(list, "4"), system, "no device '4'");
}

}  // namespace
}  // namespace zkgpu
