#pragma once

#include "cli/results/result.hpp"
#include "cli/terminal/console.hpp"
#include "engine/io/matrices/compressed_points.hpp"

namespace zkgpu::cli {

// Points that are written compressed. A later step reads them as it does any others.
class CompressedPoints final : public Result {
 public:
  CompressedPoints(const Options& step_options, const Shape& shape)
      : Result(step_options, {shape, io::Format::json}) {
    kind = "list of compressed points";
    is_stored_whole = true;
  }

  void write(io::Format wanted, io::Output& output) const override {
    clear_progress();
    io::write_compressed_points(
        values().matrix(), is_binary(wanted) && output.is_terminal() ? io::Format::json : wanted, output);
  }

  [[nodiscard]] std::optional<Expectation> read_stored(const io::Source& source,
                                                       io::Excess /*excess*/) const override {
    const Matrix stored = io::read_compressed_points(source, {shape().type});
    return Expectation{{{stored.shape()}, Data(stored)}};
  }
};

}  // namespace zkgpu::cli
