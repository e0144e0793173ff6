#include "engine/runner/timing.hpp"

#include <algorithm>

#include "engine/base/bits.hpp"
#include "engine/base/stopwatch.hpp"

namespace zkgpu {
namespace {

constexpr size_t least_runs = 3;

// `sample` takes a number of runs, and returns the time of each.
std::vector<double> sample_warm(DeviceType type, const std::function<std::vector<double>(size_t)>& sample) {
  double each_ms = sample(1).front();
  const auto sample_for = [&](double ms, double least) {
    return sample(static_cast<size_t>(std::clamp(ms / each_ms, least, 1000.0)));
  };
  // NVIDIA's driver sets the clock every 200 ms by the load, from as low as a sixth of full speed.
  const double warm_up_ms = is_gpu(type) ? 500 : 20;
  for (const Stopwatch warming; warming.elapsed_ms() + each_ms < warm_up_ms;)
    each_ms = sample_for(20, 1).back();
  return sample_for(200, each_ms < 400 ? 5 : least_runs);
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

Timing time_protocol(DeviceType type, const std::function<void()>& protocol) {
  Timing timing;
  summarize(sample_warm(type, [&](size_t runs) { return wall_times_ms(runs, protocol); }), timing);
  return timing;
}

Timing time_parts(Backend& backend, const Problem& problem, const Split& split,
                  std::vector<Matrix> operands) {
  Timing timing{.parts = static_cast<unsigned>(split.parts())};
  std::vector<double> samples(least_runs);
  const PartRunner time_part = [&](const Part& part, std::span<const Matrix> matrices) {
    const std::unique_ptr<Operation> operation =
        backend.prepare({without_arguments(part.spec), part.operands});
    std::vector<Value> values;
    backend.wait();
    const Stopwatch uploading;
    for (const Matrix& matrix : matrices) values.push_back(backend.upload(matrix));
    backend.wait();
    if (!values.empty()) timing.upload_ms += uploading.elapsed_ms();

    if (timing.parts == 1) {
      samples = sample_warm(backend.identity().type,
                            [&](size_t runs) { return operation->sample_ms(part.spec, values, runs); });
      operation->log_profile(part.spec, values);
    } else {
      for (double& sample : samples) sample += operation->sample_ms(part.spec, values, 1).front();
    }

    // A search reports nothing found, and so goes on to time all its parts.
    Outcome<Matrix> downloaded;
    if (!result_shape(part.spec, part.operands)) return downloaded;
    const Value result = operation->run(part.spec, values, {}).result.value();
    backend.wait();
    const Stopwatch downloading;
    downloaded.result = backend.download(result);
    timing.download_ms += downloading.elapsed_ms();
    return downloaded;
  };
  if (timing.parts == 1) {
    time_part(split.stages[0].part(0), operands);
  } else {
    run_parts(problem, split, std::move(operands), time_part);
  }
  summarize(std::move(samples), timing);
  return timing;
}

}  // namespace zkgpu
