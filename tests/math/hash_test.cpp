#include <gtest/gtest.h>

#include <numeric>
#include <sstream>

#include "engine/base/parallel.hpp"
#include "engine/math/transcript.hpp"
#include "engine/ops/grind.hpp"
#include "engine/ops/permute.hpp"
#include "tests/instances.hpp"
#include "tests/matrices.hpp"

namespace zkgpu {
namespace {

std::vector<Element> parse(const std::string& decimals) {
  std::vector<Element> elements;
  std::istringstream stream(decimals);
  for (std::string word; stream >> word;) elements.push_back(Uint256::from_decimal(word));
  return elements;
}

// The first, the first partial and the last constant of each, from Plonky3 5dc50e5.
TEST(Poseidon2, GrainGivesPlonky3sRoundConstants) {
  using enum PermutationId;
  for (const auto& [id, expected] :
       {std::pair{poseidon2_babybear, "1774958255 1518359488 1619482808"},
        {poseidon2_babybear_width24, "262278199 497520322 1380248020"},
        {poseidon2_koalabear, "2128964168 1423960925 879151050"},
        {poseidon2_koalabear_width24, "487143900 328586442 681266718"},
        {poseidon2_goldilocks, "15949291268843349465 5226594323142090582 10804761421745472094"},
        {poseidon2_goldilocks_width12, "1431286215153372998 5395176197344543510 10821564568873127316"}}) {
    const std::vector<Element>& constants = Permutation(id).poseidon2()->round_constants;
    EXPECT_EQ((std::vector{constants.front(), constants[4 * permutation_of(id).width], constants.back()}),
              parse(expected));
  }
}

TEST(Poseidon2, DiagonalsAreCanonicalElements) {
  EXPECT_EQ(Permutation(PermutationId::poseidon2_bn254_width3).poseidon2()->diagonal, parse("1 1 2"));
  const std::vector<Element>& diagonal = Permutation(PermutationId::poseidon2_babybear).poseidon2()->diagonal;
  EXPECT_EQ(diagonal[0], 2013265919);
  EXPECT_EQ(diagonal[15], 15);  // -2^-27, as 15 * 2^27 = -1
}

TEST(Poseidon2, OtherRoundConstantsAloneKeepThePublishedKind) {
  EXPECT_EQ(with_other_constants(FieldId::koalabear, 24).name, "poseidon2_koalabear_width24");
  EXPECT_TRUE(with_other_layers(FieldId::koalabear, 24).is_general());
  EXPECT_TRUE(Permutation(requested_instance(random_constants(FieldId::babybear, 16, 4, 14))).is_general());
  EXPECT_FALSE(with_other_constants(FieldId::babybear, 16) == Permutation(PermutationId::poseidon2_babybear));
  EXPECT_TRUE(with_other_constants(FieldId::babybear, 16) == with_other_constants(FieldId::babybear, 16));
}

// The Keccak team's intermediate values give the first, and the second ends Keccak-256 of no bytes,
// ...5d85a470.
TEST(Keccak, GivesItsAuthorsAnswers) {
  std::vector<Element> state(25);
  Permutation(PermutationId::keccak_babybear).apply(state);
  EXPECT_EQ(state[0], 0xf1258f7940e1dde7);
  EXPECT_EQ(Transcript(HashId::keccak_babybear, Duplex::plain).sample_indices(1, 32)[0], 0x5d85a470);
}

std::vector<Element> permuted(HashId hash, std::vector<Element> state) {
  permute_spec(hash_of(hash), {}, state.size()).permutation.apply(state);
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

// A trace takes the plain rounds.
TEST(Poseidon2, IsTheSameWithoutVectorInstructions) {
  for (const PermutationKind& kind : permutations) {
    if (kind.design != Design::poseidon2_31) continue;
    const Field& field = field_of(kind.field);
    for (const Element& start :
         {Element{0}, field.negate(1), field.negate(field.inverse(field.montgomery_factor()))}) {
      std::vector<Element> state(kind.width, start);
      for (int step = 0; step < 200; ++step) {
        const std::vector<Element> plain = Permutation(kind.id).trace(state).back();
        Permutation(kind.id).apply(state);
        ASSERT_EQ(state, plain) << kind.name << " at step " << step;
      }
    }
  }
}

TEST(Tip5, PadsAFullBlockWithAnotherBlock) {
  const std::vector<Element> row(10, 9);
  std::vector<Element> state = row;
  state.resize(16);
  Permutation(PermutationId::tip5).apply(state);
  std::fill_n(state.begin(), 10, 0);
  state[0] = 1;
  Permutation(PermutationId::tip5).apply(state);
  state.resize(5);
  EXPECT_EQ(Hash(HashId::tip5).hash_row(row), state);
}

Transcript after(Transcript transcript, const std::string& observed, unsigned samples = 0) {
  transcript.observe(parse(observed));
  transcript.sample(samples);
  return transcript;
}

// By the definition, with the one permutation of a search held to it at each candidate.
uint64_t least_witness(const Transcript& transcript, unsigned bits) {
  const GrindSpec spec = grind_spec(transcript, bits);
  for (uint64_t witness = 0;; ++witness) {
    Transcript copy = transcript;
    copy.observe(std::array{Element{witness}});
    const bool passes = copy.sample_indices(1, bits)[0] == 0;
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

// The state is chosen so that its second word is p - 1.
TEST(Transcripts, SkipTheOneElementThatWouldBiasTritonsIndices) {
  std::vector<Element> state(16, 3);
  state[1] = field_of(FieldId::goldilocks).negate(1);
  state[2] = 6;
  EXPECT_EQ(Transcript(HashId::tip5, Duplex::plain, SavedSponge{state}).sample_indices(2, 4),
            (std::vector<uint64_t>{3, 6}));
}

TEST(Transcripts, RefuseStatesThatNoProverHas) {
  const std::vector<Element> zeros(16);
  EXPECT_FAILURE(grind_spec(Transcript(HashId::tip5, Duplex::plain), 1), input, "tip5");
  EXPECT_FAILURE(Transcript(HashId::poseidon2_bn254, Duplex::length_tagged), input,
                 "no rule of poseidon2-bn254");
  EXPECT_FAILURE(Transcript(HashId::poseidon2_bn254, Duplex::plain, SavedSponge{zeros}), input,
                 "16 elements");
  EXPECT_FAILURE(Transcript(HashId::poseidon2_babybear, Duplex::plain, SavedSponge{zeros, 8}), input,
                 "0 to 7");
  EXPECT_FAILURE(Transcript(HashId::poseidon2_babybear, Duplex::length_tagged, SavedSponge{zeros, 3}), input,
                 "needs 0");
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
