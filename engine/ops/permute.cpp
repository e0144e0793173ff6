#include "engine/ops/permute.hpp"

#include <set>

#include "engine/ops/checks.hpp"

namespace zkgpu {

Shape shape_of(const PermuteSpec& spec, Operands operands) {
  check_operand_count(operands, 1, 1);
  check_rows_layout(operands);
  const Shape& input = operands[0];
  const Permutation& permutation = spec.permutation;
  if (permutation.has_lanes()) throw bad_input("this permutation takes no field elements");
  if (input.field() != permutation.field || input.row_length() != permutation.width) {
    throw bad_input("this permutation takes rows of {} elements over {}, but the input has {} over {}",
                    permutation.width, field_of(permutation.field).name, input.row_length(),
                    field_of(input.field()).name);
  }
  return input;
}

SplitRule<PermuteSpec> split_rule(const PermuteSpec& /*spec*/, Operands operands) {
  return {operands[0].rows, part_of_rows<PermuteSpec>};
}

std::vector<Permutation> permutations_of(const HashKind& hash, const Instances& instances) {
  if (hash.has_lanes()) {
    throw bad_input("permutes 64-bit lanes, and no rows of field elements").about(parameter::hash, hash.name);
  }
  std::vector<Permutation> all;
  if (instances.all) {
    check_takes_instances(hash, parameter::constants);
    all.push_back(*instances.all);
  }
  if (instances.rows) all.push_back(Hash(hash.id, {.rows = instances.rows}).sponge);
  if (!all.empty()) return all;
  all.emplace_back(hash.usual_sponge);
  if (hash.usual_compression != hash.usual_sponge) all.emplace_back(hash.usual_compression);
  if (hash.wider) all.emplace_back(*hash.wider);
  return all;
}

PermuteSpec permute_spec(const HashKind& hash, const Instances& instances, uint64_t row_length) {
  std::set<unsigned> widths;
  for (const Permutation& permutation : permutations_of(hash, instances)) {
    if (permutation.width == row_length) return {permutation};
    widths.insert(permutation.width);
  }
  throw bad_input("{} permutes rows of {} elements, not of {}",
                  instances.all || instances.rows ? "this instance" : hash.name, fmt::join(widths, " or "),
                  row_length)
      .remedy("check", parameter::columns);
}

}  // namespace zkgpu
