#include "source/assemble.hpp"

#include <functional>
#include <map>
#include <tuple>

#include <re2/re2.h>

#include "source/file_kinds.hpp"
#include "source/given_lines.hpp"
#include "source/mentions.hpp"
#include "source/names.hpp"
#include "source/needed.hpp"
#include "source/notebook.hpp"
#include "source/notebook_choice.hpp"
#include "source/python_libraries.hpp"
#include "source/source_file.hpp"

namespace grader {
namespace {

using Sources = std::map<std::string, SourceFile>;

// An editor's default name makes it easy to save a file as the language that its own extends.
const Language* by_name_and_includes(const Suite& suite, const std::string& name, std::string_view text) {
  const Language* named = language_of(suite.languages, without_txt(name));
  for (const Language& wider : suite.languages) {
    if (named == nullptr || wider.extends != named->name || !suite.accepts(wider.name)) continue;
    const auto tells = [&](const Token& token) {
      return token.kind == Token::Kind::header && has(wider.telltale_headers, header_name(token));
    };
    if (std::ranges::any_of(code_of(tokenize(text, wider.syntax)), tells)) return &wider;
  }
  return accepted_language_of(suite, name);
}

struct Unit {
  std::string name;
  const Language* language = nullptr;
  bool has_entry = false;
  // The files that it includes or imports, less their folders.
  Strings uses;
};

Unit unit_of(const std::string& name, std::string_view text, const Language& language) {
  const Tokens code = code_of(tokenize(text, language.syntax));
  Unit unit{name, &language, has_entry(code, language), {}};
  for (const std::string& named : files_named_in(name, text, language)) unit.uses.push_back(base_name(named));
  return unit;
}

std::vector<Unit> units_among(const Suite& suite, const Sources& files) {
  std::vector<Unit> units;
  for (const auto& [name, file] : files) {
    if (const Language* language = by_name_and_includes(suite, name, file.text))
      units.push_back(unit_of(name, file.text, *language));
  }
  if (std::ranges::any_of(units,
                          [](const Unit& unit) { return unit.has_entry || !unit.language->is_linked(); }))
    return units;
  for (const auto& [name, file] : files) {
    const Language* language =
        accepted_language_of(suite, name) == nullptr ? recognise(suite, name, file.text) : nullptr;
    if (language != nullptr) units.push_back(unit_of(name, file.text, *language));
  }
  return units;
}

bool is_listed_in(const std::string& projects, const std::string& name) {
  return std::ranges::any_of(std::string_view("\"\\/"),
                             [&](char before) { return contains(projects, before + name + '"'); });
}

bool looks_set_aside(const Unit& unit) {
  // "GameTest" is two words.
  std::string path = unit.name;
  static const RE2 hump("([a-z])([A-Z])", RE2::Latin1);
  RE2::GlobalReplace(&path, hump, "\\1 \\2");
  path = lower(path);
  std::ranges::replace_if(path, std::not_fn(is_letter), ' ');
  return std::ranges::any_of(words_of(path), [](const std::string& word) {
    return one_of(word, {"old", "backup", "bak", "copy", "draft", "tmp", "temp", "test", "tests", "unused"});
  });
}

// What seems to be a test does not make a helper of a file that says where it starts.
bool is_used(const Unit& unit, const std::vector<Unit>& all) {
  return std::ranges::any_of(all, [&](const Unit& other) {
    return other.name != unit.name && has(other.uses, base_name(script_name(unit.name))) &&
           (unit.language->is_linked() || !unit.has_entry || !looks_set_aside(other));
  });
}

bool may_start(const Unit& unit) { return unit.has_entry || !unit.language->needs_entry; }

bool is_asked_for(const Suite& suite, const std::string& name) {
  return std::ranges::count(suite.submission, lower(base_name(script_name(name))),
                            [](const std::string& each) { return lower(base_name(script_name(each))); }) > 0;
}

// A task may be a header alone, for a provided program or for snippets.
std::vector<Unit> header_as_unit(const Suite& suite, const Sources& files) {
  const bool takes_any =
      (suite.submission.empty() && !suite.runs_only_the_program()) || !suite.test_sets.empty();
  Strings hints = suite.submission;
  for (const auto& [name, bytes] : suite.provided_files) hints.push_back(name);
  append(hints, suite.reference);
  for (const Language& language : suite.languages) hints.push_back("any" + language.extensions.front());
  for (const std::string& hint : hints) {
    const Language* language = accepted_language_of(suite, hint);
    for (const auto& [name, file] : files) {
      if (language != nullptr && language->is_header(name) && (takes_any || is_asked_for(suite, name)))
        return {unit_of(name, file.text, *language)};
    }
  }
  return {};
}

std::vector<Place> changes_to_provided(const Suite& suite, const FileSet& files, const Syntax& syntax) {
  std::vector<Place> changes;
  for (const auto& [name, bytes] : files) {
    const std::string* given = may_be_source(suite.languages, name) ? provided_as(suite, name) : nullptr;
    if (given == nullptr) continue;
    if (const auto line = first_change(read_source(*given, suite.encoding).text,
                                       read_source(bytes, suite.encoding).text, syntax))
      changes.push_back({name, *line});
  }
  return changes;
}

std::vector<Unit> likeliest_first(const std::vector<Unit>& all, const Suite& suite, const Sources& files) {
  const std::string asked = lower(suite.submission.empty() ? "main" : base_name(suite.first_asked()));
  std::string projects;
  for (const auto& [name, file] : files) projects += is_project_file(name) ? lower(file.text) + '\n' : "";
  // Functions are called where they are defined, and not in a file that imports them.
  const bool runs_main =
      (suite.cases.empty() && suite.test_sets.empty()) ||
      !std::ranges::all_of(suite.cases, [](const Case& each) { return each.snippet.has_value(); });
  std::vector<Unit> units = all;
  std::ranges::stable_sort(units, {}, [&](const Unit& unit) {
    const std::string name = lower(base_name(unit.name));
    return std::tuple(!may_start(unit), name != asked && !is_asked_for(suite, name),
                      (runs_main || unit.language->is_linked()) && is_used(unit, all),
                      !unit.language->is_linked() && looks_set_aside(unit), !unit.has_entry,
                      !is_listed_in(projects, name), looks_set_aside(unit),
                      is_notebook(name) != is_notebook(asked), edit_distance(name, asked),
                      std::ranges::count(unit.name, '/'));
  });
  return units;
}

Strings data_files_of(const Submission& submission, const Suite& suite, const FileSet& files) {
  Strings names;
  for (const auto& [path, bytes] : files) {
    const std::string name = base_name(path);
    const auto is_named_in = [&](const auto& file) {
      return contains(file.second.text, name + '"') || contains(file.second.text, name + "'");
    };
    const auto is_known_to = [&](const Case& each) {
      return !each.hidden && (each.conditions.files.contains(name) || each.expected_files.contains(name));
    };
    if (contains(name, ".") && !may_be_source(suite.languages, name) && !is_provided(suite, name) &&
        std::ranges::any_of(submission.files, is_named_in) && std::ranges::none_of(suite.cases, is_known_to))
      names.push_back(name);
  }
  return names;
}

// The program that starts in `first`. With `links_all`, other files that seem to have a main() are in it too.
Submission program_from(const Unit& first, const std::vector<Unit>& all, const Suite& suite,
                        const Sources& sources, bool links_all) {
  const bool linked = first.language->is_linked();
  Submission submission{.language = *first.language};
  // Students are told of rivals and data files, so hidden cases have no say in those.
  const bool runs_only_the_program = std::ranges::all_of(
      suite.cases, [&](const Case& each) { return each.hidden || suite.target_of(each) == Target{}; });
  std::vector<Unit> units = all;
  std::stable_partition(units.begin(), units.end(),
                        [&](const Unit& unit) { return unit.name == first.name; });
  Strings unit_names;
  for (const Unit& unit : units) {
    const bool is_first = unit.name == first.name;
    const bool is_akin = unit.language == first.language || (linked && unit.language->is_linked());
    const bool is_rival = !is_first && linked && is_akin && unit.has_entry && !links_all &&
                          !(suite.submission.size() > 1 && is_asked_for(suite, unit.name));
    const bool is_another_program = !is_first && !(linked && is_akin) && may_start(unit) &&
                                    !is_used(unit, units) && !is_asked_for(suite, first.name) &&
                                    runs_only_the_program;
    if (is_rival || is_another_program) submission.rivals.push_back(unit.name);
    // A second copy of a file, as in a backup folder, would define everything twice.
    if (!is_akin || is_rival || (linked && has(unit_names, base_name(unit.name)))) continue;
    // A notebook and the script that was exported from it are one module.
    const auto is_its_twin = [&](const auto& file) {
      return script_name(file.first) == script_name(unit.name);
    };
    if (!linked && std::ranges::any_of(submission.files, is_its_twin)) continue;
    submission.files[unit.name] = sources.at(unit.name);
    unit_names.push_back(base_name(unit.name));
    if (is_first || !linked || !is_used(unit, units)) submission.units.push_back(unit.name);
    if (unit.language->extends == submission.language.name) submission.language = *unit.language;
  }
  for (const auto& [name, file] : sources) {
    if (submission.language.is_header(name)) submission.files[name] = file;
  }
  return submission;
}

}  // namespace

std::optional<Submission> assemble(const Suite& suite, const FileSet& files) {
  constexpr std::size_t most_alternatives = 5;
  Sources sources;
  for (const auto& [name, bytes] : files) {
    if (is_provided(suite, name) || is_shut_out(suite, name)) continue;
    if (is_notebook(name) && (!notebook_counts(suite, files, name) || damage_in_notebook(bytes))) continue;
    sources[name] = read_source(bytes, suite.encoding);
  }
  // Where the suite names files, a notebook that counts is the one that it means.
  for (const auto& [name, bytes] : files) {
    if (is_notebook(name) && sources.contains(name) && is_asked_for(suite, name))
      sources.erase(script_name(name));
  }
  keep_what_is_needed(suite, sources);
  std::vector<Unit> units = likeliest_first(units_among(suite, sources), suite, sources);
  if (units.empty()) units = header_as_unit(suite, sources);
  if (units.empty()) return std::nullopt;

  const auto program = [&](const Unit& first, const std::vector<Unit>& among, bool links_all) {
    Submission made = program_from(first, among, suite, sources, links_all);
    made.changes_to_provided = changes_to_provided(suite, files, first.language->syntax);
    made.data_files = data_files_of(made, suite, files);
    note_imports(made, suite);
    return made;
  };
  const Unit& first = units.front();
  Submission submission = program(first, units, false);
  // The preprocessor may leave a main() out.
  if (first.language->is_linked() && !submission.rivals.empty())
    submission.alternatives.push_back(program(first, units, true));
  // A draft may define the same functions. A program that is run sheds those as it is built.
  std::vector<Unit> wanted = units;
  std::erase_if(wanted, [&](const Unit& unit) {
    return suite.submission.empty() ? looks_set_aside(unit) : !is_asked_for(suite, unit.name);
  });
  if (first.language->is_linked() && !suite.runs_only_the_program() && !wanted.empty() &&
      wanted.size() < units.size())
    submission.alternatives.push_back(program(wanted.front(), wanted, false));
  for (const Unit& unit : std::span(units).subspan(1)) {
    const bool is_ruled_out =
        is_asked_for(suite, first.name) && lower(base_name(unit.name)) != lower(base_name(first.name));
    if (may_start(unit) && !is_ruled_out && submission.alternatives.size() < most_alternatives)
      submission.alternatives.push_back(program(unit, units, false));
  }
  return submission;
}

}  // namespace grader
