#include "cli/commands/commands.hpp"
#include "cli/task/mathematics.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/math/bits.hpp"

namespace zkgpu::cli {
namespace {

Task plan(const Options& options, Inputs& inputs) {
  chosen_prover(options, [](const Prover& prover) { return prover.tree.has_value(); });
  const Hash& hash = hash_of(chosen_hash(options, inputs.earlier_field()));
  check_hash(options, hash.id, hash.state_field);
  io::ReadOptions reading = inputs.reading(hash.state_field);
  reading.flat_width = std::max<uint64_t>(hash.state_length / reading.degree.value_or(1), 1);
  // With two widths to choose from, a longer list could be cut either way.
  if (hash.id == HashId::poseidon2_bn254 && !options.has("random")) reading.flat_width = io::whole_list;
  return matrix_task({PermuteSpec{hash.id}, {inputs.matrix(0, reading)}}, Homogeneity::none);
}

}  // namespace

Command permute_command() {
  return {{.name = "permute",
           .summary = "Apply a hash's permutation to each row",
           .synopses = {"[OPTIONS] [FILE]"},
           .max_operands = 1,
           .groups = {mathematics_group(), input_group({"width", "ext"}), output_group(), running_group()},
           .examples = {{"Compare your constants with zkgpu's",
                         "echo 0 1 2 | zkgpu permute --hash poseidon2-bn254"},
                        {"Permute states of 16 elements",
                         "zkgpu permute --like triton states.bin -o permuted.bin"}}},
          plan,
          {"permutations", Counted::rows, {pow2(12), pow2(15), pow2(18)}}};
}

}  // namespace zkgpu::cli
