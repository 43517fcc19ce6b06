#include "store/suite_files.hpp"

#include <system_error>

#include "os/files.hpp"
#include "os/installation.hpp"
#include "os/local_time.hpp"
#include "source/file_kinds.hpp"
#include "store/cache.hpp"
#include "store/project_files.hpp"
#include "suite/editor.hpp"
#include "suite/reader.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

fs::path locate(const std::string& given) {
  std::error_code ignored;
  const fs::path bundled = data_folder() / "cases";
  const bool is_bundled = !given.empty() && !contains(given, "/") && !given.starts_with('.') &&
                          fs::is_directory(bundled / given, ignored);
  // A student's own program or project folder may well have the task's name too.
  if (is_bundled && !holds_a_suite(given)) return bundled / given;
  if (fs::exists(given, ignored)) return given;
  Strings names;
  for (const fs::path& path : list_folder(bundled)) names.push_back(path.filename());
  fail("there is no suite {}: it is not a folder, a YAML file or a bundled suite; {}", in_quotes(given, 300),
       suggest(base_name(given), names));
}

std::vector<fs::path> yaml_files_in(const fs::path& location) {
  if (!fs::is_directory(location)) return {location};
  std::vector<fs::path> files;
  for (const fs::path& path : list_folder(location)) {
    const std::string name = path.filename();
    if (one_of(extension_of(name), {".yaml", ".yml"}) && !name.starts_with('.')) files.push_back(path);
  }
  std::stable_partition(files.begin(), files.end(),
                        [](const fs::path& path) { return lower(path.stem().native()) == "suite"; });
  if (files.empty())
    fail("{}: this folder has no YAML files; add a suite.yaml, or run `grader init`", location.string());
  return files;
}

std::string default_name(const fs::path& location) {
  const fs::path full = fs::weakly_canonical(fs::absolute(location));
  return full.stem() == "suite"   ? full.parent_path().filename()
         : fs::is_directory(full) ? full.filename()
                                  : full.stem();
}

}  // namespace

Files files_on_disk() {
  const auto read = [](const std::string& path) { return read_file(path, largest_yaml_file); };
  const auto find = [](const std::string& path) {
    std::error_code missing;
    std::string found = fs::canonical(path, missing);
    return missing ? std::nullopt : std::optional(std::move(found));
  };
  const auto list = [](const std::string& path) -> std::optional<Strings> {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) return std::nullopt;
    const std::vector<fs::path> paths = list_folder(path);
    return Strings(paths.begin(), paths.end());
  };
  return {read, find, list};
}

bool holds_a_suite(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / "suite.yaml", ignored) || fs::exists(folder / "suite.yml", ignored);
}

Suite read_suite_files(const std::string& given, const Languages& bundled, std::vector<TestSet> listed) {
  const fs::path location = locate(given);
  if (!fs::is_directory(location) && language_of(bundled, given) != nullptr)
    fail("{} is a program, not a suite; name the suite first, as in `grader check SUITE {}`", given,
         shell_word(given));
  const Files files = files_on_disk();
  std::vector<Node> documents;
  for (const fs::path& file : yaml_files_in(location))
    documents.push_back(parse_yaml(files.read(file), file));
  Suite suite = read_suite(documents,
                           {.name = default_name(location),
                            .given_as = given,
                            .location = location,
                            .languages = bundled,
                            .test_sets = std::move(listed)},
                           files);
  read_project_files(suite);
  std::map<Strings, FileSet> players;
  for (Case& each : suite.cases) {
    if (!each.is_played()) continue;
    if (!players.contains(each.player)) players[each.player] = contents_of(each.player);
    each.player_files = players.at(each.player);
    each.player_main = fs::is_directory(each.player.front()) ? "" : base_name(each.player.front());
  }
  deadline_of(suite.rubric);
  return suite;
}

Suite with_rubric_file(Suite suite, const std::string& path) {
  suite = with_rubric(parse_yaml(read_file(path, largest_yaml_file), path), std::move(suite));
  deadline_of(suite.rubric);
  return suite;
}

std::optional<long long> deadline_of(const Rubric& rubric) {
  const auto& late = rubric.late;
  if (!late || late->due.empty()) return std::nullopt;
  return parse_time(late->due, fmt::format("{}:{}: `due`", late->file, late->line));
}

void require_editable(const Suite& suite) {
  if (is_within(fs::weakly_canonical(suite.location), data_folder()))
    fail(
        "{} came with the grader, and is not changed in place; copy {} and its reference to a folder of your "
        "own",
        suite.name, suite.location);
}

std::string save_cases(const Suite& suite, const std::vector<Case>& cases, const std::string& file_name) {
  require_editable(suite);
  // In a folder without a suite.yaml, a new file could come first and be taken for the one with the settings.
  const bool has_main = fs::is_directory(suite.location) && fs::path(suite.files.front()).stem() == "suite";
  std::string path = has_main ? joined_path(suite.location, file_name) : suite.files.front();
  SuiteFile file(path, files_on_disk());
  file.add_cases(cases, suite.defaults);
  std::vector<Case> intended = suite.cases;
  append(intended, cases);
  write_atomically(path, file.new_bytes(suite, intended));
  return path;
}

std::vector<fs::path> secrets_of(const Suite& suite) {
  std::vector<fs::path> secrets(suite.files.begin(), suite.files.end());
  append(secrets, suite.reference);
  for (const TestSet& set : suite.test_sets) {
    append(secrets, set.paths);
    append(secrets, set.bug_paths);
  }
  for (const Case& each : suite.cases) {
    if (each.hidden && !each.output_file.empty()) secrets.emplace_back(each.output_file);
    for (const std::string& path : each.player) {
      if (!has(secrets, path)) secrets.emplace_back(path);
    }
  }
  if (fs::is_directory(suite.location)) secrets.emplace_back(suite.location);
  if (const auto cache = cache_location()) secrets.push_back(*cache);
  return secrets;
}

}  // namespace grader
