#include "support/upload.hpp"

namespace grader::test {
namespace {

TEST(Moodle, ThreeDecimalsAreNotThousandsInAnyLanguage) {
  const std::string header = "Tunniste;Koko nimi;Tila;Arvosana;Enimmäisarvosana;Muokattu\n";
  EXPECT_EQ(upload_from({{"Ada Example_5512_assignsubmission_file/lab.c", scoring(50)}},
                        header + "Osallistuja5512;Ada Example;x;;100,000;-\n")
                .sheet,
            header + "Osallistuja5512;Ada Example;x;50,000;100,000;-\n");
}

TEST(Moodle, ATeamsNumberIsNeverTakenForAParticipants) {
  const std::string header = "Identifier,Full name,Group,Grade,Maximum Grade\n";
  EXPECT_EQ(upload_from({{"R D_31_assignsubmission_file/lab.c", scoring(50)},
                         {"Gone_32_assignsubmission_file/lab.c", scoring(90)}},
                        header + "Participant 31,Ada Example,Otters,,10\nParticipant 32,Bo "
                                 "Sample,R_D,,10\nParticipant 33,Cy Mock,R_D,,10\n")
                .sheet,
            header +
                "Participant 32,Bo Sample,R_D,5.00,10\nParticipant "
                "33,Cy Mock,R_D,5.00,10\n");
}

TEST(Moodle, ATeamsFeedbackIsNotSentUnderAnOutsidersNumber) {
  const Roll roll = upload_from({{"Otters_31_assignsubmission_file/lab.c", scoring(50)},
                                 {"Voles_40_assignsubmission_file/lab.c", scoring(90)}},
                                "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 31,Ada "
                                "Example,Voles,,10\nParticipant 32,Bo Sample,Otters,,10\n")
                        .roll;
  EXPECT_EQ(roll.handins.at(0).return_address, "");
  EXPECT_EQ(roll.handins.at(1).return_address, "Voles_40_assignsubmission_file/");
}

TEST(Moodle, BlindMarkingGoesByTheNumber) {
  EXPECT_THAT(upload_from({{"Participant_5512_assignsubmission_file/lab.c", scoring(50)}},
                          "Identifier,Status,Grade,Maximum Grade\nParticipant 5512,x,,10\n")
                  .sheet,
              HasSubstr("Participant 5512,x,5.00,10\n"));
}

TEST(Moodle, FeedbackIsAddedToATeachersCommentOnceAndAsText) {
  const FileSet download{{"Ada Example_5512_assignsubmission_file/lab.c", scoring(50)}};
  const std::string once = upload_from(download,
                                       "Identifier,Full name,Grade,Maximum Grade,Feedback "
                                       "comments\nParticipant 5512,Ada Example,,10,See me.\n")
                               .sheet;
  EXPECT_THAT(once, testing::AllOf(HasSubstr("See me."), HasSubstr("a &#60; b")));
  EXPECT_EQ(upload_from(download, once).sheet, once);
  EXPECT_THAT(upload_from(download, replace_all(once, "</pre>", "</pre>Thanks.")).sheet,
              HasSubstr("Thanks."));
}

TEST(Moodle, AnExtensionCountsAndMissingWorkIsNoAbsence) {
  const auto with = [](const std::string& day) {
    return upload_from({{"Ada Example_5512_assignsubmission_file/lab.c", scoring(50)}},
                       "Identifier,Status,Grade,Maximum Grade,Last modified (submission)\n"
                       "Participant 5512,\"Submitted for grading - Extension granted until: Friday, 7 March "
                       "2025, 11:59 PM\",,10,\"" +
                           day +
                           " March 2025, 9:05 PM\"\n"
                           "Participant 5513,Submitted for grading,,10,-\n");
  };
  EXPECT_EQ(with("6").roll.handins.at(0).flagged_late, false);
  EXPECT_EQ(with("8").roll.handins.at(0).flagged_late, true);
  EXPECT_THAT(with("6").outcome.unsure.at(0).reason, HasSubstr("the download lacks their work"));
}

TEST(Moodle, TheTimesOfFilesAreNotTimesOfHandingIn) {
  EXPECT_FALSE(upload_from({{"Ada Example_5512_assignsubmission_file/lab.c", scoring(50)}},
                           "Identifier,Grade,Maximum Grade\nParticipant 5512,,10\n")
                   .roll.handins.at(0)
                   .handed_in);
}

}  // namespace
}  // namespace grader::test
