#include "tests/kernels/harness.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "engine/data/random.hpp"
#include "engine/kernels/run/operations.hpp"
#include "engine/protocols/groth16/test_data.hpp"
#include "engine/reference/backend.hpp"

namespace zkgpu::harness {
namespace {

std::vector<Shape> shapes_of(const std::vector<Matrix>& matrices) {
  std::vector<Shape> shapes;
  for (const Matrix& matrix : matrices) shapes.push_back(matrix.shape());
  return shapes;
}

std::vector<Value> upload(Backend& backend, const std::vector<Matrix>& matrices) {
  std::vector<Value> values;
  for (const Matrix& matrix : matrices) values.push_back(backend.upload(matrix));
  return values;
}

Answer answer_of(Backend& backend, const Outcome<Value>& outcome) {
  if (!outcome.result) return {std::nullopt, outcome.found};
  return {backend.download(*outcome.result), outcome.found};
}

}  // namespace

const vulkan::Instance& instance() {
  static const vulkan::Instance shared;
  return shared;
}

size_t best_device(const vulkan::Instance& instance) {
  const auto rank = [](const vulkan::DeviceInfo& info) {
    return std::pair(!info.unusable.empty(), info.type);
  };
  return std::ranges::min_element(instance.devices(), {}, rank) - instance.devices().begin();
}

vulkan::Options options_for(Rig rig) {
  vulkan::Options options;
  options.cache_directory.clear();
  options.test.poison_memory = true;
  if (rig == Rig::native) return options;

  const vulkan::DeviceInfo& device = instance().devices().at(best_device(instance()));
  vulkan::Limits limits;
  limits.software = device.limits.software;
  limits.extended_products =
      rig == Rig::minimum ? !device.limits.extended_products : device.limits.extended_products;
  limits.fast_doubles = rig == Rig::doubles && device.can_try_doubles;
  if (rig == Rig::tiny_slabs) {
    limits.slab_bytes = 1024;
    limits.groups = 3;
  }
  options.test.limits = limits;
  options.test.optional_features = false;
  return options;
}

kernels::VulkanBackend open_backend(const vulkan::Options& options, const vulkan::Instance& in) {
  return {in, best_device(in), options, shaders::for_tests()};
}

kernels::VulkanBackend& backend(Rig rig) {
  // Never destroyed: a driver's own exit handlers may run before those of this file.
  static auto& opened = *new std::map<Rig, kernels::VulkanBackend*>;
  kernels::VulkanBackend*& backend = opened[rig];
  if (backend == nullptr) backend = new kernels::VulkanBackend(open_backend(options_for(rig)));
  return *backend;
}

Answer run(Backend& backend, const Spec& spec, const std::vector<Matrix>& operands) {
  return answer_of(backend, backend.prepare({without_arguments(spec), shapes_of(operands)})
                                ->run(spec, upload(backend, operands), {}));
}

std::unique_ptr<Operation> prepare(kernels::VulkanBackend& backend, kernels::Plan plan,
                                   const std::vector<Shape>& operands, std::optional<Shape> result) {
  return kernels::prepare_plan(backend.executor(), std::move(plan), operands, result);
}

Matrix run_plan(kernels::VulkanBackend& backend, kernels::Plan plan, const std::vector<Matrix>& operands,
                const Shape& result) {
  const auto operation = prepare(backend, std::move(plan), shapes_of(operands), result);
  return backend.download(*operation->run(any_spec, upload(backend, operands), {}).result);
}

std::vector<Matrix> random_operands(const std::vector<Shape>& shapes, uint64_t seed) {
  std::vector<Matrix> operands;
  for (const Shape& shape : shapes) {
    operands.push_back(shape.type.is_point() ? random_points(shape.group(), shape.rows, seed++)
                                             : random_matrix(shape, seed++));
  }
  return operands;
}

testing::AssertionResult same_elements(const Matrix& actual, const Matrix& expected) {
  if (actual.shape() != expected.shape()) return testing::AssertionFailure() << "the shapes differ";
  if (std::memcmp(actual.bytes().data(), expected.bytes().data(), actual.bytes().size()) == 0) {
    return testing::AssertionSuccess();
  }
  if (!actual.shape().type.is_field()) return testing::AssertionFailure() << "the points or records differ";
  uint64_t differing = 0;
  uint64_t first = 0;
  for (uint64_t i = 0; i < actual.shape().elements(); ++i) {
    if (actual.get(i) != expected.get(i) && differing++ == 0) first = i;
  }
  return testing::AssertionFailure() << differing << " of " << actual.shape().elements()
                                     << " elements differ: element " << first << " is "
                                     << to_string(actual.get(first)) << ", expected "
                                     << to_string(expected.get(first));
}

testing::AssertionResult matches_reference_on(const Spec& spec, const std::vector<Matrix>& operands,
                                              Backend& device) {
  const Answer expected = run(*reference::make_backend(), spec, operands);
  const std::vector<Value> values = upload(device, operands);
  const Answer actual = answer_of(
      device, device.prepare({without_arguments(spec), shapes_of(operands)})->run(spec, values, {}));
  for (size_t i = 0; i < operands.size(); ++i) {
    if (!same_elements(device.download(values[i]), operands[i])) {
      return testing::AssertionFailure() << "operand " << i << " was overwritten";
    }
  }
  if (actual.found != expected.found) {
    return testing::AssertionFailure() << "found " << testing::PrintToString(actual.found) << ", expected "
                                       << testing::PrintToString(expected.found);
  }
  return expected.result ? same_elements(actual.result.value(), *expected.result)
                         : testing::AssertionSuccess();
}

testing::AssertionResult matches_reference(const Spec& spec, const std::vector<Shape>& operands,
                                           Backend& device) {
  return matches_reference_on(spec, random_operands(operands), device);
}

testing::AssertionResult matches_reference_on_every_rig(const Spec& spec,
                                                        const std::vector<Shape>& operands) {
  constexpr std::array names{"native", "minimum", "tiny_slabs"};
  for (const Rig rig : rigs) {
    testing::AssertionResult result = matches_reference(spec, operands, backend(rig));
    if (!result) return result << ", on the rig " << names[static_cast<size_t>(rig)];
  }
  return testing::AssertionSuccess();
}

}  // namespace zkgpu::harness
