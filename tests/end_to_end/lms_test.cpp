// From each system's download and sheet, to the sheet and the feedback that go back.

#include "classroom/sheet.hpp"
#include "support/workspace.hpp"

namespace grader::test {
namespace {

using testing::AllOf;

class LmsLoop : public Workspace {
 protected:
  // Ada's program passes both cases, and Bo's one.
  void grade(const std::string& ada, const std::string& bo, const std::string& sheet) {
    write("suite.yaml",
          "name: Lab 2\ncases:\n  - {name: two, input: [2], stdout: \"4\\n\"}\n  - {name: three, input: [3], "
          "stdout: \"6\\n\"}\n");
    write("class/" + ada, "print(2 * int(input()))\n");
    write("class/" + bo, "print(int(input()) ** 2)\n");
    write("sheet.csv", sheet);
    must("cd class && zip -qr ../class.zip .");
    said_ = shell("grader batch suite.yaml class.zip --out marks --roster sheet.csv --no-fixes").out;
    EXPECT_THAT(said_, HasSubstr("Ready to upload"));
  }

  [[nodiscard]] std::vector<Strings> cells() const {
    std::vector<Strings> rows;
    const Sheet sheet(read("marks/upload.csv"), "upload.csv");
    for (const Sheet::Row& row : sheet.rows()) rows.push_back(row.cells);
    return rows;
  }

  void expect_archive(const std::string& ada, const std::string& bo) const {
    EXPECT_THAT(lines_of(shell("unzip -Z1 marks/feedback.zip").out), testing::UnorderedElementsAre(ada, bo));
    must("unzip -q marks/feedback.zip -d back");
    EXPECT_THAT(read("back/" + ada), AllOf(HasSubstr("2 of 2 pass"), Not(HasSubstr("1 of 2 pass"))));
    EXPECT_THAT(read("back/" + bo), AllOf(HasSubstr("1 of 2 pass"), Not(HasSubstr("2 of 2 pass"))));
  }

 private:
  std::string said_;
};

TEST_F(LmsLoop, Blackboard) {
  grade("Lab 2_ada_attempt_2025-03-04-21-05-09_lab.py", "Lab 2_bo_attempt_2025-03-04-21-05-10_lab.py",
        "Last Name,Username,Lab 1 [Total Pts: 5 Score] |1,Lab 2 [Total Pts: 20 Score] |2,Grading Notes,Notes "
        "Format,Feedback to Learner,Feedback Format\n"
        "Sample,bo,1,,note,,,\nMock,cy,2,7,,,,\nExample,ada,3,Needs Grading,,,,\n");
  EXPECT_THAT(
      cells(),
      ElementsAre(ElementsAre("Last Name", "Username", "Lab 2 [Total Pts: 20 Score] |2", "Grading Notes",
                              "Notes Format", "Feedback to Learner", "Feedback Format"),
                  ElementsAre("Sample", "bo", "10.00", "note", "", HasSubstr("1 of 2 pass"), "SMART_TEXT"),
                  ElementsAre("Example", "ada", "20.00", "", "", HasSubstr("2 of 2 pass"), "SMART_TEXT")));
  EXPECT_FALSE(fs::exists(path("marks/feedback.zip")));
}

TEST_F(LmsLoop, Canvas) {
  grade("exampleada_4021_99317_lab.py", "samplebo_LATE_4022_99318_lab.py",
        "Student,ID,SIS Login ID,Section,Lab 1 (1),Lab 2 (2),Current Score\n    Points "
        "Possible,,,,5.00,20.00,(read only)\n"
        "\"Sample, Bo\",4022,bo,A,1,,9\n\"Mock, Cy\",4023,cy,A,2,EX,9\n\"Example, Ada\",4021,ada,B,3,,9\n");
  EXPECT_EQ(read("marks/upload.csv"),
            "Student,ID,SIS Login ID,Section,Lab 2 (2)\n    Points Possible,,,,20.00\n"
            "\"Sample, Bo\",4022,bo,A,10.00\n\"Example, Ada\",4021,ada,B,20.00\n");
  expect_archive("exampleada_4021_99317_feedback.txt", "samplebo_LATE_4022_99318_feedback.txt");
}

TEST_F(LmsLoop, CanvasFeedbackOnAZipIsAZip) {
  write("lab.py", "print(2 * int(input()))\n");
  must("mkdir class; zip -q class/mockcy_4023_99320_lab.zip lab.py");
  grade("exampleada_4021_99317_lab.py", "samplebo_4022_99318_lab.py",
        "Student,ID,Section,Lab 2 (2)\n    Points Possible,,,20\nBo Sample,4022,A,\nAda Example,4021,A,\n");
  EXPECT_THAT(
      shell("unzip -q marks/feedback.zip && unzip -p mockcy_4023_99320_feedback.zip feedback.txt").out,
      HasSubstr("2 of 2 pass"));
}

TEST_F(LmsLoop, Moodle) {
  grade("Ada Example_5512_assignsubmission_file/lab.py", "Bo Sample_5513_assignsubmission_file/lab.py",
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
        "Participant 5513,Bo Sample,,20.00,-,\nParticipant 5514,Cy Mock,7.00,20.00,-,Good\nParticipant "
        "5512,Ada Example,,20.00,-,\n");
  EXPECT_THAT(
      cells(),
      ElementsAre(
          ElementsAre("Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)",
                      "Feedback comments"),
          ElementsAre("Participant 5513", "Bo Sample", "10.00", "20.00", "-", HasSubstr("1 of 2 pass")),
          ElementsAre("Participant 5512", "Ada Example", "20.00", "20.00", "-", HasSubstr("2 of 2 pass"))));
  expect_archive("Ada Example_5512_assignsubmission_file/feedback.html",
                 "Bo Sample_5513_assignsubmission_file/feedback.html");
}

TEST_F(LmsLoop, Brightspace) {
  const std::string ada = "40211-7731 - Ada Example - Mar 4, 2025 905 PM/";
  const std::string bo = "40212-7731 - Bo Sample - Mar 4, 2025 1159 AM/";
  grade(ada + "lab.py", bo + "lab.py",
        "OrgDefinedId,Username,Last Name,First Name,Lab 1 Points Grade <Numeric MaxPoints:5>,Lab 2 Points "
        "Grade <Numeric MaxPoints:20>,End-of-Line Indicator\n"
        "#2,#bo,Sample,Bo,1,,#\n#3,#cy,Mock,Cy,2,7,#\n#1,#ada,Example,Ada,3,,#\n");
  EXPECT_EQ(read("marks/upload.csv"),
            "OrgDefinedId,Username,Lab 2 Points Grade <Numeric MaxPoints:20>,End-of-Line "
            "Indicator\n#2,#bo,10.00,#\n#1,#ada,20.00,#\n");
  expect_archive(ada + "feedback.html", bo + "feedback.html");
}

}  // namespace
}  // namespace grader::test
