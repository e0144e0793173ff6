// The host's part of an MSM: it runs the passes of bucket_method.hpp, and combines their bit sums.
#include "engine/base/parallel.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/curves/group_law.hpp"
#include "engine/kernels/msm/bucket_method.hpp"
#include "engine/kernels/run/plan_operation.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu::kernels {
namespace {

// Returns sum_j 2^j S_j by Horner's rule. This takes a good part of a small MSM's time, so all is inlined.
template <class F>
[[gnu::flatten]] Xyzz<F> weighted_sum(std::span<const std::byte> bit_sums) {
  Xyzz<F> sum;
  for (size_t end = bit_sums.size(); end > 0; end -= sizeof sum)
    sum = sum.doubled() + load<Xyzz<F>>(&bit_sums[end - sizeof sum]);
  return sum;
}

// For each column, adds sum_j 2^j S_j to its total, where S_j is its bit sum j.
template <class F>
void add_weighted(std::span<const std::byte> bit_sums, Matrix totals) {
  const uint64_t column_bytes = bit_sums.size() / totals.shape().rows;
  parallel_ranges(totals.shape().rows, 1, [&](uint64_t column, uint64_t /*end*/) {
    const Xyzz<F> sum = weighted_sum<F>(bit_sums.subspan(column * column_bytes, column_bytes));
    std::byte* const total = &totals.writable_bytes()[column * sizeof(Affine<F>)];
    store(total, (sum + load<Affine<F>>(total)).affine());
  });
}

class Msm final : public PlanOperation {
 public:
  Msm(Executor& executor, const BucketMethod& method, Operands operands, const Shape& result)
      : PlanOperation(executor, method.plan(), operands, result),
        method_(method),
        passes_(method.passes()),
        result_(result) {}

  Outcome<Value> run(const Spec& spec, std::span<const Value> operands, const Progress& progress) override {
    RunMemory memory = start(spec, operands);
    const Matrix totals(result_);
    for (size_t i = 0; i < passes_.size(); ++i) {
      constexpr uint64_t whole = 1000;
      run_pass(passes_[i], memory, totals, [&](double share) {
        if (progress) progress(i * whole + static_cast<uint64_t>(share * whole), passes_.size() * whole);
      });
    }
    executor().transfers().upload(totals.bytes(), memory.answer);
    const auto storage = std::make_shared<DeviceStorage>(std::move(memory.answer));
    storage->on_host = totals;
    return {Value{result_, storage}};
  }

  std::vector<double> sample_ms(const Spec& spec, std::span<const Value> operands, size_t runs) override {
    return wall_times_ms(runs, [&] { run(spec, operands, {}); });
  }

 private:
  void run_pass(const BucketMethod::Pass& pass, const RunMemory& memory, const Matrix& totals,
                const Executor::Watcher& watcher) {
    // If the work takes several submissions, the additions are sized by the true number of nonzero digits:
    // idle invocations would make the pacer overestimate the device's speed. For shorter work, reading that
    // number back is not worth the wait.
    if (passes_.size() == 1 && work_of(program().dispatches) <= executor().pacer().budget()) {
      executor().record(program(), memory.addresses);
    } else {
      executor().run(executor().compile(method_.sort_dispatches(pass), sizes()), memory.addresses);
      uint32_t entries = 0;
      download(memory, BucketMethod::ends, sizeof entries * method_.buckets_in(pass),
               std::as_writable_bytes(std::span(&entries, 1)));
      if (entries == 0) return;
      executor().run(executor().compile(method_.addition_dispatches(pass, entries), sizes()),
                     memory.addresses, watcher);
    }
    // A bit sum is in XYZZ coordinates, and so is as large as two affine points.
    Matrix bit_sums(result_.with_rows(uint64_t{2} * pass.columns * method_.bit_sums_per_column()));
    download(memory, BucketMethod::bit_sums, 0, bit_sums.writable_bytes());
    with_group(result_.group(), [&]<class F>(F) {
      add_weighted<F>(bit_sums.bytes(), totals.row_range(pass.first_column, pass.columns));
    });
  }

  void download(const RunMemory& memory, BucketMethod::Scratch from, uint64_t offset,
                std::span<std::byte> to) {
    executor().transfers().download(memory.held[from], std::array{vulkan::ByteRange{offset, to.size()}}, to);
  }

  BucketMethod method_;
  std::vector<BucketMethod::Pass> passes_;
  Shape result_;
};

}  // namespace

std::unique_ptr<Operation> prepare_msm(Executor& executor, const MsmSpec& spec, Operands operands) {
  return std::make_unique<Msm>(executor, BucketMethod(spec, operands, executor.device().info().limits),
                               operands, shape_of(spec, operands));
}

}  // namespace zkgpu::kernels
