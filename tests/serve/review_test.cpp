#include "serve/review.hpp"

#include <random>

#include "classroom/publish.hpp"
#include "serve/decisions.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

// A results folder in which ada passes both cases and bo the first, and a review of it.
class Reviewing : public testing::Test {
 protected:
  void grade(const std::string& second_output_of_bo, const std::string& more_of_bos_source = "") const {
    const Suite suite = suite_from("name: Lab\ncases: [{name: a, stdout: x}, {name: b, stdout: x}]");
    const ResultsFolder folder(marks_, ResultsFolder::Use::write);
    folder.save("ada", {"key", evidence_from(suite, {"x", "x"})});
    Evidence bos = evidence_from(suite, {"x", second_output_of_bo});
    bos.submission.value().files.begin()->second.text += more_of_bos_source;
    folder.save("bo", {"key", bos});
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

  void decide(const std::string& row) { ASSERT_EQ(refusal_of(row), "none"); }
  grader::Json whole_class() { return grader::Json::parse(review_->class_since("").value_or("{}"))["class"]; }
  std::string page_of_bo() { return review_->feedback("bo.html").value_or(""); }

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
  EXPECT_EQ(refusal_of(score_of_bo + R"("value": "0")"), R"(Not saved: kim has just set score to "2".)");
  EXPECT_EQ(refusal_of(score_of_bo + R"("value": "0", "seen": ["2", ""])"), "none");
  EXPECT_EQ(scores(), R"({"scores":[2,0]})");
}

TEST_F(Reviewing, NobodyDecidesOnAProgramThatTheyHaveNotSeen) {
  EXPECT_EQ(refusal_of(R"("student": "bo", "item": "score", "value": "2", "program": "another")"),
            "Not saved: this student's program has just changed. Look at it first.");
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

// The model is a stack for each decision. Each reviewer acts on a page that may be any number of steps
// behind.
TEST_F(Reviewing, TwoReviewersInAnyOrderLoseNothing) {
  using Stack = std::vector<std::string>;
  using Stacks = std::map<std::pair<std::string, std::string>, Stack>;
  const auto held = [](const Stack& stack) { return stack.empty() ? std::string("none") : stack.back(); };
  const std::vector<std::pair<std::string, std::string>> keys{
      {"bo", "case:b"}, {"*", "case:b"}, {"bo", "extra"}};
  Stacks truth;
  std::array<Stacks, 2> pages;
  std::map<bool, int> outcomes;
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int step = 0; step < 400; ++step) {
    Stacks& page = pages.at(random() % 2);
    const auto& key = keys.at(random() % keys.size());
    const std::string act = Strings{"0", "0.5", "1", "none", "undo", "undo"}.at(random() % 6);
    const std::string seen = held(page[key]);
    if (act == "undo" && page[key].empty()) continue;
    const grader::Json row{{"student", key.first},
                           {"item", key.second},
                           {"value", act},
                           {"undo", act == "undo"},
                           {"seen", seen == "none" ? Strings{} : Strings{seen, ""}}};
    const bool is_saved = complaint_of([&] { review_->decide({{"rows", {row}}}); }) == "none";

    Stack& stack = truth[key];
    const std::string now = held(stack);
    ASSERT_EQ(is_saved,
              act == "undo" ? seen == now && !stack.empty() : seen == now || now == "none" || now == act)
        << step;
    ++outcomes[is_saved];
    if (is_saved && act == "undo") stack.pop_back();
    if (is_saved && act != "undo" && act != now) stack.push_back(act);
    if (random() % 2 == 0) page = truth;

    const auto points = [&](std::size_t which) { return parse_number<double>(held(truth[keys[which]])); };
    const double of_bo = 1 + points(0).value_or(points(1).value_or(0)) + points(2).value_or(0);
    ASSERT_EQ(grader::Json::parse(scores())["scores"].dump(),
              grader::Json::array({json_number(1 + points(1).value_or(1)), json_number(of_bo)}).dump())
        << step;
  }
  EXPECT_GT(std::min(outcomes[true], outcomes[false]), 20);
}

TEST_F(Reviewing, UndoGoesBackToTheLastThatDiffers) {
  write_file(marks_ / "adjustments.csv",
             "student,item,value\nbo,score,0\nbo,score,2\nbo,score,0\nbo,score,0\n");
  decide(R"("student": "bo", "item": "score", "undo": true, "seen": ["0", ""])");
  EXPECT_EQ(decisions().back(), "bo,score,2,,kim (undo)");
  decide(R"("student": "bo", "item": "score", "undo": true, "seen": ["2", ""])");
  EXPECT_EQ(scores(), R"({"scores":[2,0]})");
}

TEST_F(Reviewing, AnUndoBringsBackTheStaleFlagToo) {
  decide(R"("student": "bo", "item": "score", "value": "2")");
  grade("7");
  grade("7", "// another");
  decide(R"("student": "bo", "item": "score", "value": "0", "seen": ["2", ""])");
  EXPECT_EQ(keeper_->publish_changes(), std::nullopt);
  EXPECT_EQ(whole_class()["students"][1]["stale"].dump(), "[]");
  decide(R"("student": "bo", "item": "score", "undo": true, "seen": ["0", ""])");
  EXPECT_EQ(keeper_->publish_changes(), std::nullopt);
  EXPECT_EQ(whole_class()["students"][1]["stale"].dump(), R"(["score"])");
  decide(R"("student": "bo", "item": "score", "value": "2", "seen": ["2", ""])");
  EXPECT_EQ(keeper_->publish_changes(), std::nullopt);
  EXPECT_EQ(whole_class()["students"][1]["stale"].dump(), "[]");
  decide(R"("student": "bo", "item": "score", "undo": true, "seen": ["2", ""])");
  EXPECT_EQ(whole_class()["students"][1]["stale"].dump(), R"(["score"])");
  EXPECT_EQ(scores(), R"({"scores":[2,2]})");
}

TEST_F(Reviewing, AnItemIsChangedOnceForEveryoneWhoHasIt) {
  EXPECT_EQ(refusal_of(R"("student": "bo", "item": "item:magic")"),
            "Refused: there is no item \"item:magic\"; define it with a row such as `*,define:magic,-1`");
  decide(R"("student": "*", "item": "define:Magic", "value": "-0.25", "comment": "Name them.")");
  decide(R"("student": "ada", "item": "item:magic")");
  decide(R"("student": "bo", "item": "Item: MAGIC", "value": "2", "comment": "See 3.")");
  EXPECT_EQ(scores(), R"({"scores":[1.75,0.5]})");
  EXPECT_THAT(page_of_bo(), HasSubstr("−0.5<td>Magic, 2 times. Name them. See 3."));
  EXPECT_THAT(refusal_of(R"("student": "*", "item": "define:magic", "value": "-1")"),
              HasSubstr("kim has just set"));
  decide(R"("student": "*", "item": "define:Magic", "value": "-1", "seen": ["-0.25", "Name them."])");
  EXPECT_EQ(scores(), R"({"scores":[1,0]})");
  decide(R"("student": "*", "item": "define:Magic", "value": "none", "seen": ["-1", ""])");
  EXPECT_EQ(scores(), R"({"scores":[2,1]})");
}

TEST_F(Reviewing, ItemsComeFromAnEarlierAssignmentAndReplaceNone) {
  write_file(temporary_.path() / "lab1/adjustments.csv",
             "student;item;value;comment\n*;define:long;-2;\n*;define:MAGIC;-2;\n*;define:gone;-1;\nzo;item:"
             "long;1;\n"
             "*;define:gone;none;\n*;Define:Long;-0,5;Split it.\n");
  decide(R"("student": "*", "item": "define:magic", "value": "-1")");
  review_->take_items_of(temporary_.path() / "lab1");
  review_->take_items_of(temporary_.path() / "lab1");
  EXPECT_THAT(decisions(), ElementsAre("*,define:magic,-1,,kim", "*,define:long,\"'-0,5\",Split it.,kim"));
}

TEST_F(Reviewing, ACommentOnALineIsShownBesideItUntilTheProgramChanges) {
  decide(R"("student": "bo", "item": "line:main.cpp:1", "comment": "<b>Empty</b>")");
  EXPECT_THAT(page_of_bo(),
              HasSubstr("<span class=here>int main() {} </span></pre>\n<blockquote>&lt;b&gt;Empty"));
  EXPECT_THAT(refusal_of(R"("student": "bo", "item": "line:3", "comment": "x")"),
              HasSubstr("such as line:main.c:12"));
  grade("7");
  grade("7", "// another");
  EXPECT_THAT(page_of_bo(),
              AllOf(HasSubstr("main.cpp:1, in another version of your program"), Not(HasSubstr("int main"))));
}

TEST_F(Reviewing, APageSaysWhatCountsAndAllThatWasSaid) {
  decide(R"("student": "bo", "item": "due", "value": "2026-10-12", "comment": "Get well.")");
  decide(R"("student": "bo", "item": "extra", "value": "1")");
  decide(R"("student": "bo", "item": "score", "value": "0.5")");
  EXPECT_THAT(page_of_bo(), HasSubstr("<blockquote>Get well.</blockquote>"));
  EXPECT_THAT(page_of_bo(), HasSubstr("<td>0<td>Points that were added or taken off do not count"));
  EXPECT_THAT(page_of_bo(), HasSubstr("<td>−0.5<td>The mark was set to 0.5"));
}

TEST_F(Reviewing, TheLinesOfAMarkAddUpAsTheyAreShown) {
  decide(R"("student": "bo", "item": "case:b", "value": "0.336")");
  decide(R"("student": "bo", "item": "extra", "value": "0.337")");
  EXPECT_THAT(page_of_bo(), AllOf(HasSubstr("<b>1.67</b>"), HasSubstr("<td>+0.33<td>Case b"),
                                  HasSubstr("<td>+0.34<td>Added")));
}

}  // namespace
}  // namespace grader::test
