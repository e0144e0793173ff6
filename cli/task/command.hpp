#pragma once

#include <string_view>
#include <vector>

#include "cli/task/inputs.hpp"
#include "cli/task/task.hpp"
#include "cli/usage/options.hpp"

namespace zkgpu::cli {

enum class Counted { elements, rows };

struct BenchDefaults {
  std::string_view unit = "elements";    // of throughput
  Counted counted = Counted::elements;   // in the first operand
  std::vector<uint64_t> rows{};          // that are timed where no input is given
  void (*complete)(Options&) = nullptr;  // adds what else the command then needs
};

// A command that computes, and so can be a step of a job.
struct Command {
  Usage usage;
  Task (*plan)(const Options&, Inputs&);
  BenchDefaults bench{};
};

}  // namespace zkgpu::cli
