#include "engine/kernels/backend.hpp"

#include "engine/kernels/operations.hpp"
#include "engine/kernels/planner.hpp"
#include "engine/math/error.hpp"

namespace zkgpu::kernels {
namespace {

// In the order of the rows layout, with neighbours joined.
std::vector<vulkan::ByteRange> ranges_of_rows(const Shape& shape, std::span<const uint64_t> rows) {
  const uint64_t run = shape.layout == Layout::rows ? shape.width() : shape.degree;
  std::vector<vulkan::ByteRange> ranges;
  for (const uint64_t row : rows) {
    if (row >= shape.rows) throw bad_input("there is no row {} among {}", row, shape.rows);
    for (uint64_t place = 0; place < shape.width(); place += run) {
      const uint64_t offset = shape.index(row, place) * shape.element_bytes();
      if (ranges.empty() || ranges.back().offset + ranges.back().bytes != offset)
        ranges.push_back({offset, 0});
      ranges.back().bytes += run * shape.element_bytes();
    }
  }
  return ranges;
}

std::array<vulkan::ByteRange, 1> all_of(const Value& value) { return {{{0, value.shape.bytes()}}}; }

}  // namespace

DeviceIdentity identity_of(const vulkan::DeviceInfo& device) {
  DeviceType type = DeviceType::software;
  if (device.kind == vulkan::DeviceKind::discrete) type = DeviceType::discrete;
  if (device.kind == vulkan::DeviceKind::integrated) type = DeviceType::integrated;
  return {device.name, type, device.driver};
}

VulkanBackend::VulkanBackend(const vulkan::Instance& instance, size_t index, vulkan::Options options,
                             std::span<const shaders::Shader> more_shaders)
    : executor_(instance, index, std::move(options), more_shaders) {}

uint64_t VulkanBackend::bytes_needed(const Spec& spec, std::span<const Shape> operands) const {
  const std::optional<Shape> result = result_shape(spec, operands);
  const BufferSizes sizes = buffer_sizes(plan_for(spec, operands, limits()), operands, result);
  const auto footprint = [&](uint64_t bytes) {
    return vulkan::Buffer::footprint(bytes, limits().slab_bytes);
  };
  uint64_t total = footprint(result ? sizes.result : sizes.found);
  for (const uint64_t bytes : sizes.operands) total += footprint(bytes);
  for (const uint64_t bytes : sizes.owned) total += footprint(bytes);
  return total;
}

std::unique_ptr<Operation> VulkanBackend::prepare(const Spec& spec, std::span<const Shape> operands) {
  const std::optional<Shape> result = result_shape(spec, operands);
  if (const auto* grind = std::get_if<GrindSpec>(&spec); grind != nullptr && !grind->exhaustive) {
    return prepare_windows(executor_, *grind, limits());
  }
  return prepare(plan_for(spec, operands, limits()), operands, result);
}

std::unique_ptr<Operation> VulkanBackend::prepare(Plan plan, std::span<const Shape> operands,
                                                  std::optional<Shape> result) {
  return prepare_plan(executor_, std::move(plan), operands, result);
}

Value VulkanBackend::upload(const Matrix& matrix) {
  const auto storage = std::make_shared<DeviceStorage>(executor_.device().allocate(matrix.bytes().size()));
  executor_.device().wait(*executor_.transfers().upload(matrix.bytes(), storage->buffer));
  return {matrix.shape(), storage};
}

Matrix VulkanBackend::download(const Value& value) {
  Matrix matrix(value.shape);
  executor_.transfers().download(buffer_of(value), all_of(value), matrix.writable_bytes());
  return matrix;
}

void VulkanBackend::stream(const Value& value, const ByteSink& sink) {
  executor_.transfers().download(buffer_of(value), all_of(value), sink);
}

Matrix VulkanBackend::download_rows(const Value& value, std::span<const uint64_t> rows) {
  Shape shape = value.shape.with_rows(rows.size());
  shape.layout = Layout::rows;
  Matrix matrix(shape);
  executor_.transfers().download(buffer_of(value), ranges_of_rows(value.shape, rows),
                                 matrix.writable_bytes());
  return matrix;
}

}  // namespace zkgpu::kernels
