// Sparse sums of points.
//
// 1. Sort the terms by what their coefficients cost, so that invocations that run together finish together.
// 2. Multiply each point by its coefficient.
// 3. Add up the terms of each sum as a tree, so that a long sum is shared among many invocations.
// 4. Return the sums to affine form.
#include "engine/kernels/elementwise.hpp"
#include "engine/kernels/planner.hpp"
#include "engine/kernels/points/point_shaders.hpp"
#include "engine/kernels/run/plan_operation.hpp"

namespace zkgpu::kernels {
namespace {

// This has the number of terms of each kind of shaders/sparse_sum/sort.comp.
using KindCounts = std::array<uint32_t, 2 * (most_digits_mod_pi + 1)>;

class SparseSumSteps {
 public:
  // These are the scratch buffers, in the plan's order.
  enum Scratch : size_t { unsorted, tasks, kinds, entries, starts, ends, sums };

  SparseSumSteps(const SparseSumSpec& spec, Operands operands, const vulkan::Limits& limits)
      : shaders_(operands[1].group(), limits),
        limits_(limits),
        terms_(word(operands[1].rows)),
        sum_count_(word(spec.sums)) {}

  // The plan takes every coefficient to be as long as can be.
  [[nodiscard]] Plan plan() const {
    const uint64_t terms = terms_, sum_count = sum_count_;
    Plan plan{.tables = {},
              .scratch_bytes = {terms * task_bytes, terms * task_bytes, 2 * sizeof(KindCounts), 8 * terms,
                                4 * sum_count, end_bytes(), (sum_count + terms) * shaders_.sum_bytes()},
              .setup = {},
              .dispatches = sorting()};
    KindCounts worst{};
    worst.back() = terms_;
    std::ranges::move(adding(worst), std::back_inserter(plan.dispatches));
    return plan;
  }

  [[nodiscard]] std::vector<Dispatch> sorting() const {
    std::vector all{clear(at(kinds), sizeof(KindCounts), limits_), clear(at(ends), end_bytes(), limits_),
                    clear(at(sums), uint64_t{sum_count_} * shaders_.sum_bytes(), limits_)};
    for (const uint32_t step : {0U, 1U, 2U}) {
      all.push_back(shaders_.over_scalars(
          "sparse_sum/sort", step == 1 ? std::max<uint64_t>(sum_count_, KindCounts{}.size()) : terms_,
          {operand_buffer(0), operand_buffer(2), at(unsorted), at(tasks), at(kinds), at(entries), at(starts),
           at(ends), terms_, sum_count_}));
      all.back().constants = {step};
    }
    return all;
  }

  // A dispatch takes the terms whose lengths are within a factor of two, so its cost holds for any part of
  // it.
  [[nodiscard]] std::vector<Dispatch> adding(const KindCounts& counts) const {
    std::vector<Dispatch> all;
    TaskRange range{0, 0, 0, 0};
    for (size_t kind = 0; kind < counts.size(); ++kind) {
      const uint64_t digits = kind / 2;
      range.count += counts[kind];
      range.doublings += counts[kind] * digits;
      range.additions += counts[kind] * (kind % 2 == 1 ? digits : 1);
      const bool ends_range = kind + 1 == counts.size() || (kind % 2 == 1 && std::has_single_bit(digits) &&
                                                            2 * digits <= most_digits_mod_pi);
      if (!ends_range || range.count == 0) continue;
      all.push_back(shaders_.multiply(
          operand_buffer(1), at(tasks), at(sums),
          {range.first, range.count, range.doublings / range.count, range.additions / range.count}));
      range = {range.first + range.count, 0, 0, 0};
    }
    for (uint64_t stride = 1; stride < terms_; stride *= fan_in) {
      all.push_back(shaders_.combine(ceil_div(terms_, stride),
                                     {at(entries), at(starts), at(ends), at(sums), sum_count_, 0U, 0U, 0U,
                                      static_cast<uint32_t>(Combining::terms), word(stride)}));
    }
    all.push_back(shaders_.to_affine(at(sums), sum_count_, result_buffer));
    return all;
  }

 private:
  static BufferId at(Scratch scratch) { return {BufferId::Kind::scratch, scratch}; }
  [[nodiscard]] uint64_t end_bytes() const { return 4 * (uint64_t{sum_count_} + 1); }

  PointShaders shaders_;
  vulkan::Limits limits_;
  uint32_t terms_, sum_count_;
};

// Coefficients differ in cost a hundredfold, and the pacer needs the true cost. So the host reads the counts
// back before it sizes the multiplications.
class SparseSum final : public PlanOperation {
 public:
  SparseSum(Executor& executor, const SparseSumSteps& steps, Operands operands, const Shape& result)
      : PlanOperation(executor, steps.plan(), operands, result), steps_(steps), result_(result) {}

  Outcome<Value> run(const Spec& spec, std::span<const Value> operands,
                     const Progress& /*progress*/) override {
    RunMemory memory = start(spec, operands);
    executor().run(executor().compile(steps_.sorting(), sizes()), memory.addresses);
    KindCounts counts{};
    executor().transfers().download(memory.held[SparseSumSteps::kinds],
                                    std::array{vulkan::ByteRange{0, sizeof counts}},
                                    std::as_writable_bytes(std::span(counts)));
    executor().run(executor().compile(steps_.adding(counts), sizes()), memory.addresses);
    return {Value{result_, std::make_shared<DeviceStorage>(std::move(memory.answer))}};
  }

 private:
  SparseSumSteps steps_;
  Shape result_;
};

}  // namespace

Plan plan(const SparseSumSpec& spec, Operands operands, const vulkan::Limits& limits) {
  return SparseSumSteps(spec, operands, limits).plan();
}

std::unique_ptr<Operation> prepare_sparse_sum(Executor& executor, const SparseSumSpec& spec,
                                              Operands operands) {
  return std::make_unique<SparseSum>(executor,
                                     SparseSumSteps(spec, operands, executor.device().info().limits),
                                     operands, shape_of(spec, operands));
}

}  // namespace zkgpu::kernels
