#include <gtest/gtest.h>

#include <numeric>
#include <sstream>

#include "engine/base/parallel.hpp"
#include "engine/math/digest.hpp"
#include "engine/math/poseidon2_tables.hpp"
#include "engine/math/transcript.hpp"
#include "engine/ops/grind.hpp"
#include "engine/ops/permute.hpp"
#include "tests/matrices.hpp"

namespace zkgpu {
namespace {

std::vector<Element> parse(const std::string& decimals) {
  std::vector<Element> elements;
  std::istringstream stream(decimals);
  for (std::string word; stream >> word;) elements.push_back(Uint256::from_decimal(word));
  return elements;
}

// The shift register of the Poseidon paper, seeded with an instance's parameters.
class Grain {
 public:
  explicit Grain(const Poseidon2& instance) : modulus_(field_of(instance.field()).modulus) {
    const std::pair<unsigned, unsigned> seed[] = {{1, 2},
                                                  {0, 4},
                                                  {modulus_.bit_width(), 12},
                                                  {instance.width(), 12},
                                                  {instance.full_rounds, 10},
                                                  {instance.partial_rounds, 10},
                                                  {~0U, 30}};
    for (const auto& [value, length] : seed) {
      for (unsigned i = length; i-- > 0;) bits_.push_back(value >> i & 1);
    }
    while (bits_.size() < 240) step();
  }

  Element next() {
    Element value;
    for (unsigned kept = 0; kept < modulus_.bit_width();) {
      const unsigned keep = step();
      const unsigned bit = step();
      if (keep != 0) value.multiply_add(2, bit);
      kept += keep;
    }
    return value < modulus_ ? value : next();
  }

 private:
  unsigned step() {
    const unsigned* b = &bits_[bits_.size() - 80];
    return bits_.emplace_back(b[0] ^ b[13] ^ b[23] ^ b[38] ^ b[51] ^ b[62]);
  }

  Uint256 modulus_;
  std::vector<unsigned> bits_;
};

TEST(Poseidon2, RoundConstantsComeFromGrain) {
  for (const Poseidon2& instance : {poseidon2_bn254_width3, poseidon2_babybear, poseidon2_koalabear}) {
    Grain grain(instance);
    std::vector<Element> derived(instance.full_rounds * instance.width() + instance.partial_rounds);
    for (Element& constant : derived) constant = grain.next();
    EXPECT_EQ(instance.round_constants(), derived) << permutation_of(instance.id).name;
  }
}

TEST(Poseidon2, DiagonalsAreCanonicalElements) {
  EXPECT_EQ(poseidon2_bn254_width3.diagonal_elements(), parse("1 1 2"));
  const std::vector<Element> diagonal = poseidon2_babybear.diagonal_elements();
  EXPECT_EQ(diagonal[0], 2013265919);
  EXPECT_EQ(diagonal[15], 15);  // -2^-27, as 15 * 2^27 = -1
}

std::vector<Element> permuted(HashId hash, std::vector<Element> state) {
  permute(permute_spec(hash, {.columns = state.size()}).permutation, state);
  return state;
}

TEST(Permutations, GiveTheProversAnswers) {
  std::vector<Element> counting(16);
  std::iota(counting.begin(), counting.end(), uint64_t{0});
  // OpenVM stark-backend 2.0.0
  EXPECT_EQ(permuted(HashId::poseidon2_bn254, {1, 2}),
            parse("1197409642805673503548047715485910702500396810305169145705533208671921662963 "
                  "1313337560616139085277676701856612540166622156368305732529371734734451176750"));
  EXPECT_EQ(permuted(HashId::poseidon2_bn254, {0, 1, 2}),
            parse("5297208644449048816064511434384511824916970985131888684874823260532015509555 "
                  "21816030159894113985964609355246484851575571273661473159848781012394295965040 "
                  "13940986381491601233448981668101586453321811870310341844570924906201623195336"));
  // Plonky3 0.6
  EXPECT_EQ(permuted(HashId::poseidon2_babybear, counting),
            parse("1906786279 1737026427 1959749225 700325316 1638050605 1021608788 1726691001 1761127344 "
                  "1552405120 417318995 36799261 1215172152 614923223 1300746575 957311597 304856115"));
  EXPECT_EQ(permuted(HashId::poseidon2_koalabear, counting),
            parse("1259554834 663463928 1989430097 476523442 836740795 1803459961 1229318262 2023956904 "
                  "2054405130 1556655036 1455339712 1471465890 423337459 353979748 1203410294 1592576868"));
  // twenty-first 2.0.2
  EXPECT_EQ(permuted(HashId::tip5, counting),
            parse("14273019456630489802 12225354657803044645 18223679466392555512 4879234115918641111 "
                  "198243361942729835 6697571774370475124 3935892719377798608 2781322532457452310 "
                  "7475933807446249354 7334965145562953054 1275437117587945070 2445375571864276273 "
                  "17005006372293520413 9537835648539327419 12703602725074524970 5428520427373770602"));
}

template <PermutationId Id>
void expect_portable_agrees() {
  using F = typename StateOf<Id>::value_type;
  for (const F start : {F{}, -F::from(1), -F::from(F::field.montgomery_factor()).inverse()}) {
    std::array<F, 16> state;
    state.fill(start);
    std::array<F, 16> portable = state;
    for (int step = 0; step < 1000; ++step) {
      permute<Id>(state);
      poseidon2::permute_portably(portable);
      ASSERT_TRUE(state == portable) << F::field.name << " at step " << step;
    }
  }
}

TEST(Poseidon2, IsTheSameWithoutVectorInstructions) {
  expect_portable_agrees<PermutationId::poseidon2_babybear>();
  expect_portable_agrees<PermutationId::poseidon2_koalabear>();
}

TEST(Tip5, PadsAFullBlockWithAnotherBlock) {
  const std::vector<Element> row(10, 9);
  std::vector<Element> state = row;
  state.resize(16);
  permute(PermutationId::tip5, state);
  std::fill_n(state.begin(), 10, 0);
  state[0] = 1;
  permute(PermutationId::tip5, state);
  state.resize(5);
  EXPECT_EQ(hash_row(HashId::tip5, row), state);
}

Transcript after(Transcript transcript, const std::string& observed, unsigned samples = 0) {
  for (const Element& element : parse(observed)) transcript.observe(element);
  for (unsigned i = 0; i < samples; ++i) transcript.sample();
  return transcript;
}

// By the definition, with the one permutation of a search held to it at each candidate.
uint64_t least_witness(const Transcript& transcript, unsigned bits) {
  const GrindSpec spec = grind_spec(transcript, bits);
  for (uint64_t witness = 0;; ++witness) {
    Transcript copy = transcript;
    copy.observe(witness);
    const bool passes = copy.sample().words[0] % (1U << bits) == 0;
    EXPECT_EQ(is_witness(spec, witness), passes) << witness;
    if (passes) return witness;
  }
}

TEST(Transcripts, GiveOpenVmsWitnesses) {
  const Transcript small(HashId::poseidon2_babybear, Duplex::plain);
  EXPECT_EQ(least_witness(small, 10), 164);
  EXPECT_EQ(
      least_witness(after(small, "516708883 1937171289 356817459 675852097 296518 331312508 704983951"), 10),
      2718);
  EXPECT_EQ(least_witness(after(after(small, "49861671 1592392847 456466514", 6),
                                "555786777 1093557421 89955316 947642280"),
                          11),
            6948);

  const Transcript wide(HashId::poseidon2_bn254, Duplex::plain);
  EXPECT_EQ(least_witness(
                after(wide, "1412283416 131674581 1406226801 503544959 473680105 1957073559 1798678015"), 8),
            82);
  EXPECT_EQ(least_witness(after(after(wide, "1407650835 405181239 627918027", 6),
                                "367699418 728699435 1052002195 1954157883"),
                          9),
            506);
  Transcript with_digest = after(wide, "99289472 947392813 227050932");
  with_digest.observe_digest(
      parse("8727913094475004858119124864771370946525021555909781803163310267413227384235"));
  EXPECT_EQ(least_witness(after(with_digest, "1114111398 1509588960"), 10), 3101);
}

TEST(Transcripts, GivePlonky3sWitnesses) {
  const Transcript start(HashId::poseidon2_koalabear, Duplex::length_tagged);
  EXPECT_EQ(least_witness(start, 8), 196);
  const Transcript sampled = after(start,
                                   "270892589 1405560954 1981134312 210425422 1155678149 117165661 132489962 "
                                   "577592249 964588893 624898746 1401184314",
                                   4);
  EXPECT_EQ(least_witness(after(sampled, "2099318117 993088085"), 12), 1381);
}

TEST(Transcripts, RefuseStatesThatNoProverHas) {
  const std::vector<Element> zeros(16);
  EXPECT_FAILURE(Transcript(HashId::tip5, Duplex::plain), input, "tip5");
  EXPECT_FAILURE(Transcript(HashId::poseidon2_bn254, Duplex::length_tagged), input,
                 "no rule of poseidon2-bn254");
  EXPECT_FAILURE(Transcript(HashId::poseidon2_bn254, Duplex::plain, zeros, 0), input, "16 elements");
  EXPECT_FAILURE(Transcript(HashId::poseidon2_babybear, Duplex::plain, zeros, 8), input, "0 to 7");
  EXPECT_FAILURE(Transcript(HashId::poseidon2_babybear, Duplex::length_tagged, zeros, 3), input, "needs 0");
  EXPECT_FAILURE(Transcript(HashId::poseidon2_babybear, Duplex::plain).observe_digest(zeros), input, "has 8");
}

TEST(ParallelRanges, CoverEachItemOnceAndPassOnErrors) {
  std::vector<int> visits(1001);
  parallel_ranges(visits.size(), 10, [&](uint64_t begin, uint64_t end) {
    for (uint64_t i = begin; i < end; ++i) ++visits[i];
  });
  EXPECT_EQ(visits, std::vector<int>(1001, 1));
  EXPECT_FAILURE(parallel_ranges(100, 1, [](uint64_t, uint64_t) { throw bad_input("inside"); }), input,
                 "inside");
}

}  // namespace
}  // namespace zkgpu
