#pragma once

#include <any>
#include <map>

#include "cli/steps/operand.hpp"
#include "engine/io/files/output.hpp"
#include "engine/io/files/source.hpp"

namespace zkgpu::cli {

class Step;

// What the names of operands and files stand for. On a command line each is a path; a job knows more.
class Scope {
 public:
  virtual ~Scope() = default;

  // Returns the earlier step of that name, or null.
  virtual std::shared_ptr<Step> step(const std::string& /*name*/) { return nullptr; }
  // Throws where the name stands for a file that an earlier step has yet to write.
  virtual void check_is_written(const std::string& /*name*/) const {}
  virtual io::Source source(const std::string& name, const io::OpenOptions& opening);

  // Runs `work`, and throws if an input has changed meanwhile, before any failure that the change led to.
  void with_stable_inputs(const std::function<void()>& work) const;

  void show_notices();

  // Remarks on the inputs wait until all steps are made, so that an error stands alone.
  std::vector<std::string> notices;

  // Returns what `make` made for that key, so that what several steps read is read and uploaded once.
  auto shared(const std::string& key, const auto& make) {
    if (!shared_.contains(key)) shared_.emplace(key, make());
    return std::any_cast<decltype(make())>(shared_.at(key));
  }

  // No output may replace a file that is kept. `role` says what it is, such as "the witness".
  void keep(const std::string& path, std::string_view role);
  std::map<io::FileId, std::string_view> kept;

 protected:
  void forget_shared() { shared_.clear(); }

 private:
  std::vector<std::function<void()>> change_checks_;
  std::map<std::string, std::any> shared_;
  bool standard_input_taken_ = false;
};

}  // namespace zkgpu::cli
