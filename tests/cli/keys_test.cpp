// Keys that are tampered with, or under which anyone can forge proofs.
#include "tests/cli/groth16.hpp"

namespace zkgpu::test {
namespace {

// The places of a BN254 key's single points, counted from its alpha, and their sizes.
struct KeyPoint {
  size_t offset, bytes;
};
constexpr KeyPoint alpha{0, 64}, beta_g1{64, 64}, beta{128, 128}, gamma{256, 128}, delta_g1{384, 64},
    delta{448, 128};

class Keys : public Groth16 {
 protected:
  // Returns where a section's contents start. Each opens with its type in 4 bytes and its size in 8.
  static size_t section_of(const std::string& file, uint32_t wanted) {
    for (size_t at = 12;;) {
      uint32_t type = 0;
      uint64_t bytes = 0;
      std::memcpy(&type, &file.at(at), sizeof type);
      std::memcpy(&bytes, &file.at(at + 4), sizeof bytes);
      if (type == wanted) return at + 12;
      at += 12 + bytes;
    }
  }

  // The header has two primes of 32 bytes, each after its size, and three counts.
  [[nodiscard]] size_t place_of(KeyPoint point) const {
    return section_of(key, 2) + 2 * 36 + 12 + point.offset;
  }

  void write_key_with(size_t place, const std::string& bytes) {
    write("t.zkey", std::string(key).replace(place, bytes.size(), bytes));
  }

  const std::string key = read("k.zkey");
  const std::string prove = "zkgpu groth16-prove t.zkey w.wtns ",
                    verify = "zkgpu groth16-verify t.zkey public.json proof.json ";
};

TEST_F(Keys, NoSinglePointMayBeInfinity) {
  for (const KeyPoint point : {alpha, beta_g1, beta, gamma, delta_g1, delta}) {
    write_key_with(place_of(point), std::string(point.bytes, 0));
    for (const std::string& line : {prove + "--insecure-key --unchecked", verify + "--insecure-key"})
      EXPECT_TRUE(failed_with(run(line), 2, "infinity")) << point.offset;
  }
  EXPECT_TRUE(failed_with(verify_with("vk.json", "/vk_alpha_1", {"0", "1", "0"}), 2, "infinity"));
  const Json infinity = Json::parse(R"([["0", "0"], ["1", "0"], ["0", "0"]])");
  for (const char* point : {"/vk_beta_2", "/vk_gamma_2", "/vk_delta_2"})
    EXPECT_TRUE(failed_with(verify_with("vk.json", point, infinity), 2, "infinity")) << point;
}

TEST_F(Keys, TheVerifierRefusesAKeyThatAllowsForgery) {
  const Json vk = json("vk.json");
  for (const auto& [pointer, value, cause] : std::vector<std::tuple<std::string, Json, std::string>>{
           {"/vk_delta_2", vk["vk_gamma_2"], "its delta is its gamma"},
           {"/vk_beta_2", vk["vk_gamma_2"], "its beta is its gamma"},
           {"/vk_beta_2", vk["vk_delta_2"], "its beta is its delta"},
           {"/vk_alpha_1", {"1", "2", "1"}, "its alpha is the generator"},
           {"/IC/2", {"0", "1", "0"}, "point 2 of IC is the point at infinity"},
           {"/IC/2", vk["IC"][1], "point 2 of IC repeats"}})
    EXPECT_TRUE(failed_with(verify_with("vk.json", pointer, value), 2, cause));

  write_key_with(place_of(delta), key.substr(place_of(gamma), gamma.bytes));
  EXPECT_TRUE(failed_with(run(verify), 2, "--insecure-key"));
  EXPECT_TRUE(failed_with(run(verify + "--insecure-key"), 1, "pairing equation"));
  EXPECT_TRUE(contains(run(prove + "--unchecked").err, "note: t.zkey: anyone can forge"));
}

TEST_F(Keys, TheProverRefusesAKeyWithNoPhase1) {
  // The first power of tau is the generator.
  const std::string powers = read("p.ptau");
  write_key_with(place_of(alpha), powers.substr(section_of(powers, 2), alpha.bytes));
  EXPECT_TRUE(failed_with(run(prove + "--unchecked"), 2, "--insecure-key"));
  output(prove + "--unchecked --insecure-key");
}

TEST_F(Keys, AZeroedPointIsNotBlamedOnTheWitness) {
  write_key_with(section_of(key, 9), std::string(64, 0));
  EXPECT_TRUE(failed_with(run(prove), 2, "point 0 of the key's section H is the point at infinity"));
}

}  // namespace
}  // namespace zkgpu::test
