#include "source/names.hpp"

namespace grader {
namespace {

// In code, or as the whole of a string: never in a comment, nor as part of a longer name.
bool holds_marker(const Tokens& code, const Language& language) {
  const Tokens marker = tokenize(language.main_marker, language.syntax);
  const auto same = [](const Token& token, const Token& wanted) {
    return token.text == wanted.text ||
           (token.kind == Token::Kind::string && header_name(token) == wanted.text);
  };
  return !marker.empty() &&
         std::search(code.begin(), code.end(), marker.begin(), marker.end(), same) != code.end();
}

// As in gcd(12, 18), where len(items) may be about the student's `items`.
bool is_one_call_of_literals(const Snippet& snippet, const Tokens& code, const Syntax& syntax) {
  const auto is_a_name = [](const Tokens& item) {
    return item.front().kind == Token::Kind::word && text_at(item, 1) != "=" && text_at(item, 1) != "::" &&
           !one_of(lower(item.front().text), {"true", "false", "none", "null", "nullptr"});
  };
  return snippet.kind == Snippet::Kind::call && text_at(code, 1) == "(" &&
         calls_in(snippet.text, syntax).size() == 1 && !takes_brackets(code.front().text) &&
         std::ranges::none_of(items_in_brackets(code, 1, false), is_a_name);
}

}  // namespace

bool takes_brackets(std::string_view word) {
  return one_of(word, {"if",      "for",           "while",    "switch", "catch",         "return",
                       "sizeof",  "decltype",      "noexcept", "throw",  "__attribute__", "__declspec",
                       "alignas", "static_assert", "elif",     "not",    "and",           "or",
                       "in",      "assert"});
}

std::string spelt(std::span<const Token> tokens) {
  std::string text;
  for (std::size_t i = 0; i < tokens.size(); ++i)
    text += (i > 0 && tokens[i].offset > tokens[i - 1].end() ? " " : "") + std::string(tokens[i].text);
  return text;
}

std::optional<std::size_t> body_after(const Tokens& code, std::size_t at) {
  std::size_t open = at + 1;
  while (code[at].text == "operator" && open < at + 4 && text_at(code, open) != "(") ++open;
  if (text_at(code, open) != "(" || one_of(text_at(code, at - 1), {".", "->", "="})) return std::nullopt;
  std::size_t next = closing(code, open) + 1;
  if (next >= code.size() ||
      (code[next].kind != Token::Kind::word && !one_of(code[next].text, {"{", ":", "->", "(", "&", "#"})))
    return std::nullopt;
  while (next < code.size() && !one_of(code[next].text, {"{", ";", "}"})) ++next;
  return text_at(code, next) == "{" ? std::optional(next) : std::nullopt;
}

std::size_t start_of_declaration(const Tokens& code, std::size_t at) {
  while (at > 0 && !one_of(code[at - 1].text, {";", "{", "}", ":"}) && !code[at - 1].in_directive) --at;
  return at;
}

bool defines_main(const Tokens& code) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (one_of(code[at].text, {"main", "_tmain"}) && !is_qualified(code, at) && body_after(code, at))
      return true;
  }
  return false;
}

bool has_entry(const Tokens& code, const Language& language) {
  return (language.is_linked() && defines_main(code)) || holds_marker(code, language);
}

std::vector<Tokens> items_in_brackets(const Tokens& tokens, std::size_t open, bool with_angles) {
  std::vector<Tokens> items(1);
  int depth = 0;
  for (std::size_t at = open + 1, end = closing(tokens, open); at < end; ++at) {
    const std::string_view text = tokens[at].text;
    if (one_of(text, {"(", "[", "{"}) || (with_angles && text == "<")) ++depth;
    if (one_of(text, {")", "]", "}"}) || (with_angles && one_of(text, {">", ">>"})))
      depth -= static_cast<int>(text.size());
    if (text == "," && depth == 0) {
      items.emplace_back();
    } else {
      items.back().push_back(tokens[at]);
    }
  }
  std::erase_if(items, [](const Tokens& item) { return item.empty(); });
  return items;
}

std::vector<Mention> calls_in(std::string_view text, const Syntax& syntax) {
  const Tokens code = statements_of(tokenize(text, syntax));
  std::vector<Mention> calls;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at].kind == Token::Kind::word && text_at(code, at + 1) == "(" && !takes_brackets(code[at].text))
      calls.push_back({std::string(code[at].text), is_qualified(code, at)});
  }
  return calls;
}

Strings names_in(std::string_view text, const Syntax& syntax) {
  Strings names;
  for (const Token& token : code_of(tokenize(text, syntax))) {
    if (token.kind == Token::Kind::word && !has(names, token.text)) names.emplace_back(token.text);
  }
  return names;
}

std::string name_in_signature(std::string_view signature) {
  const std::string_view named = trim(signature.substr(0, signature.find('(')));
  return std::string(named.substr(named.find_last_of(" :.*&") + 1));
}

Strings names_to_be_own(const Snippet& snippet, const Syntax& syntax, const Strings& functions) {
  if (snippet.kind == Snippet::Kind::signature) return {};
  const Tokens code = statements_of(tokenize(snippet.text, syntax));
  if (functions.empty())
    return is_one_call_of_literals(snippet, code, syntax) ? Strings{std::string(code.front().text)}
                                                          : Strings{};
  Strings names;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string name(code[at].text);
    const auto is_it = [&](const std::string& each) {
      return each == name || (each.starts_with(name + "(") && text_at(code, at + 1) == "(");
    };
    if (!is_qualified(code, at) && !has(names, name) && std::ranges::any_of(functions, is_it))
      names.push_back(name);
  }
  return names;
}

}  // namespace grader
