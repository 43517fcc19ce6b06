#include <fmt/format.h>

#include <map>

#include "explain/edits.hpp"
#include "judge/look_alikes.hpp"
#include "report/word_fault.hpp"
#include "text/strings.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string name_of_mark(std::string_view mark) {
  static const std::map<std::string_view, std::string_view> names{
      {"-", "a hyphen"},        {".", "a full stop"},   {",", "a comma"},
      {":", "a colon"},         {";", "a semicolon"},   {"!", "an exclamation mark"},
      {"?", "a question mark"}, {"'", "an apostrophe"}, {"\"", "a straight quote"},
      {"0", "the digit zero"},  {"O", "the letter O"},  {"1", "the digit one"},
      {"l", "a small L"},       {"I", "a capital i"}};
  if (mark == " ") return "an ordinary space";
  const auto found = names.find(mark);
  return found == names.end() ? in_quotes(mark) : fmt::format("{} ({})", found->second, mark);
}

std::string_view name_of_look_alike(const LookAlike& fancy) {
  using Kind = LookAlike::Kind;
  static const std::map<Kind, std::string_view> names{{Kind::en_dash, "an en dash"},
                                                      {Kind::em_dash, "an em dash"},
                                                      {Kind::minus, "a minus sign"},
                                                      {Kind::hyphen, "a typographic hyphen"},
                                                      {Kind::curly_quote, "a curly quote"},
                                                      {Kind::no_break_space, "a no-break space"},
                                                      {Kind::wide_space, "a full-width space"},
                                                      {Kind::other_space, "a typographic space"},
                                                      {Kind::invisible, "an invisible character"},
                                                      {Kind::ellipsis, "an ellipsis"},
                                                      {Kind::wide_stop, "a full-width full stop"},
                                                      {Kind::wide_comma, "a full-width comma"},
                                                      {Kind::wide_mark, "a full-width mark"},
                                                      {Kind::times, "a multiplication sign"},
                                                      {Kind::asterisk, "an asterisk operator"},
                                                      {Kind::sharp, "a sharp sign"},
                                                      {Kind::greek_question, "a Greek question mark"},
                                                      {Kind::ligature, "a ligature"},
                                                      {Kind::cyrillic, "a Cyrillic letter"},
                                                      {Kind::greek, "a Greek letter"}};
  return names.at(fancy.kind);
}

// The two texts of a difference, and where it is.
struct Texts {
  std::string_view wanted;
  std::string_view got;
  std::string place;
  bool at_row_start = false;
};

std::string name_of_space(std::string_view space, bool at_row_start) {
  const std::map<char, std::string_view> names{{' ', "space"},
                                               {'\n', at_row_start ? "blank line" : "newline"},
                                               {'\t', "tab"},
                                               {'\r', "carriage return"}};
  if (!names.contains(space[0]) || space.find_first_not_of(space[0]) != std::string_view::npos)
    return "the spacing " + in_quotes(space);
  return space.size() == 1 ? fmt::format("a {}", names.at(space[0]))
                           : plural(space.size(), names.at(space[0]));
}

Words about_whitespace(const Texts& texts) {
  const std::string_view one_sided = texts.got.empty() ? texts.wanted : texts.got;
  if (texts.wanted == "\n" && texts.got.ends_with('n')) {
    return {"a missing newline",
            fmt::format(
                R"(The text "{}" is printed {}, where a newline should be; write \n, with one backslash.)",
                texts.got, texts.place)};
  }
  if (!trim(texts.wanted).empty() || !trim(texts.got).empty()) {
    return {"wrong spacing", fmt::format("The spacing is wrong {}: it should be {}, not {}.", texts.place,
                                         in_quotes(texts.wanted), in_quotes(texts.got))};
  }
  if (!texts.wanted.empty() && !texts.got.empty()) {
    return {"wrong spacing", fmt::format("There should be {} {}, not {}.", name_of_space(texts.wanted, false),
                                         texts.place, name_of_space(texts.got, false))};
  }
  const std::string name = name_of_space(one_sided, texts.at_row_start);
  const std::string noun = name.starts_with("a ")     ? name.substr(2)
                           : name.starts_with("the ") ? "spacing"
                                                      : name.substr(name.find(' ') + 1);
  const bool one = name.starts_with("a ");
  const std::string_view verb = is_digit(name[0]) ? "are" : "is";
  if (texts.got.empty())
    return {(one ? "a missing " : "missing ") + noun,
            fmt::format("{} {} missing {}.", capitalised(name), verb, texts.place)};
  const std::string title = (one ? "an extra " : "extra ") + noun;
  return {title, fmt::format("There {} {} {}.", verb, one ? title : name + " too many", texts.place)};
}

Words about_look_alike(const Texts& texts) {
  const std::string title = "a look-alike character";
  for (const auto& [fancy, size] : look_alikes_at(texts.got)) {
    if (fancy.plain != texts.wanted) continue;
    const std::string remedy =
        texts.wanted.empty() ? "delete it" : "type " + name_of_mark(texts.wanted) + " instead";
    return {title, fmt::format("There is {} ({}) {}; {}.", name_of_look_alike(fancy), visible(texts.got),
                               texts.place, remedy)};
  }
  const auto fancy = look_alikes_at(texts.wanted);
  const std::string wanted =
      fancy.empty() ? name_of_mark(texts.wanted)
                    : fmt::format("{} ({})", name_of_look_alike(fancy.front().first), visible(texts.wanted));
  return {title, fmt::format("There should be {} {}, not {}.", wanted, texts.place, name_of_mark(texts.got))};
}

Words about_punctuation(const Texts& texts) {
  const std::string title = "wrong punctuation";
  if (texts.got.empty())
    return {title, fmt::format("{} is missing {}.", capitalised(name_of_mark(texts.wanted)), texts.place)};
  if (texts.wanted.empty())
    return {title, fmt::format("There should not be {} {}.", name_of_mark(texts.got), texts.place)};
  return {title, fmt::format("There should be {} {}, not {}.", name_of_mark(texts.wanted), texts.place,
                             name_of_mark(texts.got))};
}

std::string first_line(std::string_view text) {
  text = trim(text);
  return in_quotes(text.substr(0, text.find('\n')));
}

Words about_rows(const Texts& texts) {
  const bool missing = texts.got.empty();
  const std::string_view text = missing ? texts.wanted : texts.got;
  const std::size_t count = lines_of(trim(text)).size();
  if (missing && count > 1)
    return {"missing lines", fmt::format("{} lines are missing, starting with {}.", count, first_line(text))};
  if (missing && !text.ends_with('\n'))
    return {"a missing prompt", fmt::format("The text {} is missing.", first_line(text))};
  if (missing) return {"a missing line", fmt::format("The line {} is missing.", first_line(text))};
  if (count > 1)
    return {"extra lines",
            fmt::format("There are lines that should not be printed, starting with {}.", first_line(text))};
  return {"an extra line", fmt::format("The line {} should not be printed here.", first_line(text))};
}

std::string where_is(const Difference& difference) {
  if (difference.before.empty()) return "at the very start";
  const bool opens_row =
      difference.at_row_start && !contains(difference.wanted, "\n") && !contains(difference.got, "\n");
  return opens_row ? "at the start of the line" : "after " + in_quotes(difference.before);
}

}  // namespace

Words word(const Difference& difference, std::string_view program) {
  const Texts texts{difference.wanted, difference.got, where_is(difference), difference.at_row_start};
  const std::string wanted = in_quotes(trim(texts.wanted));
  const std::string got = in_quotes(trim(texts.got));
  if (difference.whole_rows) return about_rows(texts);
  switch (difference.cause) {
    case Cause::whitespace: return about_whitespace(texts);
    case Cause::look_alike: return about_look_alike(texts);
    case Cause::punctuation: return about_punctuation(texts);
    case Cause::letter_case:
      return {"wrong letter case",
              fmt::format("Capital and small letters matter: {} should be {}.", got, wanted)};
    case Cause::spelling:
      return {"a misspelt word", fmt::format("The word {} should be spelt {}.", got, wanted)};
    case Cause::number:
      return {"a wrong number", fmt::format("The number {} should be {}, not {}.", texts.place,
                                            shorten(texts.wanted, 40), shorten(texts.got, 40))};
    case Cause::missing_output:
      return {"missing text", fmt::format("The text {} is missing {}.", wanted, texts.place)};
    case Cause::extra_output:
      return {"extra text", fmt::format("The text {} should not be printed {}.", got, texts.place)};
    default:
      return {"a different line", fmt::format("{} printed {} where {} was expected.", program,
                                              got == R"("")" ? "a blank line" : got,
                                              wanted == R"("")" ? "a blank line" : wanted)};
  }
}

}  // namespace grader
