#pragma once

#include "cli/steps/inputs.hpp"

namespace zkgpu::cli {

// A first operand of points: a list, a ceremony's file, an earlier step's result, or those of --random.
class PointInput {
 public:
  // This opens the file, since a ceremony's names its curve.
  PointInput(const Options& options, Inputs& inputs);

  [[nodiscard]] FieldId curve() const { return group_.curve; }
  // A .ptau or Ethereum's KZG setup gives its first `powers`, and is refused without that number.
  [[nodiscard]] Operand read(std::optional<uint64_t> powers) const;

 private:
  const Options& options_;
  Inputs& inputs_;
  std::optional<io::Source> file_;
  bool is_ptau_ = false, is_kzg_setup_ = false;
  Group group_;
};

}  // namespace zkgpu::cli
