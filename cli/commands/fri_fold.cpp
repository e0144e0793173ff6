#include "cli/commands/commands.hpp"
#include "cli/task/mathematics.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/io/escape.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/error.hpp"
#include "engine/ops/requests.hpp"

namespace zkgpu::cli {
namespace {

const Prover* folding_prover(const Options& options) {
  return chosen_prover(options, [](const Prover& prover) { return prover.fold.has_value(); });
}

// A row is one extension element, which --width and --ext may spell as one entry or as its coefficients.
io::ReadOptions codeword_reading(io::ReadOptions reading, uint64_t degree) {
  const uint64_t width = reading.width.value_or(1);
  const bool one_entry = width == 1 && reading.degree.value_or(degree) == degree;
  if (!one_entry && (width != degree || reading.degree.value_or(1) != 1)) {
    throw bad_input(
        "--width and --ext contradict the challenge: a row is one element of {} coefficients; drop them",
        degree);
  }
  reading.width = 1;
  reading.degree = degree;
  reading.width_name = "a codeword's width of";
  reading.degree_name = "the challenge's length";
  return reading;
}

// Several codewords side by side must not pass for one, unless the step asks for them to be cut anew.
void check_earlier_width(const Options& options, const Inputs& inputs, uint64_t degree) {
  const uint64_t width = inputs.earlier_shape().value_or(Shape{}).width();
  if (width == 1 || width == degree || options.has("width") || options.has("ext")) return;
  throw bad_input(
      "{} has rows of {} elements, but the challenge has {}; to read it as one codeword, give ext: {}",
      io::quote(inputs.name(0)), width, degree, degree);
}

Task plan(const Options& options, Inputs& inputs) {
  const Prover* prover = folding_prover(options);
  const FieldId field = chosen_field(options, inputs.earlier_field());
  options.require("challenge", "once for each round");
  const FoldRequest request{.prover = prover,
                            .challenges = options.element_lists("challenge", field),
                            .arities = options.counts("arity"),
                            .order = options.choice<Order>("order"),
                            .shift = options.element("shift", field),
                            .folded = options.count("folded").value_or(0)};
  const unsigned degree = fold_degree(request, field);
  check_earlier_width(options, inputs, degree);
  const Operand input = inputs.matrix(0, codeword_reading(inputs.reading(field), degree));
  return matrix_task({fold_spec(request, input.shape()), {input}}, Homogeneity::linear);
}

void complete_bench(Options& options) {
  if (options.has("challenge")) return;
  const Prover* prover = folding_prover(options);
  if (chosen_field(options, std::nullopt) != FieldId::goldilocks) {
    options.add("challenge", "3,5,7,11");
  } else {
    options.add("challenge", prover != nullptr && prover->fold->goldilocks_degree == 2 ? "3,5" : "3,5,7");
  }
}

}  // namespace

Command fri_fold_command() {
  using enum ValueKind;
  return {{.name = "fri-fold",
           .summary = "Fold a FRI codeword over an extension field, for one round or many",
           .synopses = {"[OPTIONS] [FILE] --challenge C0,C1,..."},
           .max_operands = 1,
           .groups = {mathematics_group({
                          {"challenge", elements, "C0,C1,...",
                           "A round's challenge, constant first; repeat it for more rounds"},
                          {"arity", counts, "A,...", "The arity of every round, or of each (default 2)"},
                          order_option("order", "How both codewords are stored (default the prover's)"),
                          {"shift", element, "S", "The shift of the first domain (default the prover's)"},
                          {"folded", count, "R", "The input has already been halved R times"},
                      }),
                      input_group({"width", "ext"}), output_group(), running_group()},
           .examples = {{"The third round of Triton VM's FRI",
                         "zkgpu fri-fold --like triton --folded 2 --challenge 3,5,7 c2.json -o c3.json"},
                        {"Two of Plonky3's rounds",
                         "zkgpu fri-fold --like plonky3 -f babybear --arity 4,2 --challenge 1,2,3,4 "
                         "--challenge 5,6,7,8 f.bin"}}},
          plan,
          {"points", Counted::rows, {pow2(16), pow2(18), pow2(20), pow2(22)}, complete_bench}};
}

}  // namespace zkgpu::cli
