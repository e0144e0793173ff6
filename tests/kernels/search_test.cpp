#include <algorithm>

#include "engine/reference/backend.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

GrindSpec search_for(unsigned bits, uint64_t start, uint64_t end) {
  return {HashId::poseidon2_koalabear, {std::vector<Element>(16, 9), 1}, bits, start, end};
}

TEST(Windows, StopAtTheFirstThatHoldsAWitness) {
  const GrindSpec spec = search_for(15, 0, 1U << 30);
  const uint64_t least = run(*reference::make_backend(), spec, {}).found.value();
  std::vector<uint64_t> ends{0};
  const Outcome<Value> outcome =
      backend().prepare({spec, {}})->run(spec, {}, [&](uint64_t done, uint64_t total) {
        EXPECT_EQ(total, spec.end);
        ends.push_back(done);
      });
  EXPECT_EQ(outcome.found, least);
  EXPECT_TRUE(std::ranges::is_sorted(ends));
  EXPECT_GT(ends.back(), least);
  EXPECT_LE(ends[ends.size() - 2], least);
}

TEST(Windows, CoverTheRangeAndNoMore) {
  const uint64_t least = run(*reference::make_backend(), search_for(15, 0, 1U << 30), {}).found.value();
  EXPECT_EQ(run(backend(), search_for(15, 0, least), {}).found, std::nullopt);
  EXPECT_EQ(run(backend(), search_for(15, 0, least + 1), {}).found, least);
  EXPECT_EQ(run(backend(), search_for(15, least, least + 1), {}).found, least);
  EXPECT_TRUE(matches_reference(search_for(15, least + 1, 1U << 30), {}));
}

TEST(Windows, AreTimedAndThenFindTheSameWitness) {
  for (const bool exhaustive : {false, true}) {
    GrindSpec spec = search_for(8, 0, 20'000);
    spec.exhaustive = exhaustive;
    const auto operation = backend().prepare({spec, {}});
    EXPECT_GT(operation->sample_ms(spec, {}, 1).front(), 0);
    EXPECT_EQ(operation->run(spec, {}, {}).found, run(*reference::make_backend(), spec, {}).found.value());
  }
}

}  // namespace
}  // namespace zkgpu::harness
