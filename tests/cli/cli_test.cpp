#include "cli/cli.hpp"

#include <sstream>

#include "os/files.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

// The exit status, then all that was printed.
std::string said_to(const std::string& command) {
  std::ostringstream text;
  const int status = run_cli(words_of(command), text, text);
  return std::to_string(status) + " " + text.str();
}

TEST(CommandLine, EveryCommandHasHelpWithAnExample) {
  for (const std::string& command : words_of(
           "check batch merge term similarity init record update import generate audit hunt export doctor"))
    EXPECT_THAT(said_to(command + " --help"), HasSubstr("Example:\n  grader " + command));
}

TEST(CommandLine, EveryFlagOfRelease1IsStillThere) {
  const Strings lines = lines_of(read_file(project_folder() + "/tests/data/release-1.0/flags.txt"));
  EXPECT_GT(lines.size(), 80);
  for (const std::string& line : lines)
    EXPECT_THAT(said_to(words_of(line).at(0) + " --help"),
                HasSubstr(" " + line.substr(line.find(' ') + 1) + " "))
        << line;
}

TEST(CommandLine, ASlipIsExitTwoWithARemedy) {
  EXPECT_EQ(said_to("chek"), "2 grader: there is no command \"chek\"; did you mean \"check\"?\n");
  EXPECT_EQ(said_to("check hilo a.c --formt json"),
            "2 grader: check has no option \"--formt\"; did you mean \"--format\"?\n");
  EXPECT_EQ(said_to("batch hilo class --out marks --shard 3/2"),
            "2 grader: --shard cannot be \"3/2\"; write I/N with I from 1 to N, such as 2/8\n");
}

}  // namespace
}  // namespace grader::test
