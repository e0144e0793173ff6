// Opening a committed matrix at a point.
#include "engine/api/arguments.hpp"
#include "engine/ops/checks.hpp"

using namespace zkgpu;
using namespace zkgpu::api;

namespace {

struct Coset {
  Element shift;
  Order order;
  unsigned log_blowup;
  std::vector<Element> modulus{};
};

Coset coset_of(const zkgpu_coset_options* options, const Prover* prover, FieldId field, size_t entry_bytes) {
  const auto given = read_options(options);
  if (given.blowup != 0 && !std::has_single_bit(given.blowup))
    throw bad_input("is not a power of two").about(parameter::blowup, given.blowup);
  Coset usual{1, Order::natural, 0};
  if (prover != nullptr && prover->fri) {
    usual.shift =
        prover->fri->subject == FriSubject::traces ? field_of(field).generator : prover->fold->shift;
    usual.order = prover->fold->order;
  }
  return {element_of(given.shift, field, "shift").value_or(usual.shift),
          order_of(given.order, "order").value_or(usual.order), ceil_log2(given.blowup),
          modulus_of(given.modulus, entry_bytes, field)};
}

}  // namespace

zkgpu_status zkgpu_evaluate(const zkgpu_value* matrix, const void* point, size_t point_bytes,
                            const zkgpu_coset_options* options, zkgpu_value** result) {
  return make_handle(matrix, "the matrix", result, [&](Engine& engine) {
    const FieldId field = matrix->data.shape().field();
    const auto [shift, order, log_blowup, modulus] = coset_of(options, engine.prover, field, point_bytes);
    const EvaluateSpec spec{elements_of(point, point_bytes, field, "the point"), shift, order, log_blowup,
                            modulus};
    return engine.runner.run(spec, {&matrix->data, 1}).result.value();
  });
}

zkgpu_status zkgpu_reduce_openings(const zkgpu_value* matrix, const zkgpu_value* codeword,
                                   const zkgpu_claims* claims, const zkgpu_coset_options* options,
                                   zkgpu_value** result) {
  return make_handle(matrix, "the matrix", result, [&](Engine& engine) {
    const Shape& shape = matrix->data.shape();
    const auto given = read_options(&required(claims, "the claims"));
    const Coset coset = coset_of(options, engine.prover, shape.field(), given.entry_bytes);
    const auto entry = [&](const void* start, std::string_view name) {
      return elements_of(start, given.entry_bytes, shape.field(), name);
    };
    const ExtensionElement alpha = entry(given.alpha, "alpha");
    const Extension extension = extension_for(alpha, shape.field(), coset.modulus, "alpha");
    check_claim_count(given.point_count);

    ReduceSpec spec{{},
                    alpha,
                    given.weight != nullptr ? entry(given.weight, "the weight") : extension.of(1),
                    coset.shift,
                    coset.order,
                    coset.modulus};
    const size_t bytes_a_point = shape.row_length() * given.entry_bytes;
    const std::byte* values =
        host_bytes(given.values, given.values_bytes, given.point_count * bytes_a_point, "the list of values")
            .data();
    for (const ExtensionElement& point :
         lists_of(given.points, given.point_count, given.entry_bytes, shape.field(), "the list of points")) {
      spec.claims.push_back({point, Matrix({shape.field(), shape.row_length(), 1, extension.degree})});
      std::copy_n(values, bytes_a_point, spec.claims.back().values.writable_bytes().begin());
      values += bytes_a_point;
    }
    std::vector operands{matrix->data};
    if (codeword != nullptr) operands.push_back(data_of(codeword, "the codeword", engine));
    return engine.runner.run(spec, operands).result.value();
  });
}
