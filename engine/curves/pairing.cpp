#include "engine/curves/pairing.hpp"

#include "engine/curves/final_power.hpp"

namespace zkgpu {
namespace {

template <FieldId Id>
std::vector<Line<Id>> lines_of(const Point& q) {
  return lines_of(q.typed<Affine<Fq2<Id>>>());
}

// Returns the product of the loops of the pairs, and of those whose lines are at hand.
template <FieldId Id>
Fq12<Id> loops_of(std::span<const PairingInput> pairs, std::vector<MillerInput<Id>> inputs = {}) {
  std::vector<std::vector<Line<Id>>> lines(pairs.size());
  for (size_t i = 0; i < pairs.size(); ++i)
    inputs.push_back({pairs[i].p.typed<Affine<Fq<Id>>>(), lines[i] = lines_of<Id>(pairs[i].q)});
  return miller_loop(inputs);
}

}  // namespace

PairingTest prepare_pairings(const PairingInput& constant, std::span<const Point> fixed) {
  return with_curve(constant.p.group().curve, [&]<FieldId Id>(Fq<Id>) -> PairingTest {
    std::vector<std::vector<Line<Id>>> lines;
    for (const Point& q : fixed) lines.push_back(lines_of<Id>(q));
    return [lines, known = loops_of<Id>({&constant, 1})](const PairingInput& pair,
                                                         std::span<const Point> partners) {
      std::vector<MillerInput<Id>> inputs;
      for (size_t i = 0; i < lines.size(); ++i)
        inputs.push_back({partners[i].typed<Affine<Fq<Id>>>(), lines[i]});
      return final_power(known * loops_of<Id>({&pair, 1}, inputs)) == Fq12<Id>::one();
    };
  });
}

bool pairing_product_is_one(std::span<const PairingInput> inputs) {
  return with_curve(inputs.front().p.group().curve,
                    [&]<FieldId Id>(Fq<Id>) { return final_power(loops_of<Id>(inputs)) == Fq12<Id>::one(); });
}

bool have_same_ratio(const Point& a, const Point& b, const Point& f, const Point& g) {
  return pairing_product_is_one(std::array<PairingInput, 2>{{{a, g}, {-b, f}}});
}

std::vector<Uint384> snarkjs_pairing(const PairingInput& input) {
  return with_curve(input.p.group().curve, [&]<FieldId Id>(Fq<Id>) {
    std::vector<Uint384> coefficients;
    for (const auto& coefficient :
         std::bit_cast<std::array<Fq<Id>, 12>>(final_power(loops_of<Id>({&input, 1}))))
      coefficients.emplace_back(coefficient.value());
    return coefficients;
  });
}

}  // namespace zkgpu
