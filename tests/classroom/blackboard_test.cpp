#include "support/upload.hpp"

namespace grader::test {
namespace {

FileSet blackboard_attempt(const std::string& title, const std::string& user, const std::string& name,
                           int score) {
  const std::string stem = title + "_" + user + "_attempt_2025-03-04-21-05-09";
  return {{stem + ".txt", "Name: " + name + "\nAssignment: " + title + "\n"},
          {stem + "_lab.c", scoring(score)}};
}

TEST(Blackboard, UserNamesMatchInCapitalsAndOtherColumnsAreLeftOut) {
  EXPECT_EQ(
      upload_from(
          blackboard_attempt("Lab 2", "a_ex", "Ada Example (a_ex)", 50),
          "Spring marks\n\nUsername,Lab 1 [Total Pts: 5 Score] |1,Lab 2 [Total Pts: 20 Score] |2\nA_EX,4,\n")
          .sheet,
      "Username,Lab 2 [Total Pts: 20 Score] |2\nA_EX,10.00\n");
}

TEST(Blackboard, OfTwoAssignmentsInAFolderTheSuitesIsTaken) {
  FileSet both = blackboard_attempt("Lab 2", "ada", "Ada Example (ada)", 50);
  both.merge(blackboard_attempt("Lab 3", "ada", "Ada Example (ada)", 100));
  EXPECT_THAT(upload_from(both, "Username,Lab 2 [Total Pts: 20] |2\nada,\n").sheet, HasSubstr("ada,10.00\n"));
}

TEST(Blackboard, AGroupIsNotTakenForAUserOfItsName) {
  const RosterOutcome outcome = upload_from(blackboard_attempt("Lab 2", "otters", "otters", 50),
                                            "Username,Lab 2 [Total Pts: 20] |2\notters,\n")
                                    .outcome;
  EXPECT_EQ(outcome.filled, 0);
  EXPECT_FALSE(outcome.is_ready());
}

TEST(Blackboard, AColumnMustTakePointsAndSayHowMany) {
  const FileSet download = blackboard_attempt("Lab 2", "ada", "Ada Example (ada)", 50);
  EXPECT_THAT(
      complaint_of([&] { upload_from(download, "Username,Lab 2 [Total Pts: 20 Percentage] |2\nada,\n"); }),
      HasSubstr("display to Score"));
  EXPECT_THAT(complaint_of([&] { upload_from(download, "Username,Lab 2 |2\nada,\n"); }),
              HasSubstr("--out-of"));
  EXPECT_THAT(upload_from(download, "Username,Lab 2 |2\nada,\n", 8).sheet, HasSubstr("ada,4.00\n"));
  EXPECT_THAT(complaint_of([&] { upload_from(download, "Username,Lab 2 [Total Pts: 20] |2\nada,\n", 8); }),
              HasSubstr("out of 20"));
  EXPECT_THAT(complaint_of([&] { upload_from(download, "Username;Lab 2 [Total Pts: 33.333] |2\nada;\n"); }),
              HasSubstr("--out-of"));
}

}  // namespace
}  // namespace grader::test
