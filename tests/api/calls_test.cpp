// Each call against the executable on the reference, which the fixtures hold to the provers.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/api/handles.hpp"
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

// Names the first member of an options struct, which is its size, and then the others.
#define OPTIONS(type, ...) std::make_unique<type>(type{.size = sizeof(type), __VA_ARGS__}).get()

class Calls : public Shell, public testing::WithParamInterface<const char*> {
 protected:
  [[nodiscard]] Context open(const char* like = nullptr) const {
    return open_context({.device = GetParam(), .like = like});
  }

  // The same elements are left in NAME.bin.
  Value random(const Context& in, const zkgpu_shape& shape, const std::string& name = "a") {
    const std::array fields{"goldilocks", "babybear", "koalabear", "bn254", "bls12-381"};
    const uint64_t elements =
        shape.rows * std::max<uint64_t>(shape.columns, 1) * std::max<uint64_t>(shape.degree, 1);
    return upload(in, shape,
                  output(fmt::format("zkgpu gen -f {} --random {} --seed {:d} | tee {}.bin",
                                     fields.at(shape.type - 1), elements, name[0], name)));
  }

  void expect_as(const Value& value, const std::string& line) {
    EXPECT_TRUE(download(value) == output("zkgpu " + line)) << line;
  }

  Context context = open();
};

TEST_P(Calls, MontgomeryFormIsConvertedAndLargeWordsAreReducedOnRequest) {
  // R is 2^32 = 268435454 over BabyBear, whose prime is 2013265921.
  const Value small =
      upload(context, {ZKGPU_BABYBEAR, 0, 3}, bytes_of({1, 2013265921 + 3, 0xffffffff}), ZKGPU_REDUCE);
  EXPECT_EQ(download(small), bytes_of({1, 3, 268435453}));
  EXPECT_EQ(download(small, ZKGPU_MONTGOMERY).substr(0, 8), bytes_of({268435454, 805306362}));
  EXPECT_EQ(download(upload(context, {ZKGPU_BABYBEAR, 0, 2}, bytes_of({268435454, 2013265921U + 805306362}),
                            ZKGPU_MONTGOMERY + ZKGPU_REDUCE)),
            bytes_of({1, 3}));

  for (const auto& [type, name] : {std::pair<uint32_t, const char*>{ZKGPU_GOLDILOCKS, "goldilocks"},
                                   {ZKGPU_KOALABEAR, "koalabear"},
                                   {ZKGPU_BN254_FR, "bn254"},
                                   {ZKGPU_BLS12_381_FR, "bls12-381"}}) {
    const uint64_t rows = type == ZKGPU_GOLDILOCKS ? 8 : type == ZKGPU_KOALABEAR ? 16 : 2;
    write("ones.bin", std::string(64, '\xff'));
    const uint32_t reduce = type == ZKGPU_GOLDILOCKS ? 0 : ZKGPU_REDUCE;
    expect_as(upload(context, {type, 0, rows}, read("ones.bin"), reduce),
              fmt::format("convert -f {} --reduce ones.bin", name));
    expect_as(upload(context, {type, 0, rows}, read("ones.bin"), ZKGPU_MONTGOMERY + reduce),
              fmt::format("convert -f {} --reduce --in-montgomery ones.bin", name));
  }
}

TEST_P(Calls, AValueDoesNotLeanOnTheCallersMemory) {
  std::string bytes = bytes_of(std::vector<uint32_t>(100'000, 5));
  const Value value = upload(context, {ZKGPU_BABYBEAR, 0, 100'000}, bytes);
  const std::string before = std::string(bytes);
  std::ranges::fill(bytes, 0);
  EXPECT_TRUE(download(value) == before);
}

TEST_P(Calls, Transforms) {
  EXPECT_EQ(
      download(made_by(zkgpu_ntt, upload(context, {ZKGPU_BABYBEAR, 0, 2}, bytes_of({5, 3})).get(), nullptr)),
      bytes_of({8, 2}));
  const Value a = random(context, {ZKGPU_GOLDILOCKS, 1, 8, 3, 2});
  const std::string ntt = "ntt -f goldilocks a.bin --width 3 --ext 2 --layout columns ";
  const uint64_t shift = 5, root = 8;
  expect_as(made_by(zkgpu_ntt, a.get(),
                    OPTIONS(zkgpu_ntt_options, .blowup = 4, .shift_kind = ZKGPU_SHIFT_GENERATOR,
                            .out_order = ZKGPU_BIT_REVERSED)),
            ntt + "--blowup 4 --coset --out-order bit-reversed");
  expect_as(made_by(zkgpu_ntt, a.get(),
                    OPTIONS(zkgpu_ntt_options, .inverse = 1, .shift_kind = ZKGPU_SHIFT_GIVEN,
                            .in_order = ZKGPU_BIT_REVERSED, .shift = &shift)),
            ntt + "--inverse --shift 5 --in-order bit-reversed");
  expect_as(made_by(zkgpu_ntt, a.get(),
                    OPTIONS(zkgpu_ntt_options, .shift_kind = ZKGPU_SHIFT_NEGACYCLIC, .padded_rows = 16,
                            .root = &root)),
            ntt + "--negacyclic --size 16 --root 8");
}

TEST_P(Calls, RingArithmetic) {
  const Value a = random(context, {ZKGPU_KOALABEAR, 0, 3, 8}),
              b = random(context, {ZKGPU_KOALABEAR, 0, 1, 8}, "b");
  for (const auto& [operation, words] : {std::pair<uint32_t, std::string>{0, ""},
                                         {ZKGPU_RING_MULTIPLY, ""},
                                         {ZKGPU_RING_MULTIPLY_CYCLIC, "--cyclic"},
                                         {ZKGPU_RING_ADD, "--op add"},
                                         {ZKGPU_RING_SUBTRACT, "--op sub"},
                                         {ZKGPU_RING_POINTWISE, "--op pointwise"}}) {
    const zkgpu_ring_options options{sizeof options, operation};
    expect_as(made_by(zkgpu_ring_mul, a.get(), b.get(), &options),
              "ring-mul -f koalabear --degree 8 a.bin b.bin " + words);
  }
}

TEST_P(Calls, FoldsOfAReshapedValue) {
  const zkgpu_shape codeword{ZKGPU_GOLDILOCKS, 0, 32, 1, 3};
  const Value a = made_by(zkgpu_reshape, random(open("triton"), {ZKGPU_GOLDILOCKS, 0, 96}).get(), &codeword);
  const std::array<uint64_t, 3> challenge{3, 5, 7};
  const std::string fold = "fri-fold --like triton a.bin --challenge 3,5,7 ";
  expect_as(made_by(zkgpu_fri_fold, a.get(), challenge.data(), sizeof challenge, nullptr), fold);
  expect_as(made_by(zkgpu_fri_fold, a.get(), challenge.data(), sizeof challenge,
                    OPTIONS(zkgpu_fold_options, .arity = 8, .order = ZKGPU_BIT_REVERSED, .halvings_before = 2,
                            .shift = &challenge[1])),
            fold + "--arity 8 --order bit-reversed --folded 2 --shift 5");
}

TEST_P(Calls, ConversionsAndPermutations) {
  const Value a = random(context, {ZKGPU_BABYBEAR, 0, 4, 16});
  expect_as(made_by(zkgpu_convert, a.get(), OPTIONS(zkgpu_convert_options, .reverse_rows = 1)),
            "convert -f babybear --width 16 a.bin --out-order bit-reversed");
  expect_as(made_by(zkgpu_convert, a.get(), OPTIONS(zkgpu_convert_options, .switch_layout = 1)),
            "convert -f babybear --width 16 a.bin --out-layout columns");
  expect_as(made_by(zkgpu_permute, a.get(), OPTIONS(zkgpu_permute_options, .hash = ZKGPU_POSEIDON2_BABYBEAR)),
            "permute --hash poseidon2-babybear a.bin");
  const Value b = random(context, {ZKGPU_GOLDILOCKS, 0, 2, 16}, "b");
  expect_as(made_by(zkgpu_permute, b.get(), OPTIONS(zkgpu_permute_options, .hash = ZKGPU_TIP5)),
            "permute --hash tip5 b.bin");
}

TEST_P(Calls, QuotientsOfSatisfiedRowsAlone) {
  const Context gnark = open("gnark");
  const Value a = random(gnark, {ZKGPU_BABYBEAR, 0, 7}), b = random(gnark, {ZKGPU_BABYBEAR, 0, 7}, "b");
  const Value c = made_by(zkgpu_ring_mul, a.get(), b.get(),
                          OPTIONS(zkgpu_ring_options, .operation = ZKGPU_RING_POINTWISE));
  const std::string h = "groth16-h --like gnark -f babybear a.bin b.bin ";
  expect_as(made_by(zkgpu_groth16_h, a.get(), b.get(), c.get(), nullptr), h);
  expect_as(made_by(zkgpu_groth16_h, a.get(), b.get(), nullptr,
                    OPTIONS(zkgpu_groth16_h_options, .form = ZKGPU_H_ODD_COSET, .out_order = ZKGPU_NATURAL)),
            h + "--form odd-coset --out-order natural");
  expect_as(
      made_by(zkgpu_groth16_h, a.get(), b.get(), a.get(), OPTIONS(zkgpu_groth16_h_options, .unchecked = 1)),
      h + "a.bin --unchecked");
  zkgpu_value* result = nullptr;
  EXPECT_EQ(zkgpu_groth16_h(a.get(), b.get(), a.get(), nullptr, &result), ZKGPU_CHECK_FAILED);
  EXPECT_TRUE(contains(zkgpu_last_error(), "row 0 is not satisfied"));
}

TEST_P(Calls, ATreeOpensAfterItsMatrixIsFreed) {
  zkgpu_tree* tree = nullptr;
  {
    const Value a = random(open("plonky3"), {ZKGPU_KOALABEAR, 0, 16, 3});
    const zkgpu_value* matrix = a.get();
    check(zkgpu_commit(&matrix, 1, OPTIONS(zkgpu_tree_options, .log_rows_per_leaf = 1, .cap_height = 1),
                       &tree));
  }
  zkgpu_tree_sizes sizes{};
  check(zkgpu_tree_measure(tree, &sizes));
  std::string cap(sizes.cap_bytes, 0), rows(2 * sizes.rows_bytes, 0), paths(2 * sizes.path_bytes, 0);
  check(zkgpu_tree_cap(tree, cap.data(), cap.size()));
  check(zkgpu_tree_open(tree, std::array<uint64_t, 2>{5, 0}.data(), 2, rows.data(), rows.size(), paths.data(),
                        paths.size()));
  EXPECT_EQ(zkgpu_tree_open(tree, std::array<uint64_t, 2>{5, 8}.data(), 2, rows.data(), rows.size(),
                            paths.data(), paths.size()),
            ZKGPU_BAD_INPUT);
  zkgpu_tree_free(tree);

  EXPECT_EQ(cap, output("zkgpu merkle --hash poseidon2-koalabear --width 3 a.bin --log-rows-per-query 1 "
                        "--cap-height 1 --to bin --tree tree.bin"));
  const auto row = [&](size_t index) { return read("a.bin").substr(12 * index, 12); };
  const auto node = [&](size_t index) { return read("tree.bin").substr(32 * index, 32); };
  EXPECT_EQ(rows, row(5) + row(13) + row(0) + row(8));
  EXPECT_EQ(paths, node(4) + node(8 + 3) + node(1) + node(8 + 1));
}

TEST_P(Calls, TreesOverSeveralMatricesWithOwnInstances) {
  const std::string print = "zkgpu permute --hash poseidon2-babybear --print-constants --width ";
  output(print + "16 | sed 's/1518359488/7/; s/\"sbox\": 7/\"sbox\": 5/' > k.json; " + print +
         "24 > rows.json");
  // The list of an instance opens with its S-box, its block and its diagonal.
  const std::string narrow = output(print + "16 --constants k.json --to bin").substr(4 * (17 + 16));
  const std::string wide = output(print + "24 --to bin");
  const zkgpu_poseidon2 constants{sizeof constants, 16, 4, 13, 4, 5, narrow.data(), narrow.size()};
  const zkgpu_poseidon2 row_constants{
      sizeof constants, 24,           4, 21, 4, 0, &wide[4 * (17 + 24)], wide.size() - 4 * (17 + 24),
      &wide[4],         &wide[4 * 17]};

  const Context plonky3 = open("plonky3");
  const Value a = random(plonky3, {ZKGPU_BABYBEAR, 0, 4, 16}),
              b = random(plonky3, {ZKGPU_BABYBEAR, 0, 13, 3}, "b");
  const auto expect_tree = [&](const zkgpu_tree_options* options, const std::string& line) {
    zkgpu_tree* tree = nullptr;
    check(zkgpu_commit(std::array<const zkgpu_value*, 2>{a.get(), b.get()}.data(), 2, options, &tree));
    std::string cap(32, 0), rows(4 * 19, 0), path(4 * 32, 0);
    check(zkgpu_tree_cap(tree, cap.data(), cap.size()));
    check(zkgpu_tree_open(tree, std::array<uint64_t, 1>{9}.data(), 1, rows.data(), rows.size(), path.data(),
                          path.size()));
    zkgpu_tree_free(tree);
    EXPECT_TRUE(cap == output("zkgpu merkle -f babybear --width 16,3 a.bin b.bin --to bin " + line)) << line;
    EXPECT_TRUE(rows == read("a.bin").substr(2 * 64, 64) + read("b.bin").substr(9 * 12, 12));
  };
  expect_tree(OPTIONS(zkgpu_tree_options, .hash = ZKGPU_KECCAK_BABYBEAR), "--hash keccak");
  expect_tree(OPTIONS(zkgpu_tree_options, .constants = &constants, .row_constants = &row_constants),
              "--constants k.json --row-constants rows.json");
  expect_as(made_by(zkgpu_permute, a.get(), OPTIONS(zkgpu_permute_options, .constants = &constants)),
            "permute -f babybear --constants k.json a.bin");

  uint64_t witness = 0;
  check(zkgpu_grind(plonky3.get(),
                    OPTIONS(zkgpu_sponge, .hash = ZKGPU_POSEIDON2_BABYBEAR, .constants = &row_constants), 9,
                    &witness));
  EXPECT_EQ(std::to_string(witness) + "\n", output("zkgpu grind --like plonky3 -f babybear --row-constants "
                                                   "rows.json --challenger rows --bits 9 --to text "
                                                   "<<< '{\"transcript\": []}'"));
}

// A prover with its own transcript gets the evaluations and the first round's root of the executable's proof.
TEST_P(Calls, OpeningATraceAtAPoint) {
  const Context plonky3 = open("plonky3");
  const Value trace = random(plonky3, {ZKGPU_KOALABEAR, 0, 64, 5});
  const auto proof = nlohmann::json::parse(
      output("zkgpu fri-prove --like plonky3 -f koalabear --width 5 --points 1 --query-bits 0 a.bin"));
  const auto bytes = [](const nlohmann::json& lists) {
    std::vector<uint32_t> words;
    for (const auto& list : lists) {
      for (const auto& word : list) words.push_back(std::stoul(word.get<std::string>()));
    }
    return bytes_of(words);
  };
  const std::string zeta = bytes(nlohmann::json::array({proof["zeta"]})),
                    alpha = bytes(nlohmann::json::array({proof["alpha"]}));
  const Value extended = made_by(zkgpu_ntt, trace.get(),
                                 OPTIONS(zkgpu_ntt_options, .blowup = 2, .shift_kind = ZKGPU_SHIFT_GENERATOR,
                                         .out_order = ZKGPU_BIT_REVERSED));
  const std::string values = download(made_by(zkgpu_evaluate, extended.get(), zeta.data(), zeta.size(),
                                              OPTIONS(zkgpu_coset_options, .blowup = 2)));
  EXPECT_TRUE(values == bytes(proof["batches"][0]["matrices"][0]["evaluations"][0]));

  zkgpu_claims claims{sizeof claims, 1, 16, zeta.data(), values.data(), values.size(), alpha.data()};
  const Value codeword = made_by(zkgpu_reduce_openings, extended.get(), nullptr, &claims, nullptr);
  write("codeword.bin", download(codeword));
  EXPECT_TRUE(output("zkgpu merkle --like plonky3 -f koalabear --width 8 codeword.bin --to bin") ==
              bytes(nlohmann::json::array({proof["rounds"][0]["root"]})));
  const std::string minus_one = bytes_of({2130706432, 0, 0, 0});
  claims.weight = minus_one.data();
  EXPECT_TRUE(download(made_by(zkgpu_reduce_openings, extended.get(), codeword.get(), &claims, nullptr)) ==
              std::string(128 * 16, 0));

  zkgpu_value* refused = nullptr;
  --claims.values_bytes;
  EXPECT_EQ(zkgpu_reduce_openings(extended.get(), nullptr, &claims, nullptr, &refused), ZKGPU_BAD_INPUT);
  EXPECT_EQ(zkgpu_evaluate(extended.get(), bytes_of({3, 0, 0, 0}).data(), 16, nullptr, &refused),
            ZKGPU_BAD_INPUT);
}

TEST_P(Calls, Grinding) {
  const auto expect_witness = [&](const Context& in, const zkgpu_sponge* sponge, const std::string& options,
                                  const std::string& document) {
    uint64_t witness = 0;
    check(zkgpu_grind(in.get(), sponge, 9, &witness));
    EXPECT_EQ(std::to_string(witness) + "\n",
              output(fmt::format("zkgpu grind --bits 9 --to text {} <<< '{}'", options, document)));
  };
  const std::array<uint32_t, 16> state{1, 2, 3};
  expect_witness(open("openvm"), nullptr, "--like openvm", R"({"transcript": []})");
  expect_witness(context,
                 OPTIONS(zkgpu_sponge, .hash = ZKGPU_POSEIDON2_KOALABEAR,
                         .duplex = ZKGPU_DUPLEX_LENGTH_TAGGED, .pending = state.data(), .pending_bytes = 12),
                 "--like plonky3 -f koalabear", R"({"transcript": [{"observe": [1, 2, 3]}]})");
  expect_witness(context,
                 OPTIONS(zkgpu_sponge, .hash = ZKGPU_POSEIDON2_BABYBEAR, .absorbed = 3, .state = state.data(),
                         .state_bytes = sizeof state),
                 "--like openvm", R"({"transcript": [{"observe": [1, 2, 3]}]})");
  expect_witness(
      context,
      OPTIONS(zkgpu_sponge, .hash = ZKGPU_KECCAK_KOALABEAR, .state = state.data(), .state_bytes = 32),
      "--hash keccak -f koalabear", R"({"transcript": [{"observe_digest": [8589934593, 3, 0, 0]}]})");
  expect_witness(context, OPTIONS(zkgpu_sponge, .hash = ZKGPU_POSEIDON2_BN254), "--hash poseidon2-bn254",
                 R"({"transcript": []})");
}

TEST_P(Calls, SumsOfPoints) {
  for (const auto& [group, field, name, degree] :
       {std::tuple<uint32_t, uint32_t, const char*, int>{ZKGPU_BN254_G2, ZKGPU_BN254_FR, "bn254", 2},
        {ZKGPU_BLS12_381_G1, ZKGPU_BLS12_381_FR, "bls12-381", 1}}) {
    const std::string gen = fmt::format("zkgpu gen -f {} --points g{} --random 20", name, degree);
    const Value points = upload(context, {group, 0, 20}, output(gen + " | tee p.bin"));
    const std::string montgomery = output(gen + " --out-montgomery");
    EXPECT_TRUE(download(points, ZKGPU_MONTGOMERY) == montgomery);
    EXPECT_TRUE(download(upload(context, {group, 0, 20}, montgomery, ZKGPU_MONTGOMERY)) == read("p.bin"));
    expect_as(made_by(zkgpu_msm, points.get(), random(context, {field, 0, 20, 3}).get()),
              fmt::format("msm -f {} --group g{} --width 3 p.bin a.bin --to bin", name, degree));
  }
}

TEST_P(Calls, Groth16Proofs) {
  output("zkgpu gen -f bn254 --random 16 --groth16 c");
  zkgpu_groth16_key* key = nullptr;
  check(zkgpu_groth16_load(context.get(), read("c.zkey").data(), read("c.zkey").size(), &key));
  context.reset();
  zkgpu_groth16_info info{sizeof info};
  check(zkgpu_groth16_describe(key, &info));
  EXPECT_TRUE(info.field == ZKGPU_BN254_FR && info.wires == 16 && info.public_values == 1);

  std::string witness = output("tail -c 512 c.wtns"), proof(info.proof_bytes, 0);
  const auto prove = [&](const zkgpu_groth16_options* options) {
    return zkgpu_groth16_prove(key, witness.data(), witness.size(), options, proof.data(), proof.size());
  };
  const std::array<uint64_t, 8> blinding{11, 0, 0, 0, 13};
  check(prove(OPTIONS(zkgpu_groth16_options, .blinding = blinding.data())));
  const std::string fixed = output("zkgpu groth16-prove c.zkey c.wtns --blinding 11,13 --to bin");
  EXPECT_TRUE(proof == fixed);
  check(prove(nullptr));
  EXPECT_FALSE(proof == fixed);

  proof = fixed;
  witness[100] ^= 1;
  EXPECT_EQ(prove(nullptr), ZKGPU_CHECK_FAILED);
  EXPECT_TRUE(proof == fixed);
  EXPECT_EQ(prove(OPTIONS(zkgpu_groth16_options, .unchecked = 1)), ZKGPU_OK);
  witness.back() = '\xff';
  EXPECT_EQ(prove(nullptr), ZKGPU_BAD_INPUT);
  zkgpu_groth16_free(key);
}

TEST_P(Calls, ValuesLargerThanTheDeviceAreWorkedOnInParts) {
  const Context small = open_context({.device = GetParam(), .max_memory_bytes = 100'000});
  const Value result = made_by(zkgpu_ntt, random(small, {ZKGPU_BABYBEAR, 0, 1024, 100}).get(), nullptr);
  EXPECT_TRUE(download(result, ZKGPU_MONTGOMERY) ==
              output("zkgpu ntt -f babybear --width 100 a.bin --out-montgomery"));
}

INSTANTIATE_TEST_SUITE_P(, Calls, testing::Values("vulkan", "cpu"),
                         [](const auto& device) { return device.param; });

}  // namespace
}  // namespace zkgpu::test
