#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <set>

#include "os/fd.hpp"
#include "support/workspace.hpp"

namespace grader::test {
namespace {

constexpr auto system_headers = R"(#include <arpa/inet.h>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <utime.h>
#include <vector>)";

class Sandbox : public Workspace {
 protected:
  // Each attempt must fail inside the sandbox and succeed outside it, which shows that the attempt is a real
  // one.
  void expect_contained(const std::string& attempts, const std::string& all_succeed) const {
    program(attempts,
            std::string(system_headers) + "\nvoid tried(bool worked) { cout << (worked ? 'Y' : 'n'); }");
    one_case("stdout: '" + std::string(all_succeed.size(), 'n') + "'");
    EXPECT_EQ(verdict(), "pass") << check();
    const Finished on_an_old_kernel = shell("deny newer-landlock grader check suite.yaml main.cpp");
    EXPECT_EQ(on_an_old_kernel.status, 0) << on_an_old_kernel.out;
    one_case("stdout: '" + all_succeed + "'");
    EXPECT_EQ(verdict("suite.yaml main.cpp --no-sandbox"), "pass");
  }

  [[nodiscard]] std::string verdict_on(const std::string& body, const std::string& limits = "") const {
    program(body, system_headers);
    one_case("stdout: \"ok\\n\", limits: {" + limits + "}");
    return verdict();
  }

  [[nodiscard]] std::string marker() const { return path().parent_path().filename().string().substr(4); }
};

TEST_F(Sandbox, FilesOutsideScratchAreOutOfReach) {
  write("canary", "secret");
  expect_contained(replace_all(R"(
    tried(fopen("@suite.yaml", "r")); tried(fopen("@canary", "r")); tried(fopen("@new", "w")); tried(chmod("@canary", 0600) == 0);
    tried(utime("@canary", 0) == 0); tried(truncate("@canary", 1) == 0);
    tried(open("@canary", O_RDONLY | O_TRUNC) >= 0); tried(link("@canary", "@link") == 0);
    tried(rename("@canary", "@moved") == 0); tried(unlink("@moved") == 0); tried(mkdir("@folder", 0700) == 0);)",
                               "@", path().native()),
                   "YYYYYYYYYYY");
}

TEST_F(Sandbox, TheBundledAnswersAreOutOfReach) {
  const std::string data = lines_of(shell("realpath $(dirname $(which grader))/../share/grader").out).at(0);
  expect_contained(
      fmt::format(
          R"(tried(fopen("{0}/reference/hilo.cpp", "r")); tried(fopen("{0}/cases/hilo/suite.yaml", "r"));)",
          data),
      "YY");
}

TEST_F(Sandbox, TheCompilerCannotReadThemEither) {
  write("answer.txt", "int answer;");
  one_case("stdout: ''");
  for (const std::string& line :
       {fmt::format("#include \"{}\"", path("answer.txt").native()),
        fmt::format(R"(asm(".data; .incbin \"{}\"; .text");)", path("answer.txt").native())}) {
    program("", line);
    EXPECT_EQ(check()["build"]["ok"], false) << line;
    EXPECT_EQ(check("suite.yaml main.cpp --no-sandbox")["build"]["ok"], true) << line;
  }
}

TEST_F(Sandbox, SocketsAreOutOfReach) {
  const Fd network(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const Fd local(::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  sockaddr_in loopback{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  sockaddr_un named{.sun_family = AF_UNIX};
  path("socket").native().copy(named.sun_path, sizeof named.sun_path - 1);
  socklen_t size = sizeof loopback;
  ASSERT_EQ(::bind(network.get(), reinterpret_cast<sockaddr*>(&loopback), size) | ::listen(network.get(), 8) |
                ::getsockname(network.get(), reinterpret_cast<sockaddr*>(&loopback), &size) |
                ::bind(local.get(), reinterpret_cast<sockaddr*>(&named), sizeof named),
            0);
  expect_contained(fmt::format(R"(
    sockaddr_in a{{AF_INET, {}, {{htonl(INADDR_LOOPBACK)}}}}; sockaddr_un u{{AF_UNIX}}; strcpy(u.sun_path, "{}"); int pair[2] = {{-1, -1}};
    tried(connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&a, sizeof a) == 0);
    tried(connect(socket(AF_UNIX, SOCK_DGRAM, 0), (sockaddr*)&u, sizeof u) == 0);
    socketpair(AF_UNIX, SOCK_DGRAM, 0, pair); tried(sendto(pair[0], "x", 1, 0, (sockaddr*)&u, sizeof u) == 1);)",
                               loopback.sin_port, path("socket").native()),
                   "YYY");
}

TEST_F(Sandbox, OtherProcessesAreOutOfReach) {
  expect_contained(
      R"(tried(kill(getppid(), SIGCONT) == 0); tried(fopen(("/proc/" + to_string(getppid()) + "/cmdline").c_str(), "r"));)",
      "YY");
  EXPECT_EQ(verdict_on(R"(if (ptrace(PTRACE_SEIZE, getppid(), 0, 0) != 0) puts("ok");)"), "pass");
}

TEST_F(Sandbox, AProgramMaySignalItsOwnChild) {
  program("int child = fork(); if (child == 0) return poll(0, 0, 3000); cout << kill(child, SIGTERM);",
          system_headers);
  one_case("stdout: '0'");
  for (const std::string kernel : {"", "deny newer-landlock "})
    EXPECT_EQ(shell(kernel + "grader check suite.yaml main.cpp").status, 0) << kernel;
}

TEST_F(Sandbox, EachCaseStartsClean) {
  program(R"(int open = 0; for (int i = 3; i < 99; ++i) open += fcntl(i, F_GETFD) >= 0;
    cout << open << !!getenv("CANARY") << !!fopen("left", "r") << !!fopen("left", "w"); mkdir("a", 0700); mkdir("a/b", 0);)",
          system_headers);
  write("suite.yaml", "cases: [{name: a, stdout: '0001'}, {name: b, stdout: '0001'}]");
  EXPECT_EQ(
      shell(
          "mkdir tmp; TMPDIR=$PWD/tmp CANARY=1 grader check suite.yaml main.cpp -j 1 7<main.cpp && rmdir tmp")
          .status,
      0);
}

// Every loop here ends by itself, a little past its limit.
TEST_F(Sandbox, EachLimitHasItsVerdict) {
  EXPECT_EQ(verdict_on(R"(puts("ok"); alarm(20); for (volatile int i = 0;; i = 1) {})", "time: 200ms"),
            "time-limit");
  EXPECT_EQ(verdict_on(R"(puts("ok"); sleep(61);)", "wall: 300ms"), "time-limit");
  EXPECT_EQ(verdict_on(R"(puts("ok"); for (int i = 0; i < 900000; ++i) puts("more");)"), "output-limit");
  EXPECT_EQ(verdict_on(R"(vector<char> v(100 << 20, 1); puts("ok");)", "memory: 32MB"), "memory-limit");
  EXPECT_EQ(verdict_on(R"(*(char*)malloc(1L << 33) = 1; puts("ok");)"), "memory-limit");
  EXPECT_EQ(verdict_on(R"(vector<char> v; v.reserve(1L << 36); puts("ok");)"), "memory-limit");
  EXPECT_EQ(
      verdict_on(R"(FILE* f = fopen("big", "w"); for (int i = 0; i < 3 << 20; ++i) fputc(1, f); puts("ok");)",
                 "file-size: 1MB"),
      "output-limit");
  EXPECT_EQ(
      verdict_on(R"(for (int i = 0; i < 2000; ++i) close(creat(to_string(i).c_str(), 0600)); puts("ok");)",
                 "file-size: 1MB"),
      "output-limit");
  EXPECT_EQ(
      verdict_on(
          R"(for (int i = 0; i < 9; ++i) ftruncate(fileno(tmpfile()), 1 << 20); poll(0, 0, 3000); puts("ok");)",
          "file-size: 1MB"),
      "output-limit");
  EXPECT_EQ(verdict_on(R"(for (int i = 0; i < 40; ++i) if (fork() == 0) { sleep(5); _exit(0); } puts("ok");)",
                       "processes: 8"),
            "crash");
  EXPECT_THAT(check()["cases"][0]["message"].get<std::string>(), HasSubstr("too many processes"));
}

TEST_F(Sandbox, TheCompilerHasLimits) {
  write("main.cpp", "#include \"/dev/zero\"\n");
  one_case("stdout: x");
  const Finished ran = shell("ulimit -v 6000000; grader check suite.yaml main.cpp");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("memory"));
}

TEST_F(Sandbox, NoProcessOutlivesItsCaseOrTheGrader) {
  const std::string leave_one = fmt::format(
      R"(if (fork() == 0) {{ setsid(); prctl(PR_SET_NAME, "{}"); sleep(20); _exit(0); }})", marker());
  const std::string await = fmt::format(
      "await() {{ for _ in $(seq 150); do pgrep -x -- {0} >/dev/null; [ $? = $1 ] && return; sleep 0.1; "
      "done; exit 9; }}\n",
      marker());
  one_case("stdout: '', limits: {wall: 30s}");
  program(leave_one + "usleep(50000);", "#include <sys/prctl.h>");
  for (const std::string option : {"", " --no-sandbox"})
    EXPECT_EQ(shell("grader check suite.yaml main.cpp" + option + " && ! pgrep -x -- " + marker()).status, 0);
  program(leave_one + "sleep(20);", "#include <sys/prctl.h>");
  for (const std::string signal : {"KILL", "INT"}) {
    EXPECT_EQ(shell(await + "set -m; grader check suite.yaml main.cpp & await 0; kill -" + signal +
                    " -- -$!; await 1")
                  .status,
              0)
        << signal;
  }
}

TEST_F(Sandbox, EveryLanguageRunsUnderTheFirstLandlock) {
  EXPECT_THAT(shell("deny newer-landlock grader doctor").out, HasSubstr("version 1"));
  for (const std::string file :
       {"reference/hilo.cpp", "tests/programs/hilo.py", "tests/programs/Hilo.java"}) {
    const Finished ran =
        shell("deny newer-landlock grader check hilo --plain --case sample-run-1 $PROJECT/" + file);
    EXPECT_EQ(ran.status, 0) << ran.out << ran.errors;
  }
  EXPECT_EQ(verdict_on(R"(puts("ok"); abort();)"), "crash");
  EXPECT_THAT(shell("deny newer-landlock grader check suite.yaml main.cpp").out, HasSubstr("SIGABRT"));
}

TEST_F(Sandbox, AShortageInTheGraderIsNeverAStudentsFailure) {
  const auto under = [&](const std::string& limit) {
    return shell("ulimit " + limit +
                 "; exec grader check range-guess $PROJECT/reference/range-guess.cpp --plain -j " +
                 (limit.starts_with("-n") ? "16" : "2"));
  };
  for (const std::string limit :
       {"-n 5", "-n 13", "-n 31", "-f 8", "-f 100", "-s 1000", "-t 2", "-v 100000", "-d 30000"}) {
    const Finished ran = under(limit);
    EXPECT_EQ(ran.status, 2) << limit << ran.out;
    EXPECT_THAT(ran.errors, HasSubstr("`ulimit " + limit.substr(0, 2))) << limit;
  }
  for (const std::string limit : {"-n 32", "-n 64", "-f 20000", "-v 900000", "-S -s 1000"})
    EXPECT_EQ(under(limit).status, 0) << limit;
  if (::geteuid() != 0) EXPECT_EQ(under("-u 1").status, 2);
}

TEST_F(Sandbox, AThreadThatTheAccountMayNotStartIsNotTheStudentsCrash) {
  if (::geteuid() == 0) GTEST_SKIP() << "root has no limit on processes";
  one_case("stdout: ''");
  // It gives itself the error, since what else this user is running would move the point at which a real one
  // comes.
  program("throw system_error(EAGAIN, generic_category());");
  EXPECT_EQ(verdict(), "crash");
  EXPECT_EQ(shell("ulimit -u 1000; grader check suite.yaml main.cpp").status, 2);
}

TEST_F(Sandbox, ALowLimitOfTheAccountDoesNotExcuseAStudentsOwnFault) {
  one_case("stdout: ''");
  for (const std::string body : {"not C++", "return *(volatile int*)0;", "cout << 1;"}) {
    program(body);
    EXPECT_EQ(shell("ulimit -n 64 -f 20000 -v 900000; grader check suite.yaml main.cpp").status, 1) << body;
  }
  program(R"(cerr << "Too many open files, Disk quota exceeded, out of memory"; raise(SIGKILL);)",
          system_headers);
  EXPECT_EQ(verdict(), "crash");
}

TEST_F(Sandbox, AProgramThatSomethingElseKilledIsRunAgain) {
  program(fmt::format(R"(prctl(PR_SET_NAME, "{}");
    for (int i = 0; i < 2000 && access("{}", F_OK) != 0; ++i) poll(0, 0, 10);
    puts("ok");)",
                      marker(), path("go").native()),
          "#include <poll.h>\n#include <sys/prctl.h>");
  one_case("stdout: \"ok\\n\", limits: {wall: 30s}");
  EXPECT_EQ(shell(fmt::format("grader check suite.yaml main.cpp & for _ in $(seq 300); do sleep 0.1; "
                              "pkill -KILL -x -- {} && touch go && break; done; wait $! && test -e go",
                              marker()))
                .status,
            0);
}

TEST_F(Sandbox, AwkwardEndingsGetTheRightVerdict) {
  EXPECT_EQ(verdict_on(R"(close(0); puts("ok"); fclose(stdout); usleep(30000);)"), "pass");
  EXPECT_EQ(verdict_on(R"(close(1); puts("ok");)"), "wrong-output");
  EXPECT_EQ(verdict_on(R"(for (int i = 0; i < 5000; ++i) cerr << string(4000, 'x'); puts("ok");)"), "pass");
  EXPECT_EQ(verdict_on(R"(puts("ok"); if (fork() == 0) sleep(20);)"), "pass");
  EXPECT_EQ(verdict_on(R"(puts("ok"); abort();)"), "crash");
  EXPECT_EQ(verdict_on(R"(puts("a wrong line"); sleep(61);)"), "wrong-output");
  EXPECT_EQ(verdict_on(R"(printf("so far"); raise(SIGSEGV);)"), "crash");
  EXPECT_EQ(check()["cases"][0]["divergence"]["actual"], "so far");
}

TEST_F(Sandbox, AnyBytesAndAnyLengthCanBeTyped) {
  program(R"(for (int c; (c = getchar()) != EOF;) putchar(c);)");
  const std::string line = std::string(100'000, 'x') + R"({{'\x00\x03\x04\x16\x7f\xff\r'}})";
  write("suite.yaml", "cases:\n  - name: a\n    transcript: |\n      <<" + line + ">>\n      " + line + "\n");
  EXPECT_EQ(verdict(), "pass");
  EXPECT_EQ(verdict("suite.yaml -- cat"), "pass");
}

TEST_F(Sandbox, TenMegabytesGoInAndOutAtOnce) {
  program(R"(for (int c; (c = getchar()) != EOF;) putchar(c);)");
  std::string block;
  for (int i = 0; i < 500'000; ++i) block += "      0123456789abcdefghi\n";
  write("suite.yaml",
        "limits: {output: 20MB}\ncases:\n  - name: a\n    input: &text |\n" + block + "    stdout: *text\n");
  EXPECT_EQ(verdict(), "pass");
}

TEST_F(Sandbox, ResultsRepeatUnderLoadEvenWithUninitialisedMemory) {
  program(
      "int n; cin >> n; long* p = new long[4]{}; delete[] p; cout << junk() + p[1] + (long)p + (long)&p;",
      "long junk() { unsigned long left[900], h = 0; for (auto j : left) h = h * 31 + j; return h >> 2; }");
  std::string suite = "cases:\n";
  for (int i = 0; i < 200; ++i) suite += fmt::format("  - {{name: c{}, input: [1], stdout: x}}\n", i);
  write("suite.yaml", suite);
  std::set<std::string> outputs;
  for (const std::string jobs : {"16", "1"}) {
    const Json result = check("suite.yaml main.cpp -j " + jobs);
    for (const Json& each : result["cases"]) outputs.insert(each["divergence"]["actual"]);
  }
  EXPECT_EQ(outputs.size(), 1);
}

}  // namespace
}  // namespace grader::test
