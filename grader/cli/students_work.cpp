#include "cli/students_work.hpp"

#include <system_error>

#include "classroom/archive.hpp"
#include "os/files.hpp"
#include "source/assemble.hpp"
#include "source/file_kinds.hpp"
#include "store/source_files.hpp"
#include "store/suite_files.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// A checkout, or the data of a build, an installation or a pack. It need not be the copy that is running.
bool is_a_graders_folder(const fs::path& folder) {
  std::error_code ignored;
  const auto holds = [&](const char* name) { return fs::exists(folder / name, ignored); };
  return holds("grader/cli/main.cpp") || holds("packs/run_autograder");
}

struct Survey {
  Strings course_folders;
  // Of the files outside those, less their folders.
  Strings file_names;
};

Survey survey_of(const Suite& suite, const fs::path& folder) {
  // A folder with more is refused as it is read.
  constexpr std::size_t most_entries = 30'000;
  Survey survey;
  std::size_t seen = 0;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied), end;
       entry != end && ++seen < most_entries; ++entry) {
    std::error_code ignored;
    const fs::path& path = entry->path();
    if (is_litter(path.lexically_relative(folder).native()) || is_secret(suite, path)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(ignored)) {
      survey.file_names.push_back(path.filename());
    } else if (is_a_graders_folder(path) || holds_a_suite(path)) {
      survey.course_folders.push_back(path);
      entry.disable_recursion_pending();
    }
  }
  return survey;
}

// A file of the starter may be edited where it is, or be tried by the suite's author.
bool is_the_work_itself(const fs::path& starter, const fs::path& folder, const Suite& suite,
                        const Survey& survey) {
  std::error_code ignored;
  if (fs::equivalent(starter, folder, ignored)) return true;
  if (fs::is_directory(starter) || !fs::equivalent(starter.parent_path(), folder, ignored)) return false;
  const std::string name = starter.filename();
  return !is_within(fs::weakly_canonical(suite.location), fs::canonical(folder)) ||
         (has(suite.submission, name) && std::ranges::count(survey.file_names, name) == 1);
}

// Those that it imports or includes, and that the suite does not name. A header may be the student's too.
Strings further_files_of_the_reference(const Suite& suite) try {
  const auto is_source = [&](const std::string& path) { return may_be_source(suite.languages, path); };
  if (std::ranges::none_of(suite.reference, is_source)) return {};
  const Candidate model = load_reference(suite);
  Strings paths;
  if (const Submission* source = model.submission()) {
    for (const auto& [name, file] : source->files) {
      if (!has(source->language.headers, extension_of(name))) paths.push_back(source->shown(name));
    }
  }
  return paths;
} catch (const Error&) {
  // That is the suite's fault, and is reported where the reference is needed.
  return {};
}

// A folder is read without the suite's own files.
Suite owning_the_course_files_in(const fs::path& folder, Suite suite) {
  if (is_a_graders_folder(folder))
    fail("{}: this is the grader's own folder; name the program's files, or a folder that holds only those",
         folder.string());
  const Survey survey = survey_of(suite, folder);
  Strings paths = further_files_of_the_reference(suite);
  append(paths, survey.course_folders);
  for (const std::string& starter : suite.starter) {
    if (!is_the_work_itself(starter, folder, suite, survey)) paths.push_back(starter);
  }
  append(suite.files, paths);
  return suite;
}

// By a symbolic link, an #include or an import.
void refuse_what_leads_into_the_grader(const Submission& work, const fs::path& named) {
  // The user's own way to a place may well have links in it. A student's are below the working folder.
  const fs::path meant = named.is_absolute() ? fs::weakly_canonical(named.parent_path()) / named.filename()
                                             : fs::absolute(named).lexically_normal();
  for (const auto& [name, file] : work.files) {
    for (fs::path folder = fs::weakly_canonical(fs::absolute(work.shown(name))).parent_path();
         !is_within(meant, folder) && folder.has_relative_path(); folder = folder.parent_path()) {
      if (is_a_graders_folder(folder))
        fail("{}: this leads to a file of the grader's own, in {}; give the student's program",
             work.shown(name), folder.string());
    }
  }
}

// What is in an archive within it lies where that archive does, as in a class's download.
void add_entries(const std::vector<Entry>& entries, const std::string& folder, const Spool& spool,
                 FileSet& files) {
  for (const Entry& entry : entries) {
    const std::string name = normal_path(joined_path(folder, entry.name));
    if (!stays_inside(name) || is_litter(name)) continue;
    if (entry.is_archive) add_entries(entry.inner, folder_of(name), spool, files);
    if (entry.content && !entry.is_archive) files[name] = spool.get(*entry.content);
  }
}

Candidate load_archive(const Suite& suite, const fs::path& path) {
  const auto is_source = [&](const std::string& name) { return may_be_source(suite.languages, name); };
  Spool spool;
  const std::vector<Entry> entries = read_entries(path, {.is_source = is_source}, spool);
  for (const Entry& entry : entries) {
    if (!entry.refusal.empty() && is_source(entry.name) && !is_litter(entry.name))
      fail("{}: {} cannot be read, since {}; zip the files again", path.string(), entry.name, entry.refusal);
  }
  FileSet files;
  add_entries(entries, "", spool, files);
  auto source = assemble(suite, files);
  if (!source) throw NoSource(fmt::format("{}: this holds no source that this suite takes", path.string()));
  return {path, std::move(*source)};
}

}  // namespace

Candidate load_students_work(const Suite& suite, const std::vector<fs::path>& paths) {
  std::error_code ignored;
  for (const fs::path& path : paths) {
    if (!is_named_as_archive(path.native()) || !fs::is_regular_file(path, ignored)) continue;
    if (paths.size() > 1) fail("{}: give one zip, or only files", path.string());
    return load_archive(suite, path);
  }
  Candidate candidate = fs::is_directory(paths.front(), ignored)
                            ? load_candidate(owning_the_course_files_in(paths.front(), suite), paths)
                            : load_candidate(suite, paths);
  if (const Submission* work = candidate.submission())
    refuse_what_leads_into_the_grader(*work, paths.front());
  return candidate;
}

}  // namespace grader
