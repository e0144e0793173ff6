// Random specs on Vulkan against the reference. A new size often costs a new pipeline, so the cases are few;
// RC_PARAMS="seed=7 max_success=500" runs others, and more.
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <cstdlib>

#include "engine/kernels/backend.hpp"
#include "engine/math/bits.hpp"
#include "engine/math/extension.hpp"
#include "engine/ops/grind.hpp"
#include "engine/ops/opening.hpp"
#include "engine/ops/random.hpp"
#include "engine/ops/requests.hpp"
#include "engine/reference/compute.hpp"
#include "engine/runner/devices.hpp"
#include "engine/runner/verify.hpp"

namespace zkgpu {
namespace {

const int seeded = setenv("RC_PARAMS", "seed=1 max_success=6", 0);

uint64_t from_to(uint64_t least, uint64_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

template <class Container>
auto one_of(const Container& choices) {
  return choices[from_to(0, choices.size() - 1)];
}

Order any_order() { return one_of(std::array{Order::natural, Order::bit_reversed}); }
Layout any_layout() { return one_of(std::array{Layout::rows, Layout::columns}); }

// The 256-bit fields take seconds to compile, and so come up less often.
FieldId any_field() { return fields[from_to(0, 7) % fields.size()].id; }

// A quarter of the elements are 0, 1 or -1, where carries and reductions go wrong.
Matrix any_matrix(const Shape& shape) {
  Matrix matrix = random_matrix(shape, from_to(0, 1000));
  const std::array<Element, 4> edges{0, 1, field_of(shape.field).negate(1), field_of(shape.field).negate(1)};
  for (uint64_t i = 0; i < shape.elements(); ++i) {
    if (const uint64_t bits = matrix.get(i).words[0] % 16; bits < edges.size()) matrix.set(i, edges[bits]);
  }
  return matrix;
}

Element any_element(FieldId field) { return random_matrix({field}, from_to(0, 1000)).get(0); }

std::unique_ptr<Backend> open_device(std::optional<uint64_t> max_memory) {
  static const vulkan::Instance instance;
  static const size_t index = choose_device(list_devices(), "auto").value();
  vulkan::Options options;
  options.max_memory = max_memory;
  options.test.poison_memory = true;
  return std::make_unique<kernels::VulkanBackend>(instance, index, options);
}

// Whole, and then with too little memory for the whole.
void agrees(const Spec& spec, const std::vector<Matrix>& matrices) {
  std::vector<Shape> shapes;
  for (const Matrix& matrix : matrices) shapes.push_back(matrix.shape());
  const std::vector<Data> operands(matrices.begin(), matrices.end());
  std::unique_ptr<Backend> device = open_device(std::nullopt);
  const uint64_t needed = device->bytes_needed(spec, shapes);
  verify(spec, operands, Runner(std::move(device)).run(spec, operands));

  Runner capped(open_device(needed * from_to(2, 9) / 10));
  const bool fits = capped.fits(spec, shapes);
  RC_CLASSIFY(fits, "also split");
  if (fits) verify(spec, operands, capped.run(spec, operands));
}

RC_GTEST_PROP(RandomSpecs, Ntt, ()) {
  Shape shape{any_field(), uint64_t{1} << from_to(0, 12), from_to(1, 9), from_to(1, 3), any_layout()};
  NttRequest request{.shift_kind = ShiftKind::given,
                     .shift = one_of(std::array{Element{1}, any_element(shape.field)}),
                     .in_order = any_order(),
                     .out_order = any_order()};
  const uint64_t kind = from_to(0, 3);
  if (kind == 1) request.direction = Direction::inverse;
  if (kind == 2) request.blowup = uint64_t{1} << from_to(0, 3);
  if (kind == 3) {
    request.in_order = Order::natural;
    request.size = std::exchange(shape.rows, from_to(1, shape.rows));
  }
  agrees(ntt_spec(request, shape), {any_matrix(shape)});
}

RC_GTEST_PROP(RandomSpecs, Ring, ()) {
  const RingOp op = one_of(std::array{RingOp::negacyclic_product, RingOp::cyclic_product, RingOp::add,
                                      RingOp::subtract, RingOp::pointwise});
  const bool product = op == RingOp::negacyclic_product || op == RingOp::cyclic_product;
  const Shape a{any_field(), from_to(1, 20), product ? uint64_t{1} << from_to(0, 13) : from_to(1, 999)};
  agrees(RingSpec{op}, {any_matrix(a), any_matrix(a.with_rows(one_of(std::array{a.rows, uint64_t{1}})))});
}

RC_GTEST_PROP(RandomSpecs, Fold, ()) {
  const Extension extension = one_of(extensions);
  const uint64_t log_rows = from_to(1, 14);
  FoldSpec spec{std::vector<std::vector<Element>>(from_to(1, log_rows)), any_element(extension.base),
                any_order()};
  for (std::vector<Element>& challenge : spec.challenges) {
    while (challenge.size() < extension.degree) challenge.push_back(any_element(extension.base));
  }
  agrees(spec, {any_matrix({extension.base, uint64_t{1} << log_rows, 1, extension.degree})});
}

RC_GTEST_PROP(RandomSpecs, Merkle, ()) {
  const Hash hash = one_of(hashes);
  const uint64_t log_rows = from_to(0, 9);
  MerkleRequest request{.hash = hash.id,
                        .leaves = one_of(std::array{Leaves::rows, Leaves::rows, Leaves::digests})};
  Shape shape{leaf_field(hash.id, request.leaves), uint64_t{1} << log_rows, from_to(1, 20), from_to(1, 4),
              any_layout()};
  if (request.leaves == Leaves::digests) {
    shape.columns = from_to(1, hash.digest_length);
    shape.degree = 1;
  }
  if (field_of(hash.state_field).element_bytes == 4 && from_to(0, 1) == 0) {
    shape.rows = from_to(1, 999);
  } else {
    request.log_rows_per_leaf = from_to(0, log_rows);
    request.cap_height = from_to(0, log_rows - request.log_rows_per_leaf);
  }
  agrees(merkle_spec(request, shape), {any_matrix(shape)});
}

RC_GTEST_PROP(RandomSpecs, Grind, ()) {
  const Hash hash = hashes[from_to(0, 2)];
  Transcript transcript(hash.id,
                        hash.packing() == 1 && from_to(0, 1) == 0 ? Duplex::length_tagged : Duplex::plain);
  for (uint64_t count = from_to(0, 20); count > 0; --count) transcript.observe(any_element(hash.data_field));
  const uint64_t near_the_end = field_of(hash.data_field).modulus.words[0] - from_to(1, 2000);
  const uint64_t start = one_of(std::array{from_to(0, 2000), near_the_end});
  agrees(grind_spec(transcript, from_to(0, 11), start, from_to(1, 3000)), {});
}

RC_GTEST_PROP(RandomSpecs, Quotient, ()) {
  const std::vector<Shape> shapes(from_to(2, 3), {any_field(), from_to(1, uint64_t{1} << from_to(0, 12))});
  const QuotientForm form = one_of(std::array{QuotientForm::coefficients, QuotientForm::odd_coset});
  std::vector<Matrix> operands;
  for (const Shape& shape : shapes) operands.push_back(any_matrix(shape));
  agrees(quotient_spec({.form = form, .out_order = any_order()}, shapes), operands);
}

RC_GTEST_PROP(RandomSpecs, RowCheck, ()) {
  const Shape shape{any_field(), from_to(1, 5000)};
  const Matrix a = any_matrix(shape);
  const Matrix b = any_matrix(shape);
  Matrix c = reference::ring({RingOp::pointwise}, a, b);
  for (uint64_t count = from_to(0, 3); count > 0; --count) c.set(from_to(0, shape.rows - 1), 2);
  agrees(RowCheckSpec{}, {a, b, c});
}

RC_GTEST_PROP(RandomSpecs, Permute, ()) {
  const Hash hash = one_of(hashes);
  const uint64_t width = hash.id == HashId::poseidon2_bn254 ? from_to(2, 3) : hash.state_length;
  agrees(PermuteSpec{hash.id}, {any_matrix({hash.state_field, from_to(1, 500), width})});
}

RC_GTEST_PROP(RandomSpecs, Convert, ()) {
  const FieldId field = any_field();
  const ConvertSpec spec{one_of(std::array{Element{1}, any_element(field)}), from_to(0, 1) == 0,
                         any_layout()};
  const uint64_t rows = spec.reverse_rows ? uint64_t{1} << from_to(0, 10) : from_to(1, 999);
  agrees(spec, {any_matrix({field, rows, from_to(1, 40), from_to(1, 4), any_layout()})});
}

// As in a job: every result is kept, though only a few fit the device at once.
RC_GTEST_PROP(RandomSpecs, StepsOnEarlierResults, ()) {
  const Shape shape{FieldId::babybear, 4096, 16};
  const RingSpec spec{RingOp::subtract};
  Runner runner(open_device(shape.bytes() * from_to(4, 12) / 2));
  std::vector<Matrix> expected{any_matrix(shape), any_matrix(shape)};
  std::vector<Data> results(expected.begin(), expected.end());
  while (results.size() < 10) {
    const uint64_t earlier = from_to(0, results.size() - 1);
    results.push_back(*runner.run(spec, std::array{results.back(), results[earlier]}).data);
    expected.push_back(reference::ring(spec, expected.back(), expected[earlier]));
  }
  for (size_t i = 0; i < results.size(); ++i) RC_ASSERT(compare(results[i], expected[i]).differing == 0U);
}

}  // namespace
}  // namespace zkgpu
