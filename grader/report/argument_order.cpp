#include "report/argument_order.hpp"

#include <set>
#include <utility>

#include "sketch/outline.hpp"

namespace grader {
namespace {

using Names = std::set<std::string, std::less<>>;

bool is_a_word(const Tokens& code, std::size_t at) {
  return at < code.size() && code[at].kind == Token::Kind::word;
}

// Whether it changes anything but variables that are declared in it.
bool changes_what_outlasts_it(const Tokens& function) {
  Names locals;
  for (std::size_t at = 1; at + 1 < function.size(); ++at) {
    const std::string_view text = function[at].text;
    const std::string_view before = function[at - 1].text;
    const bool is_declared =
        (is_a_word(function, at - 1) && !one_of(before, {"else", "return", "do"})) || before == ",";
    if (is_a_word(function, at) && is_declared) locals.emplace(text);
    const bool steps = one_of(text, {"++", "--"});
    if (!steps && (!text.ends_with('=') || function[at].kind != Token::Kind::mark ||
                   one_of(text, {"==", "!=", "<=", ">="})))
      continue;
    const std::size_t target = steps && is_a_word(function, at + 1) ? at + 1 : at - 1;
    if (!locals.contains(function[target].text) || is_qualified(function, target) ||
        text_at(function, target - 1) == "*" ||
        (target > at && one_of(text_at(function, target + 1), {"[", "->", "."})))
      return true;
  }
  return false;
}

bool mentions(const Tokens& code, const Names& names) {
  return std::ranges::any_of(code, [&](const Token& token) { return names.contains(token.text); });
}

// Those that read, print, draw or change something, the program's own among them.
Names names_that_act(const Submission& source) {
  Names acting{"rand",    "random", "getchar", "getc",   "fgetc",   "fgets",
               "getline", "scanf",  "fscanf",  "strtok", "printf",  "puts",
               "putchar", "cin",    "cout",    "static", "mt19937", "default_random_engine"};
  std::multimap<std::string, Tokens> functions;
  for (const auto& [name, file] : source.files) {
    const Tokens code = statements_of(tokenize(file.text));
    for (std::size_t at = 1; at < code.size(); ++at) {
      if (is_a_word(code, at) && one_of(code[at - 1].text, {"mt19937", "default_random_engine"}))
        acting.emplace(code[at].text);
    }
    for (const Definition& each : outline_of(source, name)) {
      if (each.is_function_with_body())
        functions.emplace(
            each.name,
            statements_of(tokenize(std::string_view(file.text).substr(each.start, each.end - each.start))));
    }
  }
  for (std::size_t known = 0; std::exchange(known, acting.size()) != acting.size();) {
    for (const auto& [name, code] : functions) {
      if (changes_what_outlasts_it(code) || mentions(code, acting)) acting.insert(name);
    }
  }
  return acting;
}

}  // namespace

std::optional<Place> where_the_order_of_arguments_matters(const Submission& source) {
  const Names acting = names_that_act(source);
  for (const auto& [name, file] : source.files) {
    const Tokens code = statements_of(tokenize(file.text));
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (!is_a_word(code, at) || text_at(code, at + 1) != "(" || takes_brackets(code[at].text) ||
          body_after(code, at))
        continue;
      const auto acts = [&](const Tokens& argument) {
        return mentions(argument, acting) && std::ranges::count(argument, "(", &Token::text) > 0;
      };
      if (std::ranges::count_if(items_in_brackets(code, at + 1, false), acts) > 1)
        return Place{name, code[at].line};
    }
  }
  return std::nullopt;
}

}  // namespace grader
