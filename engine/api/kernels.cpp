// The calls that make a value from values.
#include "engine/api/arguments.hpp"
#include "engine/protocols/groth16/quotient.hpp"

using namespace zkgpu;
using namespace zkgpu::api;

namespace {

Data run(Engine& engine, const Spec& spec, const Data& operand) {
  return engine.runner.run(spec, {&operand, 1}).result.value();
}

}  // namespace

zkgpu_status zkgpu_ntt(const zkgpu_value* input, const zkgpu_ntt_options* options, zkgpu_value** result) {
  return make_handle(input, "the input", result, [&](Engine& engine) {
    const auto given = read_options(options);
    const Shape& shape = input->data.shape();
    const auto shift_kind = choice_of(given.shift_kind, "shift_kind",
                                      {ShiftKind::generator, ShiftKind::negacyclic, ShiftKind::given});
    if ((shift_kind == ShiftKind::given) != (given.shift != nullptr)) {
      throw bad_input("and the shift_kind ZKGPU_SHIFT_GIVEN go only together").about(parameter::shift);
    }
    const NttRequest request{
        .prover = engine.prover,
        .direction = flag_of(given.inverse, "inverse") ? Direction::inverse : Direction::forward,
        .shift_kind = shift_kind.value_or(ShiftKind::none),
        .shift = element_of(given.shift, shape.field(), "shift").value_or(1),
        .blowup = unless_zero(given.blowup),
        .padded_rows = unless_zero(given.padded_rows),
        .root = element_of(given.root, shape.field(), "root"),
        .in_order = order_of(given.in_order, "in_order").value_or(Order::natural),
        .out_order = order_of(given.out_order, "out_order").value_or(Order::natural)};
    return run(engine, ntt_spec(request, shape), input->data);
  });
}

zkgpu_status zkgpu_ring_mul(const zkgpu_value* a, const zkgpu_value* b, const zkgpu_ring_options* options,
                            zkgpu_value** result) {
  return make_handle(a, "a", result, [&](Engine& engine) {
    using enum RingOp;
    const auto op = choice_of(read_options(options).operation, "operation",
                              {negacyclic_product, cyclic_product, add, subtract, pointwise});
    return engine.runner
        .run(RingMulSpec{op.value_or(negacyclic_product)}, std::array{a->data, data_of(b, "b", engine)})
        .result.value();
  });
}

zkgpu_status zkgpu_fri_fold(const zkgpu_value* codeword, const void* challenge, size_t challenge_bytes,
                            const zkgpu_fold_options* options, zkgpu_value** result) {
  return make_handle(codeword, "the codeword", result, [&](Engine& engine) {
    const auto given = read_options(options);
    const FieldId field = codeword->data.shape().field();
    const FriFoldRequest request{
        .prover = engine.prover != nullptr && engine.prover->fold ? engine.prover : nullptr,
        .challenges = {elements_of(challenge, challenge_bytes, field, "the challenge")},
        .arities = {unless_zero(given.arity).value_or(2)},
        .order = order_of(given.order, "order"),
        .shift = element_of(given.shift, field, "shift"),
        .halvings_before = given.halvings_before,
        .root = element_of(given.root, field, "root"),
        .modulus = modulus_of(given.modulus, challenge_bytes, field)};
    return run(engine, fri_fold_spec(request, codeword->data.shape()), codeword->data);
  });
}

zkgpu_status zkgpu_convert(const zkgpu_value* input, const zkgpu_convert_options* options,
                           zkgpu_value** result) {
  return make_handle(input, "the input", result, [&](Engine& engine) {
    const auto given = read_options(options);
    const bool by_rows =
        (input->data.shape().layout == Layout::rows) != flag_of(given.switch_layout, "switch_layout");
    return run(
        engine,
        ConvertSpec{1, flag_of(given.reverse_rows, "reverse_rows"), by_rows ? Layout::rows : Layout::columns},
        input->data);
  });
}

zkgpu_status zkgpu_row_range(const zkgpu_value* value, uint64_t first, uint64_t count, zkgpu_value** result) {
  return make_handle(value, "the value", result, [&](Engine& engine) {
    return run(engine, RowRangeSpec{first, count}, value->data);
  });
}

zkgpu_status zkgpu_permute(const zkgpu_value* states, const zkgpu_permute_options* options,
                           zkgpu_value** result) {
  return make_handle(states, "the input", result, [&](Engine& engine) {
    const Shape& shape = states->data.shape();
    const auto given = read_options(options);
    const HashKind& hash = zkgpu::hash_of(hash_of(given.hash, engine.prover, shape.field()));
    const Instances instances{instance_of(given.constants, hash, parameter::constants)};
    return run(engine, permute_spec(hash, instances, shape.row_length()), states->data);
  });
}

zkgpu_status zkgpu_groth16_h(const zkgpu_value* a, const zkgpu_value* b, const zkgpu_value* c,
                             const zkgpu_groth16_h_options* options, zkgpu_value** result) {
  return make_handle(a, "a", result, [&](Engine& engine) {
    const auto given = read_options(options);
    const Groth16HRequest request{
        engine.prover, choice_of(given.form, "form", {QuotientForm::coefficients, QuotientForm::odd_coset}),
        order_of(given.out_order, "out_order")};
    std::vector vectors{a->data, data_of(b, "b", engine)};
    if (c != nullptr) vectors.push_back(data_of(c, "c", engine));
    if (!flag_of(given.unchecked, "unchecked") && c != nullptr) check_constraints(engine.runner, vectors);
    const Groth16HSpec spec = groth16_h_spec(request, a->data.shape());
    return engine.runner.run(spec, groth16_h_operands<Data>(spec, vectors)).result.value();
  });
}

zkgpu_status zkgpu_msm(const zkgpu_value* points, const zkgpu_value* scalars, zkgpu_value** result) {
  return make_handle(points, "the list of points", result, [&](Engine& engine) {
    return engine.runner
        .run(MsmSpec{}, std::array{data_of(scalars, "the list of scalars", engine), points->data})
        .result.value();
  });
}
