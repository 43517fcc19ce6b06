#include "mark/marks.hpp"
#include "suite/writer.hpp"
#include "support/values.hpp"
#include "toolchain/toolchain.hpp"

namespace grader::test {
namespace {

constexpr const char* two_groups = R"yaml(groups:
  - {name: a, points: 40, cases: [{name: one, stdout: x}, {name: two, stdout: y, points: 3}]}
  - {name: b, points: 60, needs: a, hidden: true, constants: {N: 5}, cases: [{name: three, stdout: z}]}
cases: [{name: four, stdout: w}]
)yaml";

TEST(Groups, ShareTheirPointsAndScoreOnlyIfWhatTheyNeedHasPassed) {
  const Suite suite = suite_from(two_groups);
  EXPECT_EQ(marks_of(evidence_from(suite, {"x", "y", "z", "w"}), suite).score, 101);
  const Marks marks = marks_of(evidence_from(suite, {"no", "y", "z", "w"}), suite);
  EXPECT_EQ(marks.score, 31);
  EXPECT_EQ(marks.cases[2].basis, CaseMark::Basis::passed);
  EXPECT_THAT(marks.groups[1].unmet_needs, ElementsAre("a"));
}

TEST(Groups, CallsAndExactInputAreWrittenAsTheyWereRead) {
  for (const std::string yaml : {two_groups, R"yaml(cases:
    - {name: a, call: "f('a: b', [1])", returns: {1: [a, "2", null], b: {x, y}}, ranges: {n: [0, 1.5]}, private: true}
    - {name: b, code: "f()\n  g()", raises: E, stdin: "a\r\nb"}
    - {name: c, call: f(1), returns: {literal: "{(1, 2)}"}})yaml"}) {
    const Suite suite = suite_from(yaml);
    EXPECT_TRUE(without_whereabouts(suite_from(suite_yaml(suite, bundled_languages()))) ==
                without_whereabouts(suite))
        << suite_yaml(suite, bundled_languages());
  }
}

TEST(Groups, ThatCannotWorkAreRefusedWithTheirLine) {
  const std::string cases = "cases: [{name: x, stdout: x}]";
  for (const auto& [groups, complaint] : std::map<std::string, std::string>{
           {"{name: a, needs: b, " + cases + "}, {name: b, needs: a, cases: [{name: y, stdout: y}]}",
            "`needs` goes round in a cycle: a needs b needs a; remove one of those"},
           {"{name: board, needs: bord, " + cases + "}",
            "there is no group \"bord\"; did you mean \"board\"?"},
           {"{name: a}", "group \"a\" has no cases; add some under its `cases:`, or remove it"},
           {"{name: a, build: {student: a.c}, " + cases + "}",
            "this `build` takes the other files from the reference; give the suite a `reference:`"},
           {"{name: a, cases: [{name: x, call: f()}]}",
            "this case does not say what to expect; add `returns:`, or give the suite a `reference:`"}})
    EXPECT_EQ(complaint_of([&, &groups = groups] { suite_from("\ngroups: [" + groups + "]"); }),
              "s.yaml:2: " + complaint);
}

}  // namespace
}  // namespace grader::test
