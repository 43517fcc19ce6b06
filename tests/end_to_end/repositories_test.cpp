#include "support/workspace.hpp"

namespace grader::test {
namespace {

// Clones made by the real git. The work is due at the end of 4 March 2025, and each day begun costs a tenth.
class Repositories : public Workspace {
 protected:
  static constexpr auto right = "print(2 * int(input()))\n";
  static constexpr auto half = "print(1 + int(input()))\n";
  static constexpr auto stub = "print('to do')\n";
  static constexpr auto git_alone = "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1; ";

  void SetUp() override { rubric("latest"); }

  void rubric(const std::string& attempt) const {
    write("suite.yaml",
          "name: lab1\ntotal: 100\nlate: {due: \"2025-03-04 23:59 UTC\", per-day: 10%, attempt: " + attempt +
              "}\ncases:\n  - {name: one, input: [1], stdout: \"2\\n\"}\n  - {name: two, input: [2], stdout: "
              "\"4\\n\"}\n");
  }

  // At noon on that day of March.
  void git(const std::string& user, const std::string& arguments, int day = 1,
           const std::string& author = "") const {
    must(fmt::format(
        "{0}mkdir -p clones/lab1-{1} && cd clones/lab1-{1} && GIT_AUTHOR_DATE=2025-02-01T12:00:00Z "
        "GIT_COMMITTER_DATE=2025-03-{2:02}T12:00:00Z git -c 'user.name={3}' -c user.email=x@example.org {4}",
        git_alone, user, day, author.empty() ? user : author, arguments));
  }

  [[nodiscard]] std::string head(const std::string& user, const std::string& revision = "HEAD") const {
    return shell(fmt::format("{}git -C clones/lab1-{} rev-parse {}", git_alone, user, revision))
        .out.substr(0, 40);
  }

  void commit(const std::string& user, int day, const std::string& text, const std::string& file = "lab.py",
              const std::string& author = "") const {
    if (!fs::exists(path("clones/lab1-" + user + "/.git"))) git(user, "init -q -b main");
    write("clones/lab1-" + user + "/" + file, text);
    git(user, "add -A");
    git(user, "commit -q -m work", day, author);
  }

  [[nodiscard]] Finished batch(const std::string& more = "") const {
    return shell("grader batch suite.yaml clones --from git --prefix lab1- --out marks --no-fixes " + more);
  }

  // Such as "ada 100, bo ?", where the second waits for review.
  [[nodiscard]] std::string marks(const std::string& more = "") const {
    if (const Finished run = batch(more); run.status != 0) return run.errors;
    Strings all;
    const Json results = Json::parse(read("marks/results.json"));
    for (const Json& each : results["submissions"])
      all.push_back(each["student"].get<std::string>() + " " +
                    (each["status"] == "needs-review" ? "?" : each["score"].dump()));
    return join(all, ", ");
  }

  [[nodiscard]] Json first() const { return Json::parse(read("marks/results.json"))["submissions"][0]; }
  [[nodiscard]] std::string problems() const {
    return Json::parse(read("marks/results.json"))["problems"].dump();
  }
  void decide(const std::string& rows) const {
    write("marks/adjustments.csv", "student,item,value\n" + rows);
  }
};

TEST_F(Repositories, TheRubricChoosesTheCommitAndItIsNamed) {
  commit("ada", 2, right);
  commit("ada", 3, half);
  commit("ada", 6, std::string(right) + "# again\n");
  EXPECT_THAT(batch().errors, HasSubstr("which a student can forge"));
  for (const auto& [choice, mark, revision] : {std::tuple{"latest", "ada 80", "HEAD"},
                                               {"latest-on-time", "ada 50", "HEAD~"},
                                               {"best", "ada 100", "HEAD~2"}}) {
    rubric(choice);
    EXPECT_EQ(marks(), mark);
    EXPECT_EQ(first()["commit"], head("ada", revision));
    EXPECT_EQ(first()["attempts"], 3);
    for (const char* file : {"marks/grades.csv", "marks/feedback/ada.html", "marks/index.html"})
      EXPECT_THAT(read(file),
                  HasSubstr("commit " + head("ada", revision).substr(0, 10) + ", dated 2025-03-0"));
  }
}

TEST_F(Repositories, ALateCommitThatIsNoNewWorkCostsNothing) {
  commit("ada", 2, right);
  commit("ada", 3, "Notes\n", "README.md");
  commit("ada", 7, "More notes\n", "README.md");
  commit("ada", 8, stub, "lab.py", "github-actions[bot]");
  EXPECT_EQ(marks(), "ada 100");
  EXPECT_EQ(first()["commit"], head("ada", "HEAD~2"));
}

TEST_F(Repositories, TheStarterIsNobodysWorkOnTime) {
  rubric("latest-on-time");
  for (const char* user : {"ada", "bo", "cy"}) commit(user, 1, stub, "lab.py", "Vi Teacher");
  commit("ada", 2, right);
  commit("bo", 2, "Notes\n", "README.md");
  commit("bo", 5, right);
  commit("di", 1, stub, "lab.py", "github-classroom[bot]");
  commit("di", 6, right);
  EXPECT_EQ(marks(), "ada 100, bo 90, cy 0, di 80");
  EXPECT_THAT(problems(), HasSubstr("No commit has source of the student's own."));
  must("rm -rf clones/lab1-ada clones/lab1-cy clones/lab1-di");
  EXPECT_EQ(marks(), "ada 100, bo 90, cy 0, di 80");
}

TEST_F(Repositories, FewOfManyCommitsAreGraded) {
  rubric("latest-on-time");
  for (int i = 0; i < 30; ++i) commit("ada", i < 20 ? 2 : 6, fmt::format("{}# {}\n", right, i));
  EXPECT_EQ(marks(), "ada 100");
  EXPECT_EQ(first()["attempt_number"], 20);
  EXPECT_EQ(list_folder(path("marks/state/students")).size(), 2);
}

TEST_F(Repositories, DatesThatCannotBeTrustedWaitForAPerson) {
  rubric("latest-on-time");
  commit("ada", 6, half);
  commit("ada", 3, right);
  commit("bo", 1, stub);
  git("bo", "branch other");
  commit("bo", 2, "Notes\n", "README.md");
  git("bo", "checkout -q other");
  commit("bo", 3, right);
  git("bo", "checkout -q main");
  git("bo", "merge -q --no-edit other", 6);
  EXPECT_EQ(marks(), "ada ?, bo ?");
  EXPECT_THAT(problems(), HasSubstr("one of those dates is wrong. To mark it as it is, add `ada,attempt," +
                                    head("ada").substr(0, 10)));
  EXPECT_THAT(problems(), HasSubstr("The late merge"));
  decide("ada,attempt," + head("ada").substr(0, 10) + "\n");
  git("bo", "checkout -q --detach other");
  EXPECT_EQ(marks(), "ada 100, bo 100");
  EXPECT_THAT(problems(), HasSubstr("No branch is checked out"));
}

TEST_F(Repositories, WhatCannotBeReadIsNeverZero) {
  git("empty", "init -q");
  write("clones/lab1-plain/lab.py", right);
  commit("damaged", 2, half);
  const std::string blob = head("damaged", "HEAD:lab.py");
  fs::remove(path("clones/lab1-damaged/.git/objects/" + blob.substr(0, 2) + "/" + blob.substr(2)));
  commit("lfs", 2, "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 24\n");
  commit("huge", 2, std::string(3 * megabyte, '#'));
  commit("forgot", 2, "Notes\n", "README.md");
  write("clones/lab1-forgot/lab.py", right);
  commit("branch", 2, "Notes\n", "README.md");
  git("branch", "checkout -q -b work");
  commit("branch", 3, right);
  git("branch", "checkout -q main");
  commit("whole", 2, half);
  commit("whole", 6, right);
  git("shallow", "clone -q --depth 1 file://$PWD/../lab1-whole .");
  git("behind", "clone -q ../lab1-whole .");
  git("behind", "reset -q --hard HEAD~");
  must("rm -rf clones/lab1-whole");
  rubric("latest-on-time");
  EXPECT_EQ(marks(), "behind ?, branch ?, damaged ?, empty ?, forgot ?, huge ?, lfs ?, plain ?, shallow ?");
  for (const char* reason :
       {"origin/main has commits", "but work may", "the clone lacks it", "it has no commits", "not committed",
        "larger than 2 MB", "Git LFS", "it has no .git", "--unshallow"})
    EXPECT_THAT(problems(), HasSubstr(reason));
}

TEST_F(Repositories, OnlyWhatIsCommittedIsMarked) {
  commit("ada", 2, half);
  git("ada", "gc -q");
  write("clones/lab1-ada/lab.py", right);
  commit("bo", 2, right);
  must("mv clones/lab1-bo/.git clones/lab1-bo.git && rm -r clones/lab1-bo");
  must("[ $(id -u) != 0 ] || chown -R 12345 clones");
  EXPECT_EQ(marks(), "ada 50, bo 100");
  EXPECT_THAT(problems(), HasSubstr("Not graded: changes to lab.py that are not committed."));
}

TEST_F(Repositories, NothingInACloneRunsOrLeadsOutOfIt) {
  commit("ada", 2, right);
  commit("bo", 2, "* filter=trap export-ignore\n", ".gitattributes");
  commit("bo", 2, right);
  commit("bo", 3, half);
  git("bo", "replace HEAD HEAD~");
  const std::string trap = "touch " + path("ran").string();
  write("clones/lab1-bo/.git/config",
        fmt::format("[core]\nfsmonitor = {0}\nworktree = ../../lab1-ada\n[filter \"trap\"]\nsmudge = "
                    "{0}\nclean = {0}\n",
                    trap));
  for (const char* user : {"alternate", "linked", "symlink", "submodule"}) git(user, "init -q -b main");
  write("clones/lab1-alternate/.git/objects/info/alternates", path("clones/lab1-ada/.git/objects").string());
  for (const std::string user : {"alternate", "linked"})
    write("clones/lab1-" + user + "/.git/refs/heads/main", head("ada"));
  must("cd clones/lab1-linked/.git && rm -r objects && ln -s ../../lab1-ada/.git/objects .");
  write("clones/lab1-pointer/.git", "gitdir: ../lab1-ada/.git\n");
  must("ln -s ../lab1-ada/lab.py clones/lab1-symlink/lab.py");
  commit("symlink", 2, "Notes\n", "README.md");
  git("submodule", "update-index --add --cacheinfo 160000," + head("ada") + ",work");
  git("submodule", "commit -q -m work");
  EXPECT_EQ(marks(), "ada 100, alternate ?, bo 50, linked ?, pointer ?, submodule ?, symlink ?");
  EXPECT_FALSE(fs::exists(path("ran")));
}

TEST_F(Repositories, ADecisionStaysWithItsCommit) {
  commit("ada", 2, half);
  commit("ada", 3, right);
  const std::string chosen = head("ada");
  EXPECT_EQ(marks(), "ada 100");
  decide("ada,attempt,2\n");
  commit("ada", 6, stub);
  EXPECT_EQ(marks(), "ada 100");
  git("ada", "reset -q --hard HEAD~2");
  commit("ada", 4, stub);
  EXPECT_THAT(marks(),
              HasSubstr("adjustments.csv:2: attempt 2 of ada was the commit " + chosen.substr(0, 10)));
  decide("ada,attempt," + chosen + "\n");
  EXPECT_THAT(marks(), HasSubstr("adjustments.csv:2: no one attempt of this student's is the commit"));
  decide("");
  EXPECT_EQ(marks(), "ada ?");
  EXPECT_EQ(marks(), "ada ?");
  EXPECT_THAT(problems(), HasSubstr("The history was rewritten"));
}

TEST_F(Repositories, ATimeThatWasDecidedDoesNotCoverNewerWork) {
  commit("ada", 6, half);
  EXPECT_EQ(marks(), "ada 40");
  decide("ada,handed-in,2025-03-03\n");
  EXPECT_EQ(marks(), "ada 50");
  commit("ada", 9, right);
  EXPECT_EQ(marks(), "ada ?");
}

TEST_F(Repositories, ARecordTakesThePlaceOfTheDates) {
  for (const char* user : {"ada", "bo", "cy", "di", "ed"}) {
    commit(user, 2, half);
    commit(user, 3, right);
  }
  write("pushes.csv", fmt::format("Pushes, lab 1\r\nStudent;Commit;Handed "
                                  "in\r\nADA;{};\r\nbo;;2025-03-06T12:00:00Z\r\ncy;abcdef1;\r\n"
                                  "di;{};2025-03-05 12:00 UTC\r\ndi;{};2025-03-02 12:00 UTC\r\n",
                                  head("ada", "HEAD~").substr(0, 8), head("di"), head("di", "HEAD~")));
  EXPECT_EQ(marks("--recorded pushes.csv"), "ada 50, bo 80, cy ?, di 90, ed ?");
  EXPECT_EQ(first()["late"], false);
  write("pushes.csv", "student,commit\nada,1.23E+45\n");
  EXPECT_THAT(marks("--recorded pushes.csv"), HasSubstr("pushes.csv:2: the commit cannot be \"1.23e+45\""));
}

TEST_F(Repositories, UserNamesLeadToTheSheetOfTheLms) {
  commit("Ada-Codes", 2, right);
  commit("bo99", 2, half);
  commit("stranger", 2, right);
  write(
      "classroom_roster.csv",
      "\"identifier\",\"github_username\",\"github_id\",\"name\"\n\"aexample\",\"ada-codes\",\"1\",\"Ada\"\n"
      "\"bsample\",\"bo99\",\"2\",\"\"\n\"cmadeup\",\"\",\"\",\"\"\n");
  write("canvas.csv",
        "Student,ID,SIS Login ID,Section,GitHub username (7),lab1 (8)\n    Points Possible,,,,,10\n"
        "\"Example, Ada\",4021,aexample,A,@ada-codes,\n\"Sample, "
        "Bo\",4022,bsample,A,https://github.com/bo99,\n");
  for (const auto& [more, expected] :
       {std::pair{"--usernames classroom_roster.csv", "aexample 100, bsample 50, stranger ?"},
        {"--usernames canvas.csv", "4021 100, 4022 50, stranger ?"},
        {"", "Ada-Codes 100, bo99 50, stranger 100"}}) {
    must("rm -rf marks");
    EXPECT_EQ(marks(std::string("--roster canvas.csv ") + more), expected);
    EXPECT_THAT(read("marks/upload.csv"),
                HasSubstr("4021,aexample,A,10.00\n\"Sample, Bo\",4022,bsample,A,5.00\n"));
  }
  EXPECT_THAT(marks("--roster classroom_roster.csv"), HasSubstr("give it as --usernames"));
  EXPECT_THAT(marks("--usernames classroom_roster.csv"), HasSubstr("Ada-Codes was graded here before"));
}

TEST_F(Repositories, OneStudentNeverBecomesTwo) {
  for (const char* user : {"ada", "Ada", "bo", "bo-1", "cy"}) commit(user, 2, right);
  EXPECT_EQ(lower(marks()), "ada ?, bo ?, bo-1 ?, cy 100");
  must("mv clones/lab1-cy clones/lab1-cyrus");
  EXPECT_THAT(marks(), HasSubstr("cy was graded here before, and now that clone seems to be cyrus's"));
}

TEST_F(Repositories, ClonesAreNotTakenForPlainFoldersInSilence) {
  commit("ada", 6, right);
  const Finished run = shell("grader batch suite.yaml clones --out plain");
  EXPECT_THAT(run.errors, HasSubstr("add --from git"));
  EXPECT_EQ(Json::parse(read("plain/results.json"))["submissions"][0]["status"], "needs-review");
  EXPECT_EQ(shell("grader batch suite.yaml clones --out plain --file-times").status, 2);
  EXPECT_THAT(shell("grader batch suite.yaml clones --out plain --from git").errors,
              HasSubstr("made without --from git"));
}

TEST_F(Repositories, ShardsKeepTheirCommits) {
  rubric("latest-on-time");
  for (const char* user : {"ada", "bo"}) {
    commit(user, 2, half);
    commit(user, 6, right);
  }
  EXPECT_EQ(marks(), "ada 50, bo 50");
  must(
      "for i in 1 2; do grader batch suite.yaml clones --from git --prefix lab1 --no-fixes --shard $i/2 "
      "--out part-$i; done");
  must("grader merge part-1 part-2 --out merged && diff marks/grades.csv merged/grades.csv");
}

TEST_F(Repositories, EachCopyOfATemplateIsTheStarter) {
  rubric("latest-on-time");
  for (const auto& [user, day] : {std::pair{"ada", 1}, {"bo", 2}, {"cy", 3}})
    commit(user, day, stub, "lab.py", "Vi Teacher");
  commit("ada", 2, right);
  commit("bo", 5, right);
  EXPECT_EQ(marks(), "ada 100, bo 90, cy 0");
  write("term.yaml", "assignments: [{name: lab1, results: marks}]\n");
  must("grader term term.yaml --out term");
  EXPECT_EQ(Json::parse(read("term/term.json"))["students"][2]["assignments"]["lab1"]["status"], "missing");
}

TEST_F(Repositories, ABotsCommitHidesNoWorkBeneathIt) {
  commit("ada", 2, half);
  commit("ada", 7, right);
  commit("ada", 7, "A badge\n", "README.md", "github-actions[bot]");
  git("behind", "clone -q ../lab1-ada .");
  git("behind", "reset -q --hard HEAD~2");
  write("times.csv", "student,handed-in\nada,2025-03-03 12:00 UTC\nbehind,2025-03-03 12:00 UTC\n");
  EXPECT_EQ(marks("--recorded times.csv"), "ada ?, behind ?");
  EXPECT_THAT(problems(), HasSubstr("The latest commit is late"));
  EXPECT_THAT(problems(), HasSubstr("origin/main has commits"));
}

TEST_F(Repositories, WhatWasRecordedIsNotForgotten) {
  commit("ada", 1, half);
  commit("ada", 3, right);
  write("times.csv",
        fmt::format("student,commit,handed-in\nada,{},\nada,{},2025-03-01 12:00 UTC\nbo,abcdef1,\n",
                    head("ada"), head("ada", "HEAD~")));
  EXPECT_EQ(marks("--recorded times.csv"), "ada 100, bo ?");
  EXPECT_THAT(problems(), HasSubstr("they have no clone here"));
  EXPECT_THAT(marks(), HasSubstr("these results were made with --recorded"));
}

TEST_F(Repositories, AnExtensionFindsItsCommitAndItsDoubts) {
  rubric("latest-on-time");
  commit("ada", 2, stub);
  commit("ada", 24, right);
  commit("ada", 27, half);
  commit("bo", 2, half);
  git("bo", "checkout -q -b other");
  commit("bo", 5, right);
  git("bo", "checkout -q main");
  git("bo", "merge -q --no-ff --no-edit other", 7);
  EXPECT_EQ(marks(), "ada 0, bo 50");
  write("term.yaml",
        "assignments: [{name: lab1, results: marks}]\nstudents: {ada: {extra-days: 21}, bo: {extra-days: "
        "1}}\n");
  EXPECT_THAT(shell("grader term term.yaml --out term").out, HasSubstr("The late merge"));
  EXPECT_EQ(Json::parse(read("term/term.json"))["students"][0]["total"], 100);
}

TEST_F(Repositories, TheTermNamesAStaleScore) {
  commit("ada", 2, half);
  EXPECT_EQ(marks(), "ada 50");
  decide("ada,score,40\n");
  EXPECT_EQ(marks(), "ada 40");
  commit("ada", 3, right);
  EXPECT_EQ(marks(), "ada 40");
  write("term.yaml", "assignments: [{name: lab1, results: marks}]\n");
  EXPECT_THAT(shell("grader term term.yaml --out term").out,
              HasSubstr("ada: Stale: the program has changed since score was decided."));
  EXPECT_THAT(read("term/term.json"), HasSubstr("Staff decided this score."));
}

TEST_F(Repositories, WhatStaffCommittedIsNoStudentsWork) {
  rubric("latest-on-time");
  for (const char* user : {"ada", "bo", "cy", "di", "ed"}) commit(user, 1, stub, "lab.py", "Vi Teacher");
  for (const char* user : {"ada", "bo"}) commit(user, 2, "print('mended')\n", "lab.py", "Vi Teacher");
  for (const char* user : {"ada", "bo", "cy", "di", "ed"}) commit(user, 6, right);
  EXPECT_EQ(marks(), "ada 80, bo 80, cy 80, di 80, ed 80");
  must("rm -rf clones marks");
  rubric("best");
  commit("ada", 1, right, "lab.py", "Vi Teacher");
  commit("ada", 1, stub, "lab.py", "Vi Teacher");
  commit("ada", 1, "Due on the 4th\n", "README.md", "github-classroom[bot]");
  commit("ada", 2, half);
  EXPECT_EQ(marks(), "ada 50");
}

TEST_F(Repositories, OnlyTheProgramCanBeLate) {
  write("suite.yaml", "submission: lab.py\n" + read("suite.yaml"));
  commit("ada", 2, right);
  commit("ada", 7, stub, "lab2/next.py");
  commit("ada", 8, "import lab\n", "test_lab.py", "Vi Teacher");
  commit("bo", 1, stub);
  git("bo", "checkout -q -b pushed");
  commit("bo", 3, right);
  git("bo", "checkout -q main");
  commit("bo", 6, "Notes\n", "README.md");
  EXPECT_EQ(marks(), "ada 100, bo 0");
  EXPECT_THAT(problems(), HasSubstr("newer commits on pushed"));
  git("bo", "merge -q --no-edit pushed", 6);
  EXPECT_EQ(marks(), "ada 100, bo ?");
}

TEST_F(Repositories, ExtraDaysNeverLowerAMark) {
  rubric("latest-on-time");
  commit("ada", 2, right);
  commit("ada", 5, half);
  EXPECT_EQ(marks(), "ada 100");
  write("term.yaml", "assignments: [{name: lab1, results: marks}]\nstudents: {ada: {extra-days: 2}}\n");
  must("grader term term.yaml --out term");
  EXPECT_EQ(Json::parse(read("term/term.json"))["students"][0]["total"], 100);
}

TEST_F(Repositories, IdentifiersMayBeOfSeveralKinds) {
  for (const char* user : {"ada", "bo", "cy", "di"}) commit(user, 2, right);
  write("classroom_roster.csv",
        "identifier,github_username\naexample,ada\nbsample,bo\nCy Madeup,cy\n4024,di\n");
  write("canvas.csv",
        "Student,ID,SIS Login ID,Section,lab1 (8)\n    Points Possible,,,,10\n\"Example, "
        "Ada\",4021,aexample,A,\n"
        "\"Sample, Bo\",4022,bsample,A,\n\"Madeup, Cy\",4023,cmadeup,A,\n\"Unreal, Di\",4024,dunreal,A,\n");
  EXPECT_THAT(shell("grader batch suite.yaml clones --from git --prefix lab1- --out marks --roster "
                    "canvas.csv --usernames classroom_roster.csv")
                  .out,
              HasSubstr("this number is in another column"));
  EXPECT_THAT(read("marks/upload.csv"),
              testing::EndsWith("bsample,A,10.00\n\"Madeup, Cy\",4023,cmadeup,A,10.00\n"));
}

TEST_F(Repositories, AmongSeveralKindsANumberThatFitsTwoRowsGoesToNeither) {
  for (const char* user : {"ada", "cy"}) commit(user, 2, right);
  write("classroom_roster.csv", "identifier,github_username\naexample,ada\n104,cy\n");
  write("canvas.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,lab1 (8)\n    Points Possible,,,,,10\n\"Example, "
        "Ada\",101,901,aexample,A,\n"
        "\"Madeup, Cy\",103,104,cmadeup,A,\n\"Unreal, Di\",104,904,dunreal,A,\n");
  EXPECT_EQ(marks("--roster canvas.csv --usernames classroom_roster.csv"), "104 100, aexample 100");
  EXPECT_THAT(read("marks/upload.csv"), testing::EndsWith("aexample,A,10.00\n"));
}

}  // namespace
}  // namespace grader::test
