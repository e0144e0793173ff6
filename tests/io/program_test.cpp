#include "engine/io/documents/program_json.hpp"

#include "tests/io/files.hpp"

namespace zkgpu::io {
namespace {

ConstraintProgram program_with(
    const std::string& members,
    const std::string& opening = R"("version": 1, "field": "babybear", "columns": 2)") {
  return read_program(Source::from_memory("p.json", "{" + opening + ", " + members + "}"));
}

TEST(Program, IsReadWithEveryKindOfTerm) {
  using enum ProgramTerm::Kind;
  using enum ProgramNode::Operation;
  const ConstraintProgram program = program_with(
      R"("public_values": 1, "periodic": [[1, "0x10"]], "constraints": ["node[2]", "last_row", "transition"],
         "nodes": [["local[1]", "+", -1], ["next[0]", "-", "periodic[0]"], ["public[0]", "*", "first_row"]])");
  EXPECT_TRUE(program == ConstraintProgram({FieldId::babybear,
                                            2,
                                            1,
                                            {{1, 16}},
                                            {{{local, 1}, add, {constant, 2013265920}},
                                             {{next, 0}, subtract, {periodic, 0}},
                                             {{public_value, 0}, multiply, {first_row}}},
                                            {{node, 2}, {last_row}, {transition}}}));
}

TEST(Program, IsRefusedWhereItReadsWhatIsNotThere) {
  for (const auto& [node, message] : std::vector<std::pair<std::string, std::string>>{
           {R"-(["node[0]", "+", 1])-", "node 0 reads node 0, and there are 0 nodes before it"},
           {R"-([1, "+", "next[2]"])-", "reads column 2, and there are 2 columns"},
           {R"-([1, "+", "periodic[0]"])-", "there are 0 periodic columns"},
           {R"-([1, "+", "public[0]"])-", "there are 0 public values"},
           {R"-([1, "+", "local[4294967296]"])-", "is no term"},
           {R"-([1, "+", "first_row[0]"])-", "is no term"},
           {R"-([1, "+", 2013265921])-", "2013265921"},
           {R"-([1, "/", 2])-", "an operation is"},
           {R"-([1, "+ -", 2])-", "an operation is"},
           {R"-([1, "+"])-", "three parts"}})
    EXPECT_TRUE(refuses([&] { program_with(R"("constraints": [], "nodes": [)" + node + "]"); }, message));
  EXPECT_TRUE(refuses([] { program_with(R"("nodes": [], "constraints": ["node[0]"])"); },
                      "constraint 0 reads node 0"));
  EXPECT_TRUE(refuses([] { program_with(R"("nodes": [], "constraints": [], "periodic": [[1, 2, 3]])"); },
                      "not a power of two"));
}

TEST(Program, IsRefusedInAnotherVersionOrFieldOrPastALimit) {
  for (const auto& [opening, message] : std::vector<std::pair<std::string, std::string>>{
           {R"("version": 2, "new": 1)", "of version 1, and not 2"},
           {R"("version": 1, "field": "goldilocks", "columns": 1)", "babybear or koalabear"},
           {R"("version": 1, "field": "babybear", "columns": 0)", "needs a column"},
           {R"("version": 1, "field": "babybear", "columns": 1048577)", "past the limit"},
           {R"("version": 1, "field": "babybear", "columns": 1, "colour": 1)", "colour"}})
    EXPECT_TRUE(refuses([&] { program_with(R"("nodes": [], "constraints": [])", opening); }, message));
}

}  // namespace
}  // namespace zkgpu::io
