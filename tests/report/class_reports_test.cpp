#include "report/class_reports.hpp"

#include "report/overview.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

// A point for each case that passes.
StudentRow row_with(const std::string& student, const std::string& verdicts) {
  return {.handin = {.student = student},
          .status = "graded",
          .standing = {.score = static_cast<double>(std::ranges::count(verdicts, '0')),
                       .built = true,
                       .verdicts = verdicts}};
}

ClassResults class_of_three() {
  return {
      "Lab", {"a", "b"}, 2, "folder", {row_with("ada", "00"), row_with("bo", "01"), row_with("cy", "11")}};
}

TEST(ClassReports, TheSheetHasOnlyFinalMarksAndNoFormula) {
  ClassResults results = class_of_three();
  results.rows[0].handin.full_name = "=Ada";
  results.rows[0].late = true;
  results.rows[1].standing.is_provisional = true;
  results.rows[1].unmarked = {"style"};
  results.rows[2].standing.score.reset();
  results.rows[2].trouble = "It is unreadable.";
  EXPECT_EQ(grades_csv(results),
            "\uFEFFstudent,name,score,max_score,cases_passed,status,late,attempt,note\r\n"
            "\"ada\",\"'=Ada\",2,2,2,graded,yes,,\"\"\r\n"
            "\"bo\",\"\",,2,1,graded,,,\"1 so far; style is not marked yet.\"\r\n"
            "\"cy\",\"\",,2,0,graded,,,\"It is unreadable.\"\r\n");
}

TEST(ClassReports, TheSummarySaysWhatMovedAndNamesEachProblemOnce) {
  ClassResults results = class_of_three();
  results.problems = {{"a.rar", "", "It is damaged."}, {"b.rar", "", "It is damaged."}};
  const SinceLastRun since{.changes = {{"bo", 2, 1, "It no longer builds."}, {"cy", std::nullopt, 0}},
                           .stale_upload = "upload.csv",
                           .lost_its_rubric = true,
                           .dropped = {"di"}};
  EXPECT_EQ(class_summary(results, since, "marks"), R"(Graded 3 of 3 students. Mean score: 1/2.
Dropped 1 student of the last run: di.
2 marks changed since the last run:
  bo: 2 -> 1
    It no longer builds.
  cy: no mark -> 0
The last run had a rubric, and this one has none. Did you leave out --rubric?
2 problems to look at:
  a.rar, b.rar: It is damaged.
upload.csv holds the marks of an earlier run. Give --roster again before you upload it.
Open marks/index.html in a browser. The marks are in grades.csv beside it.
)");
}

TEST(ClassReports, ACaseIsSuspectByThoseWhoPassAnything) {
  ClassResults results = class_of_three();
  EXPECT_EQ(suspects_json(results).dump(), "[]");
  results.rows[0] = row_with("ada", "01");
  results.rows.push_back(row_with("di", "03"));
  EXPECT_EQ(suspects_json(results).dump(), R"([{"case":"b","failing":3,"of":3}])");
}

TEST(ClassReports, TheOverviewGroupsAMistakeByHowItShows) {
  ClassResults results = class_of_three();
  results.rows[0] = row_with("ada", "11");
  for (StudentRow& row : results.rows) row.mistakes = {{"mistake:1", "A space is missing."}};
  EXPECT_EQ(class_data(results, {})["mistakes"], grader::Json::parse(R"([{
    "item": "mistake:1", "message": "A space is missing.", "students": [1, 0, 2],
    "variants": [{"message": "A space is missing.", "students": [0, 2]}, {"message": "A space is missing.", "students": [1]}],
    "charge": 0}])"));
}

TEST(ClassReports, ASheetIsReadyOnlyWithEveryMark) {
  RosterOutcome roster{.file = "upload.csv", .column = "Lab", .filled = 2, .out_of = 10, .excused = {"di"}};
  EXPECT_EQ(word(roster, "marks"),
            R"(Ready to upload: marks/upload.csv, with 2 marks out of 10 in the column "Lab".
  Excused, so left as they were: di
)");
  roster.excused = {};
  roster.unsure = {{"bo", "two rows fit"}, {"cy", "two rows fit"}};
  EXPECT_EQ(word(roster, "marks"),
            R"(Not complete: marks/upload.csv has 2 marks out of 10 in the column "Lab", but lacks others.
  Not filled in for bo, cy: two rows fit.
)");
  EXPECT_EQ(word(RosterOutcome{.file = "upload.csv"}, "marks"),
            "Nothing to upload: no cell of marks/upload.csv could be filled in.\n");
  EXPECT_EQ(some_of({"ada", "bo", "cy"}, 2), "ada, bo and 1 more");
}

TEST(ClassReports, PairsAreListedOnEachSideOfTheOrdinary) {
  const Resemblances likeness{.class_size = 2,
                              .pairs = {{0, 2, 0.75}, {0, 1, 0.25, {{.cases = {1}}}}},
                              .ordinary = 0.5,
                              .older = {{2, {"2025/di"}}}};
  const LikenessNames names{{"ada", "bo"}, {"a", "b"}};
  EXPECT_EQ(likeness_text(likeness, names), R"( 75%  ada  2025/di
Up to 50%, likeness is ordinary in this class.
 25%  ada  bo
A score is a reason to look, not proof. The page of `grader batch` shows the pairs side by side.
)");
  EXPECT_EQ(likeness_json(likeness, names)["pairs"], grader::Json::parse(R"([
    {"a": "ada", "b": "2025/di", "score": 0.75, "against": true},
    {"a": "ada", "b": "bo", "score": 0.25, "evidence": ["Both print the same wrong output in the case \"b\". Nobody else does."]}])"));
}

}  // namespace
}  // namespace grader::test
