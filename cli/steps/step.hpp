// A step is one command with its options: a whole command line, a step of a job, or a case of a fixture.
// Making it opens the inputs and settles every shape, so that a mistake shows before anything is computed.
#pragma once

#include "cli/steps/inputs.hpp"
#include "cli/steps/session.hpp"

namespace zkgpu::cli {

// A file that is written once its step has run.
struct OutputFile {
  std::string path;
  std::function<void(io::Output&)> write;
  std::function<void(const std::string& path)> check_replaceable{};  // throws where the old file must stay
};

struct Step {
  std::shared_ptr<Result> result;
  // This fills in the result. It holds the step's inputs, and the steps that it reads must have run.
  std::function<void(Session&)> compute;
  // This returns what --bench times. There is none where no device has a part.
  std::function<Work(Session&)> timed{};
  std::vector<OutputFile> side_files{};
  bool prints = true;  // whether the result goes to standard output unless it is sent elsewhere
  // This throws unless a match with the expectation would mean that the result is right.
  std::function<void(const std::optional<Expectation>&)> check_suits = [](const auto&) {};

  // Computes the result, and lets go of the inputs.
  void run(Session& session) {
    timed = nullptr;
    std::exchange(compute, nullptr)(session);
  }

  std::optional<Expectation> read_expectation(Scope& scope) const {
    std::optional<Expectation> expected = Inputs(result->options, scope).expectation(*result);
    check_suits(expected);
    return expected;
  }
};

// Returns the step that runs one kernel for that result.
inline Step kernel_step(const std::shared_ptr<Result>& result, const Work& work) {
  return {result, [=](Session& session) { result->data = session.compute(work).result.value(); },
          [=](Session&) { return work; }};
}

// Returns the step of one kernel, whose result is spelt as its first operand is.
inline Step kernel_step(const Options& options, const Work& work,
                        const std::optional<Conventions>& conventions) {
  const MatrixFormat& input = work.operands.front().format();
  const MatrixFormat format{result_shape(work.spec, work.shapes()).value(), input.format, input.nesting};
  return kernel_step(std::make_shared<Result>(options, format, conventions), work);
}

}  // namespace zkgpu::cli
