// What a check takes from a document that may be a forger's.
#pragma once

#include "cli/usage/options.hpp"
#include "engine/ops/tree.hpp"

namespace zkgpu::cli {

// Lists what no option pins.
class Trust {
 public:
  // With `takes_defaults`, an option that is not given means its default, if it has one.
  Trust(const Options& options, bool takes_defaults) : options_(options), takes_defaults_(takes_defaults) {}

  // `stated` is the document's value for the option. Throws where that departs from a default which is meant.
  void weigh(const Option& option, const std::string& stated, const std::optional<std::string>& usual = {});
  void take(std::string what) { trusted_.push_back(std::move(what)); }

  [[nodiscard]] std::optional<std::string> notice() const;

 private:
  const Options& options_;
  bool takes_defaults_;
  std::vector<std::string> trusted_;
};

// Throws unless --rows, --width and --ext suit a document's matrices, as they would suit its inputs.
void check_sizes(const Options& options, std::span<const MatrixSize> sizes);

}  // namespace zkgpu::cli
