#include "cli/commands/commands.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "cli/steps/instances.hpp"
#include "cli/steps/session.hpp"
#include "engine/base/text.hpp"
#include "engine/io/documents/instance_json.hpp"

namespace zkgpu::cli::permute_command {
namespace {

const auto trace = flag("trace", "Write the state after each round, a row each",
                        {.excludes = {&option::verify, &option::bench}, .stays_on_host = true});
const auto print_constants =
    flag("print-constants", "Write the instance as a file for --constants",
         {.excludes = {&trace, &option::verify, &option::bench, &option::random, &option::out_montgomery},
          .replaces_operands = true,
          .stays_on_host = true});

class TraceRounds final : public Step {
 public:
  TraceRounds(const Options& options, const Permutation& permutation, const Operand& states)
      : Step(options, {traced_shape(permutation, states.shape()), states.format().format}),
        permutation_(permutation),
        states_(states) {}

  [[nodiscard]] std::optional<Conventions> conventions() const override { return Conventions{}; }

  void run(Session& session) override {
    const Matrix states = std::exchange(states_, std::nullopt)->data(session).matrix();
    Matrix traced(result().shape);
    uint64_t index = 0;
    for (uint64_t row = 0; row < states.shape().rows; ++row) {
      for (const std::vector<Element>& state : permutation_.trace(row_of(states, row))) {
        for (const Element& word : state) traced.set(index++, word);
      }
    }
    set_values(traced);
  }

 private:
  static Shape traced_shape(const Permutation& permutation, const Shape& states) {
    const size_t rounds = permutation.trace(std::vector<Element>(permutation.width)).size();
    return result_shape(PermuteSpec{permutation}, {&states, 1})->with_rows(states.rows * rounds);
  }

  Permutation permutation_;
  std::optional<Operand> states_;
};

// Its values are the list whose SHA-256 names the instance.
class PrintConstants final : public DocumentStep {
 public:
  PrintConstants(const Options& options, const Poseidon2& instance)
      : DocumentStep(options, io::instance_list(instance).shape()), instance_(instance) {}

  void run(Session& /*session*/) override { set_values(io::instance_list(instance_)); }

  [[nodiscard]] std::string document() const override { return io::instance_json(instance_); }
  [[nodiscard]] std::vector<Setting> settings() const override { return {}; }

  [[nodiscard]] io::StoredDocument read_stored(const io::Source& source, io::Excess excess) const override {
    const Poseidon2 stored = io::read_instance(source, instance_.field, excess);
    return {.values = io::instance_list(stored), .stated = {}, .contents = stored};
  }

  [[nodiscard]] std::optional<std::string> difference_from(const Expectation& expected) const override {
    if (!expected.document) return std::nullopt;
    return io::first_difference(instance_, std::any_cast<const Poseidon2&>(expected.document->contents));
  }

 private:
  Poseidon2 instance_;
};

// The field is enough where the options ask for something that only its Poseidon2 has.
const HashKind& hash_to_permute(const Options& options, std::optional<FieldId> of_input) {
  const std::optional<HashId> own =
      own_poseidon2(options.has(option::field) ? options[option::field] : of_input);
  const bool means_own = own && (options[print_constants] ||
                                 options[option::width] == permutation_of(*hash_of(*own).wider).width);
  return hash_of(means_own ? implied_hash(options, of_input).value_or(*own) : chosen_hash(options, of_input));
}

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  chosen_prover(options);
  const HashKind& hash = hash_to_permute(options, inputs.earlier_field());
  check_hash(options, hash, hash.state_field());
  const Instances instances = chosen_instances(options, inputs, hash);
  const unsigned usual_width = permutations_of(hash, instances).front().width;
  if (options[print_constants]) {
    if (!options.operands().empty())
      options.forbid(print_constants, "needs no states; drop " + quote(inputs.name(0)));
    check_takes_instances(hash, print_constants.parameter());
    const PermuteSpec spec = permute_spec(hash, instances, options[option::width].value_or(usual_width));
    return std::make_shared<PrintConstants>(options, *spec.permutation.poseidon2());
  }

  io::ReadOptions reading = inputs.reading(hash.state_field());
  reading.flat_columns = std::max<uint64_t>(usual_width / reading.degree.value_or(1), 1);
  // Where a tree needs two permutations, a longer list could be cut either way.
  if (hash.usual_compression != hash.usual_sponge && !options.has(option::random))
    reading.flat_columns = io::whole_list;
  const Operand states = inputs.matrix(0, reading);
  const PermuteSpec spec = permute_spec(hash, instances, states.shape().row_length());
  if (options[trace]) return std::make_shared<TraceRounds>(options, spec.permutation, states);
  return std::make_shared<KernelStep>(options, Work{spec, {states}}, Conventions{});
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "permute",
           .summary = "Apply a hash's permutation to each row",
           .synopses = {"[OPTIONS] [FILE]", "[OPTIONS] --print-constants"},
           .max_operands = 1,
           .groups = {mathematics({&constants, &row_constants, &trace, &print_constants}),
                      matrix_input({&width, &ext}), result_output, running},
           .narrowings = {provers_with(&Prover::tree), fields_with(is_of_a_state),
                          hashes_with(std::not_fn(&HashKind::has_lanes))},
           .examples = {{"Compare your constants with zkgpu's",
                         "echo 0 1 2 | zkgpu permute --hash poseidon2-bn254"},
                        {"Write an instance to edit, and follow a state through its rounds",
                         "zkgpu permute --hash poseidon2-babybear --print-constants -o mine.json\n"
                         "seq 0 15 | zkgpu permute -f babybear --constants mine.json --trace"}}},
          make_step,
          {"permutations", Counted::rows, {12, 15, 18}},
          {{"poseidon2-babybear", "--hash poseidon2-babybear", 21, 15}},
          {{"-width-24", "--hash poseidon2-koalabear --width 24", 0, {16, 4}, {12, 6}},
           {"-width-12", "--hash poseidon2-goldilocks --width 12", 0, {16, 4}, {12, 6}}}};
}

}  // namespace zkgpu::cli::permute_command
