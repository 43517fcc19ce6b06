#include "support/workspace.hpp"

namespace grader::test {
namespace {

class WholeTerm : public Workspace {
 protected:
  // Its students are ada and bo, whose programs are right, unless `class` is there already.
  void lab(const std::string& name, const std::string& rubric, const std::string& decisions = "") const {
    write("suite.yaml", "total: 100\ncases: [{name: a, stdout: \"1\\n\"}]\n" + rubric);
    must(
        "[ -d class ] || { mkdir class && echo 'print(1)' | tee class/ada.py >class/bo.py; }; "
        "TZ=Europe/London grader batch suite.yaml class --out " +
        name);
    if (!decisions.empty()) write(name + "/adjustments.csv", "student,item,value\n" + decisions);
  }

  [[nodiscard]] Json term(const std::string& yaml, const std::string& options = "") const {
    write("term.yaml", yaml);
    must("TZ=Europe/London grader term term.yaml --out out " + options);
    return Json::parse(read("out/term.json"));
  }

  static Json scores_in(const Json& term, const std::string& name) {
    Json scores = Json::array();
    for (const Json& student : term["students"]) scores.push_back(student["assignments"][name]["score"]);
    return scores;
  }

  const std::string one_ = "assignments: [{name: a, results: a}]\n";
};

TEST_F(WholeTerm, DaysGoByDeadlineAndByTheClocksAndNoFolderChanges) {
  lab("a", "late: {due: 2025-11-01 12:00, per-day: 10%}", "*,handed-in,2025-11-02 11:00\n");
  // The clocks go back in the night, so this late day has 25 hours.
  lab("b", "late: {due: 2025-10-25 12:00, per-day: 10%}",
      "ada,handed-in,2025-10-26 11:30\nbo,handed-in,2025-10-26 11:30\nbo,score,50\n");
  must("cp -a a a-before");
  const Json json = term("late-days: 1\nassignments: [{name: a, results: a}, {name: b, results: b}]");
  EXPECT_EQ(scores_in(json, "b"), Json({100, 50}));
  EXPECT_EQ(scores_in(json, "a"), Json({90, 100}));
  must("diff -r a a-before");
  EXPECT_EQ(shell("find out -perm /077").out, "");
}

TEST_F(WholeTerm, ExtraDaysAndAnOwnDeadlineDoNotAddUp) {
  lab("a", "late: {due: 2025-03-01 12:00, per-day: 10%}",
      "*,handed-in,2025-03-06 11:00\nada,due,2025-03-02 12:00\nbo,due,2025-03-05 12:00\n");
  EXPECT_EQ(scores_in(term(one_ + "students: {ada: {extra-days: 2}, bo: {extra-days: 2}}"), "a"),
            Json({70, 90}));
}

TEST_F(WholeTerm, ADayDoesNotExcuseWorkThatIsLateAtNoKnownTime) {
  write("class/exampleada_LATE_4021_1_lab.py", "print(1)");
  write("class/samplebo_4022_2_lab.py", "print(1)");
  lab("a", "late: {due: 2025-03-01 12:00, per-day: 10%}");
  const Json json = term(one_ + "late-days: 3\nstudents: {4021: {extra-days: 1}}");
  EXPECT_EQ(scores_in(json, "a"), Json({nullptr, 100}));
  EXPECT_THAT(json["problems"][0]["reason"].get<std::string>(), HasSubstr("`handed-in`"));
}

TEST_F(WholeTerm, TheSheetGetsOnlyFinalTotalsAndAnEditIsKept) {
  lab("a", "manual: [{name: style, points: 10}]", "ada,manual:style,5\n");
  write("sheet.csv", "Username,Term [Total Pts: 20] |7\nada,\nbo,3\n");
  EXPECT_EQ(term(one_, "--roster sheet.csv")["roster"]["waiting"], Json({"bo"}));
  EXPECT_EQ(read("out/upload.csv"), "Username,Term [Total Pts: 20] |7\nada,19.00\n");
  write("out/gradebook.csv", "mine");
  const std::string said = shell("grader term term.yaml --out out").out;
  EXPECT_THAT(said, HasSubstr("a: bo: It waits for review: nobody has marked style.\n"));
  EXPECT_THAT(said, HasSubstr("upload.csv holds the totals of an earlier run."));
  EXPECT_EQ(read("out/gradebook.edited-1.csv"), "mine");
}

TEST_F(WholeTerm, MoodlesStudentsAreFollowedByName) {
  write("class/Ada Example_11_assignsubmission_file_/lab.py", "print(1)");
  lab("a", "");
  must("mv class/Ada* 'class/Ada Example_57_assignsubmission_file_'");
  lab("b", "", "57,score,50\n");
  const std::string both = "assignments: [{name: a, results: a}, {name: b, results: b}]\n";
  EXPECT_EQ(term(both)["students"][0]["total"], nullptr);
  write("sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\nParticipant "
        "90,Ada Example,,10.00,-,\n");
  EXPECT_EQ(term(both + "match-by: name", "--roster sheet.csv")["students"][0]["total"], 75);
  EXPECT_THAT(read("out/upload.csv"), HasSubstr("Participant 90,Ada Example,7.50"));
  EXPECT_THAT(read("out/upload.csv"), HasSubstr("(100 + 50) / 2 = 75%."));
}

TEST_F(WholeTerm, FoldersOfEveryReleaseGiveTheMarksThatTheyPublished) {
  must(
      "cp -r $PROJECT/tests/data/release-1.0/marks a; cp -r $PROJECT/tests/data/release-2.0/*-marks .; cp -r "
      "a before");
  for (const std::string folder : {"a", "canvas-marks", "folder-marks"}) {
    Json published = Json::array();
    const Json results = Json::parse(read(folder + "/results.json"));
    for (const Json& each : results["submissions"]) published.push_back(each["score"]);
    EXPECT_EQ(scores_in(term("assignments: [{name: a, results: " + folder + "}]"), "a"), published) << folder;
  }
  must("diff -r a before");
}

TEST_F(WholeTerm, EveryFolderThatCannotBeUsedIsNamedAndNothingIsWritten) {
  lab("a", "");
  must("cp -r a b; touch b/state/unfinished; grader batch suite.yaml class --shard 1/2 --out c");
  write("bad.yaml",
        "assignments:\n- {name: a, results: a}\n- {name: b, results: b}\n- {name: c, results: c}\n- {name: "
        "d, results: ./a}\n");
  const Finished ran = shell("grader term bad.yaml --out out");
  EXPECT_EQ(ran.status, 2);
  EXPECT_EQ(ran.errors,
            "grader: bad.yaml:3: b: b is unfinished, since the last run in it was cut short; run its `grader "
            "batch` again\n"
            "bad.yaml:4: c: c is only shard 1/2; join the shards with `grader merge`, and give that folder\n"
            "bad.yaml:5: d: ./a is the folder of a too; give each assignment its own\n");
  EXPECT_FALSE(fs::exists(path("out")));
  write("term.yaml", one_);
  for (const std::string out : {"a", "a/term", "b", "class"})
    EXPECT_EQ(shell("grader term term.yaml --out " + out).status, 2) << out;
}

TEST_F(WholeTerm, NamesThatFillEachOthersGapsAreNotTakenForTwoPeople) {
  for (const auto& [name, students] : {std::pair{"a", "ada"}, {"b", "ada ada2"}, {"c", "ada2"}}) {
    must(fmt::format("rm -rf class; mkdir class; for each in {}; do echo 'print(1)' >class/$each.py; done",
                     students));
    lab(name, "");
  }
  const Json json =
      term("assignments: [{name: a, results: a}, {name: b, results: b}, {name: c, results: c}]");
  EXPECT_EQ(json["students"][0]["total"], nullptr);
  EXPECT_THAT(json["problems"][0]["reason"].get<std::string>(), HasSubstr("These may be one student"));
}

}  // namespace
}  // namespace grader::test
