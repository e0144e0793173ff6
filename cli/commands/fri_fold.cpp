#include "cli/commands/commands.hpp"
#include "cli/steps/field_and_hash.hpp"

namespace zkgpu::cli::fri_fold_command {
namespace {

const auto challenge =
    word({"challenge", "C0,C1,...", "A round's challenge, constant first; repeat it for more rounds"},
         Syntax::lists, {.repeats = true});
const auto arity =
    count_list({"arity", "A,...", "The arity of every round, or of each (default 2)"}, {.repeats = true});
const auto order =
    choice({"order", "ORDER", "How both codewords are stored (default the prover's)"}, option::orders);
const auto shift = word({"shift", "S", "The shift of the first domain (default the prover's)"}, Syntax::word);
const auto root = word({"root", "W", "A root of unity of order 2^k, in place of the field's own"},
                       Syntax::word, {.must_be_restated = true});
const auto folded = count({"folded", "R", "The input has already been halved R times"},
                          {.parameter = parameter::halvings_before});

Step make_step(const Options& options, Inputs& inputs) {
  const Prover* prover = chosen_prover(options);
  const FieldId field = chosen_field(options, inputs.earlier_field());
  options.require(challenge, "once for each round");
  std::vector<ExtensionElement> challenges;
  while (challenges.size() < options.texts(challenge).size())
    challenges.push_back(*options.elements(challenge, field, challenges.size()));
  const FriFoldRequest request{
      .prover = prover,
      .challenges = challenges,
      .arities = options.joined(arity),
      .order = options[order],
      .shift = options.element(shift, field),
      .halvings_before = options[folded].value_or(0),
      .root = options.element(root, field),
      .modulus = options.elements(option::ext_poly, field).value_or(ExtensionElement{})};
  const unsigned degree = fold_degree(request, field);
  const Operand input = inputs.codeword(field, degree, parameter::challenge);
  return kernel_step(options, Work{fri_fold_spec(request, input.shape()), {input}},
                     Conventions{.input_power = 1U});
}

void complete_bench(Options& options) {
  if (options.has(challenge)) return;
  const FieldId field = chosen_field(options, std::nullopt);
  if (const auto modulus = options.elements(option::ext_poly, field))
    return options.add(challenge, fmt::to_string(fmt::join(std::vector<int>(modulus->size(), 3), ",")));
  const Prover* prover = chosen_prover(options);
  if (field != FieldId::goldilocks) return options.add(challenge, "3,5,7,11");
  options.add(challenge, prover != nullptr && prover->fold->goldilocks_degree == 2 ? "3,5" : "3,5,7");
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "fri-fold",
           .summary = "Fold a FRI codeword over an extension field, for one round or many",
           .synopses = {"[OPTIONS] [FILE] --challenge C0,C1,..."},
           .max_operands = 1,
           .groups = {mathematics({&challenge, &arity, &order, &shift, &root, &ext_poly, &folded}),
                      matrix_input({&width, &ext}), result_output, running},
           .narrowings = {provers_with(&Prover::fold), fields_with(is_hashed)},
           .examples = {{"The third round of Triton VM's FRI",
                         "zkgpu gen -f goldilocks --random 2^8 --ext 3 -o c2.json\n"
                         "zkgpu fri-fold --like triton --folded 2 --challenge 3,5,7 c2.json -o c3.json"},
                        {"Two of Plonky3's rounds",
                         "zkgpu fri-fold --like plonky3 -f babybear --challenge 1,2,3,4 --challenge 5,6,7,8 "
                         "--random 8"}}},
          make_step,
          {"points", Counted::rows, {16, 18, 20, 22}, complete_bench},
          {{"triton", "--like triton --challenge 3,5,7", 24, 18},
           {"plonky3 babybear", "--like plonky3 -f babybear --challenge 3,5,7,11", 24, 18}},
          {{"-triton", "--like triton --challenge 3,5,7", 1, {21, 1}, {17, 1}},
           {"-plonky3", "--like plonky3 -f koalabear --arity 4 --challenge 3,5,7,11", 2, {21, 1}, {18, 1}}}};
}

}  // namespace zkgpu::cli::fri_fold_command
