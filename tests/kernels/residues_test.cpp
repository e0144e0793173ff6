// Ring arithmetic mod any integer, on the device and in the reference, against the schoolbook in GMP's
// integers.
#include <gmpxx.h>

#include "engine/reference/backend.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu {
namespace {

using namespace harness;

constexpr std::array every_op{RingOp::negacyclic_product, RingOp::cyclic_product, RingOp::add,
                              RingOp::subtract, RingOp::pointwise};

Shape residues(uint64_t modulus, uint64_t rows, uint64_t degree) { return {Residues{modulus}, rows, degree}; }

Matrix schoolbook(RingOp op, const Matrix& a, const Matrix& b) {
  const Shape& shape = a.shape();
  const uint64_t n = shape.columns;
  Matrix c(shape);
  for (uint64_t row = 0; row < shape.rows; ++row) {
    const auto x = [&](uint64_t i) { return mpz_class(a.get(row * n + i).words[0]); };
    const auto y = [&](uint64_t i) { return mpz_class(b.get(row % b.shape().rows * n + i).words[0]); };
    for (uint64_t k = 0; k < n; ++k) {
      mpz_class whole = 0;
      if (op == RingOp::add) whole = x(k) + y(k);
      if (op == RingOp::subtract) whole = x(k) - y(k);
      if (op == RingOp::pointwise) whole = x(k) * y(k);
      for (uint64_t i = 0; i < n && RingMulSpec{op}.is_product(); ++i)
        whole += x(i) * y((k + n - i) % n) * (i > k && op == RingOp::negacyclic_product ? -1 : 1);
      c.set(row * n + k, mpz_fdiv_ui(whole.get_mpz_t(), shape.type.modulus()));
    }
  }
  return c;
}

// The first rows are all Q - 1, which gives the largest coefficients of either sign.
void expect_schoolbook(RingOp op, const Shape& shape, uint64_t b_rows, Backend& device = backend()) {
  std::vector<Matrix> operands = random_operands({shape, shape.with_rows(b_rows)});
  for (Matrix& operand : operands) {
    for (uint64_t i = 0; i < shape.columns; ++i) operand.set(i, shape.type.modulus() - 1);
  }
  const Matrix expected = schoolbook(op, operands[0], operands[1]);
  SCOPED_TRACE(fmt::format("mod {}, degree {}, operation {}", shape.type.modulus(), shape.columns,
                           static_cast<int>(op)));
  EXPECT_TRUE(same_elements(run(device, RingMulSpec{op}, operands).result.value(), expected));
  EXPECT_TRUE(
      same_elements(run(*reference::make_backend(), RingMulSpec{op}, operands).result.value(), expected));
}

TEST(Residues, EveryOperationIsExactFromTheLeastModulusToTheGreatest) {
  for (const uint64_t modulus : {uint64_t{2}, uint64_t{3}, uint64_t{3329}, pow2(13), pow2(32) - 1,
                                 pow2(32) + 1, pow2(63), pow2(63) + 1, 0xffff'ffff'0000'0001, UINT64_MAX}) {
    for (const RingOp op : every_op)
      expect_schoolbook(op, residues(modulus, 9, 32), modulus % 2 == 0 ? 1 : 9);
  }
}

// 32 (Q - 1)^2 is just below half of Goldilocks' prime for the first, and just above it for the second.
TEST(Residues, AProductLeavesGoldilocksJustBeforeItWouldWrap) {
  const uint64_t last = pow2(29);
  EXPECT_EQ(lifting_field(residues(last, 1, 32)), FieldId::goldilocks);
  EXPECT_EQ(lifting_field(residues(last + 1, 1, 32)), FieldId::bls12_381);
  for (const uint64_t modulus : {last - 1, last, last + 1, last + 2}) {
    for (const RingOp op : {RingOp::negacyclic_product, RingOp::cyclic_product})
      expect_schoolbook(op, residues(modulus, 2, 32), 2);
  }
}

TEST(Residues, DegreeOneTheSmallestDeviceAndSeveralPassesWorkToo) {
  for (const uint64_t modulus : {uint64_t{12289}, UINT64_MAX - 58}) {
    expect_schoolbook(RingOp::negacyclic_product, residues(modulus, 3, 1), 3);
    expect_schoolbook(RingOp::negacyclic_product, residues(modulus, 9, 32), 1, backend(Rig::tiny_slabs));
  }
  EXPECT_TRUE(matches_reference(RingMulSpec{}, {residues(12289, 5, 8192), residues(12289, 5, 8192)}));
}

}  // namespace
}  // namespace zkgpu
