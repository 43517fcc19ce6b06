#include "classroom/intake.hpp"
#include "os/archives.hpp"
#include "support/upload.hpp"

namespace grader::test {
namespace {

std::string archive_of(const std::string& name, const FileSet& files) {
  const TempFolder folder;
  write_archive(folder.path() / name, [&](const AddFile& add) {
    for (const auto& [file, bytes] : files) add(file, bytes);
  });
  return read_file(folder.path() / name);
}

Intake intake_of_one(const FileSet& files) {
  const TempFolder folder;
  write_files(folder.path() / "ada", files);
  return take_in(folder.path(), suite_from(""), {});
}

Arrival arrival_of(const FileSet& files) { return intake_of_one(files).roll.handins.at(0).arrival; }

TEST(StudentsArchives, ThatAreCutShortOrAlteredAreReadRightOrWaitForAPerson) {
  const FileSet files{{"lab.c", scoring(50)}, {"more.c", "int more(void) { return 1; }\n"}};
  for (const std::string name : {"lab.zip", "lab.tar.gz"}) {
    const std::string whole = archive_of(name, files);
    EXPECT_EQ(arrival_of({{name, whole}}), Arrival::as_files);
    for (std::size_t at = 0; at < whole.size(); ++at) {
      std::string altered = whole;
      altered[at] = static_cast<char>(altered[at] ^ 0x10);
      // No checksum covers the names in a zip.
      const bool is_in_a_name = contains(whole.substr(at < 5 ? 0 : at - 5, 11), ".c");
      for (const std::string& damaged : {whole.substr(0, at), is_in_a_name ? whole : altered}) {
        const Intake intake = intake_of_one({{name, damaged}});
        EXPECT_TRUE(!intake.roll.handins.at(0).is_read_in_full() ||
                    intake.files_of(intake.handed.at(0).back()) == files)
            << name << ", byte " << at << " of " << damaged.size();
      }
    }
  }
}

TEST(StudentsArchives, ThatCannotBeOpenedAreNoProofThatNothingWasHandedIn) {
  const std::string good = archive_of("a.zip", {{"lab.c", scoring(50)}});
  std::string deep = good;
  for (int depth = 0; depth < 3; ++depth) deep = archive_of("a.zip", {{"a.zip", deep}});
  FileSet many;
  for (int i = 0; i <= 5000; ++i) many[std::to_string(i) + ".c"];
  for (const auto& [name, bytes] :
       FileSet{{"nested.zip", archive_of("a.zip", {{"inner.zip", good.substr(0, 40)}})},
               {"deep.zip", deep},
               {"many.zip", archive_of("a.zip", many)},
               {"large.zip", archive_of("a.zip", {{"lab.c", std::string(3 * megabyte, ' ')}})},
               {"zeros.zip", std::string(2048, '\0')},
               {"lab.tar.zst", "\x28\xB5\x2F\xFD"},
               {"lab.rar", "Rar!"},
               {"lab", good},
               {"lab.jar", good + std::string(200 * kilobyte, '\0')},
               {"lab.c", good}})
    EXPECT_EQ(arrival_of({{name, bytes}}), Arrival::in_doubt) << name;
  EXPECT_EQ(arrival_of({{"report.docx", good}}), Arrival::as_files);
  EXPECT_EQ(arrival_of({{"lab.c", scoring(50)}, {"library.jar", good}}), Arrival::as_files);
  EXPECT_EQ(arrival_of({{"lab.c", scoring(50)}, {"rest.zip", good.substr(0, 40)}}), Arrival::in_part);
}

}  // namespace
}  // namespace grader::test
