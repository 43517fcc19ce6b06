#include "store/results_folder.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

Record full_record() {
  Record record{"key", evidence_from(suite_from("cases: [{name: \"\\u00e9\", stdout: x}]"),
                                     {"N? <<1>>\n{{'\\xff\\x00'}}"})};
  Transcript& run = record.evidence.runs.begin()->second.transcript;
  run.ending = Stopped::cpu_time;
  run.end_of_input_at = 0;
  run.files["\xff"] = "";
  record.evidence.probes.push_back({.misuse = Misuse{}});
  return record;
}

TEST(Saving, EvidenceReadsBackWhateverItsBytes) {
  EXPECT_TRUE(unseal<Record>("ada", seal("ada", full_record())) == full_record());
}

TEST(Saving, DamageOrAnotherNameReadsAsNothing) {
  std::string sealed = seal("ada", full_record());
  EXPECT_FALSE(unseal<Record>("bo", sealed));
  EXPECT_FALSE(unseal<Record>("ada", sealed.substr(0, sealed.size() - 1)));
  sealed[sealed.size() / 2] ^= 1;
  EXPECT_FALSE(unseal<Record>("ada", sealed));
}

TEST(Saving, AFolderIsRefusedIfItIsBusyOrFromANewerGrader) {
  const TempFolder temporary;
  const auto open = [&] { ResultsFolder(temporary.path(), ResultsFolder::Use::write); };
  {
    const ResultsFolder busy(temporary.path(), ResultsFolder::Use::write);
    EXPECT_THAT(complaint_of(open), HasSubstr("another grader is at work"));
  }
  EXPECT_EQ(complaint_of(open), "none");
  fs::rename(list_folder(temporary.path() / "state").at(0), temporary.path() / "state/grader-results-99");
  EXPECT_THAT(complaint_of(open), HasSubstr("from a newer grader"));
}

TEST(Saving, AFolderOfFormat1KeepsItsMarksThroughTheMigration) {
  const TempFolder copy;
  fs::copy(project_folder() + "/tests/data/release-1.0/marks", copy.path(), fs::copy_options::recursive);
  for (const auto use : {ResultsFolder::Use::read, ResultsFolder::Use::write, ResultsFolder::Use::read}) {
    const ResultsFolder folder(copy.path(), use);
    Manifest manifest = folder.load_manifest().value_or(Manifest{});
    EXPECT_EQ(manifest.standings.size(), 7);
    EXPECT_EQ(manifest.standings["bo-sample"].score, 4.5);
    EXPECT_EQ(folder.load("bo-sample").value_or(Record{}).finished.value_or(StudentReport{}).feedback,
              read_file(copy.path() / "feedback/bo-sample.html"));
  }
  EXPECT_TRUE(fs::exists(copy.path() / "state/grader-results-2"));
}

}  // namespace
}  // namespace grader::test
