// The Vulkan backend: it runs the plan of each spec.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/kernels/executor.hpp"
#include "engine/ops/backend.hpp"

namespace zkgpu::kernels {

DeviceIdentity identity_of(const vulkan::DeviceInfo& device);

class VulkanBackend final : public Backend {
 public:
  // `index` is into instance.devices(). Tests may bring shaders of their own.
  VulkanBackend(const vulkan::Instance& instance, size_t index, vulkan::Options options = {},
                std::span<const shaders::Shader> more_shaders = {});

  [[nodiscard]] DeviceIdentity identity() const override { return identity_of(executor_.device().info()); }
  [[nodiscard]] const vulkan::Limits& limits() const { return executor_.device().info().limits; }

  [[nodiscard]] uint64_t bytes_needed(const Spec& spec, std::span<const Shape> operands) const override;
  [[nodiscard]] uint64_t bytes_available() const override { return executor_.device().bytes_available(); }

  std::unique_ptr<Operation> prepare(const Spec& spec, std::span<const Shape> operands) override;
  // Any plan. With no result it is a search.
  std::unique_ptr<Operation> prepare(Plan plan, std::span<const Shape> operands, std::optional<Shape> result);

  Value upload(const Matrix& matrix) override;
  Matrix download(const Value& value) override;
  void stream(const Value& value, const ByteSink& sink) override;
  Matrix download_rows(const Value& value, std::span<const uint64_t> rows) override;

  [[nodiscard]] Executor& executor() { return executor_; }

 private:
  Executor executor_;
};

}  // namespace zkgpu::kernels
