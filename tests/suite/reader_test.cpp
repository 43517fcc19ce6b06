#include <fmt/format.h>

#include "support/values.hpp"
#include "text/unicode.hpp"

namespace grader::test {
namespace {

std::string complaint(const std::string& text) {
  return complaint_of([&] { suite_from(text); });
}

TEST(SuiteFile, ReadsTheSameHoweverItWasSaved) {
  const std::string clean = "cases:\n  - name: é\n    transcript: |\n      Name? <<a>>\n      Hi  \n";
  EXPECT_EQ(suite_from(clean).cases.at(0).expected.output, "Name? Hi  \n");
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + clean, replace_all(clean, "\n", "\r\n"), "\xFF\xFE" + saved_as("UTF-16LE", clean),
        "\xFE\xFF" + saved_as("UTF-16BE", clean), clean.substr(0, clean.size() - 1),
        std::string(R"({cases: [{name: é, transcript: "Name? <<a>>\nHi  \n"}]})")}) {
    EXPECT_TRUE(without_whereabouts(suite_from(saved)) == without_whereabouts(suite_from(clean)))
        << visible(saved);
  }
}

TEST(SuiteFile, TypesInputAsItIsWritten) {
  EXPECT_EQ(suite_from("cases: [{name: é, input: [010, no, 1e3, ~, null, '', 0x1F], stdout: ''}]")
                .cases.at(0)
                .input,
            (Strings{"010", "no", "1e3", "~", "null", "", "0x1F"}));
}

TEST(SuiteFile, ErrorsGiveFileLineAndRemedy) {
  EXPECT_EQ(complaint("cases:\n  - name: a\n    stdot: x\n"),
            "s.yaml:3: unknown key \"stdot\"; did you mean \"stdout\"?");
  EXPECT_EQ(complaint("cases:\n  - name: a\n    name: b\n"),
            "s.yaml:3: duplicate key \"name\", first on line 2; keep one of them");
  EXPECT_EQ(complaint("cases:\n  - {name: a, stdout: x}\n  - {name: a, stdout: x}\n"),
            "s.yaml:3: duplicate case name \"a\", first used at s.yaml:2; rename one of them");
  EXPECT_EQ(complaint("cases:\n  - name: \"a\n    stdout: x\n"),
            "s.yaml:2: a quote opens here and is never closed; add the closing quote");
  EXPECT_EQ(complaint("cases:\n  - name: a\n\tstdout: x\n"),
            "s.yaml:3: this line is indented with a tab; indent with spaces");
  EXPECT_EQ(complaint("rules: {min-functions: 3}\ncases: [{name: a, stdout: x}]"),
            "s.yaml:1: write `min-functions: {at-least: 3}`");
  EXPECT_EQ(
      complaint("cases: [{name: a, call: 'f(3', returns: 1}]"),
      "s.yaml:1: the brackets of \"f(3\" do not match; mend it, and put it in quotes if it has a comma");
  EXPECT_EQ(suite_from(R"y(cases: [{name: a, call: 'f("(\"[", '')'')', returns: 1}])y").cases.size(), 1);
  EXPECT_EQ(complaint("format: 2\nnew-key: 1\n"),
            "s.yaml:1: this suite has format 2, and this grader reads up to 1; install a newer grader");
  EXPECT_EQ(
      complaint("cases:\n  - name: a\n    transcript: |\n      ok\n      {{(}}\n"),
      "s.yaml:5: bad regex \"(\": missing ): (; mend it (RE2 syntax), or write {{'{{'}} if this is output");
  EXPECT_EQ(
      complaint("limits: {memory: 256}\n"),
      "s.yaml:1: \"memory\" is \"256\"; write a size with its unit, such as 64KB or 256MB, up to 64 GB");
  EXPECT_EQ(complaint("files: {../x: y}\n"),
            "s.yaml:1: \"../x\" is not inside the program's folder; use a name such as data.txt");
}

TEST(SuiteFile, RefusesWhatIsPastItsLimits) {
  EXPECT_EQ(complaint("cases: " + std::string(5000, '[')), "s.yaml:1: nested too deeply; keep to 32 levels");
  EXPECT_EQ(complaint("cases: &a [*a]"),
            "s.yaml:1: this alias stands inside the value that it names; write the value out");
  std::string laughs = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 30; ++i) laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}]\n", i, i - 1);
  EXPECT_TRUE(complaint(laughs).ends_with("aliases expand to more than 200000 values or 64 MB; use fewer"));
}

}  // namespace
}  // namespace grader::test
