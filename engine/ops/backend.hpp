// What the Vulkan kernels and the CPU reference have in common.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/base/device_type.hpp"
#include "engine/ops/spec.hpp"

namespace zkgpu {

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

// The outcome of a kernel: a matrix, held as a Result, or for a search the number that it found, if any.
template <class Result>
struct Outcome {
  std::optional<Result> result{};
  std::optional<uint64_t> found{};
};

// Some rows of a matrix, at least one.
template <class Source>
struct Selection {
  Source source;
  std::vector<uint64_t> rows;
};

using Progress = std::function<void(uint64_t done, uint64_t total)>;

// A sink receives consecutive pieces of a matrix, each a whole number of elements.
using ByteSink = std::function<void(std::span<const std::byte>)>;

// A problem made ready for any number of runs. Its first run fills the tables and makes the pipelines that
// later ones reuse. The spec of a run may differ from the prepared one in its arguments alone.
class Operation {
 public:
  virtual ~Operation() = default;

  // Returns the memory that the next run takes, besides its operands.
  [[nodiscard]] virtual uint64_t bytes_needed() const = 0;

  // Leaves the operands as they were, and gives a result that belongs to the caller alone. It may return
  // before the device has finished.
  virtual Outcome<Value> run(const Spec& spec, std::span<const Value> operands, const Progress& progress) = 0;

  // Runs `runs` times, and returns each run's milliseconds from operands to result in the backend's memory.
  virtual std::vector<double> sample_ms(const Spec& spec, std::span<const Value> operands, size_t runs) = 0;

  // Where the backend has a log and dispatches, runs once more and logs the time of each.
  virtual void log_profile(const Spec& /*spec*/, std::span<const Value> /*operands*/) {}
};

class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual DeviceIdentity identity() const = 0;

  [[nodiscard]] virtual uint64_t bytes_available() const = 0;
  // Returns the memory that an upload of that shape takes.
  [[nodiscard]] virtual uint64_t footprint(const Shape& shape) const = 0;

  // Preparing an operation leaves none of the backend's memory in use.
  virtual std::unique_ptr<Operation> prepare(const Problem& problem) = 0;

  virtual Value upload(const Matrix& matrix) = 0;

  // While wiping is on, memory is zeroed as values and runs give it back. Turning it off waits for the
  // zeroing.
  virtual void set_wiping(bool /*wiping*/) {}

  // wait, download, stream and download_rows wait for the queued work, and throw if it has failed.
  virtual void wait() = 0;
  virtual Matrix download(const Value& value) = 0;
  // Hands the bytes over as they arrive, with no copy of the whole on the host.
  virtual void stream(const Value& value, const ByteSink& sink) = 0;
  // Returns each selection in the rows layout, after one wait for all. This is how trees are opened.
  virtual std::vector<Matrix> download_rows(std::span<const Selection<Value>> selections) = 0;
};

}  // namespace zkgpu
