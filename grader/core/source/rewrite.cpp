#include "source/rewrite.hpp"

#include "source/source_file.hpp"

#include <fmt/format.h>

namespace grader {
namespace {

struct Replacement {
  std::size_t end = 0;
  std::string text;
};

// By where each starts. One that lies inside another is passed over.
void rewrite(SourceFile& file, const std::map<std::size_t, Replacement>& replacements) {
  if (replacements.empty()) return;
  std::string text;
  std::size_t copied = 0;
  for (const auto& [start, replacement] : replacements) {
    if (start < copied) continue;
    const std::string_view old = std::string_view(file.text).substr(start, replacement.end - start);
    text += file.text.substr(copied, start - copied) + replacement.text +
            std::string(static_cast<std::size_t>(std::ranges::count(old, '\n')), '\n');
    copied = replacement.end;
  }
  file = with_text(file, text + file.text.substr(copied));
}

// The last token of a value that starts at `first`.
std::size_t end_of_value(const Tokens& code, std::size_t first, bool ends_with_line) {
  std::size_t at = first;
  for (;; ++at) {
    if (one_of(code[at].text, {"(", "[", "{"})) at = closing(code, at);
    if (at + 1 == code.size()) return at;
    if (ends_with_line ? code[at + 1].line > code[at].line || code[at + 1].text == ";"
                       : one_of(code[at + 1].text, {";", ",", "}", ")"}))
      return at;
  }
}

// Whether the name at `at` is being given its first value: as a constant, in an enum, or outside any
// function.
bool is_declared_at(const Tokens& code, std::size_t at, bool in_function) {
  std::size_t first = at;
  int brackets = 0;
  for (; first > 0 && !one_of(code[first - 1].text, {";", "{", "}"}) && !code[first - 1].in_directive;
       --first)
    brackets += code[first - 1].text == "(" ? 1 : code[first - 1].text == ")" ? -1 : 0;
  if (brackets != 0 || one_of(text_at(code, at - 1), {".", "->", "=", "*"}) !=
                           (text_at(code, at - 1) == "*" && text_at(code, at + 1) == "="))
    return false;
  const auto says = [&](std::size_t from, std::size_t to, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(std::span(code).subspan(from, to - from),
                               [&](const Token& token) { return one_of(token.text, words); });
  };
  if (text_at(code, at + 1) != "=")
    return text_at(code, at + 1) == "{" && says(first, at, {"const", "constexpr"});
  return !in_function || says(first, at, {"const", "constexpr", "final"}) ||
         says(first - std::min<std::size_t>(first, 3), first, {"enum"});
}

// Where the value that the name at `at` is defined as starts, if this is its definition.
std::optional<std::size_t> start_of_value(const Tokens& code, std::size_t at, const Syntax& syntax,
                                          bool in_function) {
  if (at + 1 >= code.size()) return std::nullopt;
  if (code[at].in_directive) {
    const bool has_value = code[at + 1].line == code[at].line && code[at + 1].offset > code[at].end();
    return text_at(code, at - 1) == "define" && has_value ? std::optional(at + 1) : std::nullopt;
  }
  if (at + 2 >= code.size()) return std::nullopt;
  if (syntax.has_braces())
    return is_declared_at(code, at, in_function) ? std::optional(at + 2) : std::nullopt;
  if (in_function || (at > 0 && code[at - 1].line == code[at].line) ||
      one_of(text_at(code, at - 1), {"(", ","}))
    return std::nullopt;
  std::size_t sign = at + 1;
  while (code[at + 1].text == ":" && sign + 2 < code.size() && code[sign].line == code[at].line &&
         code[sign].text != "=")
    ++sign;
  return code[sign].text == "=" && code[sign].line == code[at].line ? std::optional(sign + 1) : std::nullopt;
}

}  // namespace

Strings set_constants(SourceFile& file, const Syntax& syntax, const Constants& constants) {
  if (constants.empty()) return {};
  const Tokens code = code_of(tokenize(file.text, syntax));
  const Outline outline = outline_of(file.text, syntax);
  std::map<std::size_t, Replacement> replacements;
  Strings found;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const auto constant = constants.find(std::string(code[at].text));
    if (constant == constants.end()) continue;
    const bool in_function = std::ranges::any_of(outline, [&](const Definition& each) {
      return each.is_function_with_body() && code[at].offset > each.start && code[at].offset < each.end;
    });
    const auto first = start_of_value(code, at, syntax, in_function);
    if (!first) continue;
    const std::size_t last = end_of_value(code, *first, code[at].in_directive || !syntax.has_braces());
    replacements[code[*first].offset] = {code[last].end(), constant->second};
    found.push_back(constant->first);
  }
  rewrite(file, replacements);
  return found;
}

void remove_main(SourceFile& file, const Language& language) {
  if (!language.syntax.has_braces()) return;
  const std::string other_name = "unused_main_" + digest_of(file.text).substr(0, 8);
  std::map<std::size_t, Replacement> replacements;
  for (const Definition& each : outline_of(file.text, language.syntax)) {
    if (!each.is_main() || !each.body) continue;
    if (!language.is_linked()) replacements[*each.body] = {each.end, "{}"};
    if (language.is_linked() && each.owner.empty())
      replacements[each.start] = {each.end, fmt::format("int {}() {{ return 0; }}", other_name)};
  }
  // Beginners call main() to start again.
  const Tokens code = language.is_linked() && !replacements.empty() ? code_of(tokenize(file.text)) : Tokens{};
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at].text == "main" && text_at(code, at + 1) == "(")
      replacements.try_emplace(code[at].offset, Replacement{code[at].end(), other_name});
  }
  rewrite(file, replacements);
}

bool main_holds_directives(const SourceFile& file, const Language& language) {
  if (!language.is_linked()) return false;
  const Tokens tokens = tokenize(file.text);
  return std::ranges::any_of(outline_of(file.text, language.syntax), [&](const Definition& each) {
    return each.is_main() && std::ranges::any_of(tokens, [&](const Token& token) {
             return token.in_directive && token.offset > each.start && token.offset < each.end;
           });
  });
}

void rename_function(SourceFile& file, const std::string& name, const std::string& other_name) {
  const Tokens code = code_of(tokenize(file.text));
  std::map<std::size_t, Replacement> replacements;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at].text == name && !one_of(text_at(code, at - 1), {".", "->", "::"}))
      replacements[code[at].offset] = {code[at].end(), other_name};
  }
  rewrite(file, replacements);
}

void remove_packages(SourceFile& file, const Strings& packages) {
  const Tokens code = code_of(tokenize(file.text));
  std::map<std::size_t, Replacement> replacements;
  for (std::size_t at = 0; one_of(text_at(code, at), {"package", "import"});) {
    const std::size_t last = statement_end(code, at);
    std::string name;
    for (std::size_t part = at + 1; part < last; ++part) name += code[part].text;
    if (code[at].text == "package" || has(packages, name.substr(0, name.rfind('.'))))
      replacements[code[at].offset] = {code[last].end(), ""};
    at = last + 1;
  }
  rewrite(file, replacements);
}

void remove_definition(SourceFile& file, const Definition& definition) {
  rewrite(file, {{definition.start, {definition.end, ""}}});
}

void remove_word(SourceFile& file, const Syntax& syntax, std::string_view word) {
  std::map<std::size_t, Replacement> replacements;
  for (const Token& token : tokenize(file.text, syntax)) {
    if (token.text == word) replacements[token.offset] = {token.end(), ""};
  }
  rewrite(file, replacements);
}

}  // namespace grader
