#include "cli/commands/commands.hpp"
#include "cli/steps/field_and_hash.hpp"
#include "engine/base/text.hpp"
#include "engine/data/region.hpp"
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

Step trace_step(const Options& options, const Permutation& permutation, const Operand& input) {
  const size_t rounds = permutation.trace(std::vector<Element>(permutation.width)).size();
  const Shape shape =
      result_shape(PermuteSpec{permutation}, {&input.shape(), 1})->with_rows(input.shape().rows * rounds);
  const auto result =
      std::make_shared<Result>(options, MatrixFormat{shape, input.format().format}, Conventions{});
  return {result, [=](Session& session) {
            const Matrix states = input.data(session).matrix();
            Matrix traced(shape);
            for (uint64_t row = 0, index = 0; row < states.shape().rows; ++row) {
              for (const std::vector<Element>& state : permutation.trace(row_of(states, row))) {
                for (const Element& word : state) traced.set(index++, word);
              }
            }
            result->data = traced;
          }};
}

// Its values are the list whose SHA-256 names the instance.
class Constants final : public Result {
 public:
  Constants(const Options& step_options, const Poseidon2& own)
      : Result(step_options, {io::instance_list(own).shape(), io::Format::json}), instance_(own) {
    data = io::instance_list(own);
    kind = "instance";
  }

  [[nodiscard]] const Poseidon2* instance() const override { return &instance_; }

  [[nodiscard]] std::optional<Expectation> read_stored(const io::Source& source,
                                                       io::Excess excess) const override {
    const auto stored =
        std::make_shared<Constants>(options, io::read_instance(source, instance_.field, excess));
    return Expectation{{stored->format, stored->values()}, {}, stored};
  }

 private:
  [[nodiscard]] std::optional<std::string> json() const override { return io::instance_json(instance_); }

  void compare_contents(const Expectation& expected, Session& session) const override {
    if (!expected.whole || expected.whole->instance() == nullptr)
      return Result::compare_contents(expected, session);
    const std::vector<std::string> places = io::instance_places(instance_);
    if (places != io::instance_places(*expected.whole->instance()))
      throw mismatch("the instances differ in their width or their rounds");
    const Matrix ours = values().matrix(), theirs = expected.whole->values().matrix();
    for (size_t i = 0; i < places.size(); ++i) {
      if (ours.get(i) != theirs.get(i))
        throw mismatch(fmt::format("{} is {}, expected {}", places[i], to_string(ours.get(i)),
                                   to_string(theirs.get(i))));
    }
  }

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

Step make_step(const Options& options, Inputs& inputs) {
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
    return {std::make_shared<Constants>(options, *spec.permutation.poseidon2()), [](Session&) {}};
  }

  io::ReadOptions reading = inputs.reading(hash.state_field());
  reading.flat_columns = std::max<uint64_t>(usual_width / reading.degree.value_or(1), 1);
  // Where a tree needs two permutations, a longer list could be cut either way.
  if (hash.usual_compression != hash.usual_sponge && !options.has(option::random))
    reading.flat_columns = io::whole_list;
  const Operand states = inputs.matrix(0, reading);
  const PermuteSpec spec = permute_spec(hash, instances, states.shape().row_length());
  if (options[trace]) return trace_step(options, spec.permutation, states);
  return kernel_step(options, Work{spec, {states}}, Conventions{});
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
