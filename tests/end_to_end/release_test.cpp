#include <set>

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Release1 : public Workspace {
 protected:
  void SetUp() override { must("cp -r $PROJECT/tests/data/release-1.0/. .; cp -r marks before"); }

  [[nodiscard]] Json results_in(const std::string& folder) const {
    return Json::parse(read(folder + "/results.json"));
  }
};

void add_fields(const Json& value, const std::string& path, std::set<std::string>& fields) {
  if (!value.is_null()) fields.insert(path + " " + value.type_name());
  if (!value.is_structured()) return;
  for (const auto& item : value.items())
    add_fields(item.value(), path + "/" + (value.is_array() ? "" : item.key()), fields);
}

TEST_F(Release1, ABatchCarriesOnWithTheSameMarksAndSaysWhyOneIsCorrected) {
  const std::string command = "grader batch suite class --out marks --roster roster.csv";
  EXPECT_THAT(
      shell(command).out,
      HasSubstr("2 marks changed since the last run:\n  ed-fictional: 9 -> 2\n    Case dialogue and 2 more "
                "went from pass to crash. The program crashed with an uncaught exception: \"IndexError"));
  EXPECT_THAT(read("marks/grades.csv"),
              HasSubstr("The rule no-globals can cost points, so there is no mark until it is decided."));
  // The last column is a note in words.
  const auto marks_in = [&](const std::string& folder) {
    return shell("cut -d, -f1-8 " + folder + "/grades.csv | grep -v -e ed-fictional -e flo-invented").out;
  };
  EXPECT_EQ(marks_in("marks"), marks_in("before"));
  EXPECT_EQ(read("marks/upload.csv"),
            edited(read("before/upload.csv"), "fictional,18.00\nhal-notreal,", "fictional,4.00"));
  EXPECT_THAT(shell(command).errors, HasSubstr("7 of 7 unchanged"));
  std::set<std::string> before;
  std::set<std::string> now;
  add_fields(results_in("before"), "", before);
  add_fields(results_in("marks"), "", now);
  std::erase_if(before, [&](const std::string& field) { return now.contains(field); });
  EXPECT_THAT(before, IsEmpty());
}

TEST_F(Release1, ItsShardsMergeIntoWhatItWroteAndAreLeftAsTheyWere) {
  must(
      "grader merge shard-1 shard-2 --out merged --roster roster.csv; diff -r shard-1 "
      "$PROJECT/tests/data/release-1.0/shard-1");
  // Fields may be added, and a score of likeness is no promise.
  for (const Json& change : Json::diff(results_in("before"), results_in("merged")))
    EXPECT_TRUE(change["path"].get<std::string>().starts_with("/similarity/") ||
                (change["op"] == "add" && change["path"].get<std::string>().starts_with("/roster/")))
        << change;
  EXPECT_EQ(shell("for part in feedback grades.csv; do diff -r before/$part merged/$part; done").out, "");
  EXPECT_EQ(read("merged/upload.csv"), edited(read("before/upload.csv"), "hal-notreal,\n", ""));
}

class Release2 : public Workspace {
 protected:
  void SetUp() override { must("cp -r $PROJECT/tests/data/release-2.0/. .; chmod -R u+w ."); }

  // The last column is a note in words.
  [[nodiscard]] std::string marks_in(const std::string& folder) const {
    return shell("cut -d, -f1-8 " + folder + "/grades.csv").out;
  }
};

TEST_F(Release2, ItsResultsOpenWithEveryMarkAndDecision) {
  for (const std::string folder : {"canvas-marks", "folder-marks"}) {
    must("rm -rf opened; grader merge --out opened " + folder);
    EXPECT_EQ(marks_in("opened"), marks_in(folder));
    const Json before = Json::parse(read(folder + "/results.json"))["submissions"];
    const Json now = Json::parse(read("opened/results.json"))["submissions"];
    for (std::size_t i = 0; i < before.size(); ++i) {
      for (const char* field : {"adjustments", "breakdown", "rules", "groups"})
        EXPECT_EQ(now.at(i).at(field), before[i].at(field)) << folder;
    }
  }
}

TEST_F(Release2, ItsFirstCommandKeepsTheMarksAndTheResubmission) {
  const std::string before = marks_in("canvas-marks");
  EXPECT_THAT(shell("grader batch suite canvas --out canvas-marks --roster sheet.csv --no-fixes").out,
              HasSubstr("No mark has changed"));
  EXPECT_EQ(marks_in("canvas-marks"), before);
}

TEST_F(Release2, ItsFileTimesCountOnlyIfTheInstructorSaysSo) {
  const std::string before = marks_in("folder-marks");
  must("cp -r folder-marks vouched; grader batch greeting.yaml class --out vouched --file-times");
  EXPECT_EQ(marks_in("vouched"), before);
  const std::string why = "    Late work is charged, and it is not known when this was handed in.\n";
  EXPECT_THAT(
      shell("rm class/bo-sample.py; grader batch greeting.yaml class --out folder-marks").out,
      testing::AllOf(HasSubstr("2 marks changed since the last run:\n  ada-example: 10 -> 10, not final\n" +
                               why + "  bo-sample: 8 -> 10, not final\n" + why),
                     HasSubstr("To do so still, add --file-times.")));
  EXPECT_THAT(marks_in("folder-marks"), HasSubstr(R"("cy-madeup","",9,10,1,graded,yes,)"));
}

}  // namespace
}  // namespace grader::test
