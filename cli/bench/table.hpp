#pragma once

#include "cli/bench/measurement.hpp"

namespace zkgpu::cli {

// Lays measurements out in 80 columns. The longer the labels, the fewer of the lesser figures it shows.
class Table {
 public:
  static constexpr size_t line_width = 80;

  Table(size_t longest_label, bool has_ratios);

  [[nodiscard]] std::string titles() const;
  [[nodiscard]] std::string row(const Measurement& measurement) const;

  struct Column {
    std::string_view title;
    size_t width;  // with the space before it
    std::string (*cell)(const Measurement&);
    unsigned dispensable = 0;  // the highest goes first, and 0 never
  };

 private:
  size_t label_width_;
  std::vector<Column> columns_;
};

}  // namespace zkgpu::cli
