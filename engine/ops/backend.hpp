// What the Vulkan kernels and the CPU reference have in common.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "engine/ops/spec.hpp"

namespace zkgpu {

enum class DeviceType { discrete, integrated, software, reference };

struct DeviceIdentity {
  std::string name;
  DeviceType type = DeviceType::reference;
  std::string driver;
};

// A matrix in the memory of the backend that made it. It must not outlive that backend.
class Storage {
 public:
  virtual ~Storage() = default;
};

struct Value {
  Shape shape;  // may be replaced by another of the same size
  std::shared_ptr<Storage> storage;
};

struct Outcome {
  Value result;                   // without storage after a search
  std::optional<uint64_t> found;  // by a search
};

using Progress = std::function<void(uint64_t done, uint64_t total)>;
// Takes consecutive pieces, each a whole number of elements.
using ByteSink = std::function<void(std::span<const std::byte>)>;

// A spec with its pipelines, tables and scratch memory. Running it leaves the operands as they were.
class Operation {
 public:
  virtual ~Operation() = default;

  // May return before the device has finished; a download waits. A second run may overwrite the first's
  // result.
  virtual Outcome run(std::span<const Value> operands, const Progress& progress) = 0;

  // Runs once more, and returns the milliseconds from operands to result, both in the backend's memory.
  virtual double time_ms(std::span<const Value> operands) = 0;

  // The same for several runs. A GPU gets them back to back, since it lowers its clock when it has to wait.
  virtual std::vector<double> sample_ms(std::span<const Value> operands, size_t runs) {
    std::vector<double> times(runs);
    for (double& time : times) time = time_ms(operands);
    return times;
  }
};

class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual DeviceIdentity identity() const = 0;

  // The bytes that operands, result, tables and scratch take together, and the bytes that are free for them.
  [[nodiscard]] virtual uint64_t bytes_needed(const Spec& spec, std::span<const Shape> operands) const = 0;
  [[nodiscard]] virtual uint64_t bytes_available() const = 0;

  virtual std::unique_ptr<Operation> prepare(const Spec& spec, std::span<const Shape> operands) = 0;

  // Returns once the matrix is in the backend's memory.
  virtual Value upload(const Matrix& matrix) = 0;
  virtual Matrix download(const Value& value) = 0;
  // Hands the bytes over as they arrive, with no copy of the whole on the host.
  virtual void stream(const Value& value, const ByteSink& sink) = 0;
  // Those rows alone, in the rows layout. This is how a tree is opened.
  virtual Matrix download_rows(const Value& value, std::span<const uint64_t> rows) = 0;
};

}  // namespace zkgpu
