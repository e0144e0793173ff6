// What a proving service calls: zkgpu's own functions, and rapidsnark's.
#include <prover.h>
#include <verifier.h>

#include <future>
#include <nlohmann/json.hpp>

#include "tests/api/handles.hpp"
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

class Service : public Shell {
 protected:
  Service() { output("for f in $FIXTURES/circom/horner-bn254[.-]*; do cp $f ${f##*bn254?}; done"); }

  zkgpu_status verify(const std::string& values, const std::string& proof, const char* key_file = "vk.json",
                      zkgpu_verify_options options = {}) {
    const std::string key = read(key_file);
    options.size = sizeof options;
    return zkgpu_groth16_verify(key.data(), key.size(), values.data(), values.size(), proof.data(),
                                proof.size(), &options);
  }

  struct Proved {
    int status = 0;
    std::string proof = std::string(810, 0), values = std::string(1000, 0), error = std::string(256, 0);
  };

  static Proved rapidsnark(const std::string& zkey, const std::string& wtns) {
    Proved made;
    unsigned long long proof_size = made.proof.size(), public_size = made.values.size();
    made.status =
        groth16_prover(zkey.data(), zkey.size(), wtns.data(), wtns.size(), made.proof.data(), &proof_size,
                       made.values.data(), &public_size, made.error.data(), made.error.size());
    made.proof.resize(proof_size);
    made.values.resize(public_size);
    return made;
  }
};

TEST_F(Service, ProvesFromFilesToJsonAndVerifies) {
  zkgpu_groth16_key* key = nullptr;
  const Context context = open_context({.device = "cpu"});
  EXPECT_EQ(zkgpu_groth16_load_file(context.get(), path("none").c_str(), &key), ZKGPU_BAD_INPUT);
  check(zkgpu_groth16_load_file(context.get(), path("zkey").c_str(), &key));
  std::string zkey = read("zkey"), wtns = read("wtns");
  EXPECT_EQ(zkgpu_groth16_matches(key, zkey.data(), zkey.size()), 1);
  EXPECT_EQ(zkgpu_groth16_matches(key, zkey.data(), zkey.size() - 1), 0);

  const std::array<uint64_t, 8> blinding{11, 0, 0, 0, 13};
  const zkgpu_groth16_options fixed{.size = sizeof fixed, .blinding = blinding.data()};
  char *proof = nullptr, *values = nullptr;
  check(zkgpu_groth16_prove_json(key, wtns.data(), wtns.size(), &fixed, &proof, &values));
  EXPECT_EQ(nlohmann::json::parse(proof), nlohmann::json::parse(read("proof.json")));
  EXPECT_EQ(nlohmann::json::parse(values), nlohmann::json::parse(read("public.json")));
  EXPECT_EQ(verify(values, proof), ZKGPU_OK);
  EXPECT_EQ(verify(values, output("zkgpu groth16-prove zkey wtns --to bin"), "zkey"), ZKGPU_OK);
  EXPECT_EQ(
      verify(values, output("zkgpu groth16-prove zkey wtns --to bin --ethereum"), "zkey", {.ethereum = 1}),
      ZKGPU_OK);
  EXPECT_EQ(verify("[]", proof), ZKGPU_BAD_INPUT);
  values[2] ^= 1;
  EXPECT_EQ(verify(values, proof), ZKGPU_CHECK_FAILED);
  zkgpu_text_free(proof);
  zkgpu_text_free(values);

  wtns[wtns.size() - 32] ^= 1;
  EXPECT_EQ(zkgpu_groth16_prove_json(key, wtns.data(), wtns.size(), nullptr, &proof, &values),
            ZKGPU_CHECK_FAILED);
  EXPECT_TRUE(proof == nullptr && values == nullptr);
  zkgpu_groth16_free(key);
}

TEST_F(Service, AKeyMatchesNoOtherBytes) {
  output("zkgpu gen -f bn254 --random 2^13 --groth16 c");
  std::string zkey = read("c.zkey");
  zkgpu_groth16_key* key = nullptr;
  check(zkgpu_groth16_load(open_context({.device = "cpu"}).get(), zkey.data(), zkey.size(), &key));
  for (const size_t at : {size_t{0}, size_t{1} << 20, zkey.size() - 1}) {
    zkey.at(at) ^= 1;
    EXPECT_EQ(zkgpu_groth16_matches(key, zkey.data(), zkey.size()), 0) << at;
    zkey[at] ^= 1;
    EXPECT_EQ(zkgpu_groth16_matches(key, zkey.data(), zkey.size()), 1);
  }
  zkgpu_groth16_free(key);
}

TEST_F(Service, VerifiesUnderAForgeableKeyOnlyOnRequest) {
  output(R"(zkgpu groth16-setup r1cs $FIXTURES/circom/ceremony-bn254.ptau weak.zkey --initial
            zkgpu groth16-prove weak.zkey wtns -o weak.json)");
  EXPECT_EQ(verify(read("public.json"), read("weak.json"), "weak.zkey"), ZKGPU_BAD_INPUT);
  EXPECT_EQ(verify(read("public.json"), read("weak.json"), "weak.zkey", {.insecure_key = 1}), ZKGPU_OK);
}

TEST_F(Service, ListsTheDevicesThatTheExecutableDoes) {
  std::vector<std::string> names, expected;
  const auto note = [](void* all, const zkgpu_device* device) {
    static_cast<std::vector<std::string>*>(all)->push_back(std::to_string(device->index) + device->name +
                                                           device->type);
  };
  check(zkgpu_list_devices(note, &names));
  for (const auto& device : nlohmann::json::parse(output("zkgpu devices --to json")))
    expected.push_back(device["index"].dump() + device.value("name", "") + device.value("type", ""));
  EXPECT_FALSE(names.empty());
  EXPECT_EQ(names, expected);
}

// There are more keys than stay resident. They have one size, and each thread passes them all at one address.
TEST_F(Service, RapidsnarksCallersNeverGetAnotherKey) {
  output("for i in {0..9}; do zkgpu gen -f bn254 --random 8 --seed $i --groth16 $i; done");
  const auto prove_all = [&](int step) {
    std::string zkey = read("0.zkey");
    for (int turn = 0; turn < 14; ++turn) {
      const std::string name = std::to_string(turn * step % 10);
      std::ranges::copy(read(name + ".zkey"), zkey.begin());
      const Proved made = rapidsnark(zkey, read(name + ".wtns"));
      EXPECT_EQ(made.status, PROVER_OK) << made.error;
      EXPECT_EQ(verify(made.values, made.proof, (name + ".zkey").c_str()), ZKGPU_OK);
    }
  };
  auto beside = std::async(std::launch::async, prove_all, 3);
  prove_all(5);
  beside.get();
}

TEST_F(Service, RapidsnarksStatusesKeepTheirMeaning) {
  const std::string zkey = read("zkey"), key = read("vk.json");
  std::string wtns = read("wtns"), error(64, 'x');
  Proved made = rapidsnark(zkey, wtns);
  const auto verdict = [&](const char* proof) {
    return groth16_verify(proof, made.values.c_str(), key.c_str(), error.data(), 8);
  };
  EXPECT_EQ(verdict(made.proof.c_str()), VERIFIER_VALID_PROOF);
  EXPECT_EQ(verdict("{"), VERIFIER_ERROR);
  EXPECT_EQ(verdict(nullptr), VERIFIER_ERROR);
  made.values[2] ^= 1;
  EXPECT_EQ(verdict(made.proof.c_str()), VERIFIER_INVALID_PROOF);
  EXPECT_EQ(error.substr(7, 2), std::string("\0x", 2));

  void* prover = nullptr;
  ASSERT_EQ(groth16_prover_create_zkey_file(&prover, path("zkey").c_str(), nullptr, 0), PROVER_OK);
  unsigned long long proof_size = 1, public_size = 1, enough = 0;
  std::string proof(2000, 0), values(2000, 0);
  const auto prove = [&] {
    return groth16_prover_prove(prover, wtns.data(), wtns.size(), proof.data(), &proof_size, values.data(),
                                &public_size, nullptr, 0);
  };
  EXPECT_EQ(prove(), PROVER_ERROR_SHORT_BUFFER);
  EXPECT_EQ(groth16_public_size_for_zkey_file(path("zkey").c_str(), &enough, nullptr, 0), PROVER_OK);
  EXPECT_EQ(public_size, enough);
  EXPECT_EQ(prove(), PROVER_OK);
  EXPECT_EQ(proof_size, proof.find('\0'));
  groth16_prover_destroy(prover);

  EXPECT_EQ(rapidsnark(zkey, output("cat $FIXTURES/circom/multiplier-bn254.wtns")).status,
            PROVER_INVALID_WITNESS_LENGTH);
  EXPECT_EQ(rapidsnark(zkey.substr(0, 1000), wtns).status, PROVER_ERROR);
  EXPECT_EQ(groth16_public_size_for_zkey_buf(zkey.data(), 50, &enough, nullptr, 0), PROVER_ERROR);
  wtns[wtns.size() - 32] ^= 1;
  EXPECT_TRUE(contains(rapidsnark(zkey, wtns).error, "does not verify"));
}

}  // namespace
}  // namespace zkgpu::test
