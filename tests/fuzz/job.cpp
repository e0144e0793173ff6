#include "cli/jobs/job.hpp"

#include "tests/fuzz/fuzzing.hpp"

void zkgpu::fuzz::try_input(std::string_view input) {
  allow_refusal([&] {
    const cli::Job job = cli::read_job(io::Source::from_memory("job.yaml", input));
    require(!job.steps.empty(), "a job has a step");
    for (size_t i = 0; i < job.steps.size(); ++i) {
      for (const size_t read : job.steps[i].reads) require(read < i, "a step reads only earlier ones");
    }
  });
}
