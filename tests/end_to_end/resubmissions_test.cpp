#include "support/workspace.hpp"

namespace grader::test {
namespace {

constexpr auto full_marks = "print(2 * int(input()))\n";
constexpr auto half_marks = "print(1 + int(input()))\n";

// Ada has full marks from the start, and Bo only when he hands in again.
class Resubmission : public Workspace {
 protected:
  void SetUp() override {
    write("suite.yaml",
          "name: Lab 2\ncases:\n  - {name: one, input: [1], stdout: \"2\\n\"}\n  - {name: two, input: [2], "
          "stdout: \"4\\n\"}\n");
  }

  void download(const std::string& name, const FileSet& files,
                const std::string& packed = "2025-03-05") const {
    write_files(path(name), files);
    must(fmt::format("cd {0}; find . -type f -exec touch -d {1} {{}} +; zip -qr ../{0}.zip .", name, packed));
  }

  void moodle_downloads(const std::string& second_packed) const {
    download("first",
             {{"Ada Example_11_assignsubmission_file/lab.py", full_marks}, {bos_in_moodle, half_marks}});
    download("second", {{bos_in_moodle, full_marks}}, second_packed);
  }

  // Bo's, after each of these in turn.
  [[nodiscard]] std::string marks_after(const Strings& downloads) const {
    Strings marks;
    must("rm -rf marks");
    for (const std::string& each : downloads) {
      must("grader batch suite.yaml --out marks --no-fixes " + each);
      marks.push_back(bo()["score"].dump());
    }
    return join(marks, " ");
  }

  [[nodiscard]] Json bo() const { return Json::parse(read("marks/results.json"))["submissions"].back(); }

  const std::string bos_in_moodle = "Bo Sample_12_assignsubmission_file/lab.py";
};

TEST_F(Resubmission, InCanvasGoesByTheNumbersOfTheFiles) {
  download("first",
           {{"exampleada_4021_99317_lab.py", full_marks}, {"samplebo_4022_99318_lab.py", half_marks}});
  download("second", {{"samplebo_LATE_4022_99500_lab-1.py", full_marks}});
  EXPECT_EQ(marks_after({"second", "first", "second", "first.zip"}), "2 2 2 2");
  EXPECT_EQ(marks_after({"first.zip", "second.zip", "first.zip"}), "1 2 2");
  EXPECT_EQ(bo()["attempts"], 2);
  EXPECT_EQ(bo()["late"], true);
  EXPECT_THAT(shell("unzip -Z1 marks/feedback.zip").out, HasSubstr("samplebo_LATE_4022_99500_"));
  write("rubric.yaml", "late: {due: 2025-03-04, attempt: latest-on-time}");
  EXPECT_EQ(marks_after({"first.zip", "second.zip", "second.zip --rubric rubric.yaml"}), "1 2 1");
}

TEST_F(Resubmission, WhoseRunWasCutShortLosesNoAttempt) {
  download("first", {{"samplebo_4022_99318_lab.py", half_marks}});
  download("second", {{"samplebo_LATE_4022_99500_lab-1.py", full_marks}});
  write("suite.yaml", "late: {due: 2025-03-04, attempt: latest-on-time}\n" + read("suite.yaml"));
  EXPECT_EQ(marks_after({"first"}), "1");
  // It gets as far as saving the student, but not the class.
  const std::string second = "grader batch suite.yaml second --out marks --no-fixes";
  must("cp marks/state/class before; " + second + "; cp before marks/state/class; " + second);
  EXPECT_EQ(bo()["score"], 1);
}

TEST_F(Resubmission, InMoodleGoesByWhenEachDownloadWasMade) {
  moodle_downloads("2025-03-07");
  download("third", {{bos_in_moodle, half_marks}}, "2025-03-09");
  EXPECT_EQ(marks_after({"second.zip", "first.zip", "second.zip"}), "2 2 2");
  EXPECT_EQ(marks_after({"first.zip", "second.zip", "first.zip", "third.zip", "second.zip"}), "1 2 2 1 1");
}

TEST_F(Resubmission, WithNothingToGoByIsTheWorkThatCameLast) {
  moodle_downloads("2025-03-05");
  EXPECT_EQ(marks_after({"first.zip", "second.zip", "first.zip", "first", "first --drop-missing"}),
            "1 2 2 2 1");
}

TEST_F(Resubmission, InMoodleKeepsTheTimeOfItsOwnSheet) {
  moodle_downloads("2025-03-05");
  write("suite.yaml", "late: {due: 2025-03-04, per-day: 10%}\n" + read("suite.yaml"));
  for (const char* day : {"4", "6"})
    write(fmt::format("{}.csv", day),
          fmt::format("Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\nParticipant "
                      "12,Bo Sample,,2,{} March 2025 9:05 PM\n",
                      day));
  EXPECT_EQ(marks_after({"first.zip --roster 4.csv", "second.zip --roster 6.csv", "first.zip --roster 4.csv",
                         "first.zip --roster 6.csv", "second.zip"}),
            "1 1.6 1.6 1.6 1.6");
  EXPECT_EQ(marks_after({"first --roster 4.csv", "first --roster 6.csv", "second --roster 6.csv"}),
            "1 1 1.6");
  EXPECT_EQ(marks_after({"second --roster 6.csv", "first --roster 4.csv"}), "1.6 1.6");
  EXPECT_EQ(marks_after({"first.zip --roster 4.csv", "second.zip --roster 4.csv"}), "1 2");
  EXPECT_EQ(bo()["status"], "needs-review");
}

TEST_F(Resubmission, InAnotherFolderLastsAndAnEditInPlaceReplaces) {
  download("first", {{"ada/lab.py", full_marks}, {"bo/lab.py", half_marks}});
  download("second", {{"bo.py", full_marks}});
  EXPECT_EQ(marks_after({"first", "second", "first", "first.zip"}), "1 2 2 2");
  const std::string again = "grader batch suite.yaml first --out marks --no-fixes";
  write("first/bo/output.txt", "4\n");
  EXPECT_THAT(shell(again).errors,
              HasSubstr("The latest attempt is one of those, and not this download's, for bo."));
  write("first/bo/scratch.py", "x = 1\n");
  must(again);
  EXPECT_EQ(bo()["score"], 2);
  must("rm first/bo/scratch.py");
  EXPECT_EQ(marks_after({"first"}), "1");
  for (const auto& [program, mark] : {std::pair{full_marks, 2}, {half_marks, 1}}) {
    write("first/bo/lab.py", program);
    must(again);
    EXPECT_EQ(bo()["score"], mark);
    EXPECT_EQ(bo()["attempts"], 1);
  }
}

TEST_F(Resubmission, ByEmailOutlastsTheDownloadAndAMerge) {
  download("first", {{"Lab 2_bo_attempt_2025-03-04-21-05-09_lab.py", half_marks}});
  download("second", {{"bo.py", full_marks}});
  EXPECT_EQ(marks_after({"first.zip", "second", "first.zip"}), "1 2 2");
  EXPECT_THAT(shell("grader batch suite.yaml first.zip --out shard && grader merge shard --out marks").errors,
              HasSubstr("marks: this holds a later attempt of bo than the shards do"));
}

TEST_F(Resubmission, BesideTheFirstDownloadIsAnotherAttempt) {
  FileSet first{{bos_in_moodle, half_marks}};
  for (int i = 1; i < 6; ++i) first[fmt::format("Mock {0}_{0}_assignsubmission_file/lab.py", i)] = full_marks;
  download("z-first", first);
  download("second", {{bos_in_moodle, full_marks}}, "2025-03-07");
  must("mkdir zips folders; mv *.zip zips; mv z-first second folders");
  EXPECT_EQ(marks_after({"zips"}), "2");
  must("rm -r marks; grader batch suite.yaml folders --out marks --no-fixes");
  EXPECT_THAT(read("marks/grades.csv"),
              testing::ContainsRegex("Bo Sample.,,2,0,needs-review,.*which is the latest"));
}

}  // namespace
}  // namespace grader::test
