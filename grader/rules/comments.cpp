#include "rules/comments.hpp"

#include <re2/re2.h>

namespace grader {
namespace {

// Bytes, not UTF-8: a name may be in any encoding.
RE2::Options any_bytes_any_case() {
  RE2::Options options(RE2::Latin1);
  options.set_case_sensitive(false);
  return options;
}

const RE2& email() {
  static const RE2 pattern(R"([\w.%+-]+(?:@| ?[\[(]at[\])] ?)[\w-]+(?:\.[\w-]+)+)", any_bytes_any_case());
  return pattern;
}

bool is_prose(const Token& token) {
  const bool docstring = token.kind == Token::Kind::string &&
                         (token.text.starts_with(R"(""")") || token.text.starts_with("'''"));
  return token.kind == Token::Kind::comment || docstring;
}

// Includes and imports may come first, as Visual Studio's stdafx.h must.
std::string comments_at_top(const Tokens& tokens) {
  std::string text;
  int preamble_line = 0;
  for (const Token& token : tokens) {
    if (one_of(token.text, {"using", "import", "from", "package"})) preamble_line = token.line;
    if (is_prose(token)) {
      text.append(token.text) += '\n';
    } else if (!token.in_directive && token.line != preamble_line) {
      break;
    }
  }
  return text;
}

bool take_id(std::string& text) {
  static const RE2 date(
      R"(\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|(?:19|20)\d\d ?[-/] ?(?:20)?\d\d)\b)",
      any_bytes_any_case());
  static const RE2 id(
      R"(\bs?id\b[ \t.:=#-]*[a-z]*\d[\w-]*|\b(?:number|no)\b[ \t.:=#-]*[a-z]*\d[a-z]*\d[\w-]+|\b[a-z]{0,3}\d(?:[ -]?\d){4,}\w*)",
      any_bytes_any_case());
  RE2::GlobalReplace(&text, date, "");
  return RE2::GlobalReplace(&text, id, "\x01") > 0;
}

bool is_filler(const std::string& word) {
  static const Strings fillers = words_of(
      "student id sid no number e mail email address name full author by written created your here todo "
      "assignment homework lab exercise "
      "task project course class section group date due program game file cpp c h py java description "
      "purpose version the this that a an "
      "of to for and is in on with i my entry point defines main solution answer copyright all rights "
      "reserved university college "
      "introduction computing programming guess guessing player players");
  return has(fillers, word);
}

bool has_name(const std::string& text) {
  static const RE2 labelled(
      R"((?m)(?:^|[^\w ]|  |\d |student |full |my |english )\s?(?:name|author|by|student)\b(?: is)?[ \t]*[:=-]?[ \t]*([^\n,;|]*))",
      any_bytes_any_case());
  const auto words_in = [](std::string part) {
    std::ranges::replace_if(
        part, [](char c) { return is_ascii(c) && !is_alphanumeric(c) && c != '-' && c != '\''; }, ' ');
    Strings words = words_of(lower(part));
    std::erase_if(words, [](const std::string& word) {
      return word == "e-mail" || word.find_first_not_of("-'") == std::string::npos;
    });
    return words;
  };
  std::string value;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, labelled, &value);) {
    if (!std::ranges::all_of(words_in(value), is_filler)) return true;
  }
  // Without a label, a name is a few words that stand alone, or beside the ID or the address.
  for (const std::string& line : lines_of(text)) {
    const bool beside = contains(line, "\x01");
    std::string parts = line;
    std::ranges::replace_if(
        parts, [](char c) { return has(std::string_view("\x01;|(:"), c); }, '\n');
    for (const std::string& part : lines_of(parts)) {
      Strings words = words_in(part);
      if (beside) std::erase_if(words, is_filler);
      // Among capitalised words, "An" and "To" are names, and "A" is an initial.
      const bool capitalised = std::ranges::none_of(
          words_of(part), [](const std::string& word) { return word[0] >= 'a' && word[0] <= 'z'; });
      for (std::string& word : words)
        word = capitalised && word.size() <= 2 && word != "id" && word != "no" ? "short" : word;
      const bool plain = std::ranges::none_of(words, is_filler) && std::ranges::none_of(part, is_digit);
      const bool other_script =
          !std::ranges::all_of(part, is_ascii) && words.size() == 1 && !parts.starts_with(part + "\n");
      if (plain && words.size() <= 5 && (words.size() >= 2 || other_script || (beside && !words.empty())))
        return true;
    }
  }
  return false;
}

}  // namespace

Strings missing_from_header(const Tokens& tokens) {
  std::string text = comments_at_top(tokens);
  const bool has_email = RE2::GlobalReplace(&text, email(), "\x01") > 0;
  const bool has_id = take_id(text);
  Strings missing;
  if (!has_name(text)) missing.emplace_back("name");
  if (!has_id) missing.emplace_back("student ID");
  if (!has_email) missing.emplace_back("e-mail address");
  return missing;
}

std::size_t count_comments(const Tokens& tokens) {
  const auto body = std::ranges::find_if_not(tokens, is_prose);
  // A header that follows the includes ends with the comment that has the e-mail address.
  const std::string top = comments_at_top(tokens);
  const auto late_header = std::find_if(body, tokens.end(), [&](const Token& token) {
    return is_prose(token) && contains(top, token.text) &&
           RE2::PartialMatch(std::string(token.text), email());
  });
  return static_cast<std::size_t>(std::count_if(
      late_header == tokens.end() ? body : late_header + 1, tokens.end(), [](const Token& token) {
        std::string_view text = trim(token.text);
        if (text.ends_with("*/")) text = trim(text.substr(0, text.size() - 2));
        const bool is_code = text.ends_with(';') || text.ends_with('{') || text.ends_with('}');
        return is_prose(token) && !is_code &&
               std::ranges::count_if(text, [](char c) { return is_letter(c) || !is_ascii(c); }) >= 3;
      }));
}

}  // namespace grader
