#include "engine/kernels/hash/permutation_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "engine/base/bits.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/hash/doubles.hpp"
#include "engine/math/keccak.hpp"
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
  const Field& field = field_of(poseidon.field);
  std::vector<uint32_t> words;
  const auto append = [&](const Limbs& limbs) {
    std::ranges::copy(limbs, std::back_inserter(words));
    end_quad(words);
  };
  for (const Element& constant : poseidon.round_constants) append(to_limbs(to_montgomery(field, constant)));

  // ExtensionElement q is (q 2^253 mod p) - q 2^253, whose second term lies wholly in the top limb.
  constexpr unsigned step_bits = 253;
  const Element step = field.power(2, step_bits);
  for (uint32_t q = 0; q < 13; ++q) {
    Limbs limbs = to_limbs(field.multiply(step, q));
    limbs.back() -= q << (step_bits - 8 * limb_bits);
    append(limbs);
  }
  return bytes_of(words);
}

// Returns the x whose image under the external matrix is y. With b blocks of four words, the matrix is
//
//   z_i = t + x_i + 2 x_(i+1) within a block, where t is the sum of the block's x
//   y = z + (the sum of the b blocks of z)
//
// So the blocks of y sum to b + 1 times those of z, and the words of a block of z sum to 7 t.
std::vector<Element> before_external_layer(const Field& field, std::span<const Element> y) {
  // Subtracts sum / shares from each word, where the sum is over its set of `count` words, `stride` apart.
  const auto subtract_share = [&](const std::vector<Element>& words, size_t stride, size_t count,
                                  uint64_t shares) {
    const Element share = field.negate(field.inverse(shares));
    std::vector<Element> result = words;
    for (size_t i = 0; i < words.size(); ++i) {
      const size_t first = i - i / stride % count * stride;
      for (size_t j = 0; j < count; ++j) {
        result[i] = field.add(result[i], field.multiply(words[first + j * stride], share));
      }
    }
    return result;
  };
  const size_t blocks = y.size() / 4;
  const std::vector<Element> z =
      subtract_share(subtract_share({y.begin(), y.end()}, 4, blocks, blocks + 1), 1, 4, 7);
  std::vector<Element> x(z.size());
  for (size_t i = 0; i < x.size(); ++i) {
    Element weight = field.negate(field.inverse(15));
    for (size_t j = 0; j < 4; ++j, weight = field.multiply(weight, field.negate(2))) {
      x[i] = field.add(x[i], field.multiply(z[i - i % 4 + (i + j) % 4], weight));
    }
  }
  return x;
}

// Appends value - p for each value, as a negative 32-bit word.
void append_less_p(std::vector<uint32_t>& words, const Field& field, std::span<const Element> values) {
  for (const Element& value : values)
    words.push_back(static_cast<uint32_t>((value - field.modulus).words[0]));
}

// Montgomery's product takes an addend of 64 bits, and divides it by R.
void append_addends(std::vector<uint32_t>& words, const Field& field, std::span<const Element> addends,
                    bool in_doubles) {
  for (const Element& addend : addends) {
    if (in_doubles) {
      words.push_back(
          static_cast<uint32_t>((addend > field.modulus >> 1 ? addend - field.modulus : addend).words[0]));
    } else {
      words.insert(words.end(), {static_cast<uint32_t>(to_montgomery(field, addend).words[0]), 0});
    }
  }
}

std::vector<std::byte> table_31(const Poseidon2& poseidon, bool in_doubles) {
  const Field& field = field_of(poseidon.field);
  const size_t width = poseidon.width(), half = poseidon.initial_rounds * width;
  std::vector<Element> constants = poseidon.round_constants;
  if (in_doubles) {
    std::ranges::copy(before_external_layer(field, std::span(constants).first(width)), constants.begin());
  } else {
    for (Element& constant : constants) constant = to_montgomery(field, constant);
  }

  std::vector<uint32_t> words;
  for (const std::span<const Element> rounds :
       {std::span(constants).first(half), std::span(constants).last(half)}) {
    append_less_p(words, field, rounds.first(width));
    for (size_t first = width; first < half; first += width)
      append_addends(words, field, before_external_layer(field, rounds.subspan(first, width)), in_doubles);
    append_addends(words, field, std::vector<Element>(width), in_doubles);  // nothing follows the last round
  }
  for (size_t round = 0; round < poseidon.partial_rounds; ++round) {
    append_less_p(words, field, std::span(constants).subspan(half + round, 1));
    end_quad(words);
  }
  return bytes_of(words);
}

std::vector<std::byte> table_plain(const Poseidon2& poseidon) {
  std::vector<Element> elements = poseidon.block;
  elements.insert(elements.end(), poseidon.diagonal.begin(), poseidon.diagonal.end());
  elements.insert(elements.end(), poseidon.round_constants.begin(), poseidon.round_constants.end());
  return montgomery_table(field_of(poseidon.field), elements);
}

// The cost counts the products, and the additions that go with them.
uint64_t plain_cost(const Poseidon2& poseidon) {
  const uint64_t sbox = 2 * floor_log2(poseidon.sbox_degree), width = poseidon.width();
  const uint64_t products = (poseidon.rounds() - poseidon.partial_rounds) * width * (sbox + 4) +
                            poseidon.partial_rounds * (sbox + 2 * width);
  return std::max<uint64_t>(products * 3 * field_of(poseidon.field).element_bytes, 200 * poseidon.rounds());
}

std::vector<std::byte> table_tip5() {
  const std::vector<Element> elements(constants::tip5_rounds.begin(), constants::tip5_rounds.end());
  return montgomery_table(field_of(FieldId::goldilocks), elements);
}

// Returns an entry of the matrix of Tip5, or of the external one of Poseidon2.
uint32_t matrix_entry(const Permutation& permutation, unsigned row, unsigned column) {
  const Poseidon2* poseidon = permutation.poseidon2();
  if (poseidon == nullptr) return constants::tip5_matrix_column.at((row - column) % permutation.width);
  const auto in_block = static_cast<uint32_t>(poseidon->block[row % 4 * 4 + column % 4].words[0]);
  return row / 4 == column / 4 ? 2 * in_block : in_block;
}

std::vector<Element> rows_for_teams(const Poseidon2& poseidon) {
  std::vector<Element> rows((poseidon.rounds() + 1) * size_t{poseidon.width()});
  auto constant = poseidon.round_constants.begin();
  for (unsigned round = 0; round < poseidon.rounds(); ++round) {
    for (unsigned word = 0; word < (poseidon.is_partial(round) ? 1 : poseidon.width()); ++word)
      rows[round * poseidon.width() + word] = *constant++;
  }
  rows.insert(rows.end(), poseidon.diagonal.begin(), poseidon.diagonal.end());
  return rows;
}

std::vector<std::byte> table_for_teams(const Permutation& permutation) {
  std::vector<uint32_t> matrix;
  for (unsigned i = 0; i < permutation.width * permutation.width; ++i)
    matrix.push_back(matrix_entry(permutation, i / permutation.width, i % permutation.width));
  std::vector<std::byte> table = bytes_of(matrix);
  const Poseidon2* poseidon = permutation.poseidon2();
  std::ranges::copy(poseidon == nullptr
                        ? table_tip5()
                        : montgomery_table(field_of(poseidon->field), rows_for_teams(*poseidon)),
                    std::back_inserter(table));
  return table;
}

}  // namespace

bool has_teams(const Permutation& permutation) {
  return !permutation.is_general() && !permutation.has_lanes() &&
         permutation.design != Design::poseidon2_bn254;
}

PermutationTable::PermutationTable(Plan& plan, const Permutation& permutation, const vulkan::Limits& limits,
                                   Crew crew)
    : variant_(permutation.name) {
  if (crew != Crew::alone) {
    constexpr uint32_t small_group = 32;
    crew_size_ = permutation.width;
    tasks_in_group_ = std::bit_floor((crew == Crew::team ? invocations : small_group) / crew_size_);
    cost_ = 500 * field_of(permutation.field).element_bytes;
    table_ = plan.add_table(table_for_teams(permutation));
    return;
  }
  const Poseidon2* poseidon = permutation.poseidon2();
  switch (permutation.design) {
    case Design::tip5:
      cost_ = 10'000;
      table_ = plan.add_table(table_tip5());
      break;
    case Design::keccak:
      cost_ = 5000;
      table_ = plan.add_table(word_table(sizeof(Lane), std::vector<Element>(keccak::round_constants.begin(),
                                                                            keccak::round_constants.end())));
      break;
    case Design::poseidon2_bn254:
      cost_ = 1300 * poseidon->round_constants.size();  // one S-box follows each constant
      table_ = plan.add_table(table_bn254(*poseidon));
      break;
    case Design::poseidon2_31:
      cost_ = 375 * poseidon->width();
      table_ = plan.add_table(table_31(*poseidon, limits.fast_doubles));
      if (limits.fast_doubles) variant_ += doubles_suffix;
      break;
    case Design::poseidon2_goldilocks:
      cost_ = 1500 * poseidon->width();
      table_ = plan.add_table(montgomery_table(field_of(poseidon->field), poseidon->round_constants));
      break;
    case Design::poseidon2_plain:
      cost_ = plain_cost(*poseidon);
      table_ = plan.add_table(table_plain(*poseidon));
      break;
  }
  // The order must match print_general in shaders/hash/constants.cpp.
  if (permutation.is_general()) {
    constants_ = {permutation.width,
                  permutation.rate,
                  poseidon->sbox_degree,
                  poseidon->initial_rounds,
                  poseidon->partial_rounds,
                  poseidon->final_rounds,
                  poseidon->has_usual_block() ? 1U : 0U};
  }
}

Dispatch PermutationTable::dispatch(std::string_view kernel, uint64_t tasks, uint64_t calls,
                                    std::vector<Argument> arguments,
                                    std::initializer_list<bool> constants) const {
  constexpr size_t first_own_constant = 8;
  std::vector<uint32_t> all_constants = constants_;
  if (constants.size() > 0) all_constants.resize(first_own_constant);
  all_constants.insert(all_constants.end(), constants.begin(), constants.end());
  arguments.insert(arguments.begin(), table_);
  return {.shader = fmt::format("{}.{}", kernel, variant_),
          .invocations = tasks_in_group_ * crew_size_,
          .constants = std::move(all_constants),
          .arguments = std::move(arguments),
          .groups = ceil_div(tasks, tasks_in_group_),
          .cost = calls * cost_};
}

}  // namespace zkgpu::kernels
