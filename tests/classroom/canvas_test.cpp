#include "support/upload.hpp"

namespace grader::test {
namespace {

std::string canvas_sheet(const std::string& rows) {
  return "Student,ID,Section,Lab 2 (7)\n    Points Possible,,,10.00\n" + rows;
}

TEST(Canvas, AGroupsNumberIsNotTakenForAnId) {
  const Upload upload = upload_from({{"team_1_4021_99317_lab.c", scoring(50)}},
                                    canvas_sheet("Bo Sample,1000,A,\nAda Example,4021,A,\n"));
  EXPECT_EQ(upload.sheet, canvas_sheet("Ada Example,4021,A,5.00\n"));
  EXPECT_THAT(upload.outcome.without_submission, IsEmpty());
  EXPECT_THAT(upload.outcome.not_in_download, ElementsAre("1000 (Bo Sample)"));
}

TEST(Canvas, ANameWithTwoLikelyReadingsFillsNoRow) {
  EXPECT_EQ(upload_from({{"team_12_34_5678_lab.c", scoring(50)}},
                        canvas_sheet("Ada Example,12,A,\nBo Sample,34,A,\n"))
                .outcome.filled,
            0);
  EXPECT_EQ(upload_from({{"exampleada_4021_5310_2_lab.c", scoring(50)}}, canvas_sheet("Cy Mock,5310,A,\n"))
                .outcome.filled,
            0);
}

TEST(Canvas, AnotherLabsColumnIsNotFilled) {
  EXPECT_THAT(complaint_of([] {
                upload_from({{"exampleada_4021_99317_lab.c", scoring(50)}},
                            replace_all(canvas_sheet("Ada Example,4021,A,\n"), "Lab 2", "Lab 1"));
              }),
              HasSubstr("--column"));
}

TEST(Canvas, TwoDownloadsOfTheSameStudentsAreTwoAssignments) {
  EXPECT_EQ(upload_from({{"Lab 2/exampleada_4021_99317_lab.c", scoring(50)},
                         {"Lab 3/exampleada_4021_99999_lab.c", scoring(10)}},
                        canvas_sheet("Ada Example,4021,A,\n"))
                .sheet,
            canvas_sheet("Ada Example,4021,A,5.00\n"));
}

TEST(Canvas, AnAnonymousIdFillsNoRow) {
  const std::string sheet = canvas_sheet("Ada Example,4021,A,\n");
  const Upload upload = upload_from({{"anon_4021_99317_lab.c", scoring(50)}}, sheet);
  EXPECT_EQ(upload.sheet, canvas_sheet(""));
  EXPECT_THAT(upload.outcome.unsure.at(0).reason, HasSubstr("anonymous"));
}

TEST(Canvas, FeedbackGoesBackUnderANameThatOpensIt) {
  const auto address_among = [](const Strings& files) {
    FileSet download;
    for (const std::string& file : files) download["exampleada_4021_" + file] = scoring(50);
    return upload_from(download, canvas_sheet("Ada Example,4021,A,\n")).roll.handins.at(0).return_address;
  };
  EXPECT_EQ(address_among({"991_design.pdf", "992_notes.txt", "993_lab.c", "994_plot.png"}),
            "exampleada_4021_993_");
  EXPECT_EQ(address_among({"991_design.docx", "992_lab.zip", "993_notes.txt"}), "exampleada_4021_993_");
  EXPECT_EQ(address_among({"991_design.pdf", "992_lab.7z"}), "");
}

TEST(Canvas, ThePointsAreFoundInASortedSheet) {
  EXPECT_EQ(upload_from({{"exampleada_4021_99317_lab.c", scoring(50)}},
                        "Student,ID,Section,Lab 2 (7)\nAda Example,4021,A,\n    Points Possible,,,10.00\n")
                .sheet,
            canvas_sheet("Ada Example,4021,A,5.00\n"));
}

TEST(Canvas, APastedProgramIsRead) {
  EXPECT_EQ(
      upload_from({{"exampleada_4021_text.html",
                    "<h1>Lab 2</h1><div><p>#include &lt;stdio.h&gt;</p><p>" + scoring(50) + "</p></div>"}},
                  canvas_sheet("Ada Example,4021,A,\n"))
          .sheet,
      canvas_sheet("Ada Example,4021,A,5.00\n"));
}

}  // namespace
}  // namespace grader::test
