#include "cli/commands/commands.hpp"
#include "cli/results/circom_result.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/terminal/console.hpp"
#include "engine/protocols/groth16/keys/test_ceremony.hpp"
#include "engine/protocols/groth16/test_data.hpp"

namespace zkgpu::cli::gen_command {
namespace {

const auto points = choice({"points", "GROUP", "Write points of this group of the field's curve"},
                           option::groups, {.excludes = {&option::width, &option::ext}});
const auto groth16 =
    word({"groth16", "PREFIX", "Write a test key of N wires to PREFIX.zkey, and its witness to PREFIX.wtns"},
         Syntax::output_file,
         {.excludes = {&points, &option::width, &option::ext, &option::output, &option::to,
                       &option::out_montgomery, &option::expect}});
const auto ptau =
    word({"ptau", "FILE", "Write prepared powers of tau for domains of up to N rows, for tests"},
         Syntax::output_file,
         {.excludes = {&points, &groth16, &option::width, &option::ext, &option::output, &option::to,
                       &option::out_montgomery, &option::expect}});

// The elements are made only when asked for, and for a file piece by piece, so they need no memory.
class Generated final : public Result {
 public:
  Generated(const Options& step_options, const Shape& own_shape, uint64_t seed)
      : Result(step_options, {own_shape}), seed_(seed) {
    if (own_shape.type.is_field()) conventions.emplace();
  }

  [[nodiscard]] Data values() const override {
    if (!whole_) whole_ = generated(shape(), seed_);
    return *whole_;
  }

  void stream(const ByteSink& sink) const override {
    const uint64_t piece = pow2(24) / shape().element_bytes(), total = shape().elements();
    for (uint64_t made = 0; made < total; made += piece)
      sink(generated({shape().type, std::min(piece, total - made)}, seed_, made).bytes());
  }

 private:
  uint64_t seed_;
  mutable std::optional<Data> whole_;
};

// The step's result, for later steps, is the witness.
Step make_key(const Options& options, const Shape& witness, uint64_t seed) {
  check_chain(witness.field(), witness.rows);
  const auto result = std::make_shared<Result>(options, MatrixFormat{witness});
  result->left_out_of_values = "the key";
  const auto chain = std::make_shared<KeyAndWitness>();
  const auto generate = [=](Session&) {
    const Phase phase("generating");
    *chain = squaring_chain(witness.field(), witness.rows, seed);
    result->data = chain->witness;
  };
  const OutputFile key_file{options.text(groth16) + ".zkey",
                            [=](io::Output& output) { write_pieces(io::zkey_file({chain->key}), output); }};
  const OutputFile witness_file{options.text(groth16) + ".wtns", [=](io::Output& output) {
                                  write_pieces(io::wtns_file(chain->witness), output);
                                }};
  return {.result = result, .compute = generate, .side_files = {key_file, witness_file}, .prints = false};
}

Step make_powers(const Options& options, FieldId curve, unsigned power, uint64_t seed) {
  const auto result = std::make_shared<PowersResult>(options, PowersOfTau{curve, power});
  const auto generate = [=](Session& session) {
    const Phase phase("generating");
    result->ptau = known_powers(session.runner(), curve, power, seed);
  };
  return {.result = result,
          .compute = generate,
          .side_files = {file_of(result, options.text(ptau))},
          .prints = false};
}

Step make_step(const Options& options, Inputs& inputs) {
  const FieldId field = chosen_field(options, std::nullopt);
  options.require(option::random, "the number of rows");
  if (options.has(ptau))
    return make_powers(options, curve_of(field).id, power_for(inputs.random_rows()), inputs.seed());
  const ElementType type =
      options.has(points) ? ElementType(Group{curve_of(field).id, *options[points]}) : field;
  const Shape shape = inputs.matrix(0, inputs.reading(type)).shape();
  if (options.has(groth16)) return make_key(options, shape, inputs.seed());
  return {std::make_shared<Generated>(options, shape, inputs.seed()), [](Session&) {}};
}

}  // namespace

Command declare() {
  using namespace option;
  return {
      {.name = "gen",
       .summary = "Write reproducible pseudo-random elements, points, or Groth16's files for tests",
       .synopses = {"[OPTIONS] --random N"},
       .groups = {mathematics(),
                  {"Shape", {&option::random, &seed, &width, &ext, &points, &groth16, &ptau}},
                  result_output,
                  {"Running", {&device, &max_memory, &verbose, &quiet, &help}}},
       .examples =
           {{"A trace of 2^16 rows and 64 columns",
             "zkgpu gen -f babybear --random 2^16 --width 64 -o trace.bin"},
            {"A small codeword to read", "zkgpu gen -f goldilocks --random 8 --ext 3 --seed 7 --to json"},
            {"A key and a witness to time a prover on", "zkgpu gen -f bn254 --random 2^12 --groth16 chain"},
            {"Powers of tau to time a setup on", "zkgpu gen -f bn254 --random 2^6 --ptau test.ptau"}}},
      make_step};
}

}  // namespace zkgpu::cli::gen_command
