#include <algorithm>
#include <cmath>

#include "engine/kernels/planner.hpp"
#include "engine/kernels/run/plan_operation.hpp"

namespace zkgpu::kernels {
namespace {

class Grinding final : public PlanOperation {
 public:
  Grinding(Executor& executor, Plan plan) : PlanOperation(executor, std::move(plan), {}, std::nullopt) {}

  Outcome<Value> run(const Spec& spec, std::span<const Value> /*operands*/,
                     const Progress& progress) override {
    const auto& whole = std::get<GrindSpec>(spec);
    return {.found = search(whole, [&](const BufferAddresses& addresses, uint64_t end) {
              executor().run(program(), addresses);
              if (progress) progress(end - whole.start, whole.end - whole.start);
            })};
  }

  std::vector<double> sample_ms(const Spec& spec, std::span<const Value> /*operands*/, size_t runs) override {
    std::vector<double> times(runs);
    for (double& time : times) {
      search(std::get<GrindSpec>(spec), [&](const BufferAddresses& addresses, uint64_t /*end*/) {
        time += executor().elapsed_ms(executor().run_timed(program(), addresses));
      });
    }
    return times;
  }

 private:
  std::optional<uint64_t> search(
      const GrindSpec& spec, const std::function<void(const BufferAddresses&, uint64_t end)>& run_window) {
    const RunMemory memory = start(spec, {});
    // One candidate in 2^bits passes, and the work on the rest of its window is wasted.
    double wanted = std::ldexp(0.125, static_cast<int>(spec.bits));
    for (GrindSpec window = spec; window.start < spec.end; window.start = window.end) {
      const uint64_t size = std::min(spec.exhaustive ? spec.end : window_size(wanted), most_candidates);
      window.end = window.start + std::min(size, spec.end - window.start);
      aim_search(program().dispatches[0], window);
      run_window(memory.addresses, window.end);
      if (const std::optional<uint64_t> found = read_found(memory)) return window.start + *found;
      wanted = 2 * static_cast<double>(size);
    }
    return std::nullopt;
  }

  // Returns enough candidates to outweigh the wait for their answer, and few enough for one submission.
  [[nodiscard]] uint64_t window_size(double wanted) {
    const double most =
        executor().pacer().budget() / 2 / static_cast<Instructions>(program().dispatches[0].cost);
    constexpr uint64_t unit = 256;
    return (static_cast<uint64_t>(std::clamp(wanted, most / 128, most)) / unit + 1) * unit;
  }
};

}  // namespace

std::unique_ptr<Operation> prepare_grinding(Executor& executor, Plan plan) {
  return std::make_unique<Grinding>(executor, std::move(plan));
}

}  // namespace zkgpu::kernels
