#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/ops/backend.hpp"

namespace zkgpu {

// An operand or a result: a matrix on the host, on a device, or on both. Copies share it, and keep its
// device open.
class Data {
 public:
  Data(Matrix matrix);  // NOLINT(google-explicit-constructor): a host matrix is data

  [[nodiscard]] const Shape& shape() const { return shape_; }
  // Returns the same elements under another shape of the same size.
  [[nodiscard]] Data reshaped(const Shape& shape) const;

  // Returns the whole matrix, which the first call downloads if it is not on the host.
  [[nodiscard]] Matrix matrix() const;
  // Unlike matrix(), these three leave no copy of the whole on the host.
  void copy_to(Matrix target) const;
  void stream(const ByteSink& sink) const;
  [[nodiscard]] Matrix rows(std::span<const uint64_t> rows) const;
  // Returns the rows of several selections after one wait. Those on a device must all be on the same device.
  static std::vector<Matrix> rows(std::span<const Selection<Data>> selections);

 private:
  friend class Runner;

  struct Copies {
    std::optional<Matrix> host;
    std::shared_ptr<Backend> backend;  // before `device`, which must not outlive it
    std::optional<Value> device;
    uint64_t last_use = 0;  // in the count of the runner that holds it

    const Matrix& on_host();
    void leave_device();
  };

  Data(std::shared_ptr<Backend> backend, const Value& value);
  [[nodiscard]] Value value() const { return {shape_, copies_->device->storage}; }

  Shape shape_;
  std::shared_ptr<Copies> copies_;
};

}  // namespace zkgpu
