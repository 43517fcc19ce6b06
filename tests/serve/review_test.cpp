#include "serve/review.hpp"

#include "classroom/publish.hpp"
#include "serve/decisions.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

// A results folder in which ada passes both cases and bo the first, and a review of it.
class Reviewing : public testing::Test {
 protected:
  void grade(const std::string& second_output_of_bo) const {
    const Suite suite = suite_from("name: Lab\ncases: [{name: a, stdout: x}, {name: b, stdout: x}]");
    const ResultsFolder folder(marks_, ResultsFolder::Use::write);
    folder.save("ada", {"key", evidence_from(suite, {"x", "x"})});
    folder.save("bo", {"key", evidence_from(suite, {"x", second_output_of_bo})});
    Markbook book({.suite = suite,
                   .max_score = 2,
                   .roll = {.lms = "folder", .handins = {{.student = "ada"}, {.student = "bo"}}},
                   .grader = "this one"});
    book.complete(folder, 1);
    publish(folder, book, nullptr, 1);
  }

  void SetUp() override {
    grade("7");
    keeper_.emplace(marks_, RosterChoice{});
    review_.emplace(*keeper_, "kim");
  }

  static grader::Json request_for(const std::string& row) {
    return grader::Json::parse(R"({"rows": [{)" + row + "}]}");
  }
  std::string refusal_of(const std::string& row) {
    return complaint_of([&] { review_->decide(request_for(row)); });
  }
  std::string scores() { return review_->preview({{"rows", grader::Json::array()}}); }
  [[nodiscard]] Strings decisions() const {
    const Strings rows = lines_of(replace_all(adjustments_in(marks_), "\r", ""));
    return rows.empty() ? rows : Strings(rows.begin() + 1, rows.end());
  }

  TempFolder temporary_;
  fs::path marks_ = temporary_.path() / "marks";
  std::optional<Keeper> keeper_;
  std::optional<Review> review_;
};

TEST_F(Reviewing, APreviewGivesEveryScoreAndSavesNothing) {
  EXPECT_EQ(review_->preview(request_for(R"("student": "bo", "item": "extra", "value": "0.5")")),
            R"({"scores":[2,1.5]})");
  EXPECT_EQ(scores(), R"({"scores":[2,1]})");
  EXPECT_THAT(decisions(), IsEmpty());
}

TEST_F(Reviewing, ADecisionIsSavedAtOnceAndIsInTheSheetThatIsDownloaded) {
  EXPECT_EQ(refusal_of(R"("student": "bo", "item": "score", "value": " 0 ", "comment": "Copied")"), "none");
  EXPECT_THAT(decisions(), ElementsAre("bo,score,0,Copied,kim"));
  const auto sheet = review_->sheet("grades.csv");
  EXPECT_EQ(sheet, read_file(marks_ / "grades.csv"));
  EXPECT_EQ(keeper_->holdings().published->standings.at("bo").score, 0);
}

TEST_F(Reviewing, ARowThatCouldNotStandIsRefusedWithARemedy) {
  EXPECT_EQ(refusal_of(R"("student": "adaa", "item": "score", "value": "1")"),
            R"(Refused: there is no student "adaa"; did you mean "ada"?)");
  EXPECT_EQ(refusal_of(R"("student": "bo", "item": "score", "value": "3")"),
            "Refused: score cannot be \"3\"; write a number from 0 to 2, or `none` to take a decision back");
  EXPECT_EQ(refusal_of(R"("student": "bo", "item": "comment", "comment": ")" + std::string(8001, 'a') + '"'),
            "That comment is too long; keep it under 8000 bytes.");
  EXPECT_THAT(decisions(), IsEmpty());
}

TEST_F(Reviewing, NobodyReplacesADecisionThatTheyHaveNotSeen) {
  const std::string score_of_bo = R"("student": "bo", "item": "score", )";
  EXPECT_EQ(refusal_of(score_of_bo + R"("value": "2")"), "none");
  EXPECT_EQ(refusal_of(score_of_bo + R"("value": "0")"),
            R"(Not saved: kim has just set score to "2". Save again to replace that.)");
  EXPECT_EQ(refusal_of(score_of_bo + R"("value": "0", "seen": ["2", ""])"), "none");
  EXPECT_EQ(scores(), R"({"scores":[2,0]})");
}

TEST_F(Reviewing, NobodyDecidesOnAProgramThatTheyHaveNotSeen) {
  EXPECT_EQ(refusal_of(R"("student": "bo", "item": "score", "value": "2", "program": "another")"),
            "Not saved: this student's program has just changed. Look at it, and save again.");
}

TEST_F(Reviewing, TheClassIsSentOnlyOnceItHasChanged) {
  EXPECT_EQ(review_->class_since("1"), std::nullopt);
  write_file(marks_ / "adjustments.csv", "student,item,value\nbo,extra,1\n");
  EXPECT_EQ(grader::Json::parse(review_->class_since("1").value_or("{}"))["desk"].dump(),
            R"({"version":2,"by":"kim","notices":[],"sheets":["grades.csv"]})");
  EXPECT_EQ(review_->class_since("2"), std::nullopt);
}

TEST_F(Reviewing, OnlyWhatBelongsToTheClassIsGiven) {
  EXPECT_EQ(review_->feedback("bo.html"), read_file(marks_ / "feedback/bo.html"));
  EXPECT_EQ(grader::Json::parse(review_->student("bo").value_or("{}"))["files"].dump(),
            R"([{"name":"main.cpp","first":1,"text":"int main() {}"}])");
  EXPECT_EQ(review_->student("cy"), std::nullopt);
  EXPECT_EQ(review_->feedback("cy.html"), std::nullopt);
  EXPECT_EQ(review_->sheet("results.json"), std::nullopt);
}

TEST_F(Reviewing, DecisionsAreSavedWhileAnotherGraderHasTheFolder) {
  {
    const ResultsFolder busy(marks_, ResultsFolder::Use::write);
    EXPECT_EQ(refusal_of(R"("student": "bo", "item": "score", "value": "2")"), "none");
    EXPECT_EQ(complaint_of([&] { review_->sheet("grades.csv"); }),
              "Another grader is at work in the folder. Decisions are saved, and the sheets and pages will "
              "follow.");
  }
  EXPECT_EQ(keeper_->publish_changes(), std::nullopt);
  EXPECT_EQ(keeper_->holdings().published->standings.at("bo").score, 2);
  EXPECT_THAT(keeper_->holdings().notices, IsEmpty());
}

TEST_F(Reviewing, AFaultInTheFileIsToldAndTheMarksStay) {
  write_file(marks_ / "adjustments.csv", "student,item,value\n,score,1\n");
  EXPECT_EQ(keeper_->publish_changes(),
            "The sheets and pages are not up to date: " + (marks_ / "adjustments.csv").string() +
                ":2: the student is missing; name one, or write * for everyone.");
  EXPECT_EQ(review_->feedback("bo.html"), read_file(marks_ / "feedback/bo.html"));
}

TEST_F(Reviewing, ALaterBatchIsTakenUp) {
  grade("x");
  EXPECT_EQ(scores(), R"({"scores":[2,2]})");
}

TEST_F(Reviewing, AnUnfinishedFolderIsRefused) {
  ResultsFolder(marks_, ResultsFolder::Use::write).save("bo", {});
  EXPECT_EQ(complaint_of([&] { const Keeper another(marks_, {}); }),
            marks_.string() + ": the last run in this folder did not finish; run its `grader batch` again");
}

}  // namespace
}  // namespace grader::test
