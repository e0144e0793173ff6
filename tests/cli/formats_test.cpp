// Binary formats and exported circuits, against files that NumPy, Python and snarkjs make.
#include "tests/cli/shell.hpp"

namespace zkgpu::test {
namespace {

class Formats : public Shell {
 protected:
  void python(const std::string& program) const {
    write("../make.py", "import numpy as np\n" + program);
    output("'" PYTHON_WITH_NUMPY "' ../make.py");
  }

  [[nodiscard]] std::string as_text(const std::string& words) const {
    return output("zkgpu convert --to text " + words);
  }
};

TEST_F(Formats, NpyIsReadInEveryIntegerTypeByteOrderAndAxisOrder) {
  python(R"(
for k, t in enumerate(o + s + b for o in "<>" for s in "ui" for b in "1248"):
    for order in "CF":
        np.save(f"{k}{order}.npy", np.arange(1, 13).reshape(2, 3, 2).astype(t, order=order))
with open("version2.npy", "wb") as f:
    np.lib.format.write_array(f, np.arange(1, 13).reshape(2, 3, 2), version=(2, 0))
)");
  for (const std::string field : {"babybear", "goldilocks"}) {
    EXPECT_EQ(output("for f in *.npy; do cat $f | zkgpu convert -f " + field +
                     " --to json | tr -d '\\n \"'; echo; done | uniq -c | xargs"),
              "33 [[[1,2],[3,4],[5,6]],[[7,8],[9,10],[11,12]]]\n");
  }
}

TEST_F(Formats, NpyValuesKeepTheirSignAndRange) {
  python(R"(
np.save("signed.npy", np.array([-1, -128], np.int8))
np.save("large.npy", np.array([1, -2**63], np.int64))
np.save("words.npy", np.asfortranarray(np.array([[1, 0, 0, 2], [2**64 - 1, 0, 0, 0]], ">u8")))
)");
  EXPECT_EQ(as_text("-f babybear signed.npy"), "2013265920\n2013265793\n");
  EXPECT_TRUE(failed_with(run("zkgpu convert -f babybear large.npy"), 2,
                          "element 1 is -9223372036854775808, which is not below"));
  EXPECT_EQ(as_text("-f babybear large.npy --reduce"), "1\n420548879\n");
  EXPECT_EQ(as_text("-f bn254 words.npy"),
            "12554203470773361527671578846415332832204710888928069025793\n18446744073709551615\n");
}

TEST_F(Formats, NpyIsWrittenAsNumpySavesIt) {
  python(R"(
np.save("flat.npy", np.array([1, 2, 3, 4], "<u4"))
np.save("rows.npy", np.array([[1, 2], [3, 4]], "<u8"))
np.save("entries.npy", np.arange(1, 9, dtype="<u4").reshape(2, 2, 2))
np.save("words.npy", np.array([[k, 0, 0, 0] for k in (1, 2, 3, 4)], "<u8"))
)");
  EXPECT_EQ(output("seq 4 | zkgpu convert -f babybear --to npy"), read("flat.npy"));
  EXPECT_EQ(output("echo '[1, 2, 3, 4]' | zkgpu convert -f goldilocks --width 2 -o o.npy; cat o.npy"),
            read("rows.npy"));
  EXPECT_EQ(output("seq 8 | zkgpu convert -f babybear --width 2 --ext 2 --to npy"), read("entries.npy"));
  EXPECT_EQ(output("zkgpu convert -f bn254 words.npy"), read("words.npy"));
  EXPECT_TRUE(contains(run_on_terminal("zkgpu convert -f babybear flat.npy").out, R"(["1","2","3","4"])"));
}

TEST_F(Formats, NpyCarriesShapeAndLengthThroughAPipe) {
  const std::string gen = "zkgpu gen -f babybear --random 8 --width 5 --to npy | ";
  EXPECT_EQ(output(gen + "zkgpu ntt -f babybear | zkgpu merkle --like openvm"),
            output("zkgpu ntt -f babybear --random 8 --width 5 | zkgpu merkle --like openvm --width 5"));
  EXPECT_TRUE(failed_with(run(gen + "head -c -80 | zkgpu ntt -f babybear"), 2, "cut short"));
  EXPECT_TRUE(failed_with(run(gen + "zkgpu ntt -f babybear --width 1"), 2, "rows of 5 entries"));
}

TEST_F(Formats, WhatIsNoArrayOfElementsIsRefusedByName) {
  python(R"(
np.save("floats.npy", np.ones(4))
np.save("objects.npy", np.array([2**70, 1], object))
np.save("records.npy", np.zeros(4, [("a", "u4")]))
np.save("flags.npy", np.ones(4, bool))
np.save("deep.npy", np.ones((2, 2, 2, 2), "u4"))
np.save("empty.npy", np.ones((0, 4), "u4"))
np.save("halves.npy", np.ones((2, 8), "u4"))
np.savez("archive.npz", np.ones(4, "u4"))
)");
  output("cat halves.npy halves.npy > twice.npy");
  for (const auto& [words, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"babybear floats.npy", "floating-point"},
           {"babybear objects.npy", "Python objects"},
           {"babybear records.npy", "records"},
           {"babybear flags.npy", "the type '|b1'"},
           {"babybear deep.npy", "4 axes"},
           {"babybear empty.npy", "no elements"},
           {"bn254 halves.npy", "last axis of 4 unsigned 64-bit words"},
           {"babybear archive.npz", ".npz"},
           {"babybear twice.npy", "one array"},
           {"babybear --from text halves.npy", "NumPy"}}) {
    EXPECT_TRUE(failed_with(run("zkgpu convert -f " + words), 2, cause));
  }
}

TEST_F(Formats, HexAndBinTakeEitherByteOrderAndACount) {
  const std::string values = "1\n258\n";
  for (const char* digits : {"0100000002010000", "0x01000000 0x02010000\r\n", "\"0X0100000002010000\"\n",
                             "01 00 00 00\n0201\t0000"}) {
    write("a.txt", digits);
    EXPECT_EQ(as_text("-f babybear --from hex a.txt"), values) << digits;
  }
  write("counted.bin", std::string("\0\0\0\2\0\0\0\1\0\0\1\2", 12));
  EXPECT_EQ(as_text("-f babybear --in-endian big --length-prefix 4 counted.bin"), values);
  EXPECT_EQ(as_text("-f babybear --from hex --length-prefix 8 <(echo 0200000000000000 0100000002010000)"),
            values);
  EXPECT_EQ(output("echo 1 258 | zkgpu convert -f babybear --to hex"), "0100000002010000\n");
  EXPECT_EQ(output("echo 258 | zkgpu convert -f bn254 --to hex --out-endian big"),
            std::string(60, '0') + "0102\n");
  EXPECT_EQ(output("echo 1 258 | zkgpu convert -f babybear --to bin --out-endian big"),
            read("counted.bin").substr(4));
}

TEST_F(Formats, DamagedBytesNameTheirCause) {
  const auto read_hex = [&](const std::string& digits, const std::string& options = "") {
    return run("echo " + digits + " | zkgpu convert -f babybear --from hex " + options);
  };
  EXPECT_TRUE(failed_with(read_hex("0100000"), 2, "odd number"));
  EXPECT_TRUE(failed_with(read_hex("01000g00"), 2, "column 6"));
  EXPECT_TRUE(failed_with(read_hex("0x123456 0x123456 0x123456 0x123456"), 2, "no whole element"));
  EXPECT_TRUE(failed_with(read_hex("0100000002"), 2, "5 bytes"));
  EXPECT_TRUE(failed_with(read_hex("000000ff 000001fe"), 2, "check the field and the byte order"));
  EXPECT_TRUE(
      failed_with(read_hex("03000000 01000000 02000000", "--length-prefix 4"), 2, "count 3, but holds 2"));
  EXPECT_TRUE(
      failed_with(read_hex("00000001 00000005", "--length-prefix 4"), 2, "check the field and --in-endian"));
  EXPECT_TRUE(failed_with(run("echo 01000000 0500000000000000 | zkgpu convert -f goldilocks --from hex"), 2,
                          "give --length-prefix"));
  EXPECT_TRUE(
      failed_with(run("echo 2 5 6 | zkgpu convert -f babybear --length-prefix 4"), 2, "is for bin and hex"));
}

TEST_F(Formats, AStoredResultMayBeInAnyOfThem) {
  for (const std::string command :
       {"ntt -f bn254 --random 4", "merkle --hash keccak -f babybear --random 4",
        "msm -f bls12-381 --random 4", "ring-mul --modulus 17 --degree 4 --random 2"}) {
    for (const std::string format : {"npy", "hex", "bin --out-endian big"}) {
      const std::string line = "zkgpu " + command + " --to " + format;
      EXPECT_EQ(output(line + " -o e; " + line + " --expect e"), "");
      EXPECT_EQ(run(line + " --seed 9 --expect e").status, 1) << line;
    }
  }
  const std::string merkle = "zkgpu merkle --like triton --random 4 ";
  EXPECT_EQ(output(merkle + "--to hex | " + merkle + "--expect -"), "");
}

TEST_F(Formats, AStoredListIsNeverTakenForHexNorStoredElementsForAnArchive) {
  const std::string convert = "zkgpu convert -f babybear --expect e.txt --to hex";
  write("e.txt", "10000000 20000000\n");
  EXPECT_EQ(run("echo 16 32 | " + convert).status, 1);
  output("echo 10000000 20000000 | " + convert);
  output(
      "echo 559903 1 | zkgpu convert -f babybear -o g.bin; zkgpu convert -f babybear g.bin --from bin "
      "--expect g.bin");
  EXPECT_TRUE(
      failed_with(run("gzip < $FIXTURES/circom/horner-bn254.zkey > k.zkey; zkgpu groth16-prove k.zkey g.bin"),
                  2, "gzip; unpack it\n"));
  const std::string merkle = "zkgpu merkle --like openvm --random 4 ";
  output(merkle + "--tree t.bin; zkgpu convert -f babybear t.bin --to hex | " + merkle + "--expect -");
}

TEST_F(Formats, DamagedTextInAPipeIsNeverTakenForBin) {
  const std::string convert = " | zkgpu convert -f babybear --to json";
  EXPECT_EQ(output("printf '#Gr\\xf6\\xdfe\\n123\\n4'" + convert), "[\"123\",\"4\"]\n");
  EXPECT_TRUE(failed_with(run("(seq 1000 1999; head -c 8 /dev/zero)" + convert), 2, "line 1001"));
  EXPECT_TRUE(failed_with(run("(seq 1000 1101; printf '\\f\\n')" + convert), 2, "seems to be text"));
}

TEST_F(Formats, AFileNamedHexIsNeverGuessedAt) {
  write("e.hex", "0x0000000a\n0x0000000b\n");
  output("echo 10 11 | zkgpu convert -f babybear --expect e.hex");
  write("e.hex", "10000000\n20000000\n");
  EXPECT_TRUE(failed_with(run("echo 16 32 | zkgpu convert -f babybear --expect e.hex"), 2, "bytes in hex"));
  output("echo 16 32 | zkgpu convert -f babybear --expect e.hex --to hex");
  output("zkgpu ntt -f babybear --random 4 -o e.hex; zkgpu ntt -f babybear --random 4 --expect e.hex");
}

TEST_F(Formats, AStepsPointsAreTheSameInEitherForm) {
  write("job.yaml", R"(version: 1
options: {field: bn254, random: 4}
steps: [{name: a, command: msm}, {command: msm, out-montgomery: true, expect: a}])");
  output("zkgpu run job.yaml");
}

TEST_F(Formats, PointsAreReadFromThemToo) {
  const std::string sum = output("zkgpu msm -f bls12-381 --group g2 --random 3");
  for (const auto& [writing, reading] : {std::pair<std::string, std::string>{"--to npy", ""},
                                         {"--to hex --out-endian big", "--from hex --in-endian big"}}) {
    output("zkgpu gen -f bls12-381 --random 3 --points g2 -o p " + writing +
           "; zkgpu gen -f bls12-381 --random 3 --seed 2 -o s " + writing);
    EXPECT_EQ(output("zkgpu msm -f bls12-381 --group g2 p s " + reading), sum);
  }
}

TEST_F(Formats, ATsvFileIsWrittenWithTabs) {
  EXPECT_EQ(output("seq 4 | zkgpu convert -f babybear --width 2 -o a.tsv; cat a.tsv"), "1\t2\n3\t4\n");
}

TEST_F(Formats, AnExportedCircuitGivesWhatItsBinaryFileDoes) {
  const std::string circuit = "$FIXTURES/circom/horner-bn254";
  const std::string h = "zkgpu groth16-h --like arkworks --witness " + circuit + ".wtns --r1cs ";
  EXPECT_EQ(output(h + circuit + ".r1cs.json"), output(h + circuit + ".r1cs"));
  for (const auto& [edit, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"s/\"nConstraints\": /&1/", "but the file holds 6"},
           {"s/\"prime\": \"2/\"prime\": \"1/", "this prime has no curve"},
           {"s/\"nVars\": [0-9]*/\"nVars\": 4/", "wires"},
           {"/\"prime\"/d", "lacks the key \"prime\""}}) {
    EXPECT_TRUE(
        failed_with(run("sed '" + edit + "' " + circuit + ".r1cs.json > c.json; " + h + "c.json"), 2, cause));
  }
}

}  // namespace
}  // namespace zkgpu::test
