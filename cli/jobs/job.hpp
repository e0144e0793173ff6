// A job as its file states it. Reading one opens no other file.
#pragma once

#include "cli/steps/command.hpp"

namespace zkgpu::cli {

// With neither a path nor values, it awaits --input.
struct JobInput {
  std::string path{};                // as the process would open it
  std::optional<io::Node> values{};  // or a document, that the job itself holds
};

struct JobStep {
  std::string name;
  const Command* command;
  Options options;  // whose files are names or paths, as written
  uint32_t offset;  // in the job's text
  std::vector<std::pair<Parameter, uint32_t>> option_offsets{};
  std::vector<size_t> reads{};  // the earlier steps that it needs
  std::string sha256{};         // that its result must have, as bin
  std::string_view source{};    // of what is expected

  [[nodiscard]] bool is_case() const {
    return command->only_checks || options.has_any(&Traits::only_checks) || options.has(option::expect) ||
           !sha256.empty();
  }
};

struct Job {
  io::Source file;
  io::Tree tree;  // holds the text that the steps point to
  std::map<std::string, JobInput> inputs{};
  std::vector<JobStep> steps{};
  std::map<std::string, size_t> step_indices{};
  std::vector<std::string> files{};  // that its steps name

  [[nodiscard]] std::vector<std::string_view> input_names() const;
  // Returns a path in the job as the process would open it.
  [[nodiscard]] std::string resolve(const std::string& path) const;
  // Places a failure at the option that it blames, or else at the step.
  [[nodiscard]] Error in_step(size_t index, const Error& error) const;
};

Job read_job(const io::Source& source);
Job open_job(const std::string& path);

}  // namespace zkgpu::cli
