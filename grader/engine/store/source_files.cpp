#include "store/source_files.hpp"

#include <fmt/format.h>

#include <system_error>

#include "os/files.hpp"
#include "source/assemble.hpp"
#include "source/file_kinds.hpp"
#include "source/mentions.hpp"
#include "source/needed.hpp"
#include "source/notebook.hpp"
#include "source/notebook_choice.hpp"
#include "source/source_file.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

constexpr std::size_t most_files = 2000;

std::string read_source_file(const fs::path& path) {
  return is_notebook(path.native()) ? without_outputs(read_file(path, largest_notebook))
                                    : read_file(path, largest_source_file);
}

void refuse_damaged_notebooks(const Suite& suite, const fs::path& folder, const FileSet& files) {
  for (const auto& [name, bytes] : files) {
    const bool counts = is_notebook(name) && notebook_counts(suite, files, name) && !is_shut_out(suite, name);
    if (const auto damage = counts ? damage_in_notebook(bytes) : std::nullopt)
      fail(
          "{}:{}: this notebook cannot be read: {}; open it in Jupyter, and save or download it again as "
          ".ipynb",
          (folder / name).lexically_normal().string(), damage->line, damage->what);
  }
}

FileSet read_folder(const Suite& suite, const fs::path& folder) {
  FileSet files;
  std::size_t seen = 0;
  const bool is_reference = is_secret(suite, folder);
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied), end;
       entry != end; ++entry) {
    const std::string name = entry->path().lexically_relative(folder);
    if (is_litter(name) || (!is_reference && is_secret(suite, entry->path()))) {
      entry.disable_recursion_pending();
      continue;
    }
    if (++seen > 10 * most_files || files.size() > most_files)
      fail("{}: too many files for one program; name its source files instead", folder.string());
    if (entry->is_symlink() || !entry->is_regular_file()) continue;
    if (may_be_source(suite.languages, name) || entry->file_size() < 100 * kilobyte)
      files[name] = read_source_file(entry->path());
  }
  return files;
}

fs::path common_folder(const std::vector<fs::path>& paths) {
  fs::path folder = fs::absolute(paths.front()).lexically_normal().parent_path();
  for (const fs::path& path : paths) {
    while (!is_within(fs::absolute(path).lexically_normal(), folder)) folder = folder.parent_path();
  }
  return folder;
}

}  // namespace

bool is_secret(const Suite& suite, const fs::path& path) {
  std::error_code ignored;
  const auto same = [&](const fs::path& other) { return fs::equivalent(path, other, ignored); };
  const auto is_its_player = [&](const Case& each) { return std::ranges::any_of(each.player, same); };
  const auto is_a_bug = [&](const TestSet& set) { return std::ranges::any_of(set.bug_paths, same); };
  return std::ranges::any_of(suite.cases, is_its_player) || std::ranges::any_of(suite.test_sets, is_a_bug) ||
         std::ranges::any_of(suite.reference, same) || std::ranges::any_of(suite.files, same);
}

void add_neighbours(const Suite& suite, const Language& language, const fs::path& folder,
                    const std::string& name, FileSet& files) {
  for (const std::string& each :
       files_named_in(name, read_source(files.at(name), suite.encoding).text, language)) {
    if (!may_be_source(suite.languages, each)) continue;
    std::string neighbour = (fs::path(name).parent_path() / each).lexically_normal();
    std::error_code ignored;
    // Only `%run` reaches a notebook. One that is called numpy.ipynb is not what `import numpy` means.
    if (const std::string notebook = without_extension(each) + ".ipynb";
        is_notebook(name) && contains(files.at(name), notebook))
      neighbour = without_extension(neighbour) + ".ipynb";
    const fs::path path = folder / neighbour;
    if (!stays_inside(neighbour) || files.contains(neighbour) ||
        !fs::is_regular_file(fs::symlink_status(path, ignored)) || is_secret(suite, path))
      continue;
    files[neighbour] = read_source_file(path);
    add_neighbours(suite, language, folder, neighbour, files);
  }
}

Submission read_sources(const Suite& suite, const std::vector<fs::path>& paths) {
  const bool is_folder = fs::is_directory(paths.front());
  const fs::path folder = is_folder ? paths.front() : common_folder(paths);
  for (const std::string& asked : is_folder && !is_secret(suite, folder) ? suite.submission : Strings{}) {
    if (is_secret(suite, folder / asked))
      throw NoSource(
          fmt::format("{}: this is the suite's reference, and not a student's work; to check it all the "
                      "same, name the file",
                      (folder / asked).lexically_normal().string()));
  }
  FileSet files = is_folder ? read_folder(suite, folder) : FileSet{};
  for (const fs::path& path : is_folder ? std::vector<fs::path>{} : paths) {
    const std::string name = fs::absolute(path).lexically_normal().lexically_relative(folder);
    files[name] = read_source_file(path);
    if (const Language* language = recognise(suite, name, decode(files[name]).text))
      add_neighbours(suite, *language, folder, name, files);
  }
  const fs::path shown =
      is_folder || paths.front().is_absolute() ? folder : folder.lexically_proximate(fs::current_path());
  refuse_damaged_notebooks(suite, shown, files);
  auto submission = assemble(suite, files);
  if (!submission) {
    Strings endings;
    for (const Language& language : suite.languages) {
      if (suite.accepts(language.name)) endings.push_back(language.extensions.front());
    }
    throw NoSource(fmt::format("{}: {} source that this suite takes ({})", paths.front().string(),
                               is_folder ? "this folder has no" : "this is neither an executable program nor",
                               join(endings, ", ")));
  }
  submission->shown_folder = shown.native();
  return std::move(*submission);
}

}  // namespace grader
