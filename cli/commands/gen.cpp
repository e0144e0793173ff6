#include "cli/commands/commands.hpp"
#include "cli/task/mathematics.hpp"
#include "cli/usage/shared_options.hpp"
#include "engine/math/bits.hpp"
#include "engine/ops/random.hpp"

namespace zkgpu::cli {
namespace {

void generate(const Shape& shape, uint64_t seed, const ByteSink& sink) {
  const uint64_t piece_elements = pow2(24) / shape.element_bytes();
  for (uint64_t made = 0; made < shape.elements(); made += piece_elements) {
    sink(random_matrix({shape.field, std::min(piece_elements, shape.elements() - made)}, seed, made).bytes());
  }
}

Task plan(const Options& options, Inputs& inputs) {
  const FieldId field = chosen_field(options, std::nullopt);
  options.require("random", "the number of rows");
  const Operand made = inputs.matrix(0, inputs.reading(field));
  return {.result = made.outline,
          .run = [made](Session& session) { return Product{made.data(session)}; },
          .pieces = std::bind_front(generate, made.shape(), inputs.seed())};
}

}  // namespace

Command gen_command() {
  return {{.name = "gen",
           .summary = "Write reproducible pseudo-random field elements",
           .synopses = {"[OPTIONS] --random N"},
           .groups = {mathematics_group(), shared_group("Shape", {"random", "seed", "width", "ext"}),
                      output_group(), shared_group("Running", {"device", "verbose", "quiet", "help"})},
           .examples = {{"A trace of 2^20 rows and 64 columns",
                         "zkgpu gen -f babybear --random 2^20 --width 64 -o trace.bin"},
                        {"A small codeword to read",
                         "zkgpu gen -f goldilocks --random 8 --ext 3 --seed 7 --to json"}}},
          plan};
}

}  // namespace zkgpu::cli
