#pragma once

#include <optional>
#include <string>

#include "cli/task/command.hpp"

namespace zkgpu::cli {

// What says whether stored values are in Montgomery form.
enum class FormOrigin { options, document };

struct Expectation {
  Operand values;
  FormOrigin origin = FormOrigin::options;
};

// One command with its options: a whole command line, a step of a job, or a case of a fixture.
class Step {
 public:
  // Reads the inputs and makes every check that needs no computing.
  Step(const Command& command, Options options, Scope& scope);

  [[nodiscard]] const Command& command() const { return command_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Task& task() const { return task_; }
  [[nodiscard]] const Outline& result() const { return task_.result; }
  // In which the result is written.
  [[nodiscard]] io::Form form() const;

  // Computes the product and lets go of the inputs. The steps that this one reads must have run.
  void run(Session& session);
  [[nodiscard]] bool has_run() const { return product_.has_value(); }
  [[nodiscard]] const Product& product() const { return product_.value(); }

  // Throws unless the step makes a commitment. `name` is what its reader calls it.
  [[nodiscard]] const io::MerkleDocument& commitment_heading(const std::string& name) const;
  [[nodiscard]] io::MerkleDocument commitment() const;
  // The JSON of a commitment or a witness.
  [[nodiscard]] std::string document() const;

  // Throws a failed check where the product is not what --expect names.
  void check_expectation(Session& session);

 private:
  const Command& command_;
  Options options_;
  Task task_;
  std::optional<Expectation> expected_;
  std::optional<Product> product_;
};

}  // namespace zkgpu::cli
