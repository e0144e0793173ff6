#pragma once

#include <list>
#include <map>

#include "cli/steps/scope.hpp"
#include "cli/steps/step.hpp"
#include "engine/io/files/output.hpp"

namespace zkgpu::cli {

// The files of a run. Each is tried before computing, so that a bad path shows at once. None is written until
// every step has run and every check has passed, and then either all are replaced or none.
class Outputs {
 public:
  explicit Outputs(const Scope& scope) : scope_(scope) {}

  // "-" is standard output.
  void add_result(const std::shared_ptr<const Step>& step, const std::string& path);
  // Adds the step's side files, at the paths that `resolve` makes of them.
  void add_side_outputs(const std::shared_ptr<const Step>& step,
                        const std::function<std::string(const std::string&)>& resolve);

  void write();

 private:
  struct File {
    std::shared_ptr<const Step> step;
    std::function<void(io::Output&)> write;
    std::string path;
    std::unique_ptr<io::Output> output{};
    bool is_staged = false;
  };

  void add(std::shared_ptr<const Step> step, SideFile target);

  const Scope& scope_;
  std::list<File> files_;
  std::map<io::FileId, const File*> by_id_;
};

// Returns the format of the step's result at that path, unless that is a terminal.
io::Format written_format(const Step& step, const std::string& path);

// Writes a side file of rows, in the format that its name implies.
void write_rows(const Data& data, const Step& step, const std::string& path, io::Output& output);

// Returns where the step's result goes if nothing else reads it, or none where it goes nowhere.
std::optional<std::string> result_path(const Step& step);

}  // namespace zkgpu::cli
