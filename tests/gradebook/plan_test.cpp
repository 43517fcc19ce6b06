#include "gradebook/plan.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

std::string fault_in_term(const std::string& yaml) {
  return complaint_of([&] { read_term_plan(parse_yaml(yaml, "term.yaml")); });
}

TEST(TermPlan, AnErrorHasItsLineAndItsRemedy) {
  const std::string one = "assignments:\n  - {name: lab1, results: a}\n";
  EXPECT_EQ(fault_in_term(one), "none");
  EXPECT_THAT(fault_in_term(""), HasSubstr("\"assignments\" is missing; add a line such as"));
  EXPECT_EQ(fault_in_term(one + "late_days: 2"),
            "term.yaml:3: unknown key \"late_days\"; did you mean \"late-days\"?");
  EXPECT_EQ(fault_in_term(one + "late-days: 1.5"),
            "term.yaml:3: \"late-days\" is \"1.5\"; write a whole number from 0 to 365");
  EXPECT_EQ(fault_in_term(one + "  - {name: lab1, results: b}"),
            "term.yaml:3: duplicate assignment \"lab1\"; rename one of them");
  EXPECT_EQ(fault_in_term(one + "students:\n  ada: {excused: lab2}"),
            "term.yaml:4: \"lab2\" is not known here; did you mean \"lab1\"?");
  EXPECT_EQ(fault_in_term(one + "students:\n  ada: {also: a}\n  bo: {also: a}"),
            "term.yaml:5: \"a\" is already a name of \"ada\"; give each name once");
  EXPECT_EQ(fault_in_term(one + "students:\n  ada: {also: bo}\n  bo: {extra-days: 1}"),
            "term.yaml:4: \"bo\" has an entry of their own; say all about one student under one name");
  EXPECT_THAT(fault_in_term("assignments: [{name: a, results: a, weight: 0}]"),
              HasSubstr("no assignment counts"));
}

}  // namespace
}  // namespace grader::test
