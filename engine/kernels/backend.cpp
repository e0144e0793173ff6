#include "engine/kernels/backend.hpp"

#include "engine/kernels/planner.hpp"
#include "engine/kernels/points/pairs.hpp"
#include "engine/kernels/run/operations.hpp"
#include "engine/kernels/run/row_download.hpp"

namespace zkgpu::kernels {
namespace {

std::array<vulkan::ByteRange, 1> all_of(const Value& value) { return {{{0, value.shape.bytes()}}}; }

}  // namespace

DeviceIdentity identity_of(const vulkan::DeviceInfo& device) {
  return {device.name, device.type, device.driver};
}

VulkanBackend::VulkanBackend(const vulkan::Instance& instance, size_t index, vulkan::Options options,
                             std::span<const shaders::Shader> more_shaders, Fallback fallback)
    : executor_(instance, index, std::move(options), more_shaders), fallback_(std::move(fallback)) {}

bool VulkanBackend::adds_pairs() {
  if (adds_pairs_) return *adds_pairs_;
  const std::string fault = fault_of_pairs(executor_);
  if (!fault.empty()) {
    const std::string message = fmt::format("{} cannot add points of G2, since {}", identity().name, fault);
    if (!fallback_.backend) throw system_failure("{}", message).remedy("choose another", parameter::device);
    if (fallback_.tell) fallback_.tell(message + "; the CPU reference does that work");
  }
  return adds_pairs_.emplace(fault.empty());
}

std::unique_ptr<Operation> VulkanBackend::prepare(const Problem& problem) {
  std::unique_ptr<Operation> own = prepare_on_device(problem);
  if (!needs_pairs(problem)) return own;
  return with_fallback(std::move(own), *this,
                       [this] { return adds_pairs() ? nullptr : fallback_.backend.get(); });
}

std::unique_ptr<Operation> VulkanBackend::prepare_on_device(const Problem& problem) {
  const std::optional<Shape> result = result_shape(problem.spec, problem.operands);
  if (const auto* msm = std::get_if<MsmSpec>(&problem.spec))
    return prepare_msm(executor_, *msm, problem.operands);
  if (const auto* sums = std::get_if<SparseSumSpec>(&problem.spec))
    return prepare_sparse_sum(executor_, *sums, problem.operands);
  Plan plan = best_plan(problem);
  if (std::holds_alternative<GrindSpec>(problem.spec)) return prepare_grinding(executor_, std::move(plan));
  return prepare_plan(executor_, std::move(plan), problem.operands, result);
}

Plan VulkanBackend::best_plan(const Problem& problem) {
  if (trial_ ? trial_->favours_doubles() : may_try_doubles(executor_.device())) {
    vulkan::Limits with_doubles = limits();
    with_doubles.fast_doubles = true;
    Plan plan = plan_for(problem.spec, problem.operands, with_doubles);
    if (!uses_doubles(plan)) return plan;
    if (!trial_) trial_ = try_doubles(executor_);
    if (trial_ && trial_->favours_doubles()) return plan;
  }
  return plan_for(problem.spec, problem.operands, limits());
}

Value VulkanBackend::upload(const Matrix& matrix) {
  const auto storage = std::make_shared<DeviceStorage>(executor_.device().allocate(matrix.bytes().size()));
  executor_.transfers().upload(matrix.bytes(), storage->buffer());
  return {matrix.shape(), storage};
}

Matrix VulkanBackend::download(const Value& value) {
  if (const Matrix* known = storage_of(value).on_host()) return known->reshaped(value.shape);
  Matrix matrix(value.shape);
  executor_.transfers().download(buffer_of(value), all_of(value), matrix.writable_bytes());
  return matrix;
}

void VulkanBackend::stream(const Value& value, const ByteSink& sink) {
  if (const Matrix* known = storage_of(value).on_host()) return sink(known->bytes());
  executor_.transfers().download(buffer_of(value), all_of(value), sink);
}

std::vector<Matrix> VulkanBackend::download_rows(std::span<const Selection<Value>> selections) {
  return kernels::download_rows(executor_, selections);
}

}  // namespace zkgpu::kernels
