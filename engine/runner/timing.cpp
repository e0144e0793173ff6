#include "engine/runner/timing.hpp"

#include <algorithm>

#include "engine/math/bits.hpp"
#include "engine/ops/stopwatch.hpp"

namespace zkgpu {
namespace {

constexpr double warm_up_ms = 30;  // a GPU's clocks rise in this time
constexpr size_t least_runs = 3;

bool enough(size_t runs, double elapsed_ms) {
  return runs >= 1000 || (runs >= 5 && elapsed_ms >= 200) || (runs >= least_runs && elapsed_ms >= 2000);
}

std::vector<double> sample_whole(Operation& operation, std::span<const Value> operands) {
  for (const Stopwatch warming; warming.elapsed_ms() < warm_up_ms;) operation.time_ms(operands);
  std::vector<double> samples;
  for (const Stopwatch sampling; !enough(samples.size(), sampling.elapsed_ms());) {
    samples.push_back(operation.time_ms(operands));
  }
  return samples;
}

void summarize(std::vector<double> samples, Timing& timing) {
  std::sort(samples.begin(), samples.end());
  const size_t runs = samples.size();
  timing.runs = static_cast<unsigned>(runs);
  timing.min_ms = samples.front();
  timing.median_ms = (samples[(runs - 1) / 2] + samples[runs / 2]) / 2;
  timing.p95_ms = samples[ceil_div(runs * 95, 100) - 1];
}

}  // namespace

Timing time_parts(Backend& backend, const Task& task, const SplitPlan& plan, std::vector<Matrix> operands) {
  Timing timing{.parts = static_cast<unsigned>(plan.parts())};
  std::vector<double> samples(least_runs);
  const PartRunner time_part = [&](const Part& part, std::span<const Matrix> matrices) {
    const std::unique_ptr<Operation> operation = backend.prepare(part.spec, part.operands);
    std::vector<Value> values;
    const Stopwatch uploading;
    for (const Matrix& matrix : matrices) values.push_back(backend.upload(matrix));
    if (!values.empty()) timing.upload_ms += uploading.elapsed_ms();

    const Outcome outcome = operation->run(values, {});
    if (timing.parts == 1) {
      samples = sample_whole(*operation, values);
    } else {
      for (double& sample : samples) sample += operation->time_ms(values);
    }

    // With nothing found, a search goes on to time all its parts.
    HostOutcome downloaded;
    if (outcome.result.storage) {
      const Stopwatch downloading;
      downloaded.result = backend.download(outcome.result);
      timing.download_ms += downloading.elapsed_ms();
    }
    return downloaded;
  };
  if (timing.parts == 1) {
    time_part(plan.stages[0].part(0), operands);
  } else {
    run_parts(task, plan, std::move(operands), time_part);
  }
  summarize(std::move(samples), timing);
  return timing;
}

}  // namespace zkgpu
