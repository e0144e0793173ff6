#include <bit>

#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

void expect_every_move_to_match(Shape shape, const Element& factor, Backend& device = backend()) {
  for (const Layout from : {Layout::rows, Layout::columns}) {
    for (const Layout to : {Layout::rows, Layout::columns}) {
      for (const bool reverse : {false, true}) {
        if (reverse && !std::has_single_bit(shape.rows)) continue;
        shape.layout = from;
        EXPECT_TRUE(matches_reference(ConvertSpec{factor, reverse, to}, {shape}, device))
            << shape.rows << " by " << shape.columns << " by " << shape.degree << ", layout "
            << static_cast<int>(from) << " to " << static_cast<int>(to) << ", reversed " << reverse;
      }
    }
  }
}

TEST(Convert, MovesShapesOnBothSidesOfATilesEdges) {
  for (const uint64_t rows : {1, 2, 4, 33, 64, 1000, 8192}) {
    for (const uint64_t columns : {1, 2, 5, 33, 2049}) {
      for (const uint64_t degree : {1, 3, 2050}) {
        if (rows * columns * degree > 140'000) continue;
        expect_every_move_to_match({FieldId::babybear, rows, columns, degree}, 1);
      }
    }
  }
}

TEST(Convert, ScalesInEveryField) {
  for (const Field& field : fields) expect_every_move_to_match({field.id, 512, 3, 2}, field.modulus - 2);
}

TEST(Convert, RunsOnEveryRig) {
  for (const Rig rig : rigs) expect_every_move_to_match({FieldId::goldilocks, 256, 5, 3}, 7, backend(rig));
}

}  // namespace
}  // namespace zkgpu::harness
