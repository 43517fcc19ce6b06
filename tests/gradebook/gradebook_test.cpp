#include "gradebook/term_reports.hpp"
#include "support/values.hpp"
#include "term/namesakes.hpp"

namespace grader::test {
namespace {

class MadeUpTerm : public testing::Test {
 protected:
  // Each student's marks out of 100, where "-" is not handed in and "?" waits.
  Gradebook book_of(const std::map<std::string, std::string>& rows, const std::string& more = "") {
    Strings listed;
    for (std::size_t i = 1; i <= words_of(rows.begin()->second).size(); ++i)
      listed.push_back(fmt::format("{{name: lab{0}, results: r{0}}}", i));
    plan_ = read_term_plan(parse_yaml("assignments: [" + join(listed, ", ") + "]\n" + more, "term.yaml"));
    assignments_.clear();
    for (const PlannedAssignment& planned : plan_.assignments) assignments_.push_back({planned, 100});
    for (const auto& [student, row] : rows) {
      auto assignment = assignments_.begin();
      for (const std::string& mark : words_of(row)) {
        if (mark != "-")
          assignment->works.push_back({{student}, {{parse_number<double>(mark), "It waits."}}});
        ++assignment;
      }
    }
    Gradebook book = gather_students(plan_, assignments_);
    find_namesakes(book);
    work_out_totals(book);
    return book;
  }

 private:
  TermPlan plan_;
  MarkedAssignments assignments_;
};

TEST_F(MadeUpTerm, MissingWorkIsZeroExcusedWorkIsNothingAndAWaitLeavesNoTotal) {
  const Gradebook book = book_of({{"=ada", "80 - 40"}, {"bo", "90 - 30"}, {"cy", "90 90 ?"}},
                                 "drop-lowest: 1\nstudents: {bo: {excused: lab2}}");
  EXPECT_THAT(
      lines_of(replace_all(gradebook_csv(book), "\r", "")),
      ElementsAre(testing::_, R"("'=ada","",60,0,80,80,0,0,40,40,"Not handed in: lab2. Dropped: lab2.")",
                  R"("bo","",90,0,90,90,,,30,30,"Excused: lab2. Dropped: lab3.")",
                  R"("cy","",,0,90,90,90,90,,,"No total yet: there is no mark for lab3.")"));
}

TEST_F(MadeUpTerm, LikeNamesHaveNoTotalUntilAPersonSays) {
  for (const auto& [a, b] : {std::pair{"Ada", "ada"},
                             {"ada", "ada-2"},
                             {"0042", "42"},
                             {"ada-example", "ada-exmple"},
                             {"ada_example", "example.ada"},
                             {"ada", "ada@example.edu"}})
    EXPECT_THAT(book_of({{a, "80 -"}, {b, "- 60"}}).students,
                testing::Each(testing::Field(&TermStudent::total, std::nullopt)))
        << b;
  EXPECT_EQ(book_of({{"s10001", "80 -"}, {"s10002", "- 60"}}).students[0].total, 40);
  EXPECT_EQ(book_of({{"ada", "80 80"}, {"ada-2", "- 60"}}).students[0].total, 80);
  EXPECT_EQ(book_of({{"ada", "80 -"}, {"ada-2", "- 60"}}, "students: {ada: {also: ada-2}}").students[0].total,
            70);
  EXPECT_EQ(
      book_of({{"ada", "80 -"}, {"ada-2", "- 60"}}, "students: {ada: {is-not: ada-2}}").students[1].total,
      30);
}

TEST_F(MadeUpTerm, WorkUnderBothOfOneStudentsNamesWaits) {
  const Gradebook book = book_of({{"ada", "80"}, {"al", "60"}}, "students: {ada: {also: al}}");
  EXPECT_EQ(book.students.at(0).total, std::nullopt);
  EXPECT_THAT(problems_of_term(book).at(0).reason, HasSubstr("There is work under each of ada and al."));
}

TEST_F(MadeUpTerm, AMisspeltStudentIsRefused) {
  EXPECT_EQ(complaint_of([&] {
              book_of({{"ada", "80"}}, "students: {adda: {extra-days: 1}}");
            }),
            "term.yaml:2: no results folder has a student \"adda\", so mend the name or leave it out for "
            "now; did you mean \"ada\"?");
}

TEST_F(MadeUpTerm, OneBadMarkOrAHardAssignmentIsNoFall) {
  const Trends trends = trends_in(book_of({{"ada", "90 90 70 70"},
                                           {"bo", "90 90 70 70"},
                                           {"cy", "90 90 90 10"},
                                           {"di", "90 90 40 30"},
                                           {"ed", "90 90 - -"},
                                           {"flo", "90 - 70 -"},
                                           {"gus", "90 90 70 70"}}));
  ASSERT_EQ(trends.falling.size(), 1);
  EXPECT_EQ(trends.falling[0].student, 3);
  EXPECT_EQ(trends.falling[0].lately, 35);
  ASSERT_EQ(trends.stopped.size(), 1);
  EXPECT_EQ(trends.stopped[0].student, 4);
}

}  // namespace
}  // namespace grader::test
