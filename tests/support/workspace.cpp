#include "support/workspace.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>

#include "os/installation.hpp"
#include "text/error.hpp"

namespace grader::test {

std::string edited(const std::string& text, const std::string& from, const std::string& to) {
  if (!contains(text, from) || text.find(from) != text.rfind(from))
    fail("`{}` must occur exactly once", from);
  return replace_all(text, from, to);
}

std::string reference(const std::string& task) {
  return read_file(project() / "reference" / (task + ".cpp"));
}

Finished Workspace::shell(const std::string& command) const {
  const TempFolder streams;
  const fs::path binaries = own_executable().parent_path();
  // ci/test-toolchains names a folder of other compilers and interpreters.
  write_file(streams.path() / "script",
             fmt::format("export PATH={}:${{GRADER_TOOLS:+$GRADER_TOOLS:}}/usr/local/bin:/usr/bin:/bin "
                         "GRADER_CACHE={} PROJECT={}\ncd {}\n{}",
                         shell_word(binaries.native()),
                         shell_word((binaries / "../test-cache").lexically_normal().native()),
                         shell_word(project().native()), path().native(), command));
  // The time limit ends a test even if every guard in the grader has failed.
  const int status =
      std::system(fmt::format("timeout -k 1 900 bash {0}/script </dev/null >{0}/out 2>{0}/errors",
                              streams.path().native())
                      .c_str());
  return {WEXITSTATUS(status), read_file(streams.path() / "out"), read_file(streams.path() / "errors")};
}

void Workspace::must(const std::string& command) const {
  const Finished ran = shell("set -e\n" + command);
  if (ran.status != 0) fail("`{}` ended with {}:\n{}{}", command, ran.status, ran.out, ran.errors);
}

void Workspace::program(const std::string& body, const std::string& declarations) const {
  write("main.cpp", fmt::format("#include <iostream>\n#include <cstdio>\n#include <unistd.h>\nusing "
                                "namespace std;\n{}\nint main(int argc, char** argv) {{\n{}\n}}\n",
                                declarations, body));
}

void Workspace::one_case(const std::string& keys) const {
  write("suite.yaml", "cases:\n  - {name: one, " + keys + "}\n");
}

Json Workspace::check_once(const std::string& arguments) const {
  const Finished ran = shell("grader check --format json " + arguments);
  if (ran.out.empty()) fail("check gave no result: {}", ran.errors);
  return ran.json();
}

Json Workspace::check(const std::string& arguments) const {
  return std::getenv("GRADER_ALSO_PLAIN") != nullptr ? check_both_ways(arguments) : check_once(arguments);
}

Json Workspace::check_both_ways(const std::string& arguments) const {
  Json fast = check_once(arguments);
  EXPECT_EQ(Json::diff(fast, check_once("--plain " + arguments)), Json::array()) << arguments;
  return fast;
}

}  // namespace grader::test
