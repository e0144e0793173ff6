// A witness reaches no message, no core file and no freed memory.
#include "tests/cli/groth16.hpp"

namespace zkgpu::test {
namespace {

using Secrets = Groth16;

TEST_F(Secrets, NoNoticeOrErrorQuotesAWitness) {
  write("titled.txt", "password hunter\n1\n2\n");
  write("job.yaml", "{version: 1, steps: [{command: groth16-prove, input: [k.zkey, '1 hunter 3']}]}");
  write("inline.yaml",
        "{version: 1, inputs: {w: [1, hunter]}, steps: [{command: groth16-prove, input: [k.zkey, w]}]}");
  for (const char* line : {"groth16-prove k.zkey titled.txt", "groth16-h --zkey k.zkey --witness titled.txt",
                           "run job.yaml", "run inline.yaml"}) {
    const Ending ending = run(std::string("zkgpu -v ") + line);
    EXPECT_TRUE(ending.status == 2 && !contains(ending.out + ending.err, "hunter")) << line << ending;
  }
}

TEST_F(Secrets, CoreFilesAreForbiddenBeforeAWitnessIsOpened) {
  for (const std::string line : {"groth16-prove k.zkey w.wtns", "groth16-h --zkey k.zkey --witness w.wtns"}) {
    const std::string calls =
        output("strace -e trace=prctl,openat -o ../log zkgpu " + line + " > /dev/null; cat ../log");
    ASSERT_TRUE(contains(calls, "w.wtns")) << calls;
    EXPECT_LT(calls.find("PR_SET_DUMPABLE, SUID_DUMP_DISABLE"), calls.find("w.wtns")) << line;
  }
}

#ifndef __SANITIZE_ADDRESS__
TEST_F(Secrets, AWorkerKeepsNoWitnessInItsMemory) {
  const std::string secret = "314159265358979323846264338327950288";
  write("malformed.txt", "1 " + secret + "x 3");
  write("unsatisfied.txt", "1 2 3 4 5 6 7 8 9 10 11 12 13 " + secret);
  write("search.py", R"(
import base64, json, os, subprocess, sys
text = sys.argv[1].encode()
forms = {"text": text[-20:], "binary": int(text).to_bytes(32, "little")[:14], "key": open("k.zkey", "rb").read()[-40:]}
worker = subprocess.Popen("zkgpu groth16-prove k.zkey --batch -".split(), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          bufsize=0, env=os.environ | {"LD_PRELOAD": "./readable.so"})
wtns = base64.b64encode(open("w.wtns", "rb").read()[:-32] + int(text).to_bytes(32, "little"))
forms["base64"] = wtns[-40:-20]
for name in b"malformed.txt", b"unsatisfied.txt", json.dumps({"wtns": wtns.decode()}).encode():
    worker.stdin.write(name + b"\n")
    worker.stdout.readline()
pid = worker.pid
memory = open(f"/proc/{pid}/mem", "rb", 0)
found = set()
for line in open(f"/proc/{pid}/maps"):
    start, end = (int(x, 16) for x in line.split()[0].split("-"))
    if line.split()[1].startswith("rw"):
        memory.seek(start)
        contents = memory.read(end - start)
        found |= {name for name, form in forms.items() if form in contents}
print(*sorted(found))
)");
  // The library keeps the worker's memory open to its parent. Finding the key there shows that the search
  // works.
  output("cc -shared -o readable.so -x c - <<< 'int prctl(void) { return 0; }'");
  EXPECT_EQ(output(PYTHON_WITH_NUMPY " search.py " + secret), "key\n");
}
#endif

}  // namespace
}  // namespace zkgpu::test
