#pragma once

#include "cli/steps/inputs.hpp"
#include "cli/steps/step.hpp"

namespace zkgpu::cli {

enum class Counted { elements, rows };

struct BenchDefaults {
  std::string_view unit = "elements";    // of throughput
  Counted counted = Counted::elements;   // in the first operand
  std::vector<unsigned> log_rows{};      // that are timed where no input is given
  void (*complete)(Options&) = nullptr;  // adds what else the command then needs
};

// A row of the survey. Its size on a GPU fills one, yet lets two cores verify all rows in about a minute.
struct SurveyRow {
  std::string label;
  std::string options;
  unsigned log_rows_on_gpu = 0;  // a search has none
  unsigned log_rows_on_cpu = 0;
};

// A case of `zkgpu check`, which compares with the reference from 2^last rows down to 2^first. Most NTT sizes
// have pipelines of their own, and the strides bound the time that compiling them takes.
struct Sweep {
  struct Sizes {
    int last;
    int stride;
  };

  std::string_view suffix;  // of the command's name
  std::string_view options;
  int first;
  Sizes on_gpu;
  Sizes on_cpu;
  uint64_t rows_fewer = 0;  // than the power of two
};

// A command that computes, and so can be a step of a job.
struct Command {
  Usage usage;
  std::shared_ptr<Step> (*make_step)(const Options&, Inputs&);
  BenchDefaults bench{};
  std::vector<SurveyRow> survey{};
  std::vector<Sweep> sweeps{};
  bool only_checks = false;  // so in a fixture it is a case, with nothing expected of it

  std::shared_ptr<Step> step_for(const Options& options, Scope& scope) const {
    Inputs inputs(options, scope);
    std::shared_ptr<Step> step = make_step(options, inputs);
    inputs.read_binary_elements();
    inputs.check_byte_order_applies();
    return step;
  }
};

}  // namespace zkgpu::cli
