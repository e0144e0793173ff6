#pragma once

#include <list>

#include "cli/steps/step.hpp"

namespace zkgpu::cli {

// The files of a run. Each is tried before computing, so that a bad path shows at once. None is written until
// every step has run and every check has passed, and then either all are replaced or none.
class Outputs {
 public:
  explicit Outputs(const Scope& scope) : scope_(scope) {}

  // Adds the step's side files, and its result if that has a path or `may_print`. "-" is standard output.
  void add(const Step& step, bool may_print);
  void write();

 private:
  struct File : OutputFile {
    const Result* owner;
    std::unique_ptr<io::Output> output;
    bool is_staged = output->is_staged();
  };

  void add(const Result& owner, OutputFile target);

  const Scope& scope_;
  std::list<File> files_;
  std::map<io::FileId, const File*> by_id_;
};

}  // namespace zkgpu::cli
