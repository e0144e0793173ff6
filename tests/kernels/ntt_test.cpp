// The NTT, the ring product and H, which share their kernels.
#include <algorithm>

#include "engine/base/bits.hpp"
#include "engine/kernels/field_shaders.hpp"
#include "engine/kernels/planner.hpp"
#include "engine/reference/backend.hpp"
#include "tests/integers.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

constexpr Order natural = Order::natural, reversed = Order::bit_reversed;
constexpr vulkan::Limits h100{.shared_bytes = 48 * 1024, .invocations = 1024, .groups = ~0U >> 1};

NttSpec ntt(FieldId field, unsigned log_size, Order in = natural, Order out = natural,
            Transform transform = Transform::forward, const Element& shift = 1) {
  return {transform, log_size, field_of(field).root(log_size), shift, in, out};
}

// Lavapipe's own plans hold few values in each invocation. This backend takes a GPU's, which hold
// the most from 2^20 elements up, or 2^18 in a wide field.
Backend& with_gpu_plans() {
  static kernels::VulkanBackend* const backend = [] {
    vulkan::Options options = options_for(Rig::native);
    options.test.limits = harness::backend().limits();
    options.test.limits->software = false;
    return new kernels::VulkanBackend(instance(), best_device(instance()), options);
  }();
  return *backend;
}

Shape filling_a_gpu(FieldId field) {
  return {field, 256, field_of(field).element_bytes == 32 ? 1024U : 4096U};
}

TEST(Ntt, MatchesTheReferenceAtEverySizeThroughEachChangeOfPlan) {
  for (const auto& [field, log_largest] :
       {std::pair{FieldId::goldilocks, 22U}, {FieldId::babybear, 19U}, {FieldId::bn254, 13U}}) {
    for (unsigned log_size = 0; log_size <= log_largest; ++log_size) {
      EXPECT_TRUE(matches_reference(ntt(field, log_size), {{field, pow2(log_size)}}))
          << field_of(field).name << " 2^" << log_size;
    }
  }
}

TEST(Ntt, TakesEveryPairOfOrdersThroughThreePasses) {
  for (const Order in : {natural, reversed}) {
    for (const Order out : {natural, reversed}) {
      NttSpec spec =
          ntt(FieldId::koalabear, 19, in, out, in == out ? Transform::inverse : Transform::forward, 5);
      EXPECT_TRUE(matches_reference(spec, {{FieldId::koalabear, pow2(19)}}));
      spec.shift_is_public = true;
      ASSERT_EQ(
          kernels::plan_for(spec, std::vector<Shape>{{FieldId::koalabear, pow2(19)}}, backend().limits())
              .dispatches.size(),
          3);
      EXPECT_TRUE(matches_reference(spec, {{FieldId::koalabear, pow2(19)}}));
    }
  }
}

TEST(Ntt, TakesOddWidthsAndExtensionEntriesInBothLayouts) {
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    for (const auto& [columns, degree] : {std::pair{3U, 1U}, {37U, 1U}, {5U, 3U}}) {
      EXPECT_TRUE(matches_reference(ntt(FieldId::goldilocks, 13, natural, columns == 37 ? natural : reversed),
                                    {{FieldId::goldilocks, 8192, columns, degree, layout}}));
    }
  }
}

TEST(Ntt, PadsAndExtends) {
  const FieldId field = FieldId::babybear;
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    EXPECT_TRUE(matches_reference(ntt(field, 12), {{field, 1001, 3, 1, layout}}));
    for (const uint64_t rows : {1, 512, 4096}) {
      EXPECT_TRUE(matches_reference(ntt(field, 12, reversed, reversed, Transform::extend, 31),
                                    {{field, rows, 3, 1, layout}}));
    }
  }
}

// The first has two passes over each coset, and the others one.
TEST(Ntt, ExtendsByCosetsInBothOrders) {
  for (const Order out : {natural, reversed}) {
    EXPECT_TRUE(matches_reference(ntt(FieldId::koalabear, 16, natural, out, Transform::extend, 3),
                                  {{FieldId::koalabear, pow2(13), 2, 1, Layout::columns}}, with_gpu_plans()));
    EXPECT_TRUE(matches_reference(ntt(FieldId::goldilocks, 7, natural, out, Transform::extend, 7),
                                  {{FieldId::goldilocks, 16, 21}}, backend(Rig::tiny_slabs)));
  }
}

// Runs the plan of a GPU that takes every job for a large one, with the shift as an argument and as a
// constant.
testing::AssertionResult large_plan_matches(NttSpec spec, const Shape& shape, std::string_view shader,
                                            Rig rig = Rig::native) {
  vulkan::Options options = options_for(rig);
  options.test.limits = backend(rig).limits();
  options.test.limits->software = false;
  options.test.limits->filling_elements = 0;
  kernels::VulkanBackend device = open_backend(options);
  for (const bool is_public : {false, true}) {
    spec.shift_is_public = is_public;
    const kernels::Plan plan = kernels::plan_for(spec, {&shape, 1}, device.limits());
    if (std::ranges::count(plan.dispatches, shader, &kernels::Dispatch::shader) == 0)
      return testing::AssertionFailure() << "the plan has no " << shader;
    if (testing::AssertionResult match = matches_reference(spec, {shape}, device); !match) return match;
  }
  return testing::AssertionSuccess();
}

TEST(Ntt, BundlesAsManyColumnsAsTheWidthAllows) {
  const FieldId baby = FieldId::babybear, koala = FieldId::koalabear;
  EXPECT_TRUE(large_plan_matches(ntt(koala, 10, natural, natural, Transform::inverse, 3), {koala, 1024, 20},
                                 "ntt/pass.koalabear_x4"));
  EXPECT_TRUE(large_plan_matches(ntt(baby, 4), {baby, 13, 70}, "ntt/pass.babybear_x2", Rig::tiny_slabs));
}

TEST(Ntt, ListsWideFactorsAsTwiddles) {
  EXPECT_TRUE(large_plan_matches(ntt(FieldId::bn254, 4, natural, natural, Transform::extend, 5),
                                 {FieldId::bn254, 4, 3}, "ntt/pass.bn254"));
}

// The last of these has one coset, and works in place.
TEST(Ntt, JoinsTwoPassesOfAnExtension) {
  for (const auto& [field, order] : {std::pair{FieldId::babybear, natural}, {FieldId::koalabear, reversed}}) {
    const std::string shader = kernels::variant_of("ntt/joined_pass", field);
    const NttSpec spec = ntt(field, 13, order, reversed, Transform::extend, 3);
    EXPECT_TRUE(large_plan_matches(spec, {field, 4096, 20}, shader + "_x4"));
    EXPECT_TRUE(large_plan_matches(spec, {field, 2048, 18}, shader + "_x2"));
    EXPECT_TRUE(large_plan_matches(spec, {field, 8192, 3, 1, Layout::columns}, shader));
  }
}

// No test has the memory for so many lines, so this one tells a small pass that it has them.
TEST(Ntt, NumbersLinesIn64Bits) {
  constexpr size_t many_lines = 15;  // as in shaders/ntt/pass.glsl
  const NttSpec spec = ntt(FieldId::babybear, 4);
  const std::vector<Shape> huge{{FieldId::babybear, 16, pow2(32)}}, small{{FieldId::babybear, 16, 37}};
  EXPECT_EQ(kernels::plan_for(spec, huge, h100).dispatches.at(0).constants.at(many_lines), 1);
  kernels::Plan plan = kernels::plan_for(spec, small, backend().limits());
  plan.dispatches.at(0).constants.at(many_lines) = 1;
  const std::vector<Matrix> operands = random_operands(small);
  EXPECT_TRUE(same_elements(run_plan(backend(), plan, operands, small[0]),
                            *run(*reference::make_backend(), spec, operands).result));
}

TEST(Ntt, TakesAnyRootOfTheRightOrder) {
  for (const FieldId field : {FieldId::goldilocks, FieldId::bls12_381}) {
    NttSpec spec = ntt(field, 8);
    spec.root = field_of(field).power(spec.root, 11);
    EXPECT_TRUE(matches_reference(spec, {filling_a_gpu(field)}, with_gpu_plans()));
  }
}

// Constant and alternating columns pile the largest limbs onto one output.
TEST(Ntt, UnreducedValuesHoldAtTheirExtremes) {
  for (const FieldId field : {FieldId::goldilocks, FieldId::koalabear, FieldId::bls12_381}) {
    const std::vector<Element> values = boundary_values(field_of(field));
    Matrix input(filling_a_gpu(field));
    for (uint64_t i = 0; i < input.shape().elements(); ++i) {
      const uint64_t row = i / input.shape().row_length(), column = i % input.shape().row_length();
      input.set(i, (row & std::array{0, 128, 16}[column % 3]) == 0 ? values[column / 3 % values.size()] : 0);
    }
    EXPECT_TRUE(matches_reference_on(ntt(field, 8), {input}, with_gpu_plans())) << field_of(field).name;
  }
}

// So many elements have their factors as twiddles. Those of this shift are 1 and -1.
TEST(Ntt, WideFactorsAsTwiddlesHoldAtTheirExtremes) {
  const Field& field = field_of(FieldId::bls12_381);
  const std::vector<Element> values = boundary_values(field);
  Matrix input({field.id, 2, pow2(17)});
  for (uint64_t i = 0; i < input.shape().elements(); ++i) input.set(i, values[i % values.size()]);
  EXPECT_TRUE(
      matches_reference_on(ntt(field.id, 1, natural, natural, Transform::forward, field.negate(1)), {input}));
}

TEST(Ntt, GpuPlansMatchTheReference) {
  EXPECT_TRUE(matches_reference(ntt(FieldId::goldilocks, 17, natural, reversed),
                                {{FieldId::goldilocks, pow2(17), 8, 1, Layout::columns}}, with_gpu_plans()));
  EXPECT_TRUE(matches_reference(ntt(FieldId::babybear, 15, reversed, reversed, Transform::inverse, 3),
                                {{FieldId::babybear, pow2(15), 33}}, with_gpu_plans()));
}

TEST(NttPlans, NeedThreePassesAt2To24AndLittleBeyondInputAndResult) {
  for (const Field& field : fields) {
    for (const Order out : {natural, reversed}) {
      const std::vector<Shape> input{{field.id, pow2(24)}};
      NttSpec spec = ntt(field.id, 24, natural, out, Transform::inverse, 3);
      spec.shift_is_public = true;
      const kernels::Plan plan = kernels::plan_for(spec, input, h100);
      EXPECT_LE(plan.dispatches.size(), 3) << field.name;
      uint64_t bytes = 0;
      for (const kernels::Table& table : plan.tables) bytes += table.bytes;
      EXPECT_TRUE(plan.scratch_bytes.empty()) << field.name;
      EXPECT_LT(bytes, input[0].bytes() / 2) << field.name;
    }
  }
}

TEST(RingPlans, GoldilocksStaysOnChipToDegree4096) {
  for (unsigned log_degree = 0; log_degree <= 12; ++log_degree) {
    const Shape shape{FieldId::goldilocks, 100, pow2(log_degree)};
    EXPECT_EQ(kernels::plan_for(RingMulSpec{}, std::vector{shape, shape}, h100).dispatches.size(), 1);
  }
}

TEST(Ring, ProductsMatchTheReferenceOnChipAndInPasses) {
  for (const auto& [field, degree] : {std::pair{FieldId::goldilocks, 1U},
                                      {FieldId::goldilocks, 2U},
                                      {FieldId::babybear, 32U},
                                      {FieldId::goldilocks, 4096U},
                                      {FieldId::goldilocks, 8192U},
                                      {FieldId::bn254, 16U}}) {
    for (const RingOp op : {RingOp::negacyclic_product, RingOp::cyclic_product}) {
      for (const uint64_t b_rows : {1, 5}) {
        EXPECT_TRUE(matches_reference(RingMulSpec{op}, {{field, 5, degree}, {field, b_rows, degree}}))
            << field_of(field).name << " " << degree;
      }
    }
  }
}

TEST(Quotient, BothFormsMatchTheReferenceInBothOrders) {
  const Field& field = field_of(FieldId::bn254);
  for (const uint64_t rows : {1, 13}) {
    const unsigned log_size = ceil_log2(rows);
    const Shape vector{field.id, rows};
    for (const Order order : {natural, reversed}) {
      const Groth16HSpec coefficients{QuotientForm::coefficients, log_size, field.root(log_size), 5, order};
      const Groth16HSpec odd{QuotientForm::odd_coset, log_size, field.root(log_size),
                             field.root(log_size + 1), order};
      for (const Groth16HSpec& spec : {coefficients, odd}) {
        EXPECT_TRUE(matches_reference(spec, {vector, vector}));
        EXPECT_TRUE(matches_reference(spec, {vector, vector, vector}));
      }
    }
  }
}

}  // namespace
}  // namespace zkgpu::harness
