#pragma once

#include <any>
#include <map>

#include "cli/results/result.hpp"

namespace zkgpu::cli {

// What the names of operands and files stand for. On a command line each is a path; a job knows more.
class Scope {
 public:
  virtual ~Scope() = default;

  // Returns the result of the earlier step of that name, or null.
  [[nodiscard]] virtual std::shared_ptr<const Result> result(const std::string& /*name*/) const {
    return nullptr;
  }
  // Returns a path as the process would open it.
  [[nodiscard]] virtual std::string resolve(const std::string& path) const { return path; }
  // Throws where the name stands for a file that an earlier step has yet to write.
  virtual void check_is_written(const std::string& /*name*/) const {}
  virtual io::Source source(const std::string& name, const io::OpenOptions& opening = {});

  // Runs `work`, and throws if an input has changed meanwhile, before any failure that the change led to.
  void with_stable_inputs(const std::function<void()>& work) const;

  void show_notices();

  // Remarks on the inputs wait until all steps are made, so that an error stands alone.
  std::vector<std::string> notices;

  // Calls `make` once for each name, purpose and reading, so that steps share what is read and uploaded.
  auto shared(const std::string& name, const std::string& purpose, const io::ReadOptions& reading,
              const auto& make) {
    check_is_written(name);
    if (name == "-") return make();
    auto& made = shared_[{name, purpose}];
    auto found = std::ranges::find(made, reading, &Made::first);
    if (found == made.end()) found = made.emplace(made.end(), reading, make());
    return std::any_cast<decltype(make())>(found->second);
  }

  // No output may replace a file that is kept. `role` says what it is, such as "the witness".
  void keep(const std::string& path, std::string_view role);
  std::map<io::FileId, std::string_view> kept;

 protected:
  void forget_shared() { shared_.clear(); }

 private:
  using Made = std::pair<io::ReadOptions, std::any>;

  std::vector<std::function<void()>> change_checks_;
  std::map<std::pair<std::string, std::string>, std::vector<Made>> shared_;
  bool standard_input_taken_ = false;
};

}  // namespace zkgpu::cli
