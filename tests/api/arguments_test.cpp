// A bad argument gives a status and a message, and the interface's numbers and layouts never change.
#include "tests/api/handles.hpp"
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

static_assert(ZKGPU_DEVICE_LOST == 5 && ZKGPU_BLS12_381_FR == 5 && ZKGPU_TIP5 == 4 &&
              ZKGPU_BIT_REVERSED == 2 && ZKGPU_SHIFT_GIVEN == 3 && ZKGPU_RING_POINTWISE == 5 &&
              ZKGPU_DUPLEX_LENGTH_TAGGED == 2 && ZKGPU_H_ODD_COSET == 2 && ZKGPU_MONTGOMERY == 1 &&
              ZKGPU_REDUCE == 2 && ZKGPU_BLS12_381_G2 == 67);
static_assert(sizeof(zkgpu_shape) == 32 && sizeof(zkgpu_tree_sizes) == 24);
static_assert(offsetof(zkgpu_context_options, user) == 56 && offsetof(zkgpu_ntt_options, root) == 40 &&
              offsetof(zkgpu_fold_options, shift) == 16 && offsetof(zkgpu_tree_options, cap_height) == 16 &&
              offsetof(zkgpu_sponge, pending_bytes) == 40 &&
              offsetof(zkgpu_groth16_info, proof_bytes) == 24 &&
              offsetof(zkgpu_groth16_options, blinding) == 8);

// A later member would land in any padding, where an older program leaves rubbish.
template <class... Structs>
constexpr bool have_no_padding = (std::has_unique_object_representations_v<Structs> && ...);
static_assert(
    have_no_padding<zkgpu_context_options, zkgpu_ntt_options, zkgpu_ring_options, zkgpu_fold_options,
                    zkgpu_convert_options, zkgpu_permute_options, zkgpu_groth16_h_options, zkgpu_tree_options,
                    zkgpu_sponge, zkgpu_poseidon2, zkgpu_coset_options, zkgpu_claims, zkgpu_groth16_info,
                    zkgpu_groth16_options, zkgpu_program_info, zkgpu_quotient_options, zkgpu_query>);

testing::AssertionResult refused(zkgpu_status status, std::string_view words,
                                 zkgpu_status expected = ZKGPU_BAD_INPUT) {
  const std::string_view message = zkgpu_last_error();
  if (status == expected && contains(message, words) && !contains(message, "--"))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << status << ": " << message;
}

class Arguments : public testing::Test {
 protected:
  zkgpu_status transform(const zkgpu_ntt_options& options) {
    result = value.get();
    const zkgpu_status status = zkgpu_ntt(value.get(), &options, &result);
    EXPECT_EQ(result == nullptr, status != ZKGPU_OK);
    zkgpu_value_free(result);
    return status;
  }

  Context context = open_context({.device = "cpu"});
  zkgpu_shape shape{ZKGPU_BABYBEAR, 0, 2, 1, 4};
  std::string bytes = bytes_of({1, 2, 3, 4, 5, 6, 7, 8});
  Value value = upload(context, shape, bytes);
  zkgpu_value* result = nullptr;
};

TEST_F(Arguments, NullIsRefusedWhereverSomethingIsNeeded) {
  zkgpu_tree* tree = nullptr;
  zkgpu_groth16_key* key = nullptr;
  EXPECT_TRUE(refused(zkgpu_open(nullptr, nullptr), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_wait(nullptr), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_upload(nullptr, &shape, 0, bytes.data(), 32, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_upload(context.get(), nullptr, 0, bytes.data(), 32, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_upload(context.get(), &shape, 0, nullptr, 32, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_upload(context.get(), &shape, 0, bytes.data(), 32, nullptr), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_download(nullptr, 0, bytes.data(), 32), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_download(value.get(), 0, nullptr, 32), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_reshape(value.get(), nullptr, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_value_shape(nullptr, &shape), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_value_shape(value.get(), nullptr), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_ntt(nullptr, nullptr, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_ring_mul(value.get(), nullptr, nullptr, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_fri_fold(value.get(), nullptr, 16, nullptr, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_convert(nullptr, nullptr, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_permute(nullptr, nullptr, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_groth16_h(value.get(), nullptr, nullptr, nullptr, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_msm(value.get(), nullptr, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_groth16_load(context.get(), nullptr, 9, &key), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_groth16_describe(nullptr, nullptr), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_groth16_prove(nullptr, nullptr, 0, nullptr, nullptr, 0), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_commit(nullptr, 1, nullptr, &tree), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_tree_measure(nullptr, nullptr), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_tree_cap(nullptr, bytes.data(), 32), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_tree_open(nullptr, nullptr, 0, nullptr, 0, nullptr, 0), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_grind(context.get(), nullptr, 1, nullptr), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_download_all(nullptr, 1, 0, bytes.data(), 32), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_row_range(nullptr, 0, 1, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_program_load("{}", 2, nullptr), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_program_describe(nullptr, nullptr), "is NULL"));
  const zkgpu_value* matrix = value.get();
  EXPECT_TRUE(refused(zkgpu_stark_quotient(nullptr, &matrix, 1, nullptr, &result), "is NULL"));
  EXPECT_TRUE(refused(zkgpu_tree_open_all(nullptr, 1, ZKGPU_FULL_PATHS), "is NULL"));
  zkgpu_program_free(nullptr);
  zkgpu_close(nullptr);
  zkgpu_value_free(nullptr);
  zkgpu_tree_free(nullptr);
  zkgpu_groth16_free(nullptr);
}

TEST_F(Arguments, SizesAndShapesMustAgree) {
  const auto try_upload = [&](zkgpu_shape other) {
    return zkgpu_upload(context.get(), &other, 0, bytes.data(), bytes.size(), &result);
  };
  EXPECT_TRUE(refused(try_upload({ZKGPU_BABYBEAR, 0, 9}), "has 32 bytes, where 36 are needed"));
  EXPECT_TRUE(refused(try_upload({ZKGPU_BABYBEAR, 0, 0}), "at least one element"));
  EXPECT_TRUE(refused(try_upload({ZKGPU_BABYBEAR, 0, 8, uint64_t{1} << 62, 4}), "past the limit"));
  EXPECT_TRUE(refused(try_upload({0, 0, 8}), "name a field"));
  EXPECT_TRUE(refused(try_upload({68, 0, 8}), "names nothing"));
  EXPECT_TRUE(refused(zkgpu_download(value.get(), 0, bytes.data(), 31), "where 32 are needed"));
  EXPECT_TRUE(refused(zkgpu_download(value.get(), 2, bytes.data(), 32), "the form is neither"));
  shape.type = ZKGPU_KOALABEAR;
  EXPECT_TRUE(refused(zkgpu_reshape(value.get(), &shape, &result), "of koalabear"));
}

TEST_F(Arguments, ARangeLiesWithinTheRows) {
  for (const auto& [first, count] : {std::pair<uint64_t, uint64_t>{0, 0}, {0, 3}, {2, 1}, {1, UINT64_MAX}})
    EXPECT_TRUE(refused(zkgpu_row_range(value.get(), first, count, &result), "row")) << first << " " << count;
}

TEST_F(Arguments, ACosetOfRelease02HasNoModulus) {
  const zkgpu_coset_options older{offsetof(zkgpu_coset_options, modulus), ZKGPU_NATURAL, 1, nullptr,
                                  "rubbish"};
  const std::string point = bytes_of({3, 5, 7, 11});
  EXPECT_TRUE(download(made_by(zkgpu_evaluate, value.get(), point.data(), 16, &older)) ==
              download(made_by(zkgpu_evaluate, value.get(), point.data(), 16, nullptr)));
}

TEST_F(Arguments, AnUploadReducesNothingUnasked) {
  const std::string ones(64, '\xff');
  for (const zkgpu_shape& large : {zkgpu_shape{ZKGPU_BABYBEAR, 0, 16},
                                   {ZKGPU_KOALABEAR, 0, 16},
                                   {ZKGPU_BN254_FR, 0, 2},
                                   {ZKGPU_BLS12_381_FR, 0, 2}}) {
    for (const uint32_t form : {ZKGPU_CANONICAL, ZKGPU_MONTGOMERY})
      EXPECT_TRUE(
          refused(zkgpu_upload(context.get(), &large, form, ones.data(), 64, &result), "ZKGPU_REDUCE"));
  }
}

TEST_F(Arguments, ElementsOutsideValuesMustBeBelowThePrime) {
  const std::array<uint32_t, 16> large{2013265921};
  uint64_t witness = 0;
  EXPECT_TRUE(refused(
      transform({.size = sizeof(zkgpu_ntt_options), .shift_kind = ZKGPU_SHIFT_GIVEN, .shift = large.data()}),
      "not below"));
  EXPECT_TRUE(refused(zkgpu_fri_fold(value.get(), large.data(), 16, nullptr, &result), "not below"));
  const zkgpu_sponge sponge{
      .size = sizeof sponge, .hash = ZKGPU_POSEIDON2_BABYBEAR, .pending = large.data(), .pending_bytes = 4};
  EXPECT_TRUE(refused(zkgpu_grind(context.get(), &sponge, 1, &witness), "not below"));
}

TEST_F(Arguments, PointsAndElementsAreNotTakenForEachOther) {
  const zkgpu_shape one_point{ZKGPU_BN254_G1, 0, 1}, two_elements{ZKGPU_BN254_FR, 0, 2};
  std::string coordinates = bytes_of<uint64_t>({1, 0, 0, 0, 2, 0, 0, 0});
  const Value point = upload(context, one_point, coordinates),
              elements = upload(context, two_elements, coordinates);
  const zkgpu_value* const matrix = point.get();
  const zkgpu_tree_options digests{sizeof digests, ZKGPU_POSEIDON2_BN254, 1};
  zkgpu_tree* tree = nullptr;
  EXPECT_TRUE(refused(zkgpu_commit(&matrix, 1, &digests, &tree), "holds points"));
  EXPECT_TRUE(refused(zkgpu_ntt(point.get(), nullptr, &result), "holds points"));
  EXPECT_TRUE(refused(zkgpu_msm(elements.get(), point.get(), &result), "a list of points"));
  EXPECT_TRUE(refused(zkgpu_reshape(point.get(), &two_elements, &result), "cannot be reshaped"));
  EXPECT_TRUE(refused(zkgpu_reshape(elements.get(), &one_point, &result), "cannot be reshaped"));
  coordinates[0] = 2;
  EXPECT_TRUE(refused(zkgpu_upload(context.get(), &one_point, 0, coordinates.data(), 64, &result),
                      "point 0 is not on the curve"));
  zkgpu_groth16_key* key = nullptr;
  EXPECT_TRUE(refused(zkgpu_groth16_load(context.get(), bytes.data(), bytes.size(), &key), "no .zkey"));
  EXPECT_TRUE(refused(zkgpu_groth16_load(context.get(), bytes.data(), SIZE_MAX, &key), "no memory holds"));
}

TEST_F(Arguments, OptionsThatMeanNothingAreRefused) {
  constexpr uint32_t size = sizeof(zkgpu_ntt_options);
  EXPECT_TRUE(refused(transform({}), "size is 0"));
  EXPECT_TRUE(refused(transform({.size = size, .blowup = 3, .shift_kind = ZKGPU_SHIFT_GENERATOR}),
                      "blowup 3 is not a power of two"));
  EXPECT_TRUE(refused(transform({.size = size, .out_order = 3}), "out_order is 3"));
  EXPECT_TRUE(refused(transform({.size = size, .shift = bytes.data()}), "go only together"));
  EXPECT_TRUE(refused(zkgpu_permute(value.get(), nullptr, &result), "no prover that implies one"));
  EXPECT_TRUE(refused(zkgpu_ring_mul(value.get(), upload(open_context({.device = "cpu"}), shape, bytes).get(),
                                     nullptr, &result),
                      "another context"));

  const auto try_open = [](zkgpu_context_options options) {
    options.size = sizeof options;
    zkgpu_context* opened = nullptr;
    return zkgpu_open(&options, &opened);
  };
  EXPECT_TRUE(refused(try_open({.like = "plonky"}), "is no prover"));
  EXPECT_TRUE(refused(try_open({.device = "cpu", .verify = 1}), "the reference itself"));
  EXPECT_TRUE(refused(try_open({.device = "no\nsuch"}), "no device 'no\\nsuch'", ZKGPU_SYSTEM));
}

TEST_F(Arguments, StructsOfOlderAndNewerHeadersAreRead) {
  // What follows the end of an older struct is not read.
  EXPECT_EQ(transform({.size = 8, .inverse = 1, .blowup = 77}), ZKGPU_OK);
  struct {
    zkgpu_ntt_options known{sizeof known + 8};
    uint64_t added = 0;
  } newer;
  EXPECT_EQ(transform(newer.known), ZKGPU_OK);
  newer.added = 1;
  EXPECT_TRUE(refused(transform(newer.known), "does not have"));
}

TEST_F(Arguments, WorkWithNoRoomIsRefusedAndTheContextGoesOn) {
  const Context small = open_context({.max_memory_bytes = 4096});
  const Value column = upload(small, {ZKGPU_BABYBEAR, 0, 4096}, std::string(4 * 4096, 0));
  EXPECT_TRUE(refused(zkgpu_ntt(column.get(), nullptr, &result), "4096 are available", ZKGPU_OUT_OF_MEMORY));
  EXPECT_EQ(download(upload(small, shape, bytes)), bytes);
}

}  // namespace
}  // namespace zkgpu::test
