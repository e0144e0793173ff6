#include "engine/runner/timing.hpp"

#include <algorithm>

#include "engine/math/bits.hpp"
#include "engine/ops/stopwatch.hpp"

namespace zkgpu {
namespace {

constexpr size_t least_runs = 3;

// About `ms` of runs with no gaps between them, going by the time of one.
std::vector<double> sample_for(double ms, double each_ms, Operation& operation,
                               std::span<const Value> operands) {
  return operation.sample_ms(operands, static_cast<size_t>(std::clamp(ms / each_ms, 1.0, 1000.0)));
}

std::vector<double> sample_whole(DeviceType type, Operation& operation, std::span<const Value> operands) {
  // NVIDIA's driver sets the clock every 200 ms by the load, from as low as a sixth of full speed.
  const double warm_up_ms = type == DeviceType::discrete || type == DeviceType::integrated ? 500 : 20;
  double each_ms = operation.sample_ms(operands, 1).front();
  for (const Stopwatch warming; warming.elapsed_ms() + each_ms < warm_up_ms;) {
    each_ms = sample_for(20, each_ms, operation, operands).back();
  }
  std::vector<double> samples = sample_for(200, each_ms, operation, operands);
  // At least one run goes through time_ms, which logs the time of each dispatch.
  do {
    samples.push_back(operation.time_ms(operands));
  } while (samples.size() < (each_ms < 400 ? 5 : least_runs));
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

Timing time_parts(Backend& backend, const Problem& problem, const SplitPlan& plan,
                  std::vector<Matrix> operands) {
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
      samples = sample_whole(backend.identity().type, *operation, values);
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
    run_parts(problem, plan, std::move(operands), time_part);
  }
  summarize(std::move(samples), timing);
  return timing;
}

}  // namespace zkgpu
