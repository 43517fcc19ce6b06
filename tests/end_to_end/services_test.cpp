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

// Its package managers only write down what they are asked for, and install nothing.
class PackSetUp : public Packs {
 protected:
  [[nodiscard]] Finished set_up_with(const std::string& manager) const {
    must(
        "mkdir -p image; for name in bash sh env dirname cut grep sort seq chmod cat mkdir ln g++ python3 "
        "readlink realpath uname; do ln -sf $(command -v $name) image; done; rm -f image/{apt-get,dnf} "
        "asked");
    write("manager", "#!/bin/sh\necho \"$*\" >>" + path("asked").native() + "\nexit 1\n");
    if (!manager.empty()) must("install manager image/" + manager);
    return shell("PATH=$PWD/image bash source/setup.sh");
  }

  void SetUp() override {
    Packs::SetUp();
    write("task/suite.yaml", "language: python\n" + read("task/suite.yaml"));
    must("grader export gradescope task --out pack.zip; python3 -m zipfile -e pack.zip source");
  }
};

TEST_F(PackSetUp, RecordsTheToolchainAndNeedsNoPackageManagerWhereThatIsThere) {
  const std::string version(trim(shell("python3 -V | cut -d ' ' -f 2").out));
  const std::string release = version.substr(0, version.rfind('.'));
  EXPECT_THAT(read("source/toolchain.txt"), HasSubstr("\npython " + release + " python3 " + version + "\n"));
  EXPECT_THAT(read("source/suite/suite.yaml"), HasSubstr("requires: {python: \"" + release + "\"}"));
  const Finished ran = set_up_with("");
  EXPECT_EQ(ran.status, 0) << ran.errors;
  EXPECT_THAT(ran.out, HasSubstr("the reference passes"));
}

TEST_F(PackSetUp, AsksForTheRecordedReleaseAndStopsWithoutIt) {
  must(
      "sed -i 's/^python 3[.0-9]* /python 3.90 /' source/toolchain.txt; "
      "sed -i 's/python: \"3[.0-9]*\"/python: \"3.90\"/' source/suite/suite.yaml");
  for (const std::string manager : {"apt-get", "dnf"}) {
    const Finished ran = set_up_with(manager);
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(read("asked"), HasSubstr(" python3.90\n"));
    EXPECT_THAT(ran.errors, HasSubstr("requires python 3.90 or later"));
  }
}

TEST_F(PackSetUp, AsksForNoMoreThanTheSuiteRequires) {
  must("sed -i '1i requires: {python: 3.8}' task/suite.yaml; grader export gradescope task --out less.zip");
  EXPECT_THAT(shell("unzip -p less.zip toolchain.txt").out, HasSubstr("\npython 3.8 python3 3."));
}

TEST_F(PackSetUp, StopsIfTheReferenceFailsThere) {
  must("sed -i 's/::-1/:/' source/suite/reference/model.py");
  const Finished ran = set_up_with("");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.errors, HasSubstr("This image cannot grade the suite"));
}

}  // namespace
}  // namespace grader::test
