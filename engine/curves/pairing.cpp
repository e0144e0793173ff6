// With f the product of the Miller loops, the pairings cancel where g = f^((q^6 + 1) / r) has g^(q^6 - 1) =
// 1, that is, where g is its own conjugate.
#include "engine/curves/pairing.hpp"

#include "engine/base/parallel.hpp"
#include "engine/curves/miller_loop.hpp"
#include "engine/math/stored_word.hpp"

namespace zkgpu {
namespace {

using Exponent = Uint<36>;

Exponent final_exponent(const Curve& curve) {
  Exponent dividend = 1;
  for (int factors = 0; factors < 6; ++factors) {
    Exponent product;
    for (unsigned i = curve.modulus.bit_width(); i-- > 0;) {
      product = product + product + (curve.modulus.bit(i) ? dividend : Exponent{});
    }
    dividend = product;
  }
  dividend = dividend + 1;

  const Uint256& r = field_of(curve.id).modulus;
  Exponent quotient;
  Uint256 remainder;
  for (unsigned i = dividend.bit_width(); i-- > 0;) {
    remainder.multiply_add(2, dividend.bit(i) ? 1 : 0);
    quotient.multiply_add(2, remainder >= r ? 1 : 0);
    if (remainder >= r) remainder.subtract(r);
  }
  return quotient;
}

}  // namespace

bool pairings_cancel(std::span<const PairingInput> inputs) {
  return with_curve(inputs.front().p.group().curve, [&]<FieldId Id>(Fq<Id>) {
    std::vector<Fq12<Id>> loops(inputs.size());
    parallel_ranges(inputs.size(), 1, [&](uint64_t i, uint64_t /*end*/) {
      loops[i] = miller_loop(load<Affine<Fq<Id>>>(inputs[i].p.bytes().data()),
                             load<Affine<Fq2<Id>>>(inputs[i].q.bytes().data()));
    });
    Fq12<Id> f = Fq12<Id>::one();
    for (const Fq12<Id>& loop : loops) f = f * loop;
    static const Exponent exponent = final_exponent(curve_of(Id));
    const Fq12<Id> g = power(f, exponent);
    return g == g.conjugate() && g != Fq12<Id>{};
  });
}

}  // namespace zkgpu
