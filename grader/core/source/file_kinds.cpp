#include "source/file_kinds.hpp"

#include <re2/re2.h>

#include "source/names.hpp"

namespace grader {

std::string without_txt(const std::string& name) {
  return extension_of(name) == ".txt" ? without_extension(name) : name;
}

const Language* accepted_language_of(const Suite& suite, const std::string& name) {
  const Language* language = language_of(suite.languages, without_txt(name));
  return language != nullptr && suite.accepts(language->name) ? language : nullptr;
}

const Language* recognise(const Suite& suite, const std::string& name, std::string_view text) {
  if (language_of(suite.languages, without_txt(name)) != nullptr) return accepted_language_of(suite, name);
  if (one_of(extension_of(name), {".md", ".html", ".htm", ".rtf", ".pdf", ".tex", ".log"})) return nullptr;
  if (text.find('\0') != std::string::npos || !contains(text, "#include") || !contains(text, "main"))
    return nullptr;
  const Language* asked = accepted_language_of(suite, suite.first_asked());
  if (asked != nullptr && asked->is_linked()) return asked;
  const auto first = std::ranges::find_if(suite.languages, [&](const Language& language) {
    return language.is_linked() && suite.accepts(language.name);
  });
  return first == suite.languages.end() ? nullptr : &*first;
}

std::string name_for_pasted(const Suite& suite, const std::string& text) {
  const Language* asked = language_of(suite.languages, suite.first_asked());
  if (asked != nullptr && (!asked->needs_entry || contains(text, "#include") || contains(text, ";\n")))
    return script_name(suite.first_asked());
  const Language* likeliest = recognise(suite, "main", text);
  const bool has_a_main = defines_main(code_of(tokenize(text)));
  for (const Language& language : suite.languages) {
    const bool fits = !language.is_linked() && language.needs_entry == has_a_main;
    if (suite.accepts(language.name) && likeliest == nullptr && fits) likeliest = &language;
  }
  if (asked != nullptr && (likeliest == nullptr || has_a_main)) return script_name(suite.first_asked());
  return (asked == nullptr ? "main" : without_extension(suite.first_asked())) +
         (likeliest == nullptr ? "" : likeliest->extensions.front());
}

bool may_be_source(const Languages& languages, const std::string& name) {
  const std::string extension = extension_of(name);
  return language_of(languages, without_txt(name)) != nullptr ||
         std::ranges::any_of(languages,
                             [&](const Language& language) { return has(language.headers, extension); });
}

bool is_project_file(const std::string& name) { return one_of(extension_of(name), {".vcxproj", ".cbp"}); }

bool is_litter(std::string_view path) {
  static const RE2 environment(
      R"((?i)(?:^|/)[\w.-]*env[\w.-]*/(?:lib(?:64)?/(?:python|site-packages)|(?:bin|scripts)/|pyvenv\.cfg$)|(?:^|/)venv/lib/)",
      RE2::Latin1);
  if (contains(lower(path), "env") && RE2::PartialMatch({path.data(), path.size()}, environment)) return true;
  return std::ranges::any_of(split(path, '/'), [](std::string_view part) {
    return part.starts_with("._") || one_of(lower(part), {"__macosx",
                                                          ".ds_store",
                                                          "thumbs.db",
                                                          "desktop.ini",
                                                          ".git",
                                                          ".github",
                                                          ".svn",
                                                          ".vs",
                                                          ".vscode",
                                                          ".idea",
                                                          "__pycache__",
                                                          "cmakefiles",
                                                          "node_modules",
                                                          ".venv",
                                                          "ipch",
                                                          "site-packages",
                                                          ".ipynb_checkpoints",
                                                          ".pytest_cache",
                                                          ".mypy_cache",
                                                          ".history"});
  });
}

const std::string* provided_as(const Suite& suite, const std::string& name) {
  const std::string* found = nullptr;
  std::size_t longest = 0;
  for (const auto& [provided, bytes] : suite.provided_files) {
    if (lower(base_name(provided)) != lower(base_name(name))) continue;
    const std::size_t shared = lower("/" + name).ends_with(lower("/" + provided)) ? provided.size() : 0;
    // Every package has a file of this name.
    if (base_name(name) == "__init__.py" && (shared == 0 || contains(name, "/") != contains(provided, "/")))
      continue;
    if (found == nullptr || shared > longest) std::tie(found, longest) = std::pair(&bytes, shared);
  }
  return found;
}

}  // namespace grader
