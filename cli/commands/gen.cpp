#include "cli/commands/commands.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/terminal/console.hpp"
#include "engine/data/random.hpp"
#include "engine/io/circom/zkey.hpp"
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

// The elements are made only when asked for, and for a file piece by piece, so they need no memory.
class Generate final : public Step {
 public:
  Generate(const Options& options, const Shape& shape, uint64_t seed) : Step(options, {shape}), seed_(seed) {}

  [[nodiscard]] std::optional<Conventions> conventions() const override {
    return has_points() ? std::nullopt : std::optional(Conventions{});
  }
  void run(Session& /*session*/) override {}

  [[nodiscard]] Data values() const override {
    if (!whole_)
      whole_ = has_points() ? random_points(result().shape.group(), result().shape.rows, seed_)
                            : random_matrix(result().shape, seed_);
    return *whole_;
  }

  void stream(const ByteSink& sink) const override {
    const Shape& shape = result().shape;
    const uint64_t piece = pow2(24) / (has_points() ? shape.group().point_bytes() : shape.element_bytes());
    const uint64_t total = has_points() ? shape.rows : shape.elements();
    for (uint64_t made = 0; made < total; made += piece) {
      const uint64_t count = std::min(piece, total - made);
      sink((has_points() ? random_points(shape.group(), count, seed_, made)
                         : random_matrix({shape.field, count}, seed_, made))
               .bytes());
    }
  }

 private:
  [[nodiscard]] bool has_points() const { return result().shape.item == Item::coordinate; }

  uint64_t seed_;
  mutable std::optional<Data> whole_;
};

// Its result, for later steps, is the witness.
class GenerateKey final : public Step {
 public:
  GenerateKey(const Options& options, const Shape& witness, uint64_t seed)
      : Step(options, {witness}), seed_(seed) {
    check_chain(witness.field, witness.rows);
  }

  [[nodiscard]] bool writes() const override { return false; }
  [[nodiscard]] std::string_view left_out_of_values() const override { return "the key"; }

  void run(Session& /*session*/) override {
    const Phase phase("generating");
    chain_ = squaring_chain(result().shape.field, result().shape.rows, seed_);
    set_values(chain_->witness);
  }

  [[nodiscard]] std::vector<SideFile> side_files() const override {
    const std::string& prefix = options().text(groth16);
    return {
        {prefix + ".zkey", [this](io::Output& output) { io::write_zkey(chain_.value().key, output); }},
        {prefix + ".wtns", [this](io::Output& output) { io::write_wtns(chain_.value().witness, output); }}};
  }

 private:
  uint64_t seed_;
  std::optional<KeyAndWitness> chain_;
};

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  const FieldId field = chosen_field(options, std::nullopt);
  options.require(option::random, "the number of rows");
  Shape shape = inputs.matrix(0, inputs.reading(field)).shape();
  if (options.has(groth16)) return std::make_shared<GenerateKey>(options, shape, inputs.seed());
  if (const auto degree = options[points])
    check_size(shape = points_shape({curve_of(field).id, *degree}, shape.rows));
  return std::make_shared<Generate>(options, shape, inputs.seed());
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "gen",
           .summary = "Write reproducible pseudo-random elements, points, or a Groth16 key for tests",
           .synopses = {"[OPTIONS] --random N"},
           .groups = {mathematics(),
                      {"Shape", {&option::random, &seed, &width, &ext, &points, &groth16}},
                      result_output,
                      {"Running", {&device, &verbose, &quiet, &help}}},
           .examples = {{"A trace of 2^16 rows and 64 columns",
                         "zkgpu gen -f babybear --random 2^16 --width 64 -o trace.bin"},
                        {"A small codeword to read",
                         "zkgpu gen -f goldilocks --random 8 --ext 3 --seed 7 --to json"},
                        {"A key and a witness to time a prover on",
                         "zkgpu gen -f bn254 --random 2^12 --groth16 chain"}}},
          make_step};
}

}  // namespace zkgpu::cli::gen_command
