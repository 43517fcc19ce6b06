#include "mutate/mutations.hpp"

#include <fmt/format.h>

#include <climits>
#include <map>

#include "source/tokens.hpp"
#include "text/real_literal.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Strings replacements_for(const Tokens& code, std::size_t index) {
  static const std::map<std::string_view, Strings> operators{
      {"<", {"<=", ">"}},   {"<=", {"<", "=="}}, {">", {">=", "<"}},  {">=", {">", "=="}},
      {"==", {"!=", ">="}}, {"!=", {"==", "<"}}, {"&&", {"||"}},      {"||", {"&&"}},
      {"and", {"or"}},      {"or", {"and"}},     {"+", {"-"}},        {"-", {"+"}},
      {"*", {"+"}},         {"/", {"*"}},        {"%", {"/"}},        {"++", {"--"}},
      {"--", {"++"}},       {"+=", {"-=", "="}}, {"-=", {"+="}},      {"*=", {"+="}},
      {"!", {""}},          {"not", {""}},       {"true", {"false"}}, {"false", {"true"}},
      {"True", {"False"}},  {"False", {"True"}}, {"while", {"if"}},   {"break", {"continue"}}};
  const Token& token = code[index];
  if (const auto found = operators.find(token.text); found != operators.end()) return found->second;
  if (const auto value = parse_number<int>(token.text); value && *value < INT_MAX) {
    return *value == 0 ? Strings{"1"} : Strings{std::to_string(*value + 1), std::to_string(*value - 1)};
  }
  if (const auto value = token.kind == Token::Kind::number ? parse_number<double>(token.text) : std::nullopt)
    return {real_literal(*value * 1.5 + 0.01)};
  if (token.kind != Token::Kind::string || token.text.size() < 3 || token.text[1] == token.text[0]) return {};
  std::string changed(token.text);
  if (changed.size() == 3) {
    changed[1] = changed[1] == 'x' ? 'z' : 'x';
  } else if (!(changed[0] == '\'' && changed[1] == '\\')) {
    changed.insert(1, "x");
  }
  return changed == token.text ? Strings{} : Strings{changed};
}

// A declaration has two words in a row, and without it the rest would not compile.
bool is_droppable(const Tokens& code, std::size_t index) {
  const bool declares = index + 1 < code.size() && (code[index + 1].kind == Token::Kind::word ||
                                                    one_of(code[index + 1].text, {"*", "&", "<"}));
  return (code[index].kind == Token::Kind::word || one_of(code[index].text, {"++", "--"})) &&
         (!declares || code[index].kind != Token::Kind::word) &&
         !one_of(code[index].text, {"if", "else", "for", "while", "do", "switch", "case", "default", "return",
                                    "try", "catch", "elif", "except", "finally", "public", "private"});
}

void drop_statements(std::string_view source, const Tokens& code, bool like_c,
                     std::vector<Mutation>& mutations) {
  int depth = 0;
  int brackets = 0;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool starts =
        brackets == 0 && (like_c ? depth > 0 && one_of(code[i - 1].text, {";", "{", "}", ")", "else", ":"}) &&
                                       text_at(code, i - 1) != "::"
                                 : i == 0 || code[i - 1].line < code[i].line);
    depth += code[i].text == "{" ? 1 : code[i].text == "}" ? -1 : 0;
    brackets += one_of(code[i].text, {"(", "["}) ? 1 : one_of(code[i].text, {")", "]"}) ? -1 : 0;
    if (!starts || !is_droppable(code, i)) continue;
    const std::size_t end = like_c ? code[statement_end(code, i)].end() : line_end(source, code[i].offset);
    mutations.push_back({code[i].offset, std::string(source.substr(code[i].offset, end - code[i].offset)),
                         like_c ? ";" : "pass", code[i].line, 0, true});
  }
}

}  // namespace

std::string Mutation::description() const {
  const std::string shown = visible(shorten(join(words_of(from), " "), 60));
  return to.empty() || drops ? fmt::format("dropped `{}`", shown)
                             : fmt::format("`{}` became `{}`", shown, visible(shorten(to, 60)));
}

std::vector<Mutation> mutations_of(std::string_view source, const Syntax& syntax) {
  const Tokens code = statements_of(tokenize(source, syntax));
  std::vector<Mutation> mutations;
  for (std::size_t i = 0; i < code.size(); ++i) {
    for (std::string& replacement : replacements_for(code, i))
      mutations.push_back({code[i].offset, std::string(code[i].text), std::move(replacement), code[i].line});
  }
  drop_statements(source, code, syntax.has_braces(), mutations);
  for (Mutation& mutation : mutations)
    mutation.column = mutation.offset - line_start(source, mutation.offset) + 1;
  std::ranges::stable_sort(mutations, {}, &Mutation::offset);
  return mutations;
}

}  // namespace grader
