#include "pack/site.hpp"

#include "examine/candidate.hpp"
#include "os/installation.hpp"
#include "pack/pack.hpp"
#include "report/browser_differences.hpp"
#include "report/json.hpp"
#include "store/saved.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"
#include "toolchain/choice.hpp"

namespace grader {
namespace {

constexpr const char* task_file = "task.json";
// From web/stamp.cmake.
constexpr const char* stamp_file = "web.stamp";

fs::path web_parts() { return data_folder() / "web"; }

void require_python_players(const Suite& suite) {
  for (const Case& each : suite.cases) {
    const auto is_python = [](const auto& file) { return extension_of(file.first) == ".py"; };
    const bool can_play = each.player_main.empty() ? std::ranges::any_of(each.player_files, is_python)
                                                   : extension_of(each.player_main) == ".py";
    if (each.is_played() && !each.hidden && !can_play)
      fail("{}:{}: a browser can run only a player in Python; write that of case {} in it, or hide the case",
           each.file, each.line, in_quotes(each.name));
  }
}

// The one to load before the student has given anything.
std::string likely_language(const Suite& suite) {
  const Language* asked = language_of(suite.languages, suite.first_asked());
  if (asked != nullptr) return asked->name;
  if (suite.reference.empty())
    return suite.accepted_languages.size() == 1 ? suite.accepted_languages.front() : "";
  const Candidate model = load_reference(suite);
  return model.submission() == nullptr ? "" : model.submission()->language.name;
}

Json samples_of(const Suite& suite) {
  constexpr std::size_t most_samples = 12;
  Json samples = Json::array();
  for (const Case& each : suite.cases) {
    if (each.form == Case::Form::transcript && !each.snippet && !each.is_bulk() &&
        samples.size() < most_samples)
      samples.push_back(
          {{"name", json_text(each.name)}, {"turns", turns_json(each.expected.output, each.expected.typed)}});
  }
  return samples;
}

// A student pack's, with what the page needs in order to know what it cannot judge.
Suite suite_for_the_page(const Suite& suite, Workshop& workshop) {
  Suite shown = without_whereabouts(suite_for_pack(PackKind::student, suite));
  shown.test_sets.clear();
  shown.is_in_part = shown.cases.size() < suite.cases.size();
  for (Group& group : shown.groups) {
    const std::optional<Strings>& own = suite.group_called(group.name)->student_files;
    if (own && !std::ranges::is_permutation(*own, suite.submission)) group.student_files = own;
  }
  for (const Language& language : suite.languages) {
    if (const auto python = language.name == "python" && suite.accepts("python")
                                ? tool_for(language, workshop)
                                : std::nullopt)
      shown.requirements.versions["python"] = python->release(2);
  }
  return shown;
}

}  // namespace

void require_web_parts() {
  if (!fs::exists(web_parts() / "index.html"))
    fail(
        "the web parts are not in {}; build them with `ci/build-web` in the grader's source folder, or "
        "install a package that has them",
        web_parts().string());
  // They hold a judge of their own, which would give other marks, or not read the suite at all.
  if (read_if_present(web_parts() / stamp_file) != read_if_present(data_folder() / stamp_file))
    fail("the web parts in {} were built from another version of the grader; run `ci/build-web` again",
         web_parts().string());
}

Strings write_site(const Suite& suite, Workshop& workshop, const fs::path& out) {
  require_python_players(suite);
  if (!suite.library_files.empty() ||
      std::ranges::any_of(suite.cases, [](const Case& each) { return each.test_set && !each.hidden; }))
    fail("{}: a browser cannot run a course's own `tests` or `libraries`; use `export student`",
         suite.files.front());
  if (std::ranges::none_of(suite.languages, [&](const Language& each) {
        return suite.accepts(each.name) && runs_in_a_browser(each);
      }))
    fail(
        "{}: a browser can check only C, C++ and Python, and this suite takes none of them; use `export "
        "student`",
        suite.files.front());
  const auto is_visible = [](const fs::path& path) { return !path.filename().native().starts_with('.'); };
  if (fs::exists(out) && !fs::exists(out / task_file) &&
      (!fs::is_directory(out) || std::ranges::any_of(list_folder(out), is_visible)))
    fail("{}: this holds other things; give --out a new folder, or that of an earlier export", out.string());

  const Suite shown = suite_for_the_page(suite, workshop);
  Strings differences =
      shown.is_in_part ? Strings{"The task has hidden cases too, which are not run here."} : Strings{};
  append(differences, differences_in_a_browser(shown));
  const Json task{
      {"name", json_text(suite.name)},
      {"text", json_text(read_if_present(joined_path(suite.location, "task.md")).value_or(""))},
      {"asked", json_texts(suite.submission)},
      {"language", likely_language(suite)},
      {"samples", samples_of(shown)},
      {"playable", std::ranges::any_of(shown.cases, [](const Case& each) { return !each.snippet; })},
      {"differences", json_texts(differences)}};
  write_atomically(out / task_file, dump(task));
  write_atomically(out / "suite.bin", seal("", shown));
  for (const fs::path& part : list_folder(web_parts()))
    write_atomically(out / part.filename(), read_file(part));
  for (const fs::path& old : list_folder(out)) {
    if (old.extension() == ".part" && !fs::exists(web_parts() / old.filename())) fs::remove(old);
  }
  return differences;
}

}  // namespace grader
