// A circuit stores its matrices by row, and a key needs a sum of points for each column.
#pragma once

#include "engine/data/circuit.hpp"
#include "engine/runner/runner.hpp"

namespace zkgpu {

// The terms of A, B or C, sorted by groups of neighbouring wires. A includes the input rows. It points into
// the circuit, which must outlive it.
class Columns {
 public:
  // Returns those of A, B and C.
  static std::array<Columns, 3> of(const R1cs& r1cs);

  // Adds to sums[j] the sum over the rows i of M_ij points[i]. The points must be in their subgroup.
  void add_sums(Runner& runner, const Matrix& points, Matrix& sums, const Progress& progress) const;

 private:
  struct Term {
    const std::byte* coefficient;
    uint32_t row;
    uint32_t wire;
  };

  [[nodiscard]] std::span<Term> terms() const;

  std::vector<uint64_t> starts_;  // of each group, and then the number of terms
  Matrix storage_;
};

}  // namespace zkgpu
