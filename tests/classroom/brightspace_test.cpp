#include "support/upload.hpp"

namespace grader::test {
namespace {

std::string brightspace_sheet(const std::string& rows) {
  return "Username,Last Name,First Name,Lab 2 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\n" +
         rows;
}

TEST(Brightspace, AttemptsAreInOrderOfTimeInFoldersOrFlat) {
  for (const std::string step : {"/", " - "}) {
    const Upload upload =
        upload_from({{"40211-7731 - Ada Example - Mar 4, 2025 905 PM" + step + "lab.c", scoring(10)},
                     {"40211-7731 - Ada Example - Mar 10, 2025 1115 AM" + step + "lab.c", scoring(20)},
                     {"40211-7731 - Ada Example - Mar 10, 2025 102 PM" + step + "lab.c", scoring(50)},
                     {"index.html", "<table></table>"}},
                    brightspace_sheet("#ada,Example,Ada,,#\n"));
    EXPECT_EQ(upload.roll.handins.size(), 1);
    EXPECT_THAT(upload.sheet, HasSubstr("\n#ada,10.00,#\n"));
  }
}

TEST(Brightspace, ANameIsNotTakenForAnothersKeyOrTurnedRound) {
  const auto filled = [](const std::string& name, const std::string& row) {
    return upload_from({{"40211-7731 - " + name + " - Mar 4, 2025 905 PM/lab.c", scoring(50)},
                        {"40212-7731 - Bo Sample - Mar 4, 2025 905 PM/lab.c", scoring(9)}},
                       brightspace_sheet(row + "\n#bo,Sample,Bo,,#\n"))
        .outcome.filled;
  };
  EXPECT_EQ(filled("Ada", "#ada,Mock,Cy,,#"), 1);
  EXPECT_EQ(filled("Group 1", "#1,,,,#"), 1);
  EXPECT_EQ(filled("Cy Mock", "#mc,Cy,Mock,,#"), 1);
  EXPECT_EQ(filled("Cy Mock", "#mc,Mock,Cy,,#"), 2);
}

TEST(Brightspace, TwoOfOneNameAreToldApartOnlyByAKey) {
  const std::string sheet = brightspace_sheet("#ada1,Example,Ada,,#\n#ada2,Example,Ada,,#\n");
  const Upload by_name =
      upload_from({{"40211-7731 - Ada Example - Mar 4, 2025 905 PM/lab.c", scoring(50)}}, sheet);
  EXPECT_EQ(by_name.outcome.filled, 0);
  EXPECT_THAT(by_name.outcome.unsure.at(0).reason, HasSubstr("several rows"));
  EXPECT_THAT(
      upload_from({{"40211-7731 - ada2 Ada Example - Mar 4, 2025 905 PM/lab.c", scoring(50)}}, sheet).sheet,
      testing::EndsWith("Indicator\n#ada2,10.00,#\n"));
}

}  // namespace
}  // namespace grader::test
