#include "engine/ops/permute.hpp"

#include "engine/ops/checks.hpp"

namespace zkgpu {

Shape shape_of(const PermuteSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 1);
  check_rows_layout(operands);
  const Shape& input = operands[0];
  const Permutation& permutation = permutation_of(spec.permutation);
  if (input.field != permutation.field || input.row_length() != permutation.width) {
    throw bad_input("this permutation takes rows of {} elements over {}, but the input has {} over {}",
                    permutation.width, field_of(permutation.field).name, input.row_length(),
                    field_of(input.field).name);
  }
  return input;
}

SplitRule<PermuteSpec> split_rule(const PermuteSpec& /*spec*/, Operands operands) {
  return {operands[0].rows, part_of_rows<PermuteSpec>};
}

PermuteSpec permute_spec(HashId hash_id, const Shape& input) {
  const Hash& hash = hash_of(hash_id);
  const unsigned compression_width = permutation_of(hash.compression).width;
  if (input.row_length() == hash.state_length()) return {hash.sponge};
  if (input.row_length() == compression_width) return {hash.compression};
  throw bad_input("{} permutes rows of {}{} elements, not of {}", hash.name,
                  hash.compression == hash.sponge ? "" : fmt::format("{} or ", compression_width),
                  hash.state_length(), input.row_length())
      .remedy("check", parameter::columns);
}

}  // namespace zkgpu
