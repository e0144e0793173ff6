// The operation that runs a plan as it stands.
#pragma once

#include "engine/kernels/run/operations.hpp"

namespace zkgpu::kernels {

// The memory of one run. It may go as soon as the dispatches are recorded, since memory is reused in their
// order.
struct RunMemory {
  BufferAddresses addresses;
  std::vector<vulkan::Buffer> held{};
  vulkan::Buffer answer{};  // the result, or the word that a search lowers
};

class PlanOperation : public Operation {
 public:
  PlanOperation(Executor& executor, Plan plan, Operands operands, const std::optional<Shape>& result);

  [[nodiscard]] uint64_t bytes_needed() const override;
  Outcome<Value> run(const Spec& spec, std::span<const Value> operands, const Progress& progress) override;
  std::vector<double> sample_ms(const Spec& spec, std::span<const Value> operands, size_t runs) override;
  void log_profile(const Spec& spec, std::span<const Value> operands) override;

 protected:
  [[nodiscard]] Executor& executor() const { return executor_; }
  [[nodiscard]] Program& program() { return program_.value(); }
  [[nodiscard]] const BufferSizes& sizes() const { return sizes_; }

  RunMemory start(const Spec& spec, std::span<const Value> operands);
  std::optional<uint64_t> read_found(const RunMemory& memory);

 private:
  [[nodiscard]] vulkan::Device& device() const { return executor_.device(); }

  // Where this throws, the operation is as it was, and may be run again.
  void load();

  Executor& executor_;
  Plan plan_;
  std::vector<Shape> operands_;
  std::optional<Shape> result_;
  BufferSizes sizes_;
  std::vector<vulkan::Buffer> tables_;
  BufferAddresses table_addresses_;
  std::optional<Program> program_;
};

}  // namespace zkgpu::kernels
