#include "support/workspace.hpp"

namespace grader::test {
namespace {

constexpr auto doubles = "n = int(input('N? '))\nprint('Twice:', 2 * n)\n";

class ClassMarks : public Workspace {
 protected:
  void SetUp() override {
    write("suite.yaml",
          "cases:\n  - {name: two, transcript: \"N? <<2>>\\nTwice: 4\\n\"}\n"
          "  - {name: SECRET, hidden: true, transcript: \"N? <<777>>\\nTwice: 1554\\n\"}\n");
    write("class/ada.py", doubles);
    write("class/bo.py", edited(doubles, "2 * n", "n * n"));
    write("class/cy.py", edited(doubles, "N? ", "N?"));
  }

  [[nodiscard]] Finished batch(const std::string& arguments = "class") const {
    return shell("grader batch suite.yaml --out marks " + arguments);
  }
  void decide(const std::string& rows, const std::string& folder = "marks") const {
    write(folder + "/adjustments.csv", "student,item,value,comment,by\n" + rows);
  }
  [[nodiscard]] Json submissions(const std::string& folder = "marks") const {
    return Json::parse(read(folder + "/results.json"))["submissions"];
  }
  [[nodiscard]] std::string marks(const std::string& folder = "marks") const {
    Strings parts;
    for (const Json& each : submissions(folder))
      parts.push_back(each["student"].get<std::string>() + "=" + each["score"].dump());
    return join(parts, " ");
  }
};

TEST_F(ClassMarks, ANewRubricOrDecisionRunsNothingAndKeepsHiddenCasesHidden) {
  ASSERT_EQ(batch().status, 0);
  EXPECT_EQ(marks(), "ada=2 bo=1 cy=0");
  write("rubric.yaml", "total: 10\nslips: {deduct: 1}");
  const std::string id = submissions()[1]["mistakes"][0]["id"];
  decide("*,mistake:" + id + ",2,Test more.,Vi\nada,case:SECRET,4");
  EXPECT_THAT(batch("class --rubric rubric.yaml").errors, HasSubstr(" 0 runs made"));
  EXPECT_EQ(marks(), "ada=9 bo=8 cy=9");
  EXPECT_THAT(read("marks/feedback/bo.html"), HasSubstr("Test more."));
  EXPECT_EQ(shell("grep -l 'SECRET\\|777\\|1554' marks/feedback/*").out, "");
}

TEST_F(ClassMarks, ARefusedRowLeavesTheMarksAsTheyWere) {
  ASSERT_EQ(batch().status, 0);
  for (const std::string row : {"bob,score,1", "bo,score,3", "*,mistake:0123456789ab,1"}) {
    decide("ada,score,0\n" + row);
    EXPECT_THAT(batch().errors, HasSubstr("adjustments.csv:3: ")) << row;
    EXPECT_EQ(marks(), "ada=2 bo=1 cy=0");
  }
}

TEST_F(ClassMarks, ADecisionOutlastsAChangedProgramAndIsShownAsStale) {
  ASSERT_EQ(batch().status, 0);
  decide("bo,score,1.5");
  EXPECT_THAT(batch().out, Not(HasSubstr("Stale")));
  write("class/bo.py", doubles);
  EXPECT_THAT(batch().out, HasSubstr("bo: Stale"));
  EXPECT_EQ(marks(), "ada=2 bo=1.5 cy=0");
  decide("bo,score,1.5\nbo,score,1.5");
  EXPECT_THAT(batch().out, Not(HasSubstr("Stale")));
}

TEST_F(ClassMarks, AnEditedSheetIsKeptAndALateSubmissionJoinsTheClass) {
  ASSERT_EQ(batch().status, 0);
  const std::string by_hand = edited(read("marks/grades.csv"), R"("bo","",1,)", R"("bo","",1.75,)");
  write("marks/grades.csv", by_hand);
  write("late/di.py", doubles);
  EXPECT_THAT(batch("late").out, HasSubstr("grades.csv was edited by hand (bo: 1.75)"));
  EXPECT_EQ(read("marks/grades.edited-1.csv"), by_hand);
  EXPECT_EQ(marks(), "ada=2 bo=1 cy=0 di=2");
  EXPECT_THAT(batch("class --drop-missing").out, HasSubstr("di"));
  EXPECT_EQ(marks(), "ada=2 bo=1 cy=0");
}

TEST_F(ClassMarks, AMergeTakesARubricAndTheShardsDecisions) {
  must("for i in 1 2; do grader batch suite.yaml class --shard $i/2 --out part-$i; done");
  decide("bo,extra,1", "part-2");
  write("rubric.yaml", "total: 10\nslips: {deduct: 1}");
  must("grader merge part-1 part-2 --out marks --rubric rubric.yaml");
  EXPECT_EQ(marks(), "ada=10 bo=6 cy=9");
}

TEST_F(ClassMarks, TheRubricOrARowChoosesTheAttempt) {
  write("lms/Lab_ada_attempt_2026-10-09-09-00-00_a.py", doubles);
  write("lms/Lab_ada_attempt_2026-10-10-09-00-00_a.py", edited(doubles, "2 * n", "n * n"));
  write("lms/Lab_ada_attempt_2026-10-12-09-00-00_a.py", doubles);
  for (const auto& [choice, mark] :
       {std::pair{"latest", "ada=8"}, {"latest-on-time", "ada=5"}, {"best", "ada=10"}}) {
    write("rubric.yaml",
          fmt::format("total: 10\nlate: {{due: 2026-10-10, per-day: 10%, attempt: {}}}", choice));
    ASSERT_EQ(batch("lms --rubric rubric.yaml").status, 0);
    EXPECT_EQ(marks(), mark) << choice;
  }
  decide("ada,attempt,2");
  ASSERT_EQ(batch("lms --rubric rubric.yaml").status, 0);
  EXPECT_EQ(marks(), "ada=5");
}

TEST_F(ClassMarks, ALateDownloadKeepsEarlierAttemptsAndTimes) {
  write("rubric.yaml", "total: 10\nlate: {due: 2026-10-10, per-day: 10%, cutoff: 3d, attempt: best}");
  write("first/Lab_ada_attempt_2026-10-09-09-00-00_a.py", doubles);
  write("second/Lab_ada_attempt_2026-10-20-09-00-00_a.py", doubles);
  must("for part in first second; do grader batch suite.yaml $part --out lms --rubric rubric.yaml; done");
  EXPECT_EQ(marks("lms"), "ada=10");
  EXPECT_EQ(submissions("lms")[0]["attempts"], 2);

  must(
      "touch -d 2026-10-09 class/*; touch -d '2026-10-11 09:00' class/ada.py; mkdir again; cp class/ada.py "
      "again");
  for (const std::string download : {"class", "again"}) {
    ASSERT_EQ(batch(download + " --file-times --rubric rubric.yaml").status, 0);
    EXPECT_EQ(marks(), "ada=9 bo=5 cy=0");
  }
  must(
      "grader batch suite.yaml class --out part --file-times --rubric rubric.yaml --due 2026-10-12; grader "
      "merge part "
      "--out merged --rubric rubric.yaml");
  EXPECT_EQ(marks("merged"), "ada=10 bo=5 cy=0");
}

TEST_F(ClassMarks, AFilesOwnTimeCountsOnlyWhenTheInstructorSaysSo) {
  write("rubric.yaml", "total: 10\nlate: {due: 2025-03-04, per-day: 10%}");
  must("touch -d 2025-03-01 class/*; touch -d '2025-03-05 09:00' class/ada.py");
  ASSERT_EQ(batch("class --rubric rubric.yaml --file-times").status, 0);
  EXPECT_EQ(marks(), "ada=9 bo=5 cy=0");
  const Finished unsaid = batch("class --rubric rubric.yaml");
  EXPECT_THAT(unsaid.errors, HasSubstr("add --file-times"));
  EXPECT_THAT(unsaid.out,
              HasSubstr("  ada, bo, cy: Late work is charged, and it is not known when it was handed in."));
  EXPECT_THAT(read("marks/grades.csv"), HasSubstr(R"("ada","",,10,2,needs-review,,)"));
  decide("*,handed-in,2025-03-04\nbo,handed-in,2025-03-06");
  EXPECT_THAT(batch("class --rubric rubric.yaml").errors, Not(HasSubstr("warning")));
  EXPECT_EQ(marks(), "ada=10 bo=4 cy=0");
  EXPECT_EQ(submissions()[0]["status"], "graded");
}

TEST_F(ClassMarks, ATimeThatCannotBeReadMakesNoLateWorkFree) {
  write("rubric.yaml", "total: 10\nlate: {due: 2025-03-04, per-day: 10%}");
  write("moodle/Ada Example_5512_assignsubmission_file/a.py", doubles);
  write("brightspace/7-1 - Ada Example - 6 mars 2025 2105/a.py", doubles);
  write("blackboard/Lab_ada_attempt_2025-13-06-21-05-09_a.py", doubles);
  const std::string sheet =
      "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\nParticipant 5512,Ada "
      "Example,,10,";
  write("read.csv", sheet + "\"Thursday, 6 March 2025, 9:05 PM\"\n");
  write("unread.csv", sheet + "\"jeudi 6 mars 2025, 21:05\"\n");
  for (const std::string download : {"moodle", "moodle --roster unread.csv", "brightspace", "blackboard"}) {
    must("rm -rf marks; grader batch suite.yaml --out marks --rubric rubric.yaml " + download);
    EXPECT_EQ(submissions()[0]["status"], "needs-review") << download;
  }
  must("rm -r marks; grader batch suite.yaml moodle --out marks --rubric rubric.yaml --roster read.csv");
  EXPECT_EQ(marks(), "5512=8");
}

TEST_F(ClassMarks, ALateDayEndsAtTheSameHourWhenTheClocksChange) {
  write("rubric.yaml", "total: 10\nlate: {due: 2025-11-01, per-day: 10%, cutoff: 1d}");
  for (const char* attempt : {"ada_attempt_2025-11-02-23-30", "bo_attempt_2025-11-03-00-10",
                              "cy_attempt_2025-03-09-23-30", "di_attempt_2025-03-10-00-10"})
    write(fmt::format("lms/Lab_{}-00_a.py", attempt), doubles);
  const std::string command = "TZ=EST5EDT,M3.2.0,M11.1.0 grader batch suite.yaml --rubric rubric.yaml --out ";
  must(command + "marks lms");
  EXPECT_EQ(marks(), "ada=9 bo=0 cy=10 di=10");
  must("TZ=UTC grader merge marks --out elsewhere");
  EXPECT_EQ(marks("elsewhere"), "ada=9 bo=0 cy=10 di=10");
  must(command + "marks lms --due 2025-03-08");
  EXPECT_EQ(marks(), "ada=0 bo=0 cy=9 di=0");
  decide("*,due,2025-03-08");
  must(command + "marks lms");
  EXPECT_EQ(marks(), "ada=0 bo=0 cy=9 di=0");
  must("touch -d '2025-11-02 23:30 EST' class/*; " + command + "files class --file-times");
  EXPECT_EQ(marks("files"), "ada=9 bo=4.5 cy=0");
}

TEST_F(ClassMarks, NoDecisionOrStudentVanishesInSilence) {
  ASSERT_EQ(batch().status, 0);
  decide("bo,score,1.5\nbo,score,2");
  must("grader batch suite.yaml class --out marks; grader merge marks --out merged");
  decide("bo,score,1.5\nbo,score,2\nbo,score,1.5");
  EXPECT_THAT(shell("grader merge marks --out merged").errors,
              HasSubstr("adjustments.csv:4: this decision is not in"));
  decide("");
  EXPECT_THAT(batch().out, HasSubstr("no longer has 1 decision: bo,score,2"));
  EXPECT_THAT(read("marks/adjustments.before-1.csv"), HasSubstr("bo,score,2"));
  write("marks/state/class", "");
  write("late/di.py", doubles);
  EXPECT_THAT(batch("late").errors, HasSubstr("the list of this class is damaged"));
  EXPECT_EQ(marks(), "ada=2 bo=1 cy=0");
}

TEST_F(ClassMarks, APriceForUnaskedWordsFitsEveryWordingAndForgivesNoWrongAnswer) {
  write(
      "suite.yaml",
      R"(cases: [{name: a, stdin: "2", stdout: "4\n", points: 5}, {name: b, stdin: "3", stdout: "6\n", points: 5}])");
  write("class/ada.py", "print('Type 1 number')\nprint(2 * int(input()))");
  write("class/bo.py", "print('Twice:', 2 * int(input('Number? ')))");
  write("class/cy.py", "print('It is', int(input('Give me one: ')) ** 2)");
  write("class/di.py", "pass");
  ASSERT_EQ(batch().status, 0);
  decide(fmt::format("*,mistake:{},1", submissions()[0]["mistakes"][0]["id"].get<std::string>()));
  ASSERT_EQ(batch().status, 0);
  EXPECT_EQ(marks(), "ada=9 bo=9 cy=4 di=0");
  decide(fmt::format("*,mistake:{},1", submissions()[2]["mistakes"][1]["id"].get<std::string>()));
  ASSERT_EQ(batch().status, 0);
  EXPECT_EQ(marks(), "ada=0 bo=0 cy=0 di=0");
}

TEST_F(ClassMarks, ADrawingOrAWrongBranchIsOneMistake) {
  write("suite.yaml", R"(cases: [{name: a, stdout: "* - - *\n- * * -\n- * - -\n* - * *\n"}])");
  write("a.py", R"(print("*--*\n-**-\n-*--\n*-**"))");
  EXPECT_EQ(check("suite.yaml a.py")["mistakes"].size(), 1);
  write("hilo.cpp", edited(reference("hilo"), "      return player;", "      continue;"));
  EXPECT_EQ(check("hilo hilo.cpp")["mistakes"].size(), 1);
}

TEST_F(ClassMarks, AReviewAnswersOnlyItsOwnAddressAndTwoOfThemLoseNothing) {
  ASSERT_EQ(batch().status, 0);
  write("ask.py", R"py(
import concurrent.futures, http.client, json, subprocess, urllib.parse
servers = [subprocess.Popen(["grader", "review", "marks"], stdout=subprocess.PIPE, text=True) for _ in range(2)]
def ask(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(address.netloc, timeout=60)
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    return connection.getresponse()
try:
    addresses = [urllib.parse.urlsplit(server.stdout.readline().strip()) for server in servers]
    one, other = addresses
    decide = one.path + "api/decide"
    row = {"rows": [{"student": "*", "item": "extra", "value": "-2"}]}
    print(*(each.status for each in [
        ask(one, one.path), ask(one, "/"), ask(one, "/grades.csv"), ask(one, other.path), ask(one, "/api/decide", row),
        ask(one, one.path, Host="site.example"), ask(one, decide, row, Origin="http://site.example"),
        ask(one, one.path + "sheets/../state/class"), ask(one, decide, {"rows": 3})]))
    def add(number):
        row = {"student": "*", "item": ["case:two", "case:SECRET", "extra", "comment"][number], "value": "1"}
        return ask(addresses[number % 2], addresses[number % 2].path + "api/decide", {"rows": [row]}).status
    print(*concurrent.futures.ThreadPoolExecutor().map(add, range(4)))
finally:
    for server in servers:
        server.terminate()
    print(*(server.wait() for server in servers))
)py");
  EXPECT_EQ(shell("python3 ask.py").out, "200 403 403 403 403 403 403 404 400\n200 200 200 200\n0 0\n");
  EXPECT_EQ(marks(), "ada=3 bo=3 cy=3");
  EXPECT_EQ(lines_of(read("marks/adjustments.csv")).size(), 5);
}

}  // namespace
}  // namespace grader::test
