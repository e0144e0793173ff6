#include "engine/kernels/permutation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/kernels/field_shaders.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/poseidon2.hpp"
#include "engine/math/round_constants.hpp"
#include "engine/math/shader_forms.hpp"

namespace zkgpu::kernels {
namespace {

std::vector<std::byte> bytes_of(const std::vector<uint32_t>& words) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(words));
  return {bytes.begin(), bytes.end()};
}

// Pads to whole loads of 16 bytes.
void end_quad(std::vector<uint32_t>& words) { words.resize(4 * ceil_div(words.size(), 4)); }

std::vector<std::byte> table_bn254(const Poseidon2& poseidon) {
  std::vector<uint32_t> words;
  for (const Element& constant : poseidon.round_constants()) {
    std::ranges::copy(to_limbs(to_factor(field_of(poseidon.field), constant)), std::back_inserter(words));
    end_quad(words);
  }
  return bytes_of(words);
}

std::vector<std::byte> table_31(const Poseidon2& poseidon) {
  const Field& field = field_of(poseidon.field);
  std::vector<Element> constants = poseidon.round_constants();
  const auto partial = constants.begin() + poseidon.full_rounds / 2 * poseidon.width;
  std::rotate(partial, partial + poseidon.partial_rounds, constants.end());
  std::vector<uint32_t> words;
  for (const Element& constant : constants) {
    words.push_back(static_cast<uint32_t>((to_factor(field, constant) - field.modulus).words[0]));
    if (words.size() > size_t{poseidon.full_rounds} * poseidon.width) end_quad(words);
  }
  return bytes_of(words);
}

std::vector<std::byte> table_tip5() {
  const std::vector<Element> elements(constants::tip5_rounds.begin(), constants::tip5_rounds.end());
  return montgomery_table(field_of(FieldId::goldilocks), elements);
}

}  // namespace

Permutation::Permutation(Plan& plan, HashId hash, uint64_t width, const vulkan::Limits& limits) {
  if (hash == HashId::tip5) {
    variant_ = "tip5";
    cost_ = 12'000;
    table_ = plan.add_table(table_tip5());
    constants_ = {limits.software ? 1U : 0U};
  } else if (hash == HashId::poseidon2_bn254) {
    const Poseidon2& poseidon = width == 2 ? poseidon2_bn254_width2 : poseidon2_bn254_width3;
    variant_ = poseidon.name;
    cost_ = uint64_t{1300} * (poseidon.full_rounds * poseidon.width + poseidon.partial_rounds);
    table_ = plan.add_table(table_bn254(poseidon));
  } else {
    const Poseidon2& poseidon = hash == HashId::poseidon2_babybear ? poseidon2_babybear : poseidon2_koalabear;
    variant_ = poseidon.name;
    cost_ = 6000;
    table_ = plan.add_table(table_31(poseidon));
  }
}

Dispatch Permutation::dispatch(std::string_view kernel, uint64_t tasks, uint64_t calls,
                               std::vector<Argument> arguments) const {
  arguments.insert(arguments.begin(), table_);
  return {.shader = fmt::format("{}.{}", kernel, variant_),
          .invocations = invocations,
          .constants = constants_,
          .arguments = std::move(arguments),
          .groups = ceil_div(tasks, invocations),
          .cost = calls * cost_};
}

std::vector<std::byte> montgomery_table(const Field& field, std::vector<Element> elements) {
  for (Element& element : elements) element = to_factor(field, element);
  return element_table(field, elements);
}

}  // namespace zkgpu::kernels
