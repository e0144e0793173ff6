// The operation for a problem that the device cannot compute: another backend does, by way of the host.
#include "engine/base/stopwatch.hpp"
#include "engine/kernels/run/operations.hpp"

namespace zkgpu::kernels {
namespace {

class Handover final : public Operation {
 public:
  Handover(Backend& device, Backend& other, const Problem& problem)
      : device_(device),
        other_(other),
        operation_(other.prepare(problem)),
        result_(result_shape(problem.spec, problem.operands)) {}

  [[nodiscard]] uint64_t bytes_needed() const override { return result_ ? device_.footprint(*result_) : 0; }

  Outcome<Value> run(const Spec& spec, std::span<const Value> operands, const Progress& progress) override {
    std::vector<Value> moved;
    for (const Value& operand : operands) moved.push_back(other_.upload(device_.download(operand)));
    Outcome<Value> outcome = operation_->run(spec, moved, progress);
    if (outcome.result) outcome.result = device_.upload(other_.download(*outcome.result));
    return outcome;
  }

  std::vector<double> sample_ms(const Spec& spec, std::span<const Value> operands, size_t runs) override {
    return wall_times_ms(runs, [&] { run(spec, operands, {}); });
  }

 private:
  Backend& device_;
  Backend& other_;
  std::unique_ptr<Operation> operation_;
  std::optional<Shape> result_;
};

}  // namespace

std::unique_ptr<Operation> prepare_handover(Backend& device, Backend& other, const Problem& problem) {
  return std::make_unique<Handover>(device, other, problem);
}

}  // namespace zkgpu::kernels
