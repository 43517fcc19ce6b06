// Mistakes that are made in several places, or that only look like slips in the text.

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class WiderSuspects : public Workspace {
 protected:
  // The body starts at line 3.
  Json mistakes_in(const std::string& body) const {
    write("main.c", "#include <stdio.h>\nint main(void) {\n" + body + "\nreturn 0;\n}\n");
    return check("suite.yaml --show-hidden main.c")["mistakes"];
  }
  Json fix_for(const std::string& body) const { return mistakes_in(body)[0]["fix"]["after"]; }
  void expect_bands() const {
    write("suite.yaml", R"(cases:
  - {name: a, input: [9], stdout: "high\n"}
  - {name: b, input: [8], stdout: "high\n"}
  - {name: c, input: [6], stdout: "middle\n"}
  - {name: d, input: [5], stdout: "middle\n"}
  - {name: e, input: [3], stdout: "low\n"}
  - {name: f, input: [1], stdout: "none at all\n"})");
  }
};

TEST_F(WiderSuspects, TiesThatEveryTestLeavesOutAreOneFix) {
  expect_bands();
  const Json mistake = mistakes_in(R"(int n; scanf("%d", &n);
if (n > 8)
  puts("high");
else if (n > 5)
  puts("middle");
else if (n > 3)
  puts("low");
else puts("none at all");)")[0];
  EXPECT_EQ(mistake["fix"]["after"],
            "if (n >= 8)\n  puts(\"high\");\nelse if (n >= 5)\n  puts(\"middle\");\nelse if (n >= 3)");
  EXPECT_EQ(mistake["suspects"][0]["reason"],
            "Check the comparison `n > 8`. The same small change, here and on lines like it, makes all 6 "
            "cases pass.");
}

TEST_F(WiderSuspects, AMovedPointIsWrittenAsAPersonWould) {
  write("suite.yaml",
        "cases: [{name: a, input: [100], stdout: '7.00'}, {name: b, input: [30], stdout: '2.10'}]");
  EXPECT_EQ(fix_for("int n; scanf(\"%d\", &n);\ndouble tax = n * 0.7;\nprintf(\"%.2f\", tax);"),
            "double tax = n * 0.07;");
}

TEST_F(WiderSuspects, AListIsNotCalledANumberNorAMethodAValue) {
  write("suite.yaml",
        "cases: [{name: a, call: 'f([7, 8])', returns: [7, 8]}, {name: b, call: 'f([9])', returns: [9]}]");
  const auto reason_for = [&](const std::string& loop) {
    write("main.py", "def f(xs):\n    ys = []\n    " + loop + "\n    return ys\n");
    return check("suite.yaml main.py")["mistakes"][0]["suspects"][0]["reason"].get<std::string>();
  };
  EXPECT_THAT(reason_for("for x in xs:\n        ys.extend(x)"),
              HasSubstr("Check that `extend` is the method that you mean"));
  EXPECT_THAT(reason_for("for i in xs:\n        ys.append(xs[i] + 0 * xs[i - 1])"),
              HasSubstr("Check what a loop over `xs` goes through"));
}

TEST_F(WiderSuspects, ARowOfIfsGetsItsElses) {
  expect_bands();
  EXPECT_EQ(fix_for(R"(int n; scanf("%d", &n);
if (n >= 8) puts("high");
if (n >= 5) puts("middle");
if (n >= 3) puts("low");
else puts("none at all");)"),
            "else if (n >= 5) puts(\"middle\");\nelse if (n >= 3) puts(\"low\");");
}

TEST_F(WiderSuspects, ALastElseIsAdded) {
  expect_bands();
  const Json mistake = mistakes_in(R"(int n; scanf("%d", &n);
if (n >= 8) puts("high");
else if (n >= 5) puts("middle");
else if (n >= 3) puts("low");)")[0];
  EXPECT_EQ(mistake["fix"]["after"], "else if (n >= 3) puts(\"low\");\nelse printf(\"none at all\\n\");");
  EXPECT_EQ(mistake["suspects"][0]["line"], 7);
}

TEST_F(WiderSuspects, AnIfThatTookNoBranchIsAGuess) {
  write("suite.yaml", R"(cases:
  - {name: a, input: [9], stdout: "9 is high\n"}
  - {name: b, input: [1], stdout: "1 is 7 short\n"}
  - {name: c, input: [3], stdout: "3 is 5 short\n"})");
  const Json suspect = mistakes_in(
      "int n; scanf(\"%d\", &n);\nif (n >= 8)\n  printf(\"%d is high\\n\", n);")[0]["suspects"][0];
  EXPECT_EQ(suspect["line"], 6);
  EXPECT_EQ(suspect["reason"],
            "Only a guess. The `if` just before this line has no `else`, and none of its tests was true.");
}

TEST_F(WiderSuspects, CopiesOfAWrongLiteralAreOneFix) {
  write("suite.yaml", R"(cases:
  - {name: a, input: [1 2], stdout: "2\n"}
  - {name: b, input: [4 3], stdout: "4\n"})");
  EXPECT_EQ(fix_for(R"(int a, b; scanf("%d", &a); scanf("%d", &b);
if (a > b) printf("%d", a);
else printf("%d", b);)"),
            "if (a > b) printf(\"%d\\n\", a);\nelse printf(\"%d\\n\", b);");
}

TEST_F(WiderSuspects, TheNumberOfTheExampleBecomesAVariable) {
  write("suite.yaml", R"(cases:
  - {name: a, input: [5], stdout: "15 25\n"}
  - {name: b, input: [3], stdout: "6 9\n"}
  - {name: c, input: [7], stdout: "28 49\n"}
  - {name: d, input: [2], stdout: "3 4\n"})");
  EXPECT_EQ(fix_for(R"(int n, sum = 0; scanf("%d", &n);
for (int i = 1; i <= 5; i++) sum += i;
int square = n * 5;
printf("%d %d\n", sum, square);)"),
            "for (int i = 1; i <= n; i++) sum += i;\nint square = n * n;");
}

TEST_F(WiderSuspects, ALetterIsAddedToAListAndALineIsReadWhole) {
  write("suite.yaml", R"(cases:
  - {name: a, input: [abc], stdout: "3\n"}
  - {name: b, input: [add], stdout: "3\n"}
  - {name: c, input: [x dab], stdout: "3\n"})");
  const auto program = [](const std::string& format, const std::string& more) {
    return "char s[20]; int n = 0;\nscanf(\"" + format + "\", s);\nfor (int i = 0; s[i]; i++)\n" +
           "if (s[i] == 'a' || s[i] == 'b' || s[i] == 'c'" + more + ")\nn++;\nprintf(\"%d\\n\", n);";
  };
  EXPECT_EQ(fix_for(program("%[^\\n]", "")), "if (s[i] == 'a' || s[i] == 'b' || s[i] == 'c' || s[i] == 'd')");
  EXPECT_EQ(fix_for(program("%s", " || s[i] == 'd'")), "scanf(\"%[^\\n]\", s);");
}

TEST_F(WiderSuspects, ASeparatorThatIsMostlyRightIsNotBlamed) {
  write("suite.yaml", R"(cases:
  - {name: a, input: [3], stdout: "1 2 3\n"}
  - {name: b, input: [4], stdout: "1 2 3 4\n"}
  - {name: c, input: [2], stdout: "1 2\n"}
  - {name: d, input: [5], stdout: "1 2 3 4 5\n"})");
  const Json mistake = mistakes_in(R"(int n; scanf("%d", &n);
for (int i = 0; i < n; i++) {
  printf("%d", i + 1);
  if (i != 9)
    printf(" ");
}
printf("\n");)")[0];
  EXPECT_EQ(mistake["fix"]["after"], "  if (i != n - 1)");
}

TEST_F(WiderSuspects, ALineThatPrintsOnlyAValueHasNoSlip) {
  write("suite.yaml", R"(cases: [{name: a, input: ["one: two"], stdout: "one: two"}])");
  const Json suspect = mistakes_in(R"(int c;
while ((c = getchar()) != '\n')
  if (c == ' ' || c >= 'a')
    putchar(c);)")[0]["suspects"][0];
  EXPECT_TRUE(suspect["weak"] == true || suspect["line"] == 5) << suspect;
}

TEST_F(WiderSuspects, AWrongWordIsOneMistakeWhereSpacingIsIgnored) {
  write("suite.yaml", R"(ignore: [spacing]
cases: [{name: a, input: [1], stdout: "The mark is B today\n"}])");
  const Json found = mistakes_in(R"(int n; scanf("%d", &n); printf("The mark is %c today\n", 'G' + n * n);)");
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["message"],
            R"(Your program printed "The mark is H today" where "The mark is B today" was expected.)");
}

}  // namespace
}  // namespace grader::test
