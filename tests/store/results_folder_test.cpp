#include "store/results_folder.hpp"

#include <nlohmann/json.hpp>

#include "support/values.hpp"
#include "text/digest.hpp"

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
    EXPECT_EQ(folder.load_writeup("bo-sample").value_or(Writeup{}).writings.feedback,
              read_file(copy.path() / "feedback/bo-sample.html"));
  }
  EXPECT_TRUE(fs::exists(copy.path() / "state/grader-results-2"));
}

TEST(Saving, WhatRelease2MergedFromFormat1IsSettledToo) {
  const TempFolder merged;
  const ResultsFolder folder(merged.path(), ResultsFolder::Use::write);
  const auto store = [&](const fs::path& file, const std::string& key, const char* json) {
    std::string body;
    nlohmann::json::to_cbor(nlohmann::json::parse(json), body);
    write_file(merged.path() / "state" / file, digest_of(key, body) + body);
  };
  folder.keep_only({});
  store("class", "class", R"({"starter": "int main() {}"})");
  store("students/" + digest_of("ada"), "ada",
        R"({"finished": {"row": {"status": "graded"}, "json": "{}", "feedback": "page"}})");
  EXPECT_THAT(folder.load_manifest().value_or(Manifest{}).starters, ElementsAre("int main() {}"));
  EXPECT_FALSE(folder.load("ada"));
  const Writeup writeup = folder.load_writeup("ada").value_or(Writeup{});
  EXPECT_TRUE(writeup.settled == StudentRow{.status = "graded"});
  EXPECT_EQ(writeup.writings.feedback, "page");
}

TEST(Saving, AWriteupOfRelease2GivesTheCasesThatItPublished) {
  const std::string marks = project_folder() + "/tests/data/release-2.0/folder-marks";
  const ResultsFolder folder(marks, ResultsFolder::Use::read);
  const auto published = nlohmann::json::parse(read_file(marks + "/results.json"));
  for (const auto& student : published.at("submissions")) {
    const Writings writings = folder.load_writeup(student.at("student")).value_or(Writeup{}).writings;
    nlohmann::json cases = student.at("cases");
    for (auto& each : cases) {
      for (const char* field : {"name", "verdict", "score", "max_score", "group", "hidden"})
        each.erase(field);
    }
    EXPECT_EQ(nlohmann::json::from_cbor(writings.result.cbor).at("cases"), cases);
    EXPECT_EQ(writings.summaries.size(), cases.size());
  }
}

}  // namespace
}  // namespace grader::test
