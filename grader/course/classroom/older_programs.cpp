#include "classroom/older_programs.hpp"

#include "classroom/intake.hpp"
#include "source/assemble.hpp"
#include "source/file_kinds.hpp"
#include "source/listing.hpp"
#include "store/results_folder.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// Gives the files that it is made of.
Strings add_program(const std::string& name, const FileSet& files, const Suite& suite,
                    OlderPrograms& programs) {
  auto submission = assemble(suite, files);
  if (!submission) return {};
  Submission used = std::move(*submission);
  for (const std::string& file : listing_of(used, suite.submission).unused) used.files.erase(file);
  programs.push_back({name, listing_of(used, suite.submission)});
  Strings names;
  for (const auto& [file, source] : used.files) names.push_back(file);
  return names;
}

// What looks like one student's folder may be a year's.
void add_programs(const std::string& name, const FileSet& files, const Suite& suite,
                  OlderPrograms& programs) {
  OlderPrograms whole;
  const Strings used = add_program(name, files, suite, whole);
  const auto is_left_over = [&](const auto& file) {
    return language_of(suite.languages, file.first) != nullptr && !has(used, file.first);
  };
  if (std::ranges::none_of(files, is_left_over)) return append(programs, whole);

  FileSet loose;
  std::map<std::string, FileSet> folders;
  for (const auto& [path, bytes] : files) {
    const std::size_t slash = path.find('/');
    (slash == std::string::npos ? loose : folders[path.substr(0, slash)])[path.substr(slash + 1)] = bytes;
  }
  const Strings first = add_program(name, loose, suite, programs);
  if (!first.empty()) programs.back().name = joined_path(name, first.front());
  for (const auto& [file, bytes] : loose) {
    if (!has(first, file)) add_program(joined_path(name, file), {{file, bytes}}, suite, programs);
  }
  for (const auto& [folder, inner] : folders) add_programs(joined_path(name, folder), inner, suite, programs);
}

void add_results(const std::string& name, const fs::path& path, OlderPrograms& programs) {
  const ResultsFolder folder(path, ResultsFolder::Use::read);
  const auto manifest = folder.load_manifest();
  if (!manifest)
    fail("{}: these results are damaged or unfinished; give that class's download", path.string());
  for (const Handin& handin : manifest->roll.handins) {
    const std::string title = joined_path(name, handin.student);
    if (const auto record = folder.load(handin.student)) {
      if (const auto& submission = record->evidence.submission)
        programs.push_back({title, listing_of(*submission, manifest->suite.submission)});
    } else if (const auto writeup = folder.load_writeup(handin.student)) {
      programs.push_back({title, writeup->listing});
    }
  }
}

}  // namespace

OlderPrograms older_programs_in(const fs::path& path, const Suite& suite, const std::string& charset) {
  const std::string name = (fs::absolute(path) / "").lexically_normal().parent_path().filename();
  OlderPrograms programs;
  if (fs::is_directory(path / "state") && fs::exists(path / "results.json")) {
    add_results(name, path, programs);
  } else if (fs::is_regular_file(path) && may_be_source(suite.languages, name)) {
    add_program(name, {{name, read_file(path, largest_source_file)}}, suite, programs);
  } else {
    const Intake intake = take_in(path, suite, {.charset = charset, .takes_every_assignment = true});
    for (std::size_t i = 0; i < intake.handed.size(); ++i)
      add_programs(joined_path(name, intake.roll.handins[i].student),
                   intake.files_of(intake.handed[i].back()), suite, programs);
  }
  if (programs.empty())
    fail(
        "{}: there is no program here to compare with; give --against a download, a folder of programs or a "
        "source file",
        path.string());
  return programs;
}

}  // namespace grader
