// Plans with their tables and pipelines, ready to run.
#pragma once

#include "engine/kernels/run/executor.hpp"
#include "engine/ops/backend.hpp"

namespace zkgpu::kernels {

class DeviceStorage : public Storage {
 public:
  explicit DeviceStorage(vulkan::Buffer memory) : buffer_(std::move(memory)) {}

  [[nodiscard]] uint64_t bytes() const { return buffer_.bytes(); }
  virtual const vulkan::Buffer& buffer() { return buffer_; }
  // Returns the value if the host computes its last step, and otherwise null.
  virtual const Matrix* on_host() { return nullptr; }

 private:
  vulkan::Buffer buffer_;
};

// Throws unless the value is on a device, and its shape fits its memory.
DeviceStorage& storage_of(const Value& value);
inline const vulkan::Buffer& buffer_of(const Value& value) { return storage_of(value).buffer(); }

// A plan with no result is a search, and has the word `found_buffer` instead.
BufferSizes buffer_sizes(const Plan& plan, Operands operands, const std::optional<Shape>& result);

std::unique_ptr<Operation> prepare_plan(Executor& executor, Plan plan, Operands operands,
                                        const std::optional<Shape>& result);

// The operation searches one window of candidates at a time, and stops at the first that holds a witness.
std::unique_ptr<Operation> prepare_grinding(Executor& executor, Plan plan);

// The host does the MSM's last doublings, once its result is needed.
std::unique_ptr<Operation> prepare_msm(Executor& executor, const MsmSpec& spec, Operands operands);

// The operation waits for the device to sort its terms.
std::unique_ptr<Operation> prepare_sparse_sum(Executor& executor, const SparseSumSpec& spec,
                                              Operands operands);

// Runs `own`, unless `substitute` returns a backend to compute in the device's place. That is asked at each
// run, when the memory that `own` needs is free, so a trial can borrow some.
std::unique_ptr<Operation> with_fallback(std::unique_ptr<Operation> own, Backend& device,
                                         std::function<Backend*()> substitute);

}  // namespace zkgpu::kernels
