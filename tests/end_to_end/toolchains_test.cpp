#include <fmt/format.h>

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Toolchains : public Workspace {
 protected:
  void SetUp() override {
    one_case("stdout: \"fine\\n\"");
    write("main.py", "print('fine')\n");
  }

  // An installation of its own, as a version manager makes one, whose Python claims this version.
  void install_python(const std::string& version) const {
    write("other/bin/python3",
          fmt::format(
              "#!/bin/sh\n[ \"$1\" = --version ] && echo Python {} && exit\nexec /usr/bin/python3 \"$@\"\n",
              version));
    must("chmod +x other/bin/python3; mkdir -p other/lib");
  }

  [[nodiscard]] Finished with_other(const std::string& command) const {
    return shell("PATH=$PWD/other/bin:$PATH " + command);
  }
};

TEST_F(Toolchains, TheFirstOnThePathIsUsedAndNamed) {
  install_python("3.77.1");
  const std::string python = path("other/bin/python3");
  EXPECT_EQ(with_other("grader check suite.yaml main.py").out,
            "main.py: the case passes. Score: 1/1.\nChecked with python3 3.77.1 (" + python + ").\n");
  EXPECT_EQ(with_other("grader check suite.yaml main.py --format json").json()["toolchain"],
            (Json{{"language", "python"}, {"path", python}, {"version", "3.77.1"}}));
}

TEST_F(Toolchains, OneThatCannotDoTheJobIsPassedOverAndNamed) {
  install_python("3.6.9");
  for (int round = 0; round < 2; ++round) {
    const Finished ran = with_other("grader check suite.yaml main.py");
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_THAT(ran.out, HasSubstr("other/bin/python3 comes first on the PATH, but"));
    write("other/bin/python3", "#!/bin/sh\ncat " + path("main.py").native() + "\n");
  }
}

TEST_F(Toolchains, AMachineThatFallsShortOfRequiresIsRefused) {
  install_python("3.9.2");
  write("class/ada.py", read("main.py"));
  const auto under = [&](const std::string& asked, const std::string& command) {
    write("suite.yaml", "cases: [{name: a, stdout: \"fine\\n\"}]\nrequires: " + asked + "\n");
    return with_other("grader " + command);
  };
  EXPECT_EQ(under("{python: 3.9, c++: 11, modules: [json]}", "check suite.yaml main.py").status, 0);
  for (const std::string command : {"check suite.yaml main.py", "batch suite.yaml class --out marks"}) {
    const Finished ran = under("{python: 3.10}", command);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, HasSubstr("suite.yaml:2: this suite requires python 3.10 or later, but this "
                                      "machine has python3 3.9.2"));
  }
  EXPECT_FALSE(fs::exists(path("marks/results.json")));
  EXPECT_THAT(under("{modules: [made_up]}", "check suite.yaml main.py").errors,
              HasSubstr("requires the Python module made_up"));
  EXPECT_THAT(under("{java: '>=17'}", "check suite.yaml main.py").errors,
              HasSubstr("write just the least version"));
}

TEST_F(Toolchains, ARegradeUnderAnotherSaysSo) {
  write("class/ada.py", read("main.py"));
  install_python("3.77.1");
  const std::string batch = "grader batch suite.yaml class --out marks";
  EXPECT_THAT(with_other(batch).out, Not(HasSubstr("toolchain")));
  EXPECT_THAT(with_other(batch).out, Not(HasSubstr("toolchain")));
  EXPECT_THAT(shell(batch).out, HasSubstr("The toolchain for python was python3 3.77.1"));

  write("class/bo.py", read("main.py"));
  must("PATH=$PWD/other/bin:$PATH " + batch + "-1 --shard 1/2; " + batch + "-2 --shard 2/2");
  EXPECT_THAT(shell("grader merge marks-1 marks-2 --out whole").errors,
              HasSubstr("and another shard with python3 3.77.1"));
}

// Each of these is taken one way by some versions of its tool, and another way by others.
TEST_F(Toolchains, WhatVersionsDisagreeOnGetsOneVerdict) {
  const fs::path folder = project() / "tests/programs/versions";
  const FileSet programs = read_files(folder / "class");
  ASSERT_FALSE(programs.empty());
  for (const auto& [name, text] : programs) {
    const Json result =
        check("$PROJECT/tests/programs/versions " + shell_word((folder / "class" / name).native()));
    EXPECT_EQ(result["cases"][0]["verdict"], name.starts_with("crash") ? "crash" : "pass") << name << result;
  }
}

}  // namespace
}  // namespace grader::test
