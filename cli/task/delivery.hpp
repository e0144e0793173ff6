#pragma once

#include <list>
#include <memory>
#include <set>
#include <string>

#include "cli/task/step.hpp"
#include "engine/io/output.hpp"

namespace zkgpu::cli {

// The files of a run. They are opened before computing, so that a bad path shows at once, and none is
// written until every step has run and every check has passed.
class Delivery {
 public:
  enum class Part { result, tree };

  // "-" is standard output.
  void add(std::shared_ptr<const Step> step, Part part, const std::string& path);
  void deliver();

 private:
  struct Parcel {
    Parcel(std::shared_ptr<const Step> of_step, Part its_part, const std::string& target);

    std::shared_ptr<const Step> step;
    Part part;
    std::string path;
    io::Output output;
  };

  std::list<Parcel> parcels_;
  std::set<std::string> files_;
};

// Where the step's result goes if nothing else reads it; nothing where it goes nowhere.
std::optional<std::string> result_path(const Step& step);

// The same for all paths to one regular file, which need not exist. Empty for a pipe, a device and "-".
std::string file_identity(const std::string& path);

// To standard output, at once.
void print(std::string_view text);

}  // namespace zkgpu::cli
