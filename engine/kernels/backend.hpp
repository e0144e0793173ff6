// The Vulkan backend: it runs the plan of each spec.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/kernels/hash/doubles.hpp"
#include "engine/kernels/run/executor.hpp"
#include "engine/ops/backend.hpp"

namespace zkgpu::kernels {

DeviceIdentity identity_of(const vulkan::DeviceInfo& device);

// What takes the work in G2 from a device that fails the trial of points/pairs.hpp. `tell` is then called
// once.
struct Fallback {
  std::shared_ptr<Backend> backend;
  std::function<void(std::string_view)> tell{};
};

class VulkanBackend : public Backend {
 public:
  // `index` is into instance.devices(). Tests may bring shaders of their own.
  VulkanBackend(const vulkan::Instance& instance, size_t index, vulkan::Options options = {},
                std::span<const shaders::Shader> more_shaders = {}, Fallback fallback = {});

  [[nodiscard]] DeviceIdentity identity() const override { return identity_of(executor_.device().info()); }
  [[nodiscard]] const vulkan::Limits& limits() const { return executor_.device().info().limits; }

  [[nodiscard]] uint64_t footprint(const Shape& shape) const override {
    return executor_.device().footprint(shape.bytes());
  }
  [[nodiscard]] uint64_t bytes_available() const override { return executor_.device().bytes_available(); }

  std::unique_ptr<Operation> prepare(const Problem& problem) override;

  Value upload(const Matrix& matrix) override;
  void set_wiping(bool wiping) override {
    executor_.device().set_wiping(wiping);
    if (!wiping) executor_.transfers().wipe_staging();
  }
  void wait() override { executor_.device().finish(); }
  Matrix download(const Value& value) override;
  void stream(const Value& value, const ByteSink& sink) override;
  std::vector<Matrix> download_rows(std::span<const Selection<Value>> selections) override;

  [[nodiscard]] Executor& executor() { return executor_; }
  // Returns the plan in doubles if they are exact and faster on this device, and otherwise in integers. The
  // first problem that could use doubles runs the trial of doubles.hpp.
  Plan best_plan(const Problem& problem);

 private:
  std::unique_ptr<Operation> prepare_on_device(const Problem& problem);
  bool adds_pairs();

  Executor executor_;
  Fallback fallback_;
  std::optional<bool> adds_pairs_;
  std::optional<TrialOfDoubles> trial_;
};

}  // namespace zkgpu::kernels
