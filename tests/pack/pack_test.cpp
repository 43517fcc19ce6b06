#include "pack/pack.hpp"

#include "suite/notation.hpp"
#include "suite/writer.hpp"
#include "support/values.hpp"
#include "toolchain/toolchain.hpp"

namespace grader::test {
namespace {

std::string packed(PackKind kind, const Suite& suite) {
  return suite_yaml(suite_for_pack(kind, suite), bundled_languages());
}

TEST(Packing, KeepsAllThatAVerdictDependsOn) {
  Suite suite = suite_from(
      "reference: m.c\nrand: msvc\ntolerance: 0.1\nfiles: {a: b}\ncases: [{name: a, input: [4, 0, 100], "
      "rand: [7], exit: 0}]",
      {{"m.c", ""}});
  Case& wanted = suite.cases[0];
  wanted.expected = parse_notation("<<4>>\n<<0>>\nTotal: 4\n");
  wanted.may_raise = true;
  const Suite pack = suite_from(packed(PackKind::student, suite));
  wanted.form = Case::Form::transcript;
  EXPECT_THAT(pack.cases.at(0).input, ElementsAre("4", "0", "100"));
  EXPECT_TRUE(without_whereabouts(pack).cases == without_whereabouts(suite).cases);
}

TEST(Packing, GivesStudentsNothingOfAHiddenCase) {
  const Suite suite = suite_from(
      "files: {a: CANARY}\nhidden: true\ncases: [{name: h, stdout: CANARY}, {name: a, hidden: false, files: "
      "{a: b}, stdout: x}]");
  EXPECT_THAT(packed(PackKind::student, suite), Not(HasSubstr("CANARY")));
  EXPECT_EQ(suite_from(packed(PackKind::gradescope, suite)).cases.at(0).name, "h");
}

}  // namespace
}  // namespace grader::test
