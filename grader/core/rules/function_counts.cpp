#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

std::size_t own_lines_of(const Function& function, const Code& code, const Tokens& tokens) {
  std::set<int> lines;
  const auto first = std::ranges::lower_bound(tokens, function.place.line, {}, &Token::line);
  for (auto i = static_cast<std::size_t>(first - tokens.begin());
       i < tokens.size() && tokens[i].line <= function.last_line; ++i) {
    const Place place{function.place.file, tokens[i].line};
    const bool is_docstring = tokens[i].kind == Token::Kind::string && text_at(tokens, i - 1) == ":" &&
                              !code.submission.language.syntax.has_braces();
    if (function.holds(place) && !is_docstring && !code.is_from_starter(place)) lines.insert(place.line);
  }
  return lines.size();
}

Finding check_function_lines(const Rule& rule, const Code& code) {
  const std::vector<Function>& functions = code.built.facts.functions;
  std::vector<std::size_t> named;
  for (const std::string& name : rule.within) append(named, code.functions_called(name));
  for (const std::string& file : code.built.used) {
    const Tokens tokens = code_of(code.tokens(file));
    for (std::size_t i = 0; i < functions.size(); ++i) {
      if (functions[i].name.empty() || functions[i].place.file != file ||
          (!rule.within.empty() && !has(named, i)))
        continue;
      if (const std::size_t lines = own_lines_of(functions[i], code, tokens); lines > rule.most)
        return broken(functions[i].place, fmt::format("{} has {} lines of code, and the most allowed is {}; "
                                                      "move a part into a function of its own.",
                                                      functions[i].name, lines, rule.most));
    }
  }
  return {};
}

Finding check_function_count(const Rule& rule, const Code& code) {
  std::size_t used = 0;
  Strings unused;
  for (const Function& function : code.built.facts.functions) {
    if (function.name.empty() || !code.is_in_scope(function.place)) continue;
    if (function.is_used) ++used;
    if (!function.is_used) unused.push_back(function.name);
  }
  if (used >= rule.least) return {};
  return broken(code.top(), fmt::format("Divide your program into at least {}; it uses {}{}.",
                                        plural(rule.least, "function"), used,
                                        unused.empty() ? "" : ", and never calls " + join(unused, ", ")));
}

}  // namespace

RuleKind max_function_lines_rule() {
  return {.name = "max-function-lines",
          .about = "No function has more lines of code than this.",
          .options = {"at-most", "in"},
          .facts = {Fact::structure},
          .check = check_function_lines};
}

RuleKind min_functions_rule() {
  return {.name = "min-functions",
          .about = "The program uses at least this many functions of its own.",
          .options = {"at-least", "in"},
          .facts = {Fact::structure},
          .check = check_function_count};
}

}  // namespace grader
