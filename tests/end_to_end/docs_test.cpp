#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Docs : public Workspace {
 protected:
  // In a `console` block, "$ " starts a command, and the lines after it are what it must print, where "..."
  // stands for any lines. Each page starts in a fresh copy of the examples.
  void follow(const fs::path& page) const {
    must("rm -rf ./*; cp -r $PROJECT/{docs,reference} .");
    std::vector<std::pair<std::string, Strings>> steps;
    bool inside = false;
    for (const std::string& line : lines_of(read_file(page))) {
      if (line.starts_with("```")) {
        inside = line == "```console";
      } else if (inside && line.starts_with("$ ")) {
        steps.push_back({line.substr(2), {}});
      } else if (inside) {
        steps.back().second.push_back(line);
      }
    }
    for (const auto& [command, shown] : steps) {
      const Finished ran =
          shell(replace_all(command, "ci/grade ", "GRADER_CHECK_COMMAND='ci/grade hilo' grader check "));
      EXPECT_LE(ran.status, shown.empty() ? 0 : 1) << command << "\n" << ran.errors;
      if (shown.empty()) continue;
      const std::string stretches = replace_all("\n" + join(shown, "\n") + "\n", "\n...\n", "\n\1");
      for (const std::string_view stretch : split(stretches, '\1'))
        EXPECT_THAT("\n" + ran.out, HasSubstr(std::string(stretch))) << page << ": " << command;
    }
  }
};

TEST_F(Docs, EveryCommandShownDoesWhatThePageSays) {
  follow(project() / "README.md");
  for (const fs::path& page : list_folder(project() / "docs")) {
    if (page.extension() == ".md") follow(page);
  }
}

TEST_F(Docs, TheSchemaTakesRealSuitesAndRefusesASlip) {
  must(
      R"(awk '/^```/ {shown = /yaml/ && ++n; next} shown {print >"shown-" n ".yaml"}' $PROJECT/docs/*.md; echo 'cases: [{name: a, stdot: x}]' >bad.yaml
    cat >validate.py <<END
import json, jsonschema, sys, yaml
for name in sys.argv[1:]: jsonschema.validate(yaml.safe_load(open(name)), json.load(open("$(dirname $(which grader))/../share/grader/suite.schema.json")))
END
    /usr/bin/python3 validate.py shown-*.yaml $PROJECT/cases/*/*.yaml $PROJECT/tests/data/release-*/suite/suite.yaml)");
  EXPECT_EQ(shell("/usr/bin/python3 validate.py bad.yaml").status, 1);
}

TEST_F(Docs, TheManualAndTheCompletionKnowEveryCommand) {
  const auto complete = [&](const std::string& words) {
    return words_of(shell(". $PROJECT/ci/packaging/completion.bash; COMP_WORDS=(grader " + words +
                          "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _grader grader; echo ${COMPREPLY[*]}")
                        .out);
  };
  EXPECT_THAT(complete("check --form"), ElementsAre("--format"));
  EXPECT_THAT(complete("check --format j"), ElementsAre("json", "junit"));
  EXPECT_THAT(complete("check hi"), ElementsAre("hilo"));
  EXPECT_EQ(complete("''").size(), 15);
  for (const std::string& command : complete("''"))
    EXPECT_THAT(read_file(project() / "ci/packaging/grader.1"),
                testing::ContainsRegex("\n\\.BI? \"?" + command));
}

}  // namespace
}  // namespace grader::test
