#include "examine/candidate.hpp"

#include <system_error>

#include "os/files.hpp"
#include "source/file_kinds.hpp"
#include "store/source_files.hpp"
#include "text/error.hpp"

namespace grader {

Candidate load_candidate(const Suite& suite, const std::vector<fs::path>& paths) {
  Strings shown;
  for (const fs::path& path : paths) {
    std::error_code error;
    const auto status = fs::status(path, error);
    if (error) fail("{}: {}; check the name, and the folder that you are in", path.string(), error.message());
    if (fs::is_other(status))
      fail("{}: this is not an ordinary file; give a source file, a folder or a program", path.string());
    if (fs::is_directory(status) && paths.size() > 1)
      fail("{}: give one folder, or only files", path.string());
    shown.push_back(path);
  }
  const fs::path& first = paths.front();
  if (paths.size() == 1 && !fs::is_directory(first) && !is_notebook(first.native())) {
    const bool named_as_source = may_be_source(suite.languages, first);
    const std::string bytes = read_file(first, named_as_source ? largest_source_file : 1024 * megabyte);
    if (bytes.empty() && !named_as_source)
      fail("{}: this file is empty; give a source file or a built program", first.string());
    refuse_foreign(first, bytes);
    if (bytes.starts_with(elf_magic) || (bytes.starts_with("#!") && !named_as_source)) {
      return {first, ready_made_command(suite, {first.has_parent_path() ? first : "." / first})};
    }
  }
  return {join(shown, " "), read_sources(suite, paths)};
}

Candidate command_candidate(const Suite& suite, const Strings& command) {
  return {join(command, " "), ready_made_command(suite, command)};
}

Candidate load_reference(const Suite& suite) {
  if (suite.reference.empty())
    fail("{}: this needs a model solution; add `reference: FILE` to the suite", suite.files.front());
  const Suite in_any_language{.provided_files = suite.provided_files,
                              .submission = suite.submission,
                              .languages = suite.languages,
                              .encoding = suite.encoding,
                              .cases = suite.cases,
                              .test_sets = suite.test_sets,
                              .library_names = suite.library_names,
                              .library_files = suite.library_files};
  Candidate model = load_candidate(in_any_language, {suite.reference.begin(), suite.reference.end()});
  if (auto* source = std::get_if<Submission>(&model.content)) source->alternatives.clear();
  return model;
}

}  // namespace grader
