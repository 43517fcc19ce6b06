#include "explore/calls.hpp"

#include <re2/re2.h>

#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(NewCalls, KeepToTheRangesTheTypesAndTheSizeOfAnArray) {
  const Submission reference =
      submission_from({{"a.c", "int f(int a, double b, const int v[], int n) { return 0; }"}});
  const Suite suite = suite_from(R"yaml(cases:
    - {name: a, call: "f(1, 2, (int[]){3, 5, 9}, 3)", returns: 0, ranges: {a: [-9, -5]}}
    - {name: b, call: "f(1, 4, (int[]){4, 6, 7}, 3)", returns: 0, ranges: {a: [-9, -5]}})yaml");
  const std::vector<Case> made = new_calls(suite.cases, reference, {}, 1, 50);
  EXPECT_EQ(made.size(), 50);
  for (const Case& each : made) {
    const std::string call = each.snippet.value_or(Snippet{}).text;
    EXPECT_TRUE(RE2::FullMatch(call, R"(f\(-[5-9], [2-4]\.\d+, \(int\[\]\)\{[3-9], [3-9], [3-9]\}, 3\))"))
        << call;
  }
}

}  // namespace
}  // namespace grader::test
