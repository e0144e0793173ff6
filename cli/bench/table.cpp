#include "cli/bench/table.hpp"

#include <numeric>

#include "cli/usage/option.hpp"
#include "engine/base/text.hpp"

namespace zkgpu::cli {
namespace {

using Row = const Measurement&;

constexpr std::string_view label_title = "kernel";
constexpr size_t shape_columns = 2;

// Returns four digits, or as many as the whole part has.
std::string figure(double value) {
  return fmt::format("{:.{}f}", value,
                     value < 1      ? 4
                     : value < 10   ? 3
                     : value < 100  ? 2
                     : value < 1000 ? 1
                                    : 0);
}

std::string throughput(Row row) {
  double rate = row.per_second();
  std::string_view prefixes = " kMGT";
  for (; rate >= 999.5 && prefixes.size() > 1; rate /= 1000) prefixes.remove_prefix(1);
  return fmt::format("{:>4.3g}{} {:14}", rate, prefixes.front(), fmt::format("{}/s", row.unit));
}

const std::vector<Table::Column> all_columns{
    {"rows", 8, [](Row row) { return count_text(row.shape.rows); }},
    {"width", 6, [](Row row) { return count_text(row.shape.row_length()); }},
    {"median ms", 10, [](Row row) { return figure(row.timing.median_ms); }},
    {"ratio", 7, [](Row row) { return row.ratio ? fmt::format("{:#.3g}", *row.ratio) : "-"; }},
    {"min ms", 7, [](Row row) { return figure(row.timing.min_ms); }, 4},
    {"p95 ms", 7, [](Row row) { return figure(row.timing.p95_ms); }, 1},
    {"up ms", 7, [](Row row) { return figure(row.timing.upload_ms); }, 2},
    {"down ms", 8, [](Row row) { return figure(row.timing.download_ms); }, 3},
    {"throughput         ", 21, throughput},
};

}  // namespace

Table::Table(size_t longest_label, bool has_ratios)
    : label_width_(std::max(longest_label, label_title.size())), columns_(all_columns) {
  if (!has_ratios) std::erase_if(columns_, [](const Column& column) { return column.title == "ratio"; });
  const auto room = [&] {
    return line_width - std::transform_reduce(columns_.begin(), columns_.end(), size_t{0}, std::plus{},
                                              std::mem_fn(&Column::width));
  };
  while (room() > line_width || room() < label_width_) {
    const auto least = std::ranges::max_element(columns_, {}, &Column::dispensable);
    if (least->dispensable == 0) break;
    columns_.erase(least);
  }
  label_width_ = std::min(label_width_, room());
}

std::string Table::titles() const {
  std::string line = fmt::format("{:{}}", label_title, label_width_);
  for (const Column& column : columns_) line += fmt::format("{:>{}}", column.title, column.width);
  return fmt::format("{}\n", trim(line));
}

std::string Table::row(const Measurement& measurement) const {
  const bool has_own_line = measurement.label.size() > label_width_;
  const bool is_skipped = !measurement.skipped.empty();
  std::string line = fmt::format("{:{}}", has_own_line ? "" : measurement.label, label_width_);
  for (const Column& column : std::span(columns_).first(is_skipped ? shape_columns : columns_.size()))
    line += fmt::format(" {:>{}}", column.cell(measurement), column.width - 1);
  line.erase(line.find_last_not_of(' ') + 1);
  if (is_skipped) {
    const std::string reason = escape(measurement.skipped);
    line += "  skipped:";
    line += fmt::format("{}{:.{}}", line.size() + reason.size() < line_width ? " " : "\n  ", reason,
                        line_width - 2);
  }
  return (has_own_line ? fmt::format("{:.{}}\n", measurement.label, line_width) : "") + line + "\n";
}

}  // namespace zkgpu::cli
