#include "classroom/intake.hpp"

#include "support/upload.hpp"

namespace grader::test {
namespace {

Roll roll_of(const Strings& names) {
  const TempFolder folder;
  for (const std::string& name : names) write_file(folder.path() / name, "int main() {}");
  return take_in(folder.path(), suite_from(""), {}).roll;
}

TEST(Intake, EachLmsIsKnownByItsNames) {
  for (const auto& [name, lms, student] :
       {std::tuple{"Lab_2_a_lee_attempt_2025-03-04-21-05-09_lab.c", "blackboard", "a_lee"},
        std::tuple{"exampleada_LATE_4021_99317_lab.c", "canvas", "4021"},
        std::tuple{"Ada Example_5512_assignsubmission_file/lab.c", "moodle", "5512"},
        std::tuple{"40211-7731 - Ada Example - Mar 4, 2025 905 PM/lab.c", "brightspace", "40211"},
        std::tuple{"ada.lee.c", "folder", "ada.lee"}}) {
    const Roll roll = roll_of({name});
    EXPECT_EQ(roll.lms, lms);
    EXPECT_THAT(student, testing::EndsWith(roll.handins.at(0).student));
  }
}

TEST(Intake, EveryEntryIsAccountedFor) {
  Strings fates;
  for (const Account& each : roll_of({"ada/lab.c", "ada/notes.md", "ada/.vs/old.c", "bo/lab.pdf"}).accounts)
    fates.push_back(each.entry + " " + each.fate);
  EXPECT_THAT(fates, testing::UnorderedElementsAre("ada/lab.c graded", "ada/notes.md unused",
                                                   "ada/.vs/ litter", "bo/lab.pdf problem"));
}

TEST(Rosters, AnOnlyColumnIsFilledOnlyUnderTheAssignmentsTitle) {
  for (const auto& [entry, form] :
       {std::pair{"Lab 2_ada_attempt_2025-03-04-21-05-09_lab.c", "Username,@ [Total Pts: 10] |1\nada,\n"},
        {"exampleada_4021_99317_lab.c",
         "Student,ID,Section,@ (7)\n    Points Possible,,,10\nAda Example,4021,A,\n"},
        {"40211-7731 - ada - Mar 4, 2025 905 PM/lab.c",
         "Username,@ Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#ada,,#\n"},
        {"ada.c", "Username,@ [Total Pts: 10] |1\nada,\n"}}) {
    const auto filled_under = [download = FileSet{{entry, scoring(50)}},
                               sheet = form](const std::string& title) {
      return upload_from(download, replace_all(sheet, "@", title)).outcome.filled;
    };
    EXPECT_EQ(filled_under("LAB-2"), 1) << entry;
    for (const std::string title : {"Midterm Exam", "Quiz 2", "Pre-Lab 2", "Lab 3"})
      EXPECT_THAT(
          complaint_of([&] { filled_under(title); }),
          HasSubstr("is called \"Lab 2\", and no single column is; name it with --column, from \"" + title));
  }
}

TEST(Rosters, GoBackInTheEncodingAndSeparatorThatTheyCameIn) {
  const std::string sheet = "Student;ID;Lab 2 (2)\r\n Points Possible;;10,00\r\n\"Exémple; Ada\";7;@\r\n";
  for (const auto& [encoding, start] :
       {std::pair{"UTF-8", ""}, std::pair{"Windows-1252", ""}, std::pair{"UTF-16LE", "\ufeff"}}) {
    EXPECT_EQ(
        upload_from({{"7.c", scoring(25)}}, saved_as(encoding, start + replace_all(sheet, "@", ""))).sheet,
        saved_as(encoding, start + replace_all(sheet, "@", "2,50")))
        << encoding;
  }
}

}  // namespace
}  // namespace grader::test
