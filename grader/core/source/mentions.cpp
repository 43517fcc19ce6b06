#include "source/mentions.hpp"

#include <re2/re2.h>

#include "source/tokens.hpp"

namespace grader {

Strings files_named_in(const std::string& name, std::string_view text, const Language& language) {
  static const RE2 may_include_its_own(R"(include\s*["/\\])", RE2::Latin1);
  if (language.is_linked() && !RE2::PartialMatch({text.data(), text.size()}, may_include_its_own)) return {};
  const Tokens code = code_of(tokenize(text, language.syntax));
  Strings own;
  for (std::size_t i = 0; language.imports == Imports::classes && i < code.size(); ++i) {
    if (one_of(code[i].text, {"class", "interface", "enum", "record"}))
      own.emplace_back(text_at(code, i + 1));
  }
  const bool has_import_lines = language.imports == Imports::modules || language.imports == Imports::classes;
  Strings names = has_import_lines ? imported_names(code) : Strings{};
  for (const Token& token : code) {
    const bool is_a_class = token.kind == Token::Kind::word && token.text[0] >= 'A' && token.text[0] <= 'Z';
    if (token.kind == Token::Kind::header && token.text[0] == '"')
      names.push_back(replace_all(header_name(token), "\\", "/"));
    if (language.imports == Imports::paths && token.kind == Token::Kind::string && token.text.size() > 2)
      names.push_back(without_extension(header_name(token)));
    if (language.imports == Imports::classes && is_a_class && !has(names, token.text) &&
        !has(own, token.text))
      names.emplace_back(token.text);
  }
  for (std::string& named : names)
    named += language.imports == Imports::headers ? "" : extension_of(script_name(name));
  return names;
}

// Windows finds a file whatever the case of its name, and every folder with a header in it is searched.
Strings with_included_files(const Submission& submission, Strings units) {
  for (std::size_t i = 0; i < units.size(); ++i) {
    const std::string includer = units[i];
    for (const std::string& named :
         files_named_in(includer, submission.text_of(includer), submission.language)) {
      const std::string beside = normal_path(joined_path(folder_of(includer), named));
      for (const auto& [name, file] : submission.files) {
        const bool is_meant = submission.files.contains(beside)
                                  ? name == beside
                                  : lower(base_name(script_name(name))) == lower(base_name(named));
        if (is_meant && !has(units, name)) units.push_back(name);
      }
    }
  }
  std::ranges::sort(units);
  return units;
}

std::optional<std::string> own_random_in(const Language& language, std::string_view text) {
  if (std::ranges::none_of(language.own_random,
                           [&](const std::string& word) { return contains(text, word); }))
    return std::nullopt;
  const Tokens code = code_of(tokenize(text, language.syntax));
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool is_path =
        code[i].kind == Token::Kind::string && code[i].text.size() > 2 && code[i].text[1] == '/';
    const std::string word = is_path ? header_name(code[i]) : std::string(code[i].text);
    // Not a variable of that name, nor an import that is never used.
    const bool is_used =
        is_path || text_at(code, i - 1) == "::" ||
        (one_of(text_at(code, i + 1), {".", "(", "import", "as"}) && code[i + 1].line == code[i].line);
    if (is_used && has(language.own_random, word)) return word;
    if (std::string member = word + "." + std::string(text_at(code, i + 2));
        is_used && has(language.own_random, member))
      return member;
  }
  return std::nullopt;
}

}  // namespace grader
