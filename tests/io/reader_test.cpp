#include <sys/stat.h>

#include <thread>

#include "engine/base/text.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/matrices/matrix_reader.hpp"
#include "engine/io/matrices/number.hpp"
#include "tests/io/files.hpp"

namespace zkgpu::io {
namespace {

using namespace std::string_literals;

struct File {
  std::string name;
  std::string contents;
  std::string expected;
  ReadOptions options{};

  [[nodiscard]] Input open() const { return open_matrix(Source::from_memory(name, contents), options); }
  [[nodiscard]] Matrix read() const { return open().read(); }
};

// "rows x columns x degree: elements"
std::string described(const Matrix& matrix) {
  const Shape& shape = matrix.shape();
  return fmt::format("{}x{}x{}: {}", shape.rows, shape.columns, shape.degree, listed(matrix));
}

void expect_read(const std::vector<File>& files) {
  for (const File& file : files) {
    SCOPED_TRACE(escape(file.contents));
    EXPECT_NO_THROW(EXPECT_EQ(described(file.read()), file.expected));
  }
}

void expect_refused(const std::vector<File>& files) {
  for (const File& file : files) {
    EXPECT_TRUE(refuses([&] { std::ignore = file.read(); }, file.expected)) << escape(file.contents);
  }
}

TEST(Reader, TakesAListHoweverItWasSaved) {
  const std::string list = "4x1x1: 1 255 -3 9007199254740993";
  expect_read({
      {"a.json", R"(["1","255","18446744069414584318","9007199254740993"])", list},
      {"A.JSON", "\xef\xbb\xbf[\r\n 1,\r\n 0XfF,\r\n -3,\r\n 9007199254740993,\r\n]\r\n", list},
      {"a.txt", "['+1', '0x00ff', '-0x3', ' 9007199254740993 ']", list},
      {"-", " \n[01, 255, -3, 0x20000000000001]", list},
      {"-", "1 255\t-3,  9007199254740993", list},
      {"-", "# caf\xc3\xa9\n\n1\n255 # byte\n-3#\n9007199254740993\n\n", list},
      {"a.csv", "1,\r255,\r,\r\"-3\",\r\"\",\"\"\r9007199254740993,\r", list},
      {"a.CSV", "Trace 7\n\n\"value (mod p)\"\n1\n255\n-3\n9007199254740993", list},
      {"a.csv", "r\xe9sultat\n1\n255\n-3\n9007199254740993", list},
      {"-", "# r\xe9sultat\n1\n255\n-3\n9007199254740993", list},
      {"a.bin", "1 255 -3 9007199254740993", list, {.format = Format::text}},
  });
}

TEST(Reader, TakesListsAsProgramsPrintThem) {
  for (const char* text :
       {"[1 2 3 4]", "(1, 2, 3, 4)", "{1ULL, 2u, 0x3, 4L}", "[ 1n, 2n, 3n, 4n ]",
        "vec![1_u64, 2u32, 0_3, 0x4_i64];\n", "&[F::new(1), F::new(2), // two\n F::new(3), F::new(4),]",
        "array([1, 2,\n  3, 4], dtype=uint64)", "[np.uint64(1), Fr(value=2), Fp(0x03), MontFp!(\"4\")]",
        "# note\nFr(1)\nFr(2)\nFr(3)\nFr(4)\n",
        "Digest([F(1), Felt(Fp(2)), F { v: 3, _phantom: PhantomData<a::B<C, 4>> }, BigInt([4, 0, 0, 0])])",
        "1_u8 2n 3 4", "BigUint64Array(4) [ 1n, 2n, 3n, 4n ]", "[]uint64{1, 2, 3, 4}",
        "[{value:1} {value:2} {value:3} {value:4}]", "[1, 2, 3, 4]~", "F(1), F(2), F(3), F(4)",
        "array([1, 2, 3, 4], dtype='>u4')",
        "[F { v: 1, _phantom: () }, F(2, PhantomData<fn() -> (F, G)>), 3, 4]"})
    expect_read({{"a.txt", text, "4x1x1: 1 2 3 4"}, {"-", text, "4x1x1: 1 2 3 4"}});
  for (const char* text : {"[1 2]\n[3 4]", "[1,2]\r\n[3,4]\r\n", "[[1 2]\n [3 4]]", "{{1, 2}, {3, 4}}",
                           "(1, 2),\n(3, 4),", "f(x),g(x)\n1,2\n3,4\n",
                           "[EF([1, 2]), Ext {\n value: [\n 3,\n 4,\n ],\n _phantom: PhantomData<X>,\n }]"})
    expect_read({{"a.txt", text, "2x2x1: 1 2 3 4"}});
  expect_read({{"-",
                "[BigInt([1, 0, 0, 2])]",
                "1x1x1: 12554203470773361527671578846415332832204710888928069025793",
                {.type = FieldId::bn254}}});
}

TEST(Reader, GuessesNothingOfAPrintedList) {
  expect_refused({{"-", "[1 2 ... 9]", "left out"},
                  {"-", "[ 1n, 2n,\n ... 98 more items ]", "left out"},
                  {"-", "vec![0; 4]", "a semicolon"},
                  {"-", "[1, 2; 3, 4]", "a semicolon"},
                  {"-", "[1 234, 5]", "no comma after its first item"},
                  {"-", "F(1, 7)\nF(2, 7)", "'F' holds several values"},
                  {"-", "[Fq2 { c0: 1, c1: 2 }]", "'c0:' is no known label"},
                  {"-", "[Some(1), None]", "missing value"},
                  {"-", "[F::neg(1)]", "may be a function"},
                  {"-", "F(1) F(2)\nF(3) F(4)", "may be rows"},
                  {"-", "[Fr { v: [1, 0, 0, 0] }]", "or the words of one", {.type = FieldId::bn254}},
                  {"-", "[Fr([1, 0, 0, 0, 0, 0, 0, 0])]", "or the words of one", {.type = FieldId::bn254}},
                  {"-", "[BigUint { data: [5, 1] }]", "or the words of one"},
                  {"-", "[Array(4), Array(4)]", "its length"},
                  {"-", "[]fr.Element{{1, 0, 0, 0}}", "line 1"},
                  {"-", "[F()]", "holds no value"},
                  {"-", "[Mod[1, 7]]", "stands before a list"},
                  {"-", "[1, 2)", "expected ',' or ']'"},
                  {"-", "[1]\n[]", "length 0"},
                  {"-", "[]\n[1]", "line 2"},
                  {"-", "[[[1]]]\n[[[2]]]", "nest past the limit"},
                  {"-", "[1_000u65]", "not an integer"},
                  {"-", "1 2]", "'2]' is not an integer"},
                  {"-", "[BigInt([0, 1, 0, 0])]", "'18446744073709551616' is not below"},
                  {"-", "[BigInt([1, 2, 3])]", "four words", {.type = FieldId::bn254}},
                  {"-", "[Scalar([1, 2, 3, 4])]", "or the words of one", {.type = FieldId::bn254}},
                  {"a.txt", "let a = vec![1, 2];", "skipped as a title"}});
  std::string nested;
  for (int i = 0; i < 100'000; ++i) nested += "F(";
  expect_refused({{"a.json", nested, "names nest past the limit"}});
}

TEST(Reader, HoldsResiduesToTheirModulus) {
  const ReadOptions mod17{Residues{17}};
  ReadOptions reducing = mod17;
  reducing.excess = Excess::reduce;
  expect_read({{"-", "-1 0 16", "3x1x1: 16 0 16", mod17},
               {"-", "17 -18 1" + std::string(200, '0'), "3x1x1: 0 16 16", reducing},
               {"a.bin", "\x13\0\0\0\0\0\0\0"s, "1x1x1: 2", reducing}});
  expect_refused({{"-", "17", "not below the modulus 17", mod17},
                  {"a.bin", "\x11\0\0\0\0\0\0\0"s, "not below the modulus 17", mod17}});
}

TEST(Reader, TakesItsShapeFromTheFileOrTheOptions) {
  expect_read({
      {"-", "[[1,2,3],[4,5,6]]", "2x3x1: 1 2 3 4 5 6"},
      {"-", "[(1,2,3),(4,5,6)]", "3x2x1: 1 2 3 4 5 6", {.layout = Layout::columns}},
      {"-", "[[[1,2],[3,4],[5,6]]]", "1x3x2: 1 2 3 4 5 6"},
      {"-", "[[[1,2],[3,4],[5,6]]]", "3x1x2: 1 2 3 4 5 6", {.layout = Layout::columns}},
      {"-", "[[1,2],[3,4],[5,6]]", "3x1x2: 1 2 3 4 5 6", {.layout = Layout::columns, .degree = 2}},
      {"-", "[[1,2],[3,4],[5,6]]", "1x3x2: 1 2 3 4 5 6", {.columns = 3, .degree = 2}},
      {"-", "[[1,2,3,4]]", "1x2x2: 1 2 3 4", {.degree = 2}},
      {"-", "[1,2,3,4,5,6]", "3x2x1: 1 2 3 4 5 6", {.columns = 2, .rows = 3}},
      {"-", "1\n2\n3\n4\n", "1x4x1: 1 2 3 4", {.flat_columns = whole_list}},
      {"-", "[[1],[2]]", "2x1x1: 1 2", {.flat_columns = whole_list}},
      {"a.csv", "a;b\r\n1;2\r\n;\r\n3;4\r\n", "2x2x1: 1 2 3 4"},
      {"a.csv", "a,b,\n1,2,\n3,4,\n", "2x2x1: 1 2 3 4"},
      {"-", "1\t\t2\n123456789\t4\n", "2x2x1: 1 2 123456789 4"},
      {"-", "\1\0\0\0\0\1\0\0"s, "1x2x1: 1 256", {.type = FieldId::babybear, .columns = 2}},
  });
  expect_refused({
      {"-", "[[1,2],[3,4]]", "rows of 2 entries, not 4; check columns", {.columns = 4}},
      {"-", "[[[1,2]]]", "entries of 2 elements, not 3; check degree", {.degree = 3}},
      {"-", "[[1,2,3]]", "rows of 3 elements", {.degree = 2}},
      {"-", "[1,2,3]", "no whole number of rows of 2", {.columns = 2}},
      {"-", "[1,2]", "no whole number", {.columns = uint64_t{1} << 63, .degree = 2}},
      {"-", "[1,2]", "rows 4 contradicts standard input, which has 2 rows", {.rows = 4}},
  });
}

// The expected residues are Python's.
TEST(Reader, ReducesAndLeavesMontgomeryForm) {
  expect_read({
      {"-", "18446744069414584321 -18446744069414584322 -0", "3x1x1: 0 -1 0", {.excess = Excess::reduce}},
      {"-", "1" + std::string(200, '0'), "1x1x1: 6821203902800066112", {.excess = Excess::reduce}},
      {"-",
       "0x" + std::string(100, 'f'),
       "1x1x1: 7011284621462184582309458565231408752241404514059632556798117083225507031991",
       {.type = FieldId::bn254, .excess = Excess::reduce}},
      {"-", std::string(500, '0') + "7", "1x1x1: 7"},
      {"a.bin",
       "\xff\xff\xff\xff",
       "1x1x1: 268435453",
       {.type = FieldId::babybear, .excess = Excess::reduce}},
      {"a.bin",
       std::string(32, '\xff'),
       "1x1x1: 6350874878119819312338956282401532410528162663560392320966563075034087161850",
       {.type = FieldId::bn254, .excess = Excess::reduce}},
      {"a.bin",
       std::string(32, '\xff'),
       "1x1x1: 10920338887063814464675503992315976177888879664585288394250266608035967270909",
       {.type = FieldId::bls12_381, .excess = Excess::reduce}},
      {"-", "[268435454, 805306362]", "2x1x1: 1 3", {.type = FieldId::babybear, .form = Form::montgomery}},
      {"a.bin", "\xff\xff\xff\xff\0\0\0\0"s, "1x1x1: 1", {.form = Form::montgomery}},
  });
}

TEST(Reader, NamesThePlaceAndCauseOfDamage) {
  expect_refused({
      {"a.json", "[1,\n 18446744069414584321]",
       "a.json: line 2, column 2: '18446744069414584321' is not below"},
      {"a.json", "[" + std::string(90, '9') + "]", "is not below the goldilocks prime"},
      {"a.json", "[1.8446744069414584e19]", "exponent form"},
      {"a.json", "[1,null]", "column 4: 'null' stands for a missing value"},
      {"a.json", "[1,,2]", "column 4: a value is empty"},
      {"a.json", "[1, 2 3]", "expected ',' or ']' before '3'"},
      {"a.json", R"(["1","2)", "cut short"},
      {"a.json", "[[1],[2]", "cut short"},
      {"a.json", "[[1,2],[3]]", "column 8: this array has length 1, but the first has 2"},
      {"a.json", "[[1],2]", "an element stands among arrays"},
      {"a.json", "[1,[2]]", "an array stands among elements"},
      {"a.json", "[[],[1]]", "empty"},
      {"a.json", "[1][2]", "follows the end of the list"},
      {"a.json", R"({"a": [1]})", "JSON object"},
      {"a.json", "[]", "holds no elements"},
      {"a.json", "", "holds no elements"},
      {"a.json", std::string(100'000, '['), "nest past the limit of 3"},
      {"a.txt", std::string(limits::number_length + 1, '0'), "past the limit of 10000 characters"},
      {"a.txt", "1\n12x4\n", "line 2, column 1: '12x4' is not an integer"},
      {"a.txt", "1\rff\r", "line 2, column 1: 'ff' is not a decimal integer; a hexadecimal one needs 0x"},
      {"a.txt", "0x\n", "'0x' is not an integer"},
      {"a.txt", "1 2 3\n4\n", "line 2, column 1: this row has length 1"},
      {"a.txt", "1\t\t3\n\t5\t6\n", "a cell between tabs is empty"},
      {"a.txt", "\u22125\n1\n2\n3\n4\n", "line 1, column 1"},
      {"a.csv", "1,,2\n3,,4\n", "line 1, column 3: a cell is empty"},
      {"a.csv", ",a\n0,5\n", "line 1"},
      {"a.csv", "a,b\n1,\n2,\n", "line 2, column 1: a cell is empty, under the header"},
      {"a.tsv", "a\tb\n1\t\n2\t\n", "line 2, column 1: a cell is empty, under the header"},
      {"a.csv", "NaN\n1\n", "missing value"},
      {"a.csv", "1\n#N/A\n2\n", "line 2, column 1: '#N/A' stands for a missing value"},
      {"a.csv", "\"1,234\"\n", "no separators"},
      {"a.csv", "1\ntotal\n", "line 2"},
      {"-", "value\n1\n", "a header is skipped only in a file named .csv, .tsv or .txt"},
      {"a.txt", "\xff\xfe\x31\0\n\0"s, "UTF-16"},
      {"a.json", "\xfe\xff\0[\0\x31\0]"s, "UTF-16"},
      {"a.csv", "1\0,\0\x32\0\n\0"s, "UTF-16"},
      {"a.bin", std::string(32, '1'), "holds only text"},
      {"a.bin", "0123456789ab", "12 bytes, which are no whole number of 8-byte"},
      {"a.bin", "\0\0\0\0\1\0\0\x78"s, "element 1 is 2013265921", {.type = FieldId::babybear}},
      {"a\n\x1b[2J.json", "[\x1b]", R"(a\n\u001b[2J.json: line 1, column 2: '\u001b')"},
  });
}

TEST(Reader, SkipsNoLineThatMayHoldData) {
  for (const char* text : {"a,b,c\nabout 1,2,3\n4,5,6\n",
                           "l0,20\n30,40\n",
                           "x;7\n1;2\n",
                           "poly: 1 2\n5 6\n",
                           "a = 5\n6\n",
                           "a3f09c11\n10\n",
                           "1,2\n#SPILL!,4\n",
                           "1,2\n#NV,4\n",
                           "1,2\n####,4\n",
                           "#DIV/0!\n1\n",
                           "1 2\n#### 3\n",
                           "1\n####\n2\n",
                           "1 2 #SPILL!",
                           "1\n#SAKNAS\n",
                           "x0:5\n7\n",
                           "F(1)\nF(2)\n3\n4\n",
                           "NTT(1024)\n1\n",
                           "l0 20\n30 40\n",
                           "l23456789\n1\n",
                           "ff\n10\n",
                           "F::ONE\n2\n",
                           "p-1\n2\n",
                           "l23\n4\n",
                           "row1:12 2\n3 4\n",
                           "x = {5}\n6\n",
                           "x => 5\n6\n",
                           "Fr(12345678) Fr(7)\n6\n",
                           "x: 1_000\n6\n",
                           "l0,20n\n6,7\n",
                           "   col a  col b\n0  1  2\n",
                           "   a  b\n0  5  6\n1  7  8\n"}) {
    EXPECT_TRUE(refuses([&] { std::ignore = File{"a.txt", text}.read(); }, "line ")) << escape(text);
  }
  expect_read({{"a.txt", "Trace of run 4\n1\n2\n", "2x1x1: 1 2"},
               {"a.txt", "Made at 12:30:05\n1\n2\n", "2x1x1: 1 2"},
               {"a.txt", "#####\n# Trace\n#####\n1 # NOTE!\n2 ###\n", "2x1x1: 1 2"},
               {"a.tsv", "x0\tx1\n1\t2\n3\t4\n", "2x2x1: 1 2 3 4"},
               {"a.txt", "# 2 rows, made on day 3\n1\n2\n", "2x1x1: 1 2"}});
}

TEST(Reader, TakesNoOtherKindOfFileForElements) {
  const std::string padding(8, 0);
  expect_refused({{"-", "\x1f\x8b\x08\0\0\0\0\0"s + padding, "gzip"},
                  {"a.bin", "\x28\xb5\x2f\xfd\0\0\0\0"s + padding, "zstd"},
                  {"-",
                   "\xfd"
                   "7zXZ\0\0\0"s +
                       padding,
                   "xz"},
                  {"-", "BZh51AY&SY\0\0\0\0\0\0"s, "bzip2"},
                  {"-", "\xff\xfe\0\0001\0\0\0 \0\0\0002\0\0\0"s, "UTF-32"},
                  {"-", "PK\3\4\0\0\0\0"s + padding, "zip"},
                  {"a.log", "\x1b[33m1\x1b[39m\n\x1b[33m2345\x1b[0m", "is not an integer"},
                  {"a.log", "1\n2\n3\n4\n"s + padding, "zero bytes"},
                  {"a.pkl", "\x80\x04\x95\0\0\0\0\0"s, "pickle"},
                  {"a.hex", "00000010\n", "hex or text"},
                  {"a.dat", "1\0\n\0002\0\n\0003\0\n\0004\0\n\0"s, "UTF-16"}});
  expect_read({{"-", "\x1f\x8b\x08\0\0\0\0\0"s, "1x1x1: 559903", {.format = Format::bin}}});
}

TEST(Reader, GivesNoticeOfATitleThatItSkipped) {
  EXPECT_EQ((File{"a.csv", "Title\nx,y\n1,2\n"}.open().notices),
            std::vector{"a.csv: skipped the title or header, down to 'x,y'"s});
  EXPECT_TRUE((File{"a.csv", "# note\n12,345\n0,0\n"}.open().notices.empty()));
}

TEST(Reader, RefusesASeparatorThatMayBePartOfANumber) {
  for (const char* text :
       {"1,048,576", "1,048,576\n2,097,152\n", "1,234\n5,678\n", "1,5;2,5", "12,345\t1,200", "1,5 2,5",
        "[1,000, 2,000]", "[12,045]", "[1,234, 5,678]", "1 048 576", "[1 048 576]", "100 000\n200 000\n"})
    expect_refused({{"a.txt", text, "may be part of a number"}});
  expect_refused({{"a.csv", "12,045\n", "may be part of a number"},
                  {"a.csv", "value\n1,234\n5,678\n", "may be part of a number"}});
  expect_read({{"a.txt", "1,2,345", "3x1x1: 1 2 345"},
               {"a.txt", "1, 234", "2x1x1: 1 234"},
               {"a.csv", "1,234\n5,678\n", "2x2x1: 1 234 5 678"},
               {"a.json", "[1,234]", "2x1x1: 1 234"}});
  EXPECT_TRUE(refuses([] { split_list("1,048,576"); }, "may be part of a number"));
}

TEST(Reader, RefusesALiteralThatItsLanguageReadsAsAnotherNumber) {
  for (const char* text :
       {"{010, 011}", "{1, 2, 010}", "[010ULL]", "010u", "[]uint64{1, 010}", "[F(010)]", "{0_10}"})
    expect_refused({{"-", text, "octal"}});
  expect_refused({{"-", "{-1ULL}", "wraps around"}, {"-", "[np.uint32(-1)]", "wraps around"}});
  expect_read({{"-", "{0, 10, 0x010}", "3x1x1: 0 10 16"}, {"-", "010\n011", "2x1x1: 10 11"}});
}

TEST(Reader, TakesOnlyKnownTypesAroundAValue) {
  for (const std::string name : {"Inv", "Neg", "inv", "Sqrt", "F::from_raw", "Fr::new_monty", "Mont", "A"})
    expect_refused({{"-", "[" + name + "(3)]", "is no known type"}});
  for (const std::string name :
       {"F", "Fp", "Fq", "Fr", "Felt", "BFieldElement", "BigInt", "Goldilocks", "BabyBear::new"})
    expect_read({{"-", "[" + name + "(3)]", "1x1x1: 3"}});
}

TEST(Reader, TakesNoHexWordForADecimalNumber) {
  const ReadOptions wide{.type = FieldId::bn254}, as_hex{.type = FieldId::bn254, .format = Format::hex};
  const std::string sixteen = std::string(62, '0') + "10", little_sixteen = "10" + std::string(62, '0');
  expect_refused({{"-", sixteen, "may be a word in hex", wide},
                  {"-", "[\"" + sixteen + "\"]", "may be a word in hex", wide}});
  expect_read({{"-", "[\"" + little_sixteen + "\", \"" + little_sixteen + "\"]", "2x1x1: 16 16", as_hex},
               {"-", sixteen.substr(1), "1x1x1: 10", wide},
               {"-", sixteen, "1x1x1: 10"}});
}

TEST(Reader, FindsTheFirstExcessOfALargeFileInEveryField) {
  for (const Field& field : fields) {
    Matrix matrix({.type = field.id, .rows = (size_t{7} << 20) / field.element_bytes});
    const uint64_t place = matrix.shape().rows / 2 + 1;
    matrix.set(place - 1, field.modulus - 1);
    EXPECT_EQ(find_non_canonical(field.id, matrix.bytes()), std::nullopt);
    matrix.set(place, field.modulus);
    matrix.set(matrix.shape().rows - 1, Uint256{} - 1);
    EXPECT_EQ(find_non_canonical(field.id, matrix.bytes()), place);
  }
}

TEST(Source, MapsAFileAndNeverChangesIt) {
  const ScratchFolder folder;
  std::ofstream(folder / "a.bin") << '\5' << std::string((1 << 20) - 1, 0);
  const Source source = Source::open(folder / "a.bin");
  Matrix matrix = open_matrix(source, {}).read();
  EXPECT_EQ(matrix.bytes().data(), source.bytes().data());
  matrix.set(0, 9);
  EXPECT_EQ(contents_of(folder / "a.bin")[0], 5);
  EXPECT_TRUE(refuses([&] { Source::open(folder / "none"); }, "No such file"));
  EXPECT_TRUE(refuses([&] { Source::open(folder / "."); }, "Is a directory"));
}

TEST(Source, ReadsAPipeToItsEnd) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const std::string contents = std::string(5'000'000, 'a') + "end";
  const std::jthread writer([&] { std::ofstream(folder / "pipe") << contents; });
  EXPECT_TRUE(Source::open(folder / "pipe").text() == contents);
}

TEST(Number, ReadsCountsElementsAndLists) {
  EXPECT_EQ(parse_count("2^20"), 1048576);
  EXPECT_EQ(parse_count("0x10"), 16);
  EXPECT_EQ(parse_count("18446744073709551615"), UINT64_MAX);
  for (const char* text : {"", "-1", "1e6", "3^2", "2^", "2^64", "18446744073709551616", "1 2"}) {
    EXPECT_TRUE(refuses([&] { parse_count(text); }, quote(text)));
  }
  EXPECT_EQ(ElementScanner(FieldId::koalabear).parse("-0x1"), 2130706432);
  EXPECT_TRUE(
      refuses([] { std::ignore = ElementScanner(FieldId::koalabear).parse("2130706433"); }, "not below"));
  EXPECT_EQ(split_list("[1, -2,3]"), (std::vector<std::string_view>{"1", "-2", "3"}));
  EXPECT_TRUE(refuses([] { split_list("1,,2"); }, "value 2"));
}

TEST(Escape, KeepsAMessageToOneShortLine) {
  EXPECT_EQ(escape("caf\u00e9\t\u202e\xff\xc2\x9b"), "caf\u00e9\\t\\u202e\\xff\\u009b");
  EXPECT_EQ(escape("\u00e9\u00e9\u00e9\u00e9\u00e9\u00e9", 10), "\u00e9\u00e9...\u00e9");
  EXPECT_LT(quote(std::string(1'000'000, 'x')).size(), 100);
}

}  // namespace
}  // namespace zkgpu::io
