#include "engine/reference/backend.hpp"

#include <limits>
#include <vector>

#include "engine/ops/region.hpp"
#include "engine/ops/stopwatch.hpp"
#include "engine/reference/compute.hpp"

namespace zkgpu::reference {
namespace {

struct HostStorage : Storage {
  explicit HostStorage(Matrix held) : matrix(std::move(held)) {}
  Matrix matrix;
};

Value value_of(const Matrix& matrix) { return {matrix.shape(), std::make_shared<HostStorage>(matrix)}; }

Matrix matrix_of(const Value& value) {
  return dynamic_cast<const HostStorage&>(*value.storage).matrix.reshaped(value.shape);
}

struct Computation {
  std::span<const Matrix> in;
  const Progress& progress;

  static Outcome made(const Matrix& result) { return {value_of(result), std::nullopt}; }

  Outcome operator()(const NttSpec& spec) const { return made(transform(spec, in[0])); }
  Outcome operator()(const RingSpec& spec) const { return made(ring(spec, in[0], in[1])); }
  Outcome operator()(const FoldSpec& spec) const { return made(fold(spec, in[0])); }
  Outcome operator()(const MerkleSpec& spec) const { return made(merkle_tree(spec, in[0], progress)); }
  Outcome operator()(const QuotientSpec& spec) const { return made(quotient(spec, in)); }
  Outcome operator()(const PermuteSpec& spec) const { return made(permute_rows(spec, in[0])); }
  Outcome operator()(const ConvertSpec& spec) const { return made(convert(spec, in[0])); }
  Outcome operator()(const GrindSpec& spec) const { return {{}, grind(spec, progress)}; }
  Outcome operator()(const RowCheckSpec& /*spec*/) const {
    return {{}, first_unsatisfied_row(in[0], in[1], in[2])};
  }
};

class HostOperation : public Operation {
 public:
  explicit HostOperation(Spec spec) : spec_(std::move(spec)) {}

  Outcome run(std::span<const Value> operands, const Progress& progress) override {
    std::vector<Matrix> matrices;
    for (const Value& operand : operands) matrices.push_back(matrix_of(operand));
    return std::visit(Computation{matrices, progress}, spec_);
  }

  double time_ms(std::span<const Value> operands) override {
    const Stopwatch stopwatch;
    run(operands, {});
    return stopwatch.elapsed_ms();
  }

 private:
  Spec spec_;
};

class HostBackend : public Backend {
 public:
  [[nodiscard]] DeviceIdentity identity() const override {
    return {"cpu", DeviceType::reference, "reference"};
  }

  [[nodiscard]] uint64_t bytes_needed(const Spec& spec, std::span<const Shape> operands) const override {
    const std::optional<Shape> result = result_shape(spec, operands);
    uint64_t bytes = result ? result->bytes() : 0;
    for (const Shape& shape : operands) bytes += shape.bytes();
    return bytes;
  }
  // Splitting would save nothing, since the whole of the operands and the result is on the host anyway.
  [[nodiscard]] uint64_t bytes_available() const override { return std::numeric_limits<uint64_t>::max(); }

  std::unique_ptr<Operation> prepare(const Spec& spec, std::span<const Shape> /*operands*/) override {
    return std::make_unique<HostOperation>(spec);
  }

  Value upload(const Matrix& matrix) override { return value_of(matrix); }
  Matrix download(const Value& value) override { return matrix_of(value); }
  void stream(const Value& value, const ByteSink& sink) override { sink(matrix_of(value).bytes()); }
  Matrix download_rows(const Value& value, std::span<const uint64_t> rows) override {
    return select_rows(matrix_of(value), rows);
  }
};

}  // namespace

std::unique_ptr<Backend> make_backend() { return std::make_unique<HostBackend>(); }

}  // namespace zkgpu::reference
