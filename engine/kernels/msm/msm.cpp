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

// A result whose last step the host takes only when it is asked for. So several MSMs can be queued, and the
// host finishes one while the device works on the next.
class DeferredSums final : public DeviceStorage {
 public:
  DeferredSums(vulkan::Buffer memory, vulkan::Transfers& transfers, Matrix totals,
               std::function<void()> finish)
      : DeviceStorage(std::move(memory)),
        transfers_(transfers),
        totals_(std::move(totals)),
        finish_(std::move(finish)) {}

  const Matrix* on_host() override {
    if (finish_) finish_();
    finish_ = nullptr;
    return &totals_;
  }

  const vulkan::Buffer& buffer() override {
    if (!is_uploaded_) transfers_.upload(on_host()->bytes(), DeviceStorage::buffer());
    is_uploaded_ = true;
    return DeviceStorage::buffer();
  }

 private:
  vulkan::Transfers& transfers_;
  Matrix totals_;
  std::function<void()> finish_;
  bool is_uploaded_ = false;
};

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
    std::function<void()> finish;
    for (size_t i = 0; i < passes_.size(); ++i) {
      if (finish) finish();
      constexpr uint64_t whole = 1000;
      finish = start_pass(passes_[i], memory, totals, [&](double share) {
        if (progress) progress(i * whole + static_cast<uint64_t>(share * whole), passes_.size() * whole);
      });
    }
    return {Value{result_, std::make_shared<DeferredSums>(std::move(memory.answer), executor().transfers(),
                                                          totals, std::move(finish))}};
  }

  std::vector<double> sample_ms(const Spec& spec, std::span<const Value> operands, size_t runs) override {
    return wall_times_ms(runs, [&] { storage_of(run(spec, operands, {}).result.value()).on_host(); });
  }

 private:
  // Returns what adds the pass to the totals, or nothing where all its digits are zero.
  std::function<void()> start_pass(const BucketMethod::Pass& pass, const RunMemory& memory,
                                   const Matrix& totals, const Executor::Watcher& watcher) {
    // If the work takes several submissions, the additions are sized by the true number of nonzero digits:
    // idle invocations would make the pacer overestimate the device's speed. For shorter work, reading that
    // number back is not worth the wait.
    if (passes_.size() == 1 && work_of(program().dispatches) <= executor().pacer().budget()) {
      executor().record(program(), memory.addresses);
    } else {
      executor().run(executor().compile(method_.sort_dispatches(pass), sizes()), memory.addresses);
      uint32_t entries = 0;
      const vulkan::ByteRange count{sizeof entries * method_.buckets_in(pass), sizeof entries};
      executor().transfers().download(memory.held[BucketMethod::ends], {&count, 1},
                                      std::as_writable_bytes(std::span(&entries, 1)));
      if (entries == 0) return {};
      executor().run(executor().compile(method_.addition_dispatches(pass, entries), sizes()),
                     memory.addresses, watcher);
    }
    // A bit sum is in XYZZ coordinates, and so is as large as two affine points.
    Matrix bit_sums(result_.with_rows(uint64_t{2} * pass.columns * method_.bit_sums_per_column()));
    const auto await =
        executor().transfers().start_download(memory.held[BucketMethod::bit_sums], bit_sums.writable_bytes());
    return [await, bit_sums, own = totals.row_range(pass.first_column, pass.columns),
            device = executor().device().info().name] {
      await();
      with_group(own.shape().group(), [&]<class F>(F) { add_weighted<F>(bit_sums.bytes(), own); });
      if (find_bad_point(own.shape().group(), own.bytes(), Form::montgomery)) {
        throw system_failure("{} gave a sum of points that is not on their curve", device)
            .remedy("update its driver, or choose another", parameter::device);
      }
    };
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
