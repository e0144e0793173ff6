#include "engine/data/random.hpp"
#include "engine/kernels/stark/schedule.hpp"
#include "engine/reference/backend.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

using TermKind = ProgramTerm::Kind;
using enum ProgramNode::Operation;

StarkQuotientSpec quotient_of(const ConstraintProgram& program, unsigned log_rows, unsigned log_chunks,
                              uint64_t degree = 4) {
  const Field& field = field_of(program->field);
  return {program,
          log_rows,
          log_chunks,
          field.generator,
          random_matrix({field.id, std::max<uint64_t>(program->constraints.size(), 1), degree}, 7),
          std::vector<Element>(program->public_values, field.negate(1))};
}

ProgramTerm append(ConstraintProgram::Contents& program, const ProgramNode& node) {
  program.nodes.push_back(node);
  return {TermKind::node, static_cast<uint32_t>(program.nodes.size() - 1)};
}

// The first constraint computes so many powers of a cell, which all stay alive until the second sums them.
ConstraintProgram with_live_values(uint32_t count) {
  ConstraintProgram::Contents program{FieldId::koalabear, 2};
  ProgramTerm last{TermKind::next, 1};
  for (uint32_t i = 0; i < count; ++i) last = append(program, {last, multiply, {TermKind::local, 0}});
  program.constraints.push_back(last);
  for (uint32_t i = 0; i < count; ++i) last = append(program, {{TermKind::node, i}, subtract, last});
  program.constraints.push_back(last);
  return ConstraintProgram(program);
}

TEST(StarkQuotient, ReadsSeveralMatricesOfEitherLayoutOnEveryRig) {
  for (const FieldId field : {FieldId::babybear, FieldId::koalabear}) {
    const StarkQuotientSpec spec = quotient_of(random_program(field, 41, 4, 1), 4, 1);
    EXPECT_TRUE(matches_reference_on_every_rig(
        spec, {{field, 32, 35}, {field, 128, 2, 3, Layout::columns}, {field, 8}}));
  }
}

TEST(StarkQuotient, TakesAnyNumberOfChunksAndAnyDegreeOfWeights) {
  const FieldId field = FieldId::babybear;
  for (const auto& [log_rows, log_chunks, degree] : {std::tuple{0U, 0U, 1U}, {0U, 3U, 5U}, {8U, 2U, 8U}}) {
    const StarkQuotientSpec spec =
        quotient_of(random_program(field, 3, 1, degree), log_rows, log_chunks, degree);
    EXPECT_TRUE(matches_reference(spec, {{field, pow2(spec.log_points()), 3}, {field, pow2(log_chunks)}}));
  }
}

TEST(StarkQuotient, TakesNoConstraintsAndConstraintsThatAreNoNodes) {
  ConstraintProgram::Contents program{FieldId::babybear, 1, 1};
  const Shape cells{FieldId::babybear, 16};
  EXPECT_TRUE(matches_reference(quotient_of(ConstraintProgram(program), 3, 1), {cells}));
  program.constraints = {{TermKind::constant, 2013265920},
                         {TermKind::next},
                         {TermKind::public_value},
                         {TermKind::first_row},
                         {TermKind::last_row},
                         {TermKind::transition}};
  EXPECT_TRUE(matches_reference(quotient_of(ConstraintProgram(program), 3, 1), {cells}));
}

// The longer program passes the 65535 iterations at which lavapipe ends a loop.
TEST(StarkQuotient, SpillsValuesAndCarriesThemAcrossDispatches) {
  for (const uint32_t count : {33, 40'000}) {
    const ConstraintProgram program = with_live_values(count);
    EXPECT_GT(kernels::schedule_program(program, {1, 32, 4096}, 0).columns, 0);
    EXPECT_TRUE(matches_reference(quotient_of(program, 2, 1), {{FieldId::koalabear, 8, 2}})) << count;
  }
}

TEST(StarkQuotient, ALongSumSpillsNothingWhicheverSideItGrowsOn) {
  for (const bool grows_on_left : {false, true}) {
    ConstraintProgram::Contents program{FieldId::babybear, 1};
    ProgramTerm sum{TermKind::local};
    for (uint32_t i = 0; i < 1000; ++i) {
      const ProgramTerm term = append(program, {{TermKind::local}, multiply, {TermKind::constant, i}});
      sum = append(program, grows_on_left ? ProgramNode{sum, add, term} : ProgramNode{term, add, sum});
    }
    program.constraints = {sum};
    EXPECT_EQ(kernels::schedule_program(ConstraintProgram(program), {1, 32, 4096}, 0).columns, 0);
  }
}

TEST(StarkQuotient, RunsInStrandsOnAGpu) {
  const FieldId field = FieldId::koalabear;
  const StarkQuotientSpec spec = quotient_of(random_program(field, 500, 2, 3), 7, 1);
  const std::vector<Shape> shapes{{field, 256, 500}, {field, 4}};
  vulkan::Limits limits = backend().limits();
  limits.software = false;
  const kernels::Plan plan = kernels::plan_for(spec, shapes, limits);
  EXPECT_EQ(plan.dispatches.end()[-2].groups, 2 * 16);

  const std::vector<Matrix> operands = random_operands(shapes);
  const std::unique_ptr<Operation> operation = prepare(backend(), plan, shapes, shape_of(spec, shapes));
  const std::array values{backend().upload(operands[0]), backend().upload(operands[1])};
  EXPECT_TRUE(same_elements(backend().download(operation->run(spec, values, {}).result.value()),
                            run(*reference::make_backend(), spec, operands).result.value()));
}

TEST(RowRange, CopiesRowsOfEitherLayoutOnEveryRig) {
  for (const Layout layout : {Layout::rows, Layout::columns}) {
    EXPECT_TRUE(
        matches_reference_on_every_rig(RowRangeSpec{3, 97}, {{FieldId::babybear, 100, 5, 3, layout}}));
    EXPECT_TRUE(matches_reference(RowRangeSpec{8, 1}, {{FieldId::bn254, 9, 2, 1, layout}}));
  }
}

}  // namespace
}  // namespace zkgpu::harness
