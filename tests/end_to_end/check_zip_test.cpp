#include "support/workspace.hpp"

namespace grader::test {
namespace {

using CheckOfAZip = Workspace;

TEST_F(CheckOfAZip, FindsTheProgramInIt) {
  one_case(R"(stdout: "4\n")");
  write("Lab/main.py", "from parts import twice\nprint(twice(2))\n");
  write("Lab/parts.py", "def twice(n): return 2 * n\n");
  write("__MACOSX/Lab/main.py", "litter(\n");
  write("notes.txt", "No program.\n");
  must("zip -qr lab.zip Lab __MACOSX && zip -q outer.zip lab.zip && zip -q notes.zip notes.txt && rm -r Lab");
  EXPECT_EQ(verdict("suite.yaml lab.zip"), "pass");
  EXPECT_EQ(verdict("suite.yaml outer.zip"), "pass");
  EXPECT_THAT(shell("grader check suite.yaml notes.zip").errors,
              HasSubstr("notes.zip: this holds no source"));
  EXPECT_THAT(shell("grader check suite.yaml lab.zip notes.txt").errors,
              HasSubstr("give one zip, or only files"));
  write("damaged.zip", read("lab.zip").substr(0, 20));
  EXPECT_EQ(shell("grader check suite.yaml damaged.zip").status, 2);
}

}  // namespace
}  // namespace grader::test
