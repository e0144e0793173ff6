#pragma once

#include "cli/steps/step.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {

enum class Counted { elements, rows };

struct BenchDefaults {
  std::string_view unit = "elements";    // in which throughput is given
  Counted counted = Counted::elements;   // what of the first operand makes one unit
  std::vector<unsigned> log_rows{};      // the sizes that are timed where no input is given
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

  std::string_view suffix;  // follows the command's name in the case's
  std::string_view options;
  int first;
  Sizes on_gpu;
  Sizes on_cpu;
  uint64_t rows_fewer = 0;  // each size has 2^k rows less this many
};

// A command that computes, and so can be a step of a job.
struct Command {
  Usage usage;
  Step (*make_step)(const Options&, Inputs&);
  BenchDefaults bench{};
  std::vector<SurveyRow> survey{};
  std::vector<Sweep> sweeps{};
  bool only_checks = false;  // so in a fixture it is a case, with nothing expected of it

  Step step_for(const Options& options, Scope& scope) const {
    Inputs inputs(options, scope);
    if (!options.has(option::random))
      options.forbid(option::seed, "goes only with " + options.name_of(option::random));
    if (!options.operands().empty())
      options.forbid(option::random, "stands in for the input files; drop it or " + quote(inputs.name(0)));
    Step step = make_step(options, inputs);
    inputs.check_byte_order_applies();
    return step;
  }
};

}  // namespace zkgpu::cli
