// groth16-prove --batch as a long-lived worker: one answer a line, whatever happens around it.
#include "tests/cli/groth16.hpp"

namespace zkgpu::test {
namespace {

class Batch : public Groth16 {
 protected:
  // Runs `script` beside a worker. In it, `ask NAME` sends a line and prints the answer.
  Ending beside_worker(const std::string& options, const std::string& script) {
    return run("coproc zkgpu groth16-prove -q --batch - " + options + R"(
      worker=$COPROC_PID
      ask() { echo "$1" >&${COPROC[1]}; read -r -t 60 answer <&${COPROC[0]}; echo "$answer"; }
      )" + script +
               "\nexec {COPROC[1]}>&-; wait $worker");
  }

  static std::vector<Json> answers(const Ending& ending) {
    std::vector<Json> all;
    std::istringstream lines(ending.out);
    for (std::string line; std::getline(lines, line);) all.push_back(Json::parse(line));
    return all;
  }

  // Returns each answer's status, which is 0 for a proof.
  static std::vector<int> statuses(const Ending& ending) {
    std::vector<int> all;
    for (const Json& answer : answers(ending)) all.push_back(answer.value("status", 0));
    return all;
  }
};

TEST_F(Batch, AnswersEachLineAsItComesAndGoesOnAfterABadOne) {
  const Ending ending =
      beside_worker("k.zkey --blinding 11,13", "ask bad.txt; ask missing.wtns; ask w.wtns > good.json");
  EXPECT_EQ(statuses(ending), (std::vector{1, 2}));
  EXPECT_TRUE(ending.status == 2 && contains(ending.err, "2 of 3 witnesses")) << ending;
  EXPECT_EQ(json("good.json"),
            (Json{{"witness", "w.wtns"}, {"proof", json("proof.json")}, {"public", json("public.json")}}));
}

TEST_F(Batch, NeverRepeatsALineThatNamesNoFile) {
  for (const char* witness : {"# note\n1\n987654321\n", "0x1\n987654321\n", "{\n\"x\": \"987654321\"\n}\n"}) {
    write("list", witness);
    const Ending ending = run("zkgpu groth16-prove k.zkey --batch list -v");
    EXPECT_TRUE(ending.status == 2 && contains(ending.out, "\"line\":2") &&
                !contains(ending.out + ending.err, "987654321"))
        << ending;
  }
}

TEST_F(Batch, GoesOnAfterALineThatCouldBlockOrEndIt) {
  write("list", "fifo\n/dev/stdin\n.\n" + std::string(1 << 20, 'x') + "\ncut.wtns\nw.wtns\r\n");
  const Ending ending =
      run("mkfifo fifo; head -c 200 w.wtns > cut.wtns; cat list | timeout 60 zkgpu groth16-prove k.zkey "
          "--batch -");
  EXPECT_EQ(statuses(ending), (std::vector{2, 2, 2, 2, 2, 0})) << ending;
}

TEST_F(Batch, PrefersANameAsItIsWritten) {
  EXPECT_EQ(statuses(run("cp bad.txt 'w.wtns '; echo 'w.wtns ' | zkgpu groth16-prove k.zkey --batch -")),
            std::vector{1});
}

TEST_F(Batch, AFailedReadIsNotTheEndOfTheList) {
  for (const std::string input : {"< .", "<&-"})
    EXPECT_NE(run("zkgpu groth16-prove k.zkey --batch - " + input).status, 0) << input;
  // The first read of the list is told to try again, as on a pipe that does not block.
  EXPECT_EQ(statuses(run("echo w.wtns > list; strace -f -o ../log -P list -e inject=read:error=EAGAIN:when=1 "
                         "zkgpu groth16-prove k.zkey --batch list; grep -q INJECTED ../log || echo")),
            std::vector{0});
}

TEST_F(Batch, TakesRequestsWithIdsKeysAndWitnesses) {
  output("zkgpu gen -f bls12-381 --random 256 --groth16 c");
  const std::string small = output("base64 -w0 w.wtns"), large = output("base64 c.wtns");
  const std::vector<Json> requests{{{"id", "load"}, {"key", "c.zkey"}},
                                   {{"id", {{"wtns", "é"}}}, {"wtns", small}},
                                   {{"wtns", large}, {"key", "c.zkey"}, {"id", nullptr}},
                                   {{"id", std::string(20'000, 'A')}, {"key", "c.zkey"}, {"wtns", large}},
                                   {{"witness", "w.wtns"}, {"key", "./k.zkey"}}};
  std::string list;
  for (const Json& request : requests) list += request.dump() + "\r\n";
  write("list", list);
  const std::vector<Json> all = answers(run("zkgpu groth16-prove k.zkey --batch list --blinding 11,13"));
  ASSERT_EQ(all.size(), requests.size());
  const Json other = Json::parse(output("zkgpu groth16-prove c.zkey c.wtns --blinding 11,13"));
  EXPECT_EQ(all[0], (Json{{"id", "load"}, {"ready", true}}));
  for (size_t i = 1; i < all.size(); ++i) {
    EXPECT_EQ(all[i].value("id", Json("none")), requests[i].value("id", Json("none")));
    EXPECT_EQ(all[i]["proof"], i == 2 || i == 3 ? other : json("proof.json")) << i;
  }
}

TEST_F(Batch, RepeatsAnIdWithAllItsDigits) {
  EXPECT_EQ(
      output(
          R"(echo '{"id": [123456789012345678901234567890, 1.10] }' | zkgpu groth16-prove k.zkey --batch -)"),
      "{\"id\":[123456789012345678901234567890, 1.10],\"ready\":true}\n");
}

TEST_F(Batch, RepeatsAnIdThatIsLongOrNotAscii) {
  const Json numbers = std::vector(3000, 12);
  write("list",
        Json{{"id", numbers}, {"key", "k.zkey"}}.dump() + "\n{\"id\": [\"é😀\",\t18446744073709551617]}");
  EXPECT_EQ(output("zkgpu groth16-prove k.zkey --batch list"), "{\"id\":" + numbers.dump() + R"(,"ready":true}
{"id":["\u00e9\ud83d\ude00", 18446744073709551617],"ready":true}
)");
}

TEST_F(Batch, GivesEachBadRequestItsOwnError) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"id": 1, "witness": "w.wtns"})", "there is no key"},
      {R"({"id": 1, "key": "987654321"})", "key names no file"},
      {R"({"id": 1, "key": "w.wtns"})", "where a .zkey"},
      {R"({"id": 1, "key": "k.zkey", "witness": "987654321"})", "witness names no file"},
      {R"({"id": 1, "key": "k.zkey", "witness": [1, 987654321]})", "has to be a string"},
      {R"({"id": 1, "key": "k.zkey", "987654321": "w.wtns"})", "members are"},
      {R"({"id": 1, "key": "k.zkey", "witness": "w.wtns", "wtns": ""})", "not both"},
      {R"({"id": 1, "key": "k.zkey", "wtns": "987654321"})", "no base64"},
      {R"({"id": 1, "key": "k.zkey", "wtns": "AA=A"})", "no base64"},
      {R"({"id": 1, "key": "k.zkey", "wtns": "d3Rucw=="})", "cut short"},
      {R"({"id": 1, "wtns": "987654321)", "the JSON is broken"},
      {R"({"id": )" + std::string(100'000, '['), "nests past"},
      {R"({"id": ")" + std::string(2 << 20, 'A') + "\"}", "past the limit"}};
  std::string list;
  for (const auto& [request, cause] : cases) list += request + "\n";
  write("list", list + R"({"key": "k.zkey", "witness": "w.wtns"})");
  const Ending ending = run("zkgpu groth16-prove --batch list");
  const std::vector<Json> all = answers(ending);
  ASSERT_EQ(all.size(), cases.size() + 1) << ending;
  for (size_t i = 0; i < cases.size(); ++i) {
    EXPECT_TRUE(all[i]["status"] == 2 && contains(all[i]["error"].get<std::string>(), cases[i].second))
        << all[i];
    EXPECT_EQ(all[i].contains("id"), i + 3 < cases.size()) << all[i];
  }
  EXPECT_TRUE(all.back().contains("proof") && !contains(ending.out + ending.err, "987654321"));
}

TEST_F(Batch, KeepsTheKeysThatWereUsedLast) {
  const Ending ending = beside_worker("", R"(
      load() { ask "{\"key\": \"$1\"}"; }
      for i in {0..64}; do ln k.zkey $i; done
      for i in {0..63} 0 64; do load $i > /dev/null; done
      rm {0..64}; load 0; load 1; load 2)");
  EXPECT_EQ(statuses(ending), (std::vector{0, 2, 0}));
}

TEST_F(Batch, TakesTurnsWithKeysThatDoNotAllFitTheDevice) {
  output("for i in 1 2 3; do zkgpu gen -f bn254 --random 256 --seed $i --groth16 c$i; done");
  EXPECT_EQ(statuses(run(
                R"(for i in 1 2 3 1 3 2; do echo "{\"key\": \"c$i.zkey\", \"witness\": \"c$i.wtns\"}"; done |
                            zkgpu groth16-prove --batch - --device vulkan --max-memory 900K)")),
            std::vector(6, 0));
}

TEST_F(Batch, EndsWhenItsReaderDoesThoughItsListGoesOn) {
  const Ending ending = run(R"(mkfifo list; exec 3<> list; echo w.wtns >&3
                               timeout 60 zkgpu groth16-prove k.zkey --batch list > /dev/full)");
  EXPECT_EQ(ending.status, 3) << ending;
}

#ifndef __SANITIZE_ADDRESS__
TEST_F(Batch, AnswersWhereNoThreadCanStart) {
  output("cc -shared -o alone.so -x c - <<< 'int pthread_create(void) { return 11; }'");
  write("list", "w.wtns\nbad.txt\nmissing.wtns\nw.wtns\n");
  EXPECT_EQ(statuses(run("LD_PRELOAD=./alone.so zkgpu groth16-prove k.zkey --batch list")),
            (std::vector{0, 1, 2, 0}));
}
#endif

TEST_F(Batch, OutlivesItsKeyAndItsCircuit) {
  // Files this large would be mapped.
  output(
      "zkgpu gen -f bn254 --random 1024 --groth16 c; zkgpu gen -f bn254 --random 1024 --seed 2 --groth16 "
      "other");
  EXPECT_EQ(statuses(beside_worker(
                "c.zkey", "ask c.wtns; chmod 600 c.zkey; ask c.wtns; cp other.zkey c.zkey; ask c.wtns")),
            (std::vector{0, 0, 0}));
  const Ending ending =
      beside_worker("k.zkey --r1cs r1cs", "ask w.wtns; yes | head -c 2000 > r1cs; ask bad.txt");
  EXPECT_TRUE(contains(ending.out, "constraint 2")) << ending;
}

}  // namespace
}  // namespace zkgpu::test
