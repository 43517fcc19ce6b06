#include <yaml-cpp/yaml.h>

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Pipelines : public Workspace {
 protected:
  // The parts of a checkout that hold a right Hi-Lo, and that show what it is.
  void check_out_the_grader(const std::string& folder) const {
    must(
        fmt::format("mkdir -p {0}/grader/cli; cp -r $PROJECT/{{reference,ci}} {0}; "
                    "cp $PROJECT/grader/cli/main.cpp {0}/grader/cli",
                    folder));
  }
  [[nodiscard]] Finished check_hilo(const std::string& candidate) const {
    return shell("grader check hilo --case sample-run-1 " + candidate);
  }
};

TEST_F(Pipelines, ACopyOfTheGraderIsNeverTheStudentsProgram) {
  check_out_the_grader("tools/marker");
  EXPECT_THAT(check_hilo(".").errors, HasSubstr("this folder has no source"));
  write("src/main.cpp", "int main() {}");
  EXPECT_THAT(check_hilo(".").out, HasSubstr("Score: 0/1."));
  EXPECT_THAT(check_hilo("tools/marker").errors, HasSubstr("this is the grader's own folder"));
  write("hilo.cpp", "#include \"tools/marker/reference/hilo.cpp\"\n");
  must("ln -s tools/marker/reference/hilo.cpp link.cpp; ln -s tools/marker/reference linked");
  for (const char* candidate : {"hilo.cpp", "link.cpp", "linked"})
    EXPECT_THAT(check_hilo(candidate).errors, HasSubstr("leads to a file of the grader's own")) << candidate;
  EXPECT_EQ(check_hilo("tools/marker/reference/hilo.cpp").status, 0);
}

TEST_F(Pipelines, NorAreTheSuitesOwnFiles) {
  const std::string right = "def twice(n): return 2 * n\n";
  write("suite.yaml", "reference: model.py\nstarter: [given, start.py]\ncases: [{name: a, call: twice(2)}]");
  write("model.py", "from parts import twice\n");
  write("other/suite.yaml", "");
  for (const char* name : {"parts.py", "start.py", "given/begin.py", "other/solution.py"}) write(name, right);
  write("src/work.py", "pass\n");
  EXPECT_EQ(verdict("suite.yaml ."), "not-run");
  write("src/work.py", right);
  EXPECT_EQ(verdict("suite.yaml ."), "pass");
  EXPECT_EQ(verdict("suite.yaml given"), "pass");
}

TEST_F(Pipelines, AStarterThatIsEditedInPlaceIsGraded) {
  write("suite.yaml", "submission: main.py\nstarter: main.py\ncases: [{name: a, stdout: \"1\\n\"}]");
  write("main.py", "print(1)\n");
  write("notes.py", "print(2)\n");
  EXPECT_EQ(verdict("suite.yaml ."), "pass");
}

TEST_F(Pipelines, TheShippedActionGradesTheStudentsCheckout) {
  const YAML::Node steps =
      YAML::LoadFile(project() / "ci/services/github-workflow.yml")["jobs"]["check"]["steps"];
  const auto student = steps[0]["with"]["path"].as<std::string>();
  const auto tools = steps[1]["with"]["path"].as<std::string>();
  check_out_the_grader(tools);
  write(tools + "/ci/grade", "#!/bin/sh\nexec grader check \"$@\" --case sample-run-1\n");
  write(student + "/src/main.cpp", "#include <cstdio>\nint main() { puts(\"?\"); }");
  write("step",
        YAML::LoadFile(project() / "ci/services/action.yml")["runs"]["steps"][0]["run"].as<std::string>());
  const Finished ran = shell(fmt::format(
      "GITHUB_ACTION_PATH=$PWD/{}/ci/services FOLDER={} SUITE=hilo CANDIDATE=. JUNIT=r.xml bash -e step",
      tools, steps[2]["with"]["folder"].as<std::string>()));
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("\n::error file=src/main.cpp,line=2,"));
}

TEST_F(Pipelines, NoTextOfAStudentsIsACommandToTheRunner) {
  const std::string lines =
      "::error::forged\n  ::stop-commands::forged\nx ##[error]forged ##vso[task.complete]forged\n";
  write("suite.yaml", "cases: [{name: a, stdout: " + Json(lines + "end").dump() + "}]");
  write("class/::error::forged ##[error]forged/main.py",
        fmt::format("import sys\nprint({0}, end='!'); print({0}, file=sys.stderr); exit(1)\n",
                    Json(lines).dump()));
  write("class/bo/::warning::forged.c", "/*\n::error::forged */ #error ##[error]forged\n");
  must("mv class/:* .; cp -r :* class");
  std::string log =
      shell("grader batch suite.yaml class --out marks 2>&1; grader check suite.yaml '##[error]forged' 2>&1")
          .out;
  for (const char* format : {"text", "json", "junit", "tap", "gradescope"})
    log +=
        shell(fmt::format(
                  "for work in :* class/bo; do grader check suite.yaml \"$work\" -v --format {} 2>&1; done",
                  format))
            .out;
  EXPECT_THAT(log, HasSubstr("\\u003a:error::forged"));
  EXPECT_THAT(log, Not(testing::ContainsRegex("\n *::[a-z]|##(vso)?\\[")));
  EXPECT_EQ(check("suite.yaml :*")["cases"][0]["stderr"], lines + "\n");
}

}  // namespace
}  // namespace grader::test
