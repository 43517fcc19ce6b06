#include "source/submission.hpp"

#include <fmt/format.h>

#include "source/encoding.hpp"
#include "source/tokens.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

std::string without_txt(const std::string& name) {
  return extension_of(name) == ".txt" ? name.substr(0, name.size() - 4) : name;
}

const Language* accepted(const Suite& suite, const Language* language) {
  return language != nullptr &&
                 (suite.accepted_languages.empty() || has(suite.accepted_languages, language->name))
             ? language
             : nullptr;
}

const Language* by_name(const Suite& suite, const std::string& name) {
  return accepted(suite, language_of(suite.languages, without_txt(name)));
}

struct Unit {
  std::string name;
  const Language* language = nullptr;
  bool has_entry = false;
  // The files and modules that it includes or imports.
  Strings uses;
};

Unit examine(const std::string& name, std::string_view bytes, const Language& language) {
  Strings ignored;
  const std::string text = normalise_source(bytes, language.is_native(), ignored);
  const Tokens code = code_of(tokenize(text, language.line_comment));
  Unit unit{name, &language, !language.main_marker.empty() && contains(text, language.main_marker), {}};

  for (std::size_t i = 0; i < code.size(); ++i) {
    if (language.is_native() && one_of(code[i].text, {"main", "_tmain"}) && text_at(code, i + 1) == "(")
      unit.has_entry = true;
    if (code[i].kind == Token::Kind::header) unit.uses.push_back(base_name(header_name(code[i])));
  }
  for (const std::string& module : language.is_native() ? Strings{} : imported_names(code))
    unit.uses.push_back(module + extension_of(name));
  return unit;
}

// C++ that was saved as .c, as an editor's default name makes easy.
const Language* by_name_and_includes(const Suite& suite, const std::string& name, std::string_view bytes) {
  const Language* cpp = extension_of(without_txt(name)) == ".c" ? by_name(suite, "any.cpp") : nullptr;
  const std::string text = cpp == nullptr ? "" : decode_text(bytes).text;
  const bool is_cpp = std::ranges::any_of(code_of(tokenize(text)), [](const Token& token) {
    return token.kind == Token::Kind::header &&
           one_of(header_name(token), {"iostream", "iostream.h", "cstdio", "bits/stdc++.h"});
  });
  return is_cpp ? cpp : by_name(suite, name);
}

std::string text_of_projects(const FileSet& files) {
  std::string text;
  for (const auto& [name, bytes] : files) {
    if (is_project_file(name)) text += lower(decode_text(bytes).text) + '\n';
  }
  return text;
}

bool is_listed_in(const std::string& projects, const std::string& name) {
  return std::ranges::any_of(std::string_view("\"\\/"),
                             [&](char before) { return contains(projects, before + name + '"'); });
}

bool looks_set_aside(const Unit& unit) {
  std::string path = lower(unit.name);
  std::ranges::replace_if(path, std::not_fn(is_letter), ' ');
  return std::ranges::any_of(words_of(path), [](const std::string& word) {
    return one_of(word, {"old", "backup", "bak", "copy", "draft", "tmp", "temp", "test", "tests", "unused"});
  });
}

std::vector<Unit> units_among(const Suite& suite, const FileSet& files) {
  std::vector<Unit> units;
  for (const auto& [name, bytes] : files) {
    if (const Language* language = by_name_and_includes(suite, name, bytes))
      units.push_back(examine(name, bytes, *language));
  }
  if (std::ranges::any_of(units,
                          [](const Unit& unit) { return unit.has_entry || !unit.language->is_native(); }))
    return units;
  for (const auto& [name, bytes] : files) {
    const Language* language = by_name(suite, name) == nullptr ? recognise(suite, name, bytes) : nullptr;
    if (language != nullptr) units.push_back(examine(name, bytes, *language));
  }
  return units;
}

}  // namespace

std::string Submission::text_of(const std::string& name) const {
  Strings ignored;
  return normalise_source(files.at(name), language.is_native(), ignored);
}

const Language* recognise(const Suite& suite, const std::string& name, std::string_view bytes) {
  if (language_of(suite.languages, without_txt(name)) != nullptr) return by_name(suite, name);
  if (one_of(extension_of(name), {".md", ".html", ".htm", ".rtf", ".pdf", ".tex", ".log"})) return nullptr;
  const std::string text = decode_text(bytes).text;
  if (text.find('\0') != std::string::npos || !contains(text, "#include") || !contains(text, "main"))
    return nullptr;
  const Language* asked = by_name(suite, suite.submission);
  if (asked != nullptr && asked->is_native()) return asked;
  const Language* cpp = by_name(suite, "any.cpp");
  return cpp != nullptr ? cpp : by_name(suite, "any.c");
}

bool may_be_source(const Suite& suite, const std::string& name) {
  const std::string extension = extension_of(name);
  return language_of(suite.languages, without_txt(name)) != nullptr ||
         std::ranges::any_of(suite.languages,
                             [&](const Language& language) { return has(language.headers, extension); });
}

bool is_project_file(const std::string& name) { return one_of(extension_of(name), {".vcxproj", ".cbp"}); }

bool is_litter(std::string_view path) {
  return std::ranges::any_of(split(path, '/'), [](std::string_view part) {
    return part.starts_with("._") ||
           one_of(lower(part),
                  {"__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".git", ".github", ".svn", ".vs",
                   ".vscode", ".idea", "__pycache__", "cmakefiles", "node_modules", ".venv", "ipch"});
  });
}

std::optional<Submission> assemble(const Suite& suite, const FileSet& files) {
  std::vector<Unit> units = units_among(suite, files);
  if (units.empty()) return std::nullopt;
  const std::vector<Unit> all = units;
  const auto is_used = [&](const Unit& unit) {
    return std::ranges::any_of(all, [&](const Unit& other) {
      return other.name != unit.name && has(other.uses, base_name(unit.name));
    });
  };
  const std::string asked = lower(suite.submission.empty() ? "main" : suite.submission);
  const std::string projects = text_of_projects(files);
  std::ranges::stable_sort(units, {}, [&](const Unit& unit) {
    const std::string name = lower(base_name(unit.name));
    const bool may_start =
        unit.has_entry || (!unit.language->is_native() && unit.language->line_comment != "//");
    return std::tuple(!may_start, name != asked, is_used(unit), !unit.has_entry,
                      !is_listed_in(projects, name), looks_set_aside(unit), edit_distance(name, asked),
                      std::ranges::count(unit.name, '/'));
  });

  const Unit& first = units.front();
  Submission submission{
      .language = *first.language, .files = {}, .units = {}, .shown_folder = {}, .notes = {}};
  const bool native = first.language->is_native();
  Strings rivals;
  Strings unit_names;
  for (const Unit& unit : units) {
    if (unit.language != first.language && !(native && unit.language->is_native())) continue;
    const bool rival = &unit != &first && native && unit.has_entry;
    if (rival) rivals.push_back(unit.name);
    // A second copy of a file, as in a backup folder, would define everything twice.
    const bool copy = native && has(unit_names, base_name(unit.name));
    if (rival || copy) continue;
    submission.files[unit.name] = files.at(unit.name);
    unit_names.push_back(base_name(unit.name));
    if (&unit == &first || !native || !is_used(unit)) submission.units.push_back(unit.name);
    if (native && has(unit.language->extensions, ".cpp")) submission.language = *unit.language;
  }
  for (const auto& [name, bytes] : files) {
    if (has(submission.language.headers, extension_of(name))) submission.files[name] = bytes;
  }
  if (!rivals.empty()) {
    submission.notes.push_back(fmt::format("Several files have a main(). {} was graded, and not {}.",
                                           first.name, join(rivals, ", ")));
  }
  return submission;
}

}  // namespace grader
