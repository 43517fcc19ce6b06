#include "run/sandbox.hpp"

#include <csignal>

#include "support/values.hpp"
#include "toolchain/tools.hpp"

namespace grader::test {
namespace {

Transcript run_python(const std::string& code, const RunRequest& request,
                      const SandboxOptions& options = {}) {
  return grader::Sandbox(options).run(tool_program({"/usr/bin/python3", "-uc", code}), request);
}

TEST(Running, RecordsWhereEachLineAndTheEndOfInputWereAskedFor) {
  const Transcript run = run_python(
      "import sys; print(input('A? ') + input('B? '), end=''); sys.stdin.read(); print('!'); exit(3)",
      {.input = {"1", "2"}});
  EXPECT_EQ(run.output, "A? B? 12!\n");
  EXPECT_EQ(run.typed, (std::vector<TypedLine>{{3, "1"}, {6, "2"}}));
  EXPECT_EQ(run.end_of_input_at, 8);
  EXPECT_TRUE(run.exited_with(3));
}

TEST(Running, PausesCostNoTimeButTheClockMovesOn) {
  const std::string pauses =
      "import time; start = time.monotonic(); [time.sleep(2) for _ in range(5)]; print(time.monotonic() - "
      "start >= 10)";
  EXPECT_EQ(run_python(pauses, {}).output, "True\n");
  EXPECT_TRUE(run_python("import time; time.sleep(61)", {.conditions = {.limits = {.wall = 300}}}).ending ==
              Ending(Stopped::wall_time));
}

TEST(Running, AProgramMayCopyAFileInItsOwnFolder) {
  const Transcript run =
      run_python("import shutil; shutil.copy('a', 'b'); shutil.copy2('b', 'c'); shutil.copytree('d', 'e')",
                 {.conditions = {.files = {{"a", "12"}, {"d/f", "34"}}}, .wanted_files = {"c", "e/f"}});
  EXPECT_EQ(run.errors, "");
  EXPECT_EQ(run.files, (FileSet{{"c", "12"}, {"e/f", "34"}}));
}

TEST(Running, AsRootAnotherUserMayOpenTheConsoleByName) {
  if (::geteuid() != 0) GTEST_SKIP() << "only root can change user";
  const std::string echo = "open('/dev/stdout', 'w').write(open('/dev/stdin').readline())";
  EXPECT_EQ(run_python(echo, {.input = {"4"}}, {.user = "nobody"}).output, "4\n");
}

TEST(Running, TheSandboxsIdentityFollowsItsOptionsAndWhatTheyAllow) {
  const TempFolder data;
  const auto identity = [](const SandboxOptions& options) { return grader::Sandbox(options).identity(); };
  const std::string allowed = identity({.also_readable = {data.path()}});
  EXPECT_EQ(identity({}), identity({}));
  EXPECT_NE(identity({}), identity({.confined = false}));
  EXPECT_NE(identity({}), allowed);
  write_file(data.path() / "answer", "42");
  EXPECT_NE(identity({.also_readable = {data.path()}}), allowed);
}

}  // namespace
}  // namespace grader::test
