// A job as its file states it. Reading one opens no other file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/task/command.hpp"
#include "engine/io/source.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::cli {

// With neither a path nor values, it awaits --input.
struct JobInput {
  std::string path{};  // as the process would open it
  std::string json{};  // values or a document that the job itself holds
  size_t line = 0;
};

struct JobStep {
  std::string name;
  size_t line;
  const Command* command;
  Options options;                        // whose files are names or paths, as written
  std::map<std::string, size_t> lines{};  // of each option
  std::vector<size_t> reads{};            // the earlier steps that it needs
  std::string sha256{};                   // that its result must have, as bin
  std::string source{};                   // of what is expected

  [[nodiscard]] bool has_expectation() const { return options.has("expect") || !sha256.empty(); }
};

struct Job {
  std::string file;  // for messages
  std::string folder;
  std::map<std::string, JobInput> inputs{};
  std::vector<JobStep> steps{};
  std::map<std::string, size_t> step_indices{};

  // A path in the job, as the process would open it.
  [[nodiscard]] std::string resolve(const std::string& path) const;
  // The same failure, placed at the option or the values that it names, or else at the step.
  [[nodiscard]] Error in_step(size_t index, const Error& error) const;
};

Job read_job(const io::Source& source);
Job open_job(const std::string& path);

}  // namespace zkgpu::cli
