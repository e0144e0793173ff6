#include "cli/usage/option.hpp"

namespace zkgpu::cli {

std::string Usage::title() const { return name.empty() ? "zkgpu" : "zkgpu " + std::string(name); }

std::vector<const Option*> Usage::options() const {
  std::vector<const Option*> all;
  for (const OptionGroup& group : groups) {
    for (const Option& option : group.options) all.push_back(&option);
  }
  return all;
}

const Option* Usage::find(std::string_view option) const {
  for (const Option* candidate : options()) {
    if (candidate->name == option) return candidate;
  }
  return nullptr;
}

}  // namespace zkgpu::cli
