#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "cli/task/scope.hpp"
#include "cli/task/task.hpp"
#include "cli/usage/options.hpp"

namespace zkgpu::cli {

// The operands of one command, under the options that shape and spell them.
class Inputs {
 public:
  // Checks those options.
  Inputs(const Options& options, Scope& scope);

  [[nodiscard]] Scope& scope() const { return scope_; }
  // "-" where the operand is missing.
  [[nodiscard]] std::string name(size_t index) const;
  // Of the first operand, where that is an earlier step's result.
  [[nodiscard]] std::optional<Shape> earlier_shape() const;
  [[nodiscard]] std::optional<FieldId> earlier_field() const;

  [[nodiscard]] io::Excess excess() const;
  [[nodiscard]] uint64_t seed() const { return options_.count("seed").value_or(1); }
  // As the options have it. A command amends this where it knows the shape.
  [[nodiscard]] io::ReadOptions reading(FieldId field) const;

  // --from, which speaks only of files.
  [[nodiscard]] std::optional<io::Format> stated_format(const std::string& name) const;
  [[nodiscard]] io::Source source(const std::string& name) const;
  // One that must hold a JSON object.
  [[nodiscard]] io::Source document(const std::string& name) const;

  Operand matrix(size_t index, io::ReadOptions reading);
  // A file, or an earlier step as if its result came through a pipe. `read` reads a file.
  Operand named(const std::string& name, const io::ReadOptions& reading,
                const std::function<io::Input(const io::Source&)>& read);
  Operand adopt(io::Input input);

  // A bin file's size gives its shape, so its elements wait for this call, and a huge one that the command
  // cannot take is refused at once.
  void read_bin_elements();

 private:
  Operand file(size_t index, io::ReadOptions reading);
  [[nodiscard]] Operand random(size_t index, const io::ReadOptions& reading) const;

  const Options& options_;
  Scope& scope_;
  std::vector<std::function<void()>> bin_readers_;
};

// The form that the flag stands for.
io::Form form_of(const Options& options, std::string_view flag);

}  // namespace zkgpu::cli
