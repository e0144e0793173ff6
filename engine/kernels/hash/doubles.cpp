#include "engine/kernels/hash/doubles.hpp"

#include <algorithm>

#include "engine/base/bits.hpp"
#include "engine/data/random.hpp"
#include "engine/data/region.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/hash/permutation_table.hpp"
#include "engine/kernels/run/plan_operation.hpp"

namespace zkgpu::kernels {
namespace {

constexpr uint32_t cases = 32;
// A dispatch of this many permutations fills a large GPU.
constexpr uint64_t permutations_per_dispatch = pow2(17);

std::vector<std::byte> known_answers(const Permutation& permutation) {
  std::vector<Element> table;
  for (std::vector<Element>& state :
       rows_of(random_matrix({permutation.field, cases, permutation.width}, 1))) {
    table.insert(table.end(), state.begin(), state.end());
    permutation.apply(state);
    table.push_back(state.back());
  }
  return element_table(field_of(permutation.field), table);
}

class Trial final : public PlanOperation {
 public:
  explicit Trial(Executor& executor)
      : PlanOperation(executor, plan_trial_of_doubles(executor.device().info().limits), {}, std::nullopt) {}

  // Integers and doubles each run twice, so that neither loses by a cold cache or a clock that is still
  // rising.
  TrialOfDoubles measure() {
    const RunMemory memory = start(Spec{}, {});
    const std::vector<double> ms = executor().time_each_ms(program(), memory.addresses);
    return {!read_found(memory), std::min(ms[0], ms[2]), std::min(ms[1], ms[3])};
  }
};

}  // namespace

bool uses_doubles(const Plan& plan) {
  return std::ranges::any_of(
      plan.dispatches, [](const Dispatch& dispatch) { return dispatch.shader.ends_with(doubles_suffix); });
}

Plan plan_trial_of_doubles(vulkan::Limits limits) {
  const Permutation permutation = PermutationId::poseidon2_babybear;
  Plan plan;
  const BufferId answers = plan.add_table(known_answers(permutation));
  const auto dispatch_in = [&](bool in_doubles) {
    limits.fast_doubles = in_doubles;
    return PermutationTable(plan, permutation, limits)
        .dispatch("permute/trial", permutations_per_dispatch, 1, {answers, found_buffer, cases});
  };
  const Dispatch integers = dispatch_in(false), doubles = dispatch_in(true);
  plan.dispatches = {integers, doubles, integers, doubles};
  return plan;
}

// On a CPU the trial would last half a second.
bool may_try_doubles(const vulkan::Device& device) {
  return device.info().can_try_doubles && !device.info().limits.software &&
         device.options().test.optional_features;
}

std::optional<TrialOfDoubles> try_doubles(Executor& executor) {
  Trial trial(executor);
  if (trial.bytes_needed() > executor.device().bytes_available()) return std::nullopt;
  // A driver that refuses the trial may still do the work in integers. If the device is lost, that work will
  // report it.
  TrialOfDoubles outcome;
  const std::optional<Error> failure = failure_in([&] { outcome = trial.measure(); });
  if (const auto& log = executor.device().options().log) {
    const std::string times =
        fmt::format("{:.4f} ms against {:.4f} ms in integers", outcome.double_ms, outcome.integer_ms);
    log(fmt::format("trial of doubles: {}; using {}",
                    failure         ? failure->what()
                    : outcome.exact ? times
                                    : "an answer was wrong",
                    outcome.favours_doubles() ? "doubles" : "integers"));
  }
  return outcome;
}

}  // namespace zkgpu::kernels
