#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Services : public Workspace {
 protected:
  void SetUp() override {
    write("suite.yaml",
          "cases: [{name: 'a # SKIP <&>', stdout: \"fine\\n\"}, {name: b, transcript: '{{(?s).*}}'}]");
    program(R"(cout << "\x1b[2J\xff]]>" << '\0' << "```\n::error::forged\nok 9\n##[error]forged\n";)");
  }
};

TEST_F(Services, JunitIsWellFormedWhileTheTextGoesToTheLog) {
  const Finished ran = shell("grader check suite.yaml main.cpp --report junit=report.xml");
  EXPECT_THAT(ran.out, HasSubstr("1 of 2 cases pass"));
  EXPECT_THAT(ran.out, Not(HasSubstr("\x1b")));
  EXPECT_EQ(trim(shell("xmllint --xpath 'concat(count(//testcase), count(//failure))' report.xml").out),
            "21");
}

TEST_F(Services, ProveReadsTheTap) {
  const std::string out =
      shell("grader check suite.yaml main.cpp --format tap >a.tap; prove --exec cat a.tap").out;
  EXPECT_THAT(out, HasSubstr("Failed 1/2 subtests"));
  EXPECT_THAT(out, Not(HasSubstr("Parse errors")));
}

TEST_F(Services, GithubGetsAnAnnotationAndNoForgedCommand) {
  const Strings lines =
      lines_of(shell("GITHUB_STEP_SUMMARY=summary grader check suite.yaml main.cpp --format github").out);
  ASSERT_TRUE(lines.front().starts_with("::stop-commands::"));
  EXPECT_EQ(lines[lines.size() - 2], "::" + lines.front().substr(17) + "::");
  EXPECT_TRUE(lines.back().starts_with("::error file=main.cpp,line=7,")) << lines.back();
  EXPECT_THAT(lines.back(), Not(HasSubstr("##[")));
  EXPECT_THAT(read("summary"), HasSubstr("````text"));
}

class Packs : public Workspace {
 protected:
  void SetUp() override {
    write("task/model.py", "# MODEL-SOURCE\nprint(input('Word? ')[::-1])\n");
    write("task/suite.yaml",
          "reference: model.py\ncases: [{name: open, input: [abc]}, {name: closed, hidden: true, input: "
          "[CANARY], points: 3}]");
    write("right.cpp",
          "#include <iostream>\nint main() { std::string s; std::cout << \"Word? \"; std::cin >> s; "
          "std::cout << std::string(s.rbegin(), s.rend()) << '\\n'; }");
  }

  [[nodiscard]] Json autograde(const std::string& prefix = "") const {
    must("cd autograder; " + prefix + " ./run_autograder");
    return Json::parse(read("autograder/results/results.json"));
  }
};

TEST_F(Packs, TheStudentPackRunsWithOneCommandAndHoldsNoSecret) {
  must("grader export student task --out pack.zip; python3 -m zipfile -e pack.zip pack; rm -r task");
  EXPECT_THAT(shell("PATH=/usr/bin:/bin sh pack/check right.cpp").out, HasSubstr("the case passes"));
  EXPECT_THAT(read("pack/suite/suite.yaml"), HasSubstr("Word? <<abc>>\n      cba\n"));
  EXPECT_EQ(shell("grep -rlE 'CANARY|YRANAC|MODEL-SOURCE|Model Answer' pack").out, "");
}

TEST_F(Packs, TheAutograderAlwaysWritesResults) {
  must(
      "grader export gradescope task --out pack.zip; mkdir -p autograder/submission; cd autograder; python3 "
      "-m zipfile -e ../pack.zip source; "
      "install source/run_autograder .; bash source/setup.sh");
  EXPECT_EQ(autograde()["score"], 0);
  write("autograder/submission/main.cpp", "int main( {");
  EXPECT_THAT(autograde()["output"].get<std::string>(), HasSubstr("`(` on this line is never closed"));
  write("autograder/submission/main.cpp", read("right.cpp"));
  const Json results = autograde();
  EXPECT_EQ(results["score"], 4);
  EXPECT_EQ(results["tests"][1]["visibility"], "after_published");
}

TEST_F(Packs, AsRootHiddenCasesAreClosedEvenWithoutLandlock) {
  if (::geteuid() != 0) GTEST_SKIP() << "Gradescope runs as root";
  must(
      "chmod 755 .; grader export gradescope task --out pack.zip; mkdir -p autograder/submission; cd "
      "autograder; python3 -m zipfile -e ../pack.zip source; install source/run_autograder .");
  write("autograder/submission/main.cpp", "#include <cstdio>\nint main() { puts(fopen(\"" +
                                              path("autograder/source/suite/suite.yaml").native() +
                                              "\", \"r\") ? \"opened\" : \"refused\"); }");
  EXPECT_THAT(autograde("deny landlock")["tests"][0]["output"].get<std::string>(),
              HasSubstr("actual    refused"));
}

}  // namespace
}  // namespace grader::test
