#include "store/project_files.hpp"

#include "os/files.hpp"
#include "source/file_kinds.hpp"
#include "store/suite_files.hpp"
#include "suite/document.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// A file itself, or all that are in a folder.
Strings files_at(const std::string& path, std::size_t most) {
  if (!fs::is_directory(path)) return {path};
  Strings files;
  for (const auto& entry :
       fs::recursive_directory_iterator(path, fs::directory_options::follow_directory_symlink)) {
    if (entry.is_regular_file() && !is_litter(entry.path().lexically_relative(path).native()))
      files.push_back(entry.path());
    if (files.size() > most)
      fail("{}: this folder has over {} files; name those that are needed", path, most);
  }
  return files;
}

constexpr std::size_t most_given = 2000;

// That of the suite, unless the files that it names are elsewhere.
fs::path project_folder(const Suite& suite) {
  Strings paths = suite.libraries;
  for (const TestSet& set : suite.test_sets) append(paths, set.paths);
  append(paths, suite.provided);
  fs::path folder = fs::canonical(suite.files.front()).parent_path();
  const auto is_inside = [&](const std::string& path) { return path != folder && is_within(path, folder); };
  if (paths.empty() || std::ranges::any_of(paths, is_inside)) return folder;
  for (const Strings* more : {&suite.reference, &suite.starter}) {
    for (const std::string& path : *more) paths.push_back(fs::is_directory(path) ? path + "/any" : path);
  }
  for (folder = fs::path(paths.front()).parent_path();
       !std::ranges::all_of(paths, is_inside) && folder.has_relative_path();)
    folder = folder.parent_path();
  return folder;
}

// Within what was named, if that is outside the project.
std::string name_in_project(const fs::path& file, const fs::path& named, const fs::path& project) {
  return file.lexically_relative(named != project && is_within(named, project) ? project
                                 : fs::is_directory(named) && named == project ? named
                                                                               : named.parent_path());
}

// A provided file is also at its path, for a program that asks for it there. One that is compiled by itself
// must not be there twice.
void add_provided(Suite& suite, const fs::path& project) {
  suite.provided_files = contents_of(suite.provided);
  for (const std::string& named : suite.provided) {
    for (const std::string& path : files_at(named, most_given)) {
      const Language* language = language_of(suite.languages, path);
      const std::string name = name_in_project(path, named, project);
      const std::string short_name =
          fs::is_directory(named) ? fs::path(path).lexically_relative(named).native() : base_name(path);
      if (one_of(extension_of(path), {".jar", ".a", ".so", ".o"}))
        suite.library_files[suite.library_names.emplace_back(base_name(path))] = path;
      // A pack keeps them all in a folder of that name.
      if ((language == nullptr || !language->needs_entry) && !name.starts_with("provided/"))
        suite.provided_files.emplace(name,
                                     path == named ? read_file(path) : suite.provided_files.at(short_name));
    }
  }
}

// Students are given these, and so is every run.
void keep_hidden_tests_apart(const TestSet& set, Suite& suite) {
  for (const ListedTest& test : set.listed.value_or(std::vector<ListedTest>{})) {
    const auto holds_it = [&](const auto& file) {
      return base_name(file.first) == base_name(test.place.file);
    };
    if (!test.is_hidden || set.framework == "doctest") continue;
    std::erase_if(suite.provided_files, holds_it);
    std::erase_if(suite.starter_files, holds_it);
  }
}

}  // namespace

FileSet contents_of(const Strings& paths) {
  FileSet files;
  for (const std::string& named : paths) {
    for (const fs::path path : files_at(named, most_given))
      files[path == named ? path.filename() : path.lexically_relative(named)] =
          read_file(path, largest_yaml_file);
  }
  return files;
}

void read_project_files(Suite& suite) {
  constexpr std::size_t most_in_a_library = 50'000;
  const fs::path project = project_folder(suite);
  add_provided(suite, project);
  suite.starter_files = contents_of(suite.starter);
  for (TestSet& set : suite.test_sets) {
    for (const std::string& named : set.paths) {
      for (const std::string& path : files_at(named, most_given))
        set.files[name_in_project(path, named, project)] = read_file(path, largest_source_file);
    }
    for (const std::string& path : set.bug_paths)
      set.bugs[without_extension(base_name(path))] = contents_of({path});
  }
  for (const TestSet& set : suite.test_sets) keep_hidden_tests_apart(set, suite);
  std::vector<fs::path> secrets = secrets_of(suite);
  for (fs::path& secret : secrets) secret = fs::weakly_canonical(secret);
  for (const std::string& named : suite.libraries) {
    suite.library_names.push_back(name_in_project(named, named, project));
    for (const std::string& path : files_at(named, most_in_a_library)) {
      const auto hides_it = [&](const fs::path& secret) {
        return is_within(path, secret) && is_within(secret, named) && path != named && secret != project;
      };
      if (std::ranges::none_of(secrets, hides_it))
        suite.library_files[name_in_project(path, named, project)] = path;
    }
  }
}

}  // namespace grader
