#include "cli/commands/commands.hpp"
#include "cli/steps/field_and_hash.hpp"

namespace zkgpu::cli {
namespace {

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  chosen_prover(options, [](const Prover& prover) { return prover.tree.has_value(); });
  const Hash& hash = hash_of(chosen_hash(options, inputs.earlier_field()));
  check_hash(options, hash.id, hash.state_field());
  io::ReadOptions reading = inputs.reading(hash.state_field());
  reading.flat_columns = std::max<uint64_t>(hash.state_length() / reading.degree.value_or(1), 1);
  // With two permutations to choose from, a longer list could be cut either way.
  if (hash.compression != hash.sponge && !options.has(option::random)) reading.flat_columns = io::whole_list;
  const Operand states = inputs.matrix(0, reading);
  return std::make_shared<KernelStep>(options, Work{permute_spec(hash.id, states.shape()), {states}},
                                      Conventions{});
}

}  // namespace

Command permute_command() {
  using namespace option;
  return {{.name = "permute",
           .summary = "Apply a hash's permutation to each row",
           .synopses = {"[OPTIONS] [FILE]"},
           .max_operands = 1,
           .groups = {mathematics(), matrix_input({&width, &ext}), result_output, running},
           .examples = {{"Compare your constants with zkgpu's",
                         "echo 0 1 2 | zkgpu permute --hash poseidon2-bn254"},
                        {"Permute states of 16 elements",
                         "zkgpu permute --like triton states.bin -o permuted.bin"}}},
          make_step,
          {"permutations", Counted::rows, {12, 15, 18}},
          {{"poseidon2-babybear", "--hash poseidon2-babybear", 21, 15}}};
}

}  // namespace zkgpu::cli
