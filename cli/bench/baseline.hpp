#pragma once

#include <map>

#include "cli/bench/measurement.hpp"
#include "engine/io/files/source.hpp"

namespace zkgpu::cli {

// An earlier report of --bench, in JSON.
class Baseline {
 public:
  explicit Baseline(const io::Source& source);

  // Returns the measurement's median over that of the same work here, if that is here.
  [[nodiscard]] std::optional<double> ratio(const Measurement& measurement) const;

 private:
  // A search's rows go by the device, so times are compared by the row. Of two for one work, the later
  // counts.
  std::map<std::string, double> row_ms_;
};

}  // namespace zkgpu::cli
