#include "classroom/adjustments.hpp"

#include "classroom/adjustment_sheet.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

std::string decided_in(const std::string& bytes) {
  const Suite suite = suite_from("manual: [{name: style, points: 10}]\ncases: [{name: a, stdout: x}]");
  const Roll roll{.handins = {{.student = "0042", .attempts = 1}, {.student = "zoë", .attempts = 2}}};
  Strings rows;
  for (const Adjustment& row : read_adjustments(bytes, "a.csv", suite, roll))
    rows.push_back(fmt::format("{} {} {} {}", row.student, row.item, row.number, row.comment));
  return join(rows, "|");
}

const Strings& saved_sheets() {
  static const std::string clean =
      "student,item,value,comment,by\nzoë,manual:style,7.5,Très bien,Vi\n0042,extra,-1,,\n";
  static const Strings sheets{
      clean,
      "\xEF\xBB\xBF" + replace_all(clean, "\n", "\r\n"),
      saved_as("CP1252", clean),
      "\xFF\xFE" + saved_as("UTF-16LE", replace_all(clean, ",", "\t")),
      "Lab 2, by Vi;;\n;;\nStudent;Item;Value;Comment\nZOË; Manual: Style ;7,5;Très bien\n;;\n42;EXTRA;-1",
      "value,comment,item,student\r7.5,Très bien,manual:style,zoë\r-1,,extra,0042\r"};
  return sheets;
}

TEST(AdjustmentRows, AreTheSameHoweverTheyWereSaved) {
  for (const std::string& sheet : saved_sheets())
    EXPECT_EQ(decided_in(sheet), "zoë manual:style 7.5 Très bien|0042 extra -1 ") << sheet;
}

TEST(AdjustmentRows, AreAddedInTheSheetsOwnFormAndNeverAsAFormula) {
  for (const std::string& sheet : saved_sheets()) {
    const std::string longer =
        AdjustmentSheet(sheet, "a.csv").with_rows({{"zoë", "extra", "-0.5", "=1+1; \"é\",\nso"}});
    EXPECT_EQ(decided_in(longer), decided_in(sheet) + "|zoë extra -0.5 =1+1; \"é\",\nso") << sheet;
    EXPECT_TRUE(longer.starts_with(sheet)) << sheet;
  }
  EXPECT_THAT(AdjustmentSheet("", "a.csv").with_rows({{"zoë", "comment", "", "=1+1"}}), HasSubstr("'=1+1"));
}

TEST(AdjustmentRows, ThatAreWrongAreRefusedWithTheirLine) {
  const auto refusal = [](const std::string& row) {
    return complaint_of([&] { decided_in("student,item,value\n\n" + row); });
  };
  EXPECT_EQ(refusal("zoë,manual:style,11"),
            "a.csv:3: manual:style cannot be \"11\"; write a number from 0 to 10, or `none` to take a "
            "decision back");
  for (const char* row : {"zed,score,1", "zoë,scor,1", "zoë,case:b,1", "zoë,score,nan", "zoë,score,",
                          "zoë,attempt,3", "zoë,due,soon", ",score,1", "zoë,score,7,5"})
    EXPECT_THAT(refusal(row), testing::StartsWith("a.csv:3: ")) << row;
}

}  // namespace
}  // namespace grader::test
