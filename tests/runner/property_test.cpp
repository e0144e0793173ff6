// Random specs on Vulkan against the reference. A new size often costs a new pipeline, so a run has few
// cases, always the same. RC_PARAMS="seed=7 max_success=500" tries others, and more.
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <cstdlib>

#include "engine/base/bits.hpp"
#include "engine/data/random.hpp"
#include "engine/kernels/backend.hpp"
#include "engine/math/extension.hpp"
#include "engine/math/stored_word.hpp"
#include "engine/ops/grind.hpp"

#include "engine/ops/merkle.hpp"
#include "engine/ops/spec.hpp"
#include "engine/protocols/groth16/test_data.hpp"
#include "engine/reference/compute.hpp"
#include "engine/runner/devices.hpp"
#include "engine/runner/verify.hpp"
#include "tests/instances.hpp"

namespace zkgpu {
namespace {

const int seeded = setenv("RC_PARAMS", "seed=1 max_success=10", 0);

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
  const std::array<Element, 4> edges{0, 1, field_of(shape.field()).negate(1),
                                     field_of(shape.field()).negate(1)};
  for (uint64_t i = 0; i < shape.elements(); ++i) {
    if (const uint64_t bits = matrix.get(i).words[0] % 16; bits < edges.size()) matrix.set(i, edges[bits]);
  }
  return matrix;
}

Element any_element(FieldId field) { return random_matrix({field}, from_to(0, 1000)).get(0); }

std::unique_ptr<Backend> open_device(std::optional<uint64_t> max_memory) {
  static const vulkan::Instance instance;
  static const size_t index = choose_device(list_devices(), "vulkan").value();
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
  const uint64_t needed = bytes_needed(*device, {spec, shapes});
  const uint64_t least = split_to_fit(*device, {spec, shapes}, 0).bytes;
  verify(spec, operands, Runner(std::move(device)).run(spec, operands));

  // The cap lies between what the smallest parts need and what the whole does, so only work with no parts is
  // left out.
  RC_CLASSIFY(least < needed, "also split");
  if (least == needed) return;
  const uint64_t cap = std::min(needed - 1, std::max(2 * least, needed * from_to(1, 9) / 10));
  Runner capped(open_device(cap));
  // A later stage may need more than the smallest parts of the first.
  RC_ASSERT(capped.fits(spec, shapes) || cap < 2 * least);
  if (capped.fits(spec, shapes)) verify(spec, operands, capped.run(spec, operands));
}

RC_GTEST_PROP(RandomSpecs, Ntt, ()) {
  Shape shape{any_field(), uint64_t{1} << from_to(0, 12), from_to(1, 9), from_to(1, 3), any_layout()};
  NttRequest request{.shift_kind = ShiftKind::given,
                     .shift = one_of(std::array{Element{1}, any_element(shape.field())}),
                     .in_order = any_order(),
                     .out_order = any_order()};
  const uint64_t kind = from_to(0, 3);
  if (kind == 1) request.direction = Direction::inverse;
  if (kind == 2) request.blowup = uint64_t{1} << from_to(0, 3);
  if (kind == 3) {
    request.in_order = Order::natural;
    request.padded_rows = std::exchange(shape.rows, from_to(1, shape.rows));
  }
  agrees(ntt_spec(request, shape), {any_matrix(shape)});
}

RC_GTEST_PROP(RandomSpecs, Ring, ()) {
  const RingOp op = one_of(std::array{RingOp::negacyclic_product, RingOp::cyclic_product, RingOp::add,
                                      RingOp::subtract, RingOp::pointwise});
  const bool product = op == RingOp::negacyclic_product || op == RingOp::cyclic_product;
  const Shape a{any_field(), from_to(1, 20), product ? uint64_t{1} << from_to(0, 13) : from_to(1, 999)};
  agrees(RingMulSpec{op}, {any_matrix(a), any_matrix(a.with_rows(one_of(std::array{a.rows, uint64_t{1}})))});
}

RC_GTEST_PROP(RandomSpecs, Fold, ()) {
  const Extension extension = one_of(extensions);
  const uint64_t log_rows = from_to(1, 14);
  FriFoldSpec spec{std::vector<std::vector<Element>>(from_to(1, log_rows)), any_element(extension.base),
                   any_order()};
  for (std::vector<Element>& challenge : spec.challenges) {
    while (challenge.size() < extension.degree) challenge.push_back(any_element(extension.base));
  }
  agrees(spec, {any_matrix({extension.base, uint64_t{1} << log_rows, 1, extension.degree})});
}

RC_GTEST_PROP(RandomSpecs, Merkle, ()) {
  const Hash hash = one_of(every_hash());
  const uint64_t log_rows = from_to(0, 9);
  TreeParameters request{.hash = hash,
                         .leaves = hash.has_lanes() || from_to(0, 2) > 0 ? Leaves::rows : Leaves::digests};
  Shape shape{request.field(), uint64_t{1} << log_rows, from_to(1, 20), from_to(1, 4), any_layout()};
  if (request.leaves == Leaves::digests) {
    shape.columns = from_to(1, hash.digest_length);
    shape.degree = 1;
  }
  if (hash.heights == Heights::any && from_to(0, 1) == 0) {
    shape.rows = from_to(1, 999);
  } else {
    request.log_rows_per_leaf = hash.groups_rows ? from_to(0, log_rows) : 0;
    request.cap_height = from_to(0, log_rows - request.log_rows_per_leaf);
  }
  request.matrices = sizes_of({&shape, 1});
  agrees(merkle_spec(request), {any_matrix(shape)});
}

RC_GTEST_PROP(RandomSpecs, MerkleOfSeveral, ()) {
  const Hash hash = one_of(every_hash());
  RC_PRE(hash.heights == Heights::any);
  const uint64_t tallest = from_to(1, 999);
  std::vector<Shape> shapes;
  std::vector<Matrix> matrices;
  for (uint64_t count = from_to(2, 6), of_tallest = from_to(1, count); count > 0; --count) {
    const uint64_t level = count == of_tallest ? 0 : from_to(0, 3) * from_to(0, 4);
    shapes.push_back(
        {hash.data_field, ceil_div(tallest, pow2(level)), from_to(1, 20), from_to(1, 3), any_layout()});
    matrices.push_back(any_matrix(shapes.back()));
  }
  agrees(merkle_spec({hash, sizes_of(shapes)}), matrices);
}

RC_GTEST_PROP(RandomSpecs, Openings, ()) {
  const Extension extension = one_of(extensions);
  const auto any_entry = [&] {
    return row_of(random_matrix({extension.base, 1, extension.degree}, from_to(0, 1000)), 0);
  };
  const auto log_rows = static_cast<unsigned>(from_to(0, 10));
  const Matrix matrix =
      any_matrix({extension.base, pow2(log_rows), from_to(1, 12), from_to(1, 3), any_layout()});
  const Element shift = any_element(extension.base);
  agrees(EvaluateSpec{any_entry(), shift, any_order(), static_cast<unsigned>(from_to(0, log_rows))},
         {matrix});
  ReduceSpec spec{std::vector<OpenedPoint>(from_to(1, 3)), any_entry(), any_entry(), shift, any_order()};
  for (OpenedPoint& claim : spec.claims)
    claim = {any_entry(), any_matrix({extension.base, matrix.shape().row_length(), 1, extension.degree})};
  agrees(spec, {matrix, any_matrix({extension.base, pow2(log_rows), extension.degree})});
}

RC_GTEST_PROP(RandomSpecs, StarkQuotient, ()) {
  const FieldId field = one_of(std::array{FieldId::babybear, FieldId::koalabear});
  const auto log_rows = static_cast<unsigned>(from_to(0, 7)),
             log_chunks = static_cast<unsigned>(from_to(0, 3));
  const uint64_t width = from_to(1, 50), period = pow2(from_to(0, log_rows));
  const StarkQuotientSpec spec{random_program(field, width, period, from_to(0, 1000)),
                               log_rows,
                               log_chunks,
                               any_element(field),
                               any_matrix({field, width, 4}),
                               {any_element(field), 0}};
  agrees(spec, {any_matrix({field, pow2(spec.log_points() + from_to(0, 1)), width, 1, any_layout()}),
                any_matrix({field, period << log_chunks})});
}

RC_GTEST_PROP(RandomSpecs, RowRange, ()) {
  const Shape shape{any_field(), from_to(1, 999), from_to(1, 9), from_to(1, 3), any_layout()};
  const uint64_t first = from_to(0, shape.rows - 1);
  agrees(RowRangeSpec{first, from_to(1, shape.rows - first)}, {any_matrix(shape)});
}

RC_GTEST_PROP(RandomSpecs, Grind, ()) {
  const Hash hash = one_of(every_hash());
  RC_PRE(has_proof_of_work(hash));
  Transcript transcript(hash,
                        hash.packing == 1 && from_to(0, 1) == 0 ? Duplex::length_tagged : Duplex::plain);
  for (uint64_t count = from_to(0, 70); count > 0; --count)
    transcript.observe(std::array{any_element(hash.data_field)});
  const uint64_t near_the_end = field_of(hash.data_field).modulus.words[0] - from_to(1, 2000);
  const uint64_t start = one_of(std::array{from_to(0, 2000), near_the_end});
  agrees(grind_spec(transcript, from_to(0, 11), start, from_to(1, 3000)), {});
}

RC_GTEST_PROP(RandomSpecs, Quotient, ()) {
  const std::vector<Shape> shapes(from_to(2, 3), {any_field(), from_to(1, uint64_t{1} << from_to(0, 12))});
  const QuotientForm form = one_of(std::array{QuotientForm::coefficients, QuotientForm::odd_coset});
  std::vector<Matrix> operands;
  for (const Shape& shape : shapes) operands.push_back(any_matrix(shape));
  agrees(groth16_h_spec({.form = form, .out_order = any_order()}, shapes[0]), operands);
}

RC_GTEST_PROP(RandomSpecs, ConstraintCheck, ()) {
  const Shape shape{any_field(), from_to(1, 5000)};
  const Matrix a = any_matrix(shape);
  const Matrix b = any_matrix(shape);
  Matrix c = reference::ring_mul({RingOp::pointwise}, a, b);
  for (uint64_t count = from_to(0, 3); count > 0; --count) c.set(from_to(0, shape.rows - 1), 2);
  agrees(ConstraintCheckSpec{}, {a, b, c});
}

RC_GTEST_PROP(RandomSpecs, Permute, ()) {
  const Permutation permutation = from_to(0, 2) > 0
                                      ? one_of(permutations).id
                                      : with_other_layers(one_of(general_permutations).field,
                                                          4 * from_to(1, 8), from_to(2, 13), from_to(1, 30));
  RC_PRE(!permutation.has_lanes());
  agrees(PermuteSpec{permutation}, {any_matrix({permutation.field, from_to(1, 500), permutation.width})});
}

RC_GTEST_PROP(RandomSpecs, Convert, ()) {
  const FieldId field = any_field();
  const ConvertSpec spec{one_of(std::array{Element{1}, any_element(field)}), from_to(0, 1) == 0,
                         any_layout()};
  const uint64_t rows = spec.reverse_rows ? uint64_t{1} << from_to(0, 10) : from_to(1, 999);
  agrees(spec, {any_matrix({field, rows, from_to(1, 40), from_to(1, 4), any_layout()})});
}

// A few points, their negatives and infinity meet in every way.
RC_GTEST_PROP(RandomSpecs, Msm, ()) {
  const Group group{one_of(curves).id, from_to(0, 3) == 0 ? 2U : 1U};
  const Matrix pool = random_points(group, from_to(1, 8), from_to(0, 1000));
  Matrix points(Shape{group, from_to(1, 200)});
  for (uint64_t row = 0; row < points.shape().rows; ++row) {
    const Point point = pool.point(from_to(0, pool.shape().rows - 1));
    points.set_point(row, one_of(std::array{point, point, -point, Point(group)}));
  }
  const MsmSpec spec{from_to(0, 2)};
  agrees(
      spec,
      {any_matrix({group.curve, spec.skipped_scalars + points.shape().rows, from_to(1, 3), 1, any_layout()}),
       points});
}

RC_GTEST_PROP(RandomSpecs, KeyRows, ()) {
  const Matrix witness = any_matrix({one_of(curves).id, from_to(1, 50)});
  const KeyRowsSpec spec{static_cast<uint32_t>(from_to(0, 1)), uint64_t{1} << from_to(0, 6)};
  const Matrix coefficients = any_matrix(witness.shape().with_rows(from_to(1, 500)));
  Matrix records(records_shape(coefficients.shape().rows));
  const auto below = [](uint64_t limit) { return static_cast<uint32_t>(from_to(0, limit - 1)); };
  for (uint64_t i = 0; i < records.shape().rows; ++i) {
    KeyRecord record{below(2), below(spec.rows), below(witness.shape().rows), {}};
    store(record.coefficient.data(), coefficients.get(i));
    store(records.row_range(i, 1).writable_bytes().data(), record);
  }
  agrees(spec, {records, witness});
}

// As in a job: every result is kept, though only a few fit the device at once.
RC_GTEST_PROP(RandomSpecs, StepsOnEarlierResults, ()) {
  const Shape shape{FieldId::babybear, 4096, 16};
  const RingMulSpec spec{RingOp::subtract};
  Runner runner(open_device(shape.bytes() * from_to(4, 12) / 2));
  std::vector<Matrix> expected{any_matrix(shape), any_matrix(shape)};
  std::vector<Data> results(expected.begin(), expected.end());
  while (results.size() < 10) {
    const uint64_t earlier = from_to(0, results.size() - 1);
    results.push_back(*runner.run(spec, std::array{results.back(), results[earlier]}).result);
    expected.push_back(reference::ring_mul(spec, expected.back(), expected[earlier]));
  }
  for (size_t i = 0; i < results.size(); ++i) RC_ASSERT(compare(results[i], expected[i]).differing == 0U);
}

}  // namespace
}  // namespace zkgpu
