#include <fmt/format.h>

#include "support/workspace.hpp"

namespace grader::test {
namespace {

constexpr auto with_namespaces = "deny landlock ";
constexpr auto with_no_fence = "deny landlock deny namespaces ";
// Those that Docker gives a container.
constexpr auto as_in_docker =
    "setpriv --inh-caps=-all "
    "--bounding-set=-all,+chown,+dac_override,+fsetid,+fowner,+mknod,+net_raw,+setgid,"
    "+setuid,+setfcap,+setpcap,+net_bind_service,+sys_chroot,+kill,+audit_write ";

class MissingLayers : public Workspace {
 protected:
  [[nodiscard]] bool has_namespaces() const { return shell("unshare -Urm true").status == 0; }

  [[nodiscard]] Json check_on(const std::string& machine, const std::string& arguments) const {
    const Finished ran = shell(machine + "grader check --format json " + arguments);
    EXPECT_EQ(ran.errors, "");
    return ran.json();
  }

  void expect_files_and_sockets_closed(const std::string& machine) const {
    write("canary", "secret");
    program(replace_all(R"(for (const char* name : {"@suite.yaml", "@canary"}) cout << !!fopen(name, "r");
      cout << !!fopen("@new", "w") << (socket(AF_INET, SOCK_STREAM, 0) >= 0) << !!fopen("own", "w");)",
                        "@", path().native()),
            "#include <sys/socket.h>");
    one_case("stdout: '00001'");
    EXPECT_EQ(check_on(machine, "suite.yaml main.cpp")["score"], 1);
    one_case("stdout: '11111'");
    EXPECT_EQ(check_on(machine, "suite.yaml main.cpp --no-sandbox")["score"], 1);
  }

  // A failed public case is run again, to explain it, after the hidden one.
  void expect_nothing_to_pass_between_cases(const std::string& machine) const {
    const std::string kept = "/tmp/kept-by-" + path().parent_path().filename().string();
    write(
        "suite.yaml",
        "cases: [{name: open, input: [2], stdout: x}, {name: closed, hidden: true, input: [424242], stdout: "
        "x}]");
    program(fmt::format(R"(int n, best = 0; cin >> n; ifstream("{0}") >> best;
      if (n > best) ofstream("{0}") << n;
      int table[2] = {{}}; cout << best << table[best]; return *(volatile int*)0;)",
                        kept),
            "#include <fstream>");
    const Json result = check_on(machine, "suite.yaml main.cpp");
    EXPECT_EQ(result["cases"][0]["verdict"], "crash");
    EXPECT_THAT(result.dump(), Not(HasSubstr("424242")));
    EXPECT_FALSE(fs::remove(kept));
  }

  void expect_every_language_to_run(const std::string& machine) const {
    must("cp -r $PROJECT/{cases,reference} .");
    for (const std::string file :
         {"reference/hilo.cpp", "tests/programs/hilo.py", "tests/programs/Hilo.java"})
      EXPECT_EQ(check_on(machine, "cases/hilo --case sample-run-1 $PROJECT/" + file)["cases"][0]["verdict"],
                "pass");
  }
};

TEST_F(MissingLayers, NamespacesTakeThePlaceOfLandlock) {
  if (!has_namespaces()) GTEST_SKIP() << "this machine gives no user namespaces";
  EXPECT_THAT(shell(with_namespaces + std::string("grader doctor")).out, HasSubstr("by namespaces"));
  expect_files_and_sockets_closed(with_namespaces);
  expect_nothing_to_pass_between_cases(with_namespaces);
  expect_every_language_to_run(with_namespaces);
  must("sed -i '/^cases:/i hidden: true' cases/guess-1000/suite.yaml; cp -r $PROJECT/players .");
  const Finished played = shell(
      fmt::format("timeout 600 {} grader check cases/guess-1000 reference/guess-1000.cpp", with_namespaces));
  EXPECT_EQ(played.status, 0) << played.errors;
}

TEST_F(MissingLayers, AsRootSeparateUsersTakeThePlaceOfNamespaces) {
  if (::geteuid() != 0) GTEST_SKIP() << "only root can change user";
  const std::string machine = with_no_fence + std::string(as_in_docker);
  const std::string report = shell(machine + "grader doctor").out;
  if (contains(report, "which every user can change")) GTEST_SKIP() << report;
  EXPECT_THAT(report, HasSubstr("by separate users"));
  expect_files_and_sockets_closed(machine);
  expect_nothing_to_pass_between_cases(machine);
  expect_every_language_to_run(machine);
  must("chmod 755 .");
  one_case("stdout: x, hidden: true");
  const Finished open_to_all = shell(machine + "grader check suite.yaml main.cpp");
  EXPECT_EQ(open_to_all.status, 2);
  EXPECT_THAT(open_to_all.errors, HasSubstr("chmod o-rwx"));
}

TEST_F(MissingLayers, AsRootInDockerTheOrderOfInputIsJudged) {
  if (::geteuid() != 0) GTEST_SKIP() << "only root can change user";
  one_case("transcript: \"Name? <<Ada>>\\nAda\\n\"");
  program(R"(string name; cin >> name; cout << "Name? " << name << endl;)");
  for (const std::string kernel : {"", "deny listener "})
    EXPECT_EQ(check_on(kernel + as_in_docker, "suite.yaml main.cpp --run-as nobody")["mistakes"][0]["cause"],
              "order");
}

TEST_F(MissingLayers, OneThatNothingReplacesIsNamedWarnedOfAndRefused) {
  write("class/ada.cpp", reference("range-guess"));
  std::map<std::string, std::string> machines{{"seccomp", "deny seccomp "}};
  if (::geteuid() != 0) machines["file protection"] = with_no_fence;
  for (const auto& [name, machine] : machines) {
    const std::string grader = machine + "grader ";
    EXPECT_THAT(shell(grader + "doctor").out, HasSubstr("missing  " + name));
    const Finished checked = shell(grader + "check range-guess class/ada.cpp");
    EXPECT_EQ(checked.status, 0);
    EXPECT_THAT(checked.errors, HasSubstr("warning: the sandbox lacks " + name));
    write("suite.yaml", "cases: [{name: a, stdout: x}, {name: b, stdout: x, hidden: true}]");
    EXPECT_EQ(shell(grader + "check suite.yaml class/ada.cpp --case a").status, 2);
    EXPECT_EQ(shell(grader + "batch range-guess class --out marks").status, 2);
    EXPECT_EQ(shell(grader + "batch range-guess class --out marks --partial-sandbox").status, 0);
  }
}

TEST_F(MissingLayers, TheRestAreKept) {
  write("class/ada.c", "#include <stdio.h>\nint main(void) { return fopen(\"" + path("suite.yaml").native() +
                           "\", \"r\") ? puts(\"opened\") : puts(\"refused\"); }");
  one_case("stdout: \"refused\\n\"");
  EXPECT_THAT(shell("deny seccomp grader batch suite.yaml class --out marks --partial-sandbox").out,
              HasSubstr("Mean score: 1/1"));
}

}  // namespace
}  // namespace grader::test
