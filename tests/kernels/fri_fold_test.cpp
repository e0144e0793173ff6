#include "engine/base/bits.hpp"
#include "engine/data/random.hpp"
#include "engine/data/region.hpp"
#include "engine/math/extension.hpp"
#include "tests/kernels/harness.hpp"

namespace zkgpu::harness {
namespace {

Shape codeword(const Extension& extension, unsigned log_rows) {
  return {extension.base, pow2(log_rows), 1, extension.degree};
}

FriFoldSpec random_fold(const Extension& extension, unsigned halvings, Order order) {
  FriFoldSpec spec{{}, 12345, order};
  for (unsigned i = 0; i < halvings; ++i) {
    spec.challenges.push_back(row_of(random_matrix(codeword(extension, 0), 100 + i), 0));
  }
  return spec;
}

TEST(Fold, MatchesTheReferenceForEachSizeAndCountOfHalvings) {
  for (const Extension& extension : extensions) {
    for (const Order order : {Order::natural, Order::bit_reversed}) {
      for (unsigned log_rows = 1; log_rows <= 14; ++log_rows) {
        for (unsigned halvings = 1; halvings <= log_rows; halvings += halvings < 5 ? 1 : 4) {
          EXPECT_TRUE(
              matches_reference(random_fold(extension, halvings, order), {codeword(extension, log_rows)}))
              << "degree " << extension.degree << ", 2^" << log_rows << " rows, " << halvings << " halvings";
        }
      }
    }
  }
}

TEST(Fold, FoldsToOneEntryOnEveryRig) {
  EXPECT_TRUE(matches_reference_on_every_rig(random_fold(extensions[1], 12, Order::natural),
                                             {codeword(extensions[1], 12)}));
  EXPECT_TRUE(matches_reference_on_every_rig(random_fold(extensions[2], 12, Order::bit_reversed),
                                             {codeword(extensions[2], 12)}));
}

TEST(Fold, TakesAnyModulusAndRoot) {
  for (const auto& [id, degree] :
       {std::pair{FieldId::goldilocks, 2U}, {FieldId::koalabear, 5U}, {FieldId::goldilocks, 8U}}) {
    const Field& field = field_of(id);
    const Extension extension{id, degree, {5, field.negate(1), 1, 0, 9, 1, 0, field.negate(1)}};
    for (const Order order : {Order::natural, Order::bit_reversed}) {
      FriFoldSpec spec = random_fold(extension, 11, order);
      spec.own_extension = extension;
      spec.own_root = field.power(field.root(12), 7);
      EXPECT_TRUE(matches_reference(spec, {codeword(extension, 12)}, backend(Rig::minimum))) << degree;
    }
  }
}

TEST(Fold, TakesTheExtremesOfTheField) {
  for (const Extension& extension : extensions) {
    const Element top = field_of(extension.base).modulus - 1;
    const std::array<Element, 3> extremes{0, 1, top};
    Matrix input(codeword(extension, 10));
    const Matrix choices = random_matrix(input.shape(), 1);
    for (uint64_t i = 0; i < input.shape().elements(); ++i)
      input.set(i, extremes[choices.get(i).words[0] % 3]);
    for (const Element& value : extremes) {
      const FriFoldSpec spec{{std::vector<Element>(extension.degree, value)}, top, Order::natural};
      EXPECT_TRUE(matches_reference_on(spec, {input}));
    }
  }
}

}  // namespace
}  // namespace zkgpu::harness
