// What a step reads.
#pragma once

#include "engine/io/matrices/matrix_reader.hpp"
#include "engine/runner/data.hpp"
#include "engine/runner/timing.hpp"

namespace zkgpu::cli {

class Session;

using io::MatrixFormat;

// A matrix from a file, --random or an earlier step. It is made when first asked for, and copies share it.
class Operand {
 public:
  // `host_bytes` is the memory that making it fills.
  Operand(const MatrixFormat& format, std::function<Data(Session&)> make, uint64_t host_bytes = 0)
      : format_(format), contents_(std::make_shared<Contents>(Contents{std::move(make), host_bytes})) {}
  Operand(const MatrixFormat& format, const Data& data)
      : Operand(format, [data](Session&) { return data; }) {}

  [[nodiscard]] const MatrixFormat& format() const { return format_; }
  [[nodiscard]] const Shape& shape() const { return format_.shape; }
  [[nodiscard]] uint64_t host_bytes_to_fill() const { return contents_->data ? 0 : contents_->host_bytes; }

  const Data& data(Session& session) const {
    if (!contents_->data) *contents_ = {nullptr, 0, contents_->make(session)};
    return *contents_->data;
  }

 private:
  struct Contents {
    std::function<Data(Session&)> make;
    uint64_t host_bytes;
    std::optional<Data> data{};
  };

  MatrixFormat format_;
  std::shared_ptr<Contents> contents_;
};

// One kernel, with what it reads.
struct Work {
  Spec spec;
  std::vector<Operand> operands;
  // Where this is set, it times a protocol of many kernels, of which the above is the largest.
  std::function<Timing(Session&)> protocol{};
  std::vector<Setting> settings{};  // of the protocol, as far as they bear on its cost

  [[nodiscard]] std::vector<Shape> shapes() const {
    std::vector<Shape> all;
    for (const Operand& operand : operands) all.push_back(operand.shape());
    return all;
  }
};

}  // namespace zkgpu::cli
