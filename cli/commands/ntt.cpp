#include "cli/commands/commands.hpp"
#include "cli/commands/ntt_options.hpp"
#include "cli/steps/field_and_hash.hpp"

namespace zkgpu::cli::ntt_command {
namespace {

// What another --layout would make of the input.
enum class Relayout {
  nothing,     // that the other options allow
  same_shape,  // of a flat list
  other_axis,  // of a file with a shape of its own, whose rows become columns
};

// With --expect it keeps its input, to try other transforms on.
class TransformStep final : public KernelStep {
 public:
  TransformStep(const Options& options, const NttRequest& request, const Operand& input, Relayout relayout)
      : KernelStep(options, {ntt_spec(request, input.shape()), {input}},
                   Conventions{Homogeneity::linear, request.out_order}),
        request_(request),
        relayout_(relayout) {
    if (options.has(option::expect)) input_ = input;
  }

  [[nodiscard]] std::vector<Account> accounts_of(const Matrix& expected, Session& session) const override {
    const Matrix input = input_.value().data(session).matrix();
    std::vector<Account> accounts = accounts_for(input, expected);
    if (accounts.empty() && relayout_ == Relayout::other_axis) accounts = along_other_axis(input, expected);
    if (const auto mistake = common_mistake(ntt_spec(request_, input.shape()), values().matrix(), expected))
      accounts.push_back(*mistake);
    return accounts;
  }

 private:
  [[nodiscard]] std::vector<Account> accounts_for(const Matrix& input, const Matrix& expected) const {
    std::vector<Account> accounts =
        other_transforms(options(), ntt_spec(request_, input.shape()), input, expected);
    if (relayout_ != Relayout::same_shape)
      std::erase_if(accounts, [&](const Account& account) { return account.layout != input.shape().layout; });
    return accounts;
  }

  [[nodiscard]] std::vector<Account> along_other_axis(const Matrix& input, const Matrix& expected) const {
    Shape turned = input.shape().in_other_layout();
    std::swap(turned.rows, turned.columns);
    uint64_t rows = 0;
    std::ignore = failure_in([&] { rows = pow2(ntt_spec(request_, turned).log_size); });
    if (turned.with_rows(rows).elements() != expected.shape().elements()) return {};
    std::vector<Account> accounts = accounts_for(input.reshaped(turned), expected);
    std::erase_if(accounts, [](const Account& account) { return account.rest.is_transposed; });
    for (Account& account : accounts) {
      account.causes.emplace_back("along the other axis");
      account.changes.push_back("use " + options().spelt(option::layout, name_of(turned.layout)));
    }
    return accounts;
  }

  NttRequest request_;
  Relayout relayout_;
  std::optional<Operand> input_;
};

Relayout relayout_of(const Options& options, const Inputs& inputs, const MatrixFormat& input) {
  if (inputs.earlier_shape() || input.shape.columns == 1) return Relayout::nothing;
  if (!options.has(option::width))
    return options.has(option::rows) ? Relayout::nothing : Relayout::other_axis;
  return input.nesting.value_or(io::Nesting::flat) == io::Nesting::flat ? Relayout::same_shape
                                                                        : Relayout::nothing;
}

ShiftKind shift_kind(const Options& options) {
  if (options[coset]) return ShiftKind::generator;
  if (options[negacyclic]) return ShiftKind::negacyclic;
  if (options.has(shift)) return ShiftKind::given;
  options.forbid(
      blowup, fmt::format("needs its shift: {}, {} or {} ({} for none)", options.spelt(coset),
                          options.spelt(shift, "S"), options.spelt(negacyclic), options.spelt(shift, "1")));
  return ShiftKind::none;
}

std::shared_ptr<Step> make_step(const Options& options, Inputs& inputs) {
  const FieldId field = chosen_field(options, inputs.earlier_field());
  const NttRequest request{.prover = chosen_prover(options),
                           .direction = options[inverse] ? Direction::inverse : Direction::forward,
                           .shift_kind = shift_kind(options),
                           .shift = options.in_field(shift, field).value_or(1),
                           .blowup = options[blowup],
                           .padded_rows = options[size],
                           .root = options.in_field(root, field),
                           .in_order = options[option::in_order].value_or(Order::natural),
                           .out_order = options[option::out_order].value_or(Order::natural)};
  check_request(request);
  const Operand input = inputs.matrix(0, inputs.reading(field));
  return std::make_shared<TransformStep>(options, request, input,
                                         relayout_of(options, inputs, input.format()));
}

std::vector<SurveyRow> survey_rows() {
  std::vector<SurveyRow> rows;
  for (const Field& field : fields) {
    const bool is_wide = field.arithmetic == Arithmetic::prime256;
    rows.push_back({std::string(field.name), fmt::format("-f {}", field.name), is_wide ? 22U : 24U,
                    is_wide ? 14U : 18U});
  }
  rows.push_back(
      {"babybear, blowup 2", "-f babybear --width 64 --blowup 2 --coset --out-order bit-reversed", 18, 12});
  return rows;
}

}  // namespace

Command declare() {
  using namespace option;
  return {{.name = "ntt",
           .summary = "Transform each column: forward, inverse, on a coset, or a low-degree extension",
           .synopses = {"[OPTIONS] [FILE]"},
           .max_operands = 1,
           .groups = {mathematics({&inverse, &coset, &shift, &negacyclic, &blowup, &size, &root, &in_order,
                                   &out_order}),
                      matrix_input({&width, &ext, &layout}), result_output, running},
           .examples =
               {{"Transform a polynomial, and compare with the CPU reference",
                 "echo '[1, 2, 3, 4]' | zkgpu ntt --field goldilocks --verify"},
                {"Extend a trace as Plonky3 does",
                 "zkgpu gen -f babybear --random 2^10 --width 64 -o trace.npy\n"
                 "zkgpu ntt -f babybear --blowup 2 --coset --out-order bit-reversed trace.npy -o lde.npy"},
                {"Time a range of sizes", "zkgpu ntt --field bn254 --bench --random 2^10..2^12"}}},
          make_step,
          {.log_rows = {16, 18, 20, 22}},
          survey_rows(),
          {{"-goldilocks", "-f goldilocks", 0, {23, 1}, {19, 3}},
           {"-goldilocks-inverse",
            "-f goldilocks --inverse --coset --in-order bit-reversed",
            0,
            {21, 3},
            {14, 5}},
           {"-babybear", "-f babybear", 0, {23, 1}, {18, 3}},
           {"-babybear-extension",
            "-f babybear --width 7 --blowup 2 --coset --out-order bit-reversed",
            0,
            {17, 3},
            {13, 5}},
           {"-koalabear-columns", "-f koalabear --width 3 --layout columns", 0, {19, 3}, {16, 5}},
           {"-bn254", "-f bn254", 0, {19, 3}, {13, 5}},
           {"-bls12-381-inverse", "-f bls12-381 --inverse", 0, {17, 5}, {10, 7}}}};
}

}  // namespace zkgpu::cli::ntt_command
