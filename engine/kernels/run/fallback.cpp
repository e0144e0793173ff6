// An operation that the device may prove unfit for. Another backend then computes it, by way of the host.
#include "engine/base/stopwatch.hpp"
#include "engine/kernels/run/operations.hpp"

namespace zkgpu::kernels {
namespace {

class WithFallback final : public Operation {
 public:
  WithFallback(std::unique_ptr<Operation> own, Backend& device, std::function<Backend*()> substitute)
      : own_(std::move(own)), device_(device), substitute_(std::move(substitute)) {}

  [[nodiscard]] uint64_t bytes_needed() const override { return own_->bytes_needed(); }

  Outcome<Value> run(const Spec& spec, std::span<const Value> operands, const Progress& progress) override {
    Backend* other = substitute_();
    if (other == nullptr) return own_->run(spec, operands, progress);
    Problem problem{spec, {}};
    std::vector<Value> moved;
    for (const Value& operand : operands) {
      problem.operands.push_back(operand.shape);
      moved.push_back(other->upload(device_.download(operand)));
    }
    Outcome<Value> outcome = other->prepare(problem)->run(spec, moved, progress);
    if (outcome.result) outcome.result = device_.upload(other->download(*outcome.result));
    return outcome;
  }

  std::vector<double> sample_ms(const Spec& spec, std::span<const Value> operands, size_t runs) override {
    if (substitute_() == nullptr) return own_->sample_ms(spec, operands, runs);
    return wall_times_ms(runs, [&] { run(spec, operands, {}); });
  }

  void log_profile(const Spec& spec, std::span<const Value> operands) override {
    if (substitute_() == nullptr) own_->log_profile(spec, operands);
  }

 private:
  std::unique_ptr<Operation> own_;
  Backend& device_;
  std::function<Backend*()> substitute_;
};

}  // namespace

std::unique_ptr<Operation> with_fallback(std::unique_ptr<Operation> own, Backend& device,
                                         std::function<Backend*()> substitute) {
  return std::make_unique<WithFallback>(std::move(own), device, std::move(substitute));
}

}  // namespace zkgpu::kernels
