#include "engine/kernels/planner.hpp"

#include "engine/reference/backend.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

// Planned as for hardware, which takes several elements an invocation.
testing::AssertionResult combines(RingOp op, const std::vector<Shape>& shapes, Rig rig = Rig::native) {
  vulkan::Limits limits = backend(rig).limits();
  limits.software = false;
  const std::vector<Matrix> operands = random_operands(shapes);
  return same_elements(
      run_plan(backend(rig), kernels::plan(RingMulSpec{op}, shapes, limits), operands, shapes[0]),
      *run(*reference::make_backend(), RingMulSpec{op}, operands).result);
}

TEST(Elementwise, AddsSubtractsAndMultipliesInEveryField) {
  for (const Field& field : fields) {
    for (const RingOp op : {RingOp::add, RingOp::subtract, RingOp::pointwise}) {
      EXPECT_TRUE(combines(op, {{field.id, 7, 300}, {field.id, 7, 300}})) << field.name;
    }
  }
}

TEST(Elementwise, RepeatsOneRowOfAnyLengthOnEveryRig) {
  for (const Rig rig : rigs) {
    for (const uint64_t length : {1, 3, 128, 257, 2500}) {
      const Shape row{FieldId::koalabear, 1, length};
      EXPECT_TRUE(combines(RingOp::subtract, {row.with_rows(5000 / length), row}, rig)) << length;
    }
  }
}

TEST(RowCheck, FindsTheFirstBadRow) {
  for (const auto& [field, rig] :
       {std::pair{FieldId::bn254, Rig::native}, {FieldId::bls12_381, Rig::tiny_slabs}}) {
    std::vector<Matrix> abc = random_operands({{field, 1000}, {field, 1000}});
    abc.push_back(*run(*reference::make_backend(), RingMulSpec{RingOp::pointwise}, abc).result);
    EXPECT_EQ(run(backend(rig), ConstraintCheckSpec{}, abc).found, std::nullopt);
    for (const uint64_t row : {999, 256, 0}) {
      Element wrong = abc[2].get(row);
      wrong.words[row % 3] ^= 1;
      abc[2].set(row, wrong);
      EXPECT_EQ(run(backend(rig), ConstraintCheckSpec{}, abc).found, row);
    }
  }
}

}  // namespace
}  // namespace zkgpu::harness
