#include <fmt/format.h>

#include "judge/edits.hpp"
#include "judge/look_alikes.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

struct Words {
  std::string title;
  std::string message;
};

// The two texts of an edit, and the words that lead up to it.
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
  for (const LookAlike& fancy : look_alikes_at(texts.got)) {
    if (fancy.plain != texts.wanted) continue;
    const std::string remedy =
        texts.wanted.empty() ? "delete it" : "type " + name_of_mark(texts.wanted) + " instead";
    return {title,
            fmt::format("There is {} ({}) {}; {}.", fancy.name, visible(texts.got), texts.place, remedy)};
  }
  const auto fancy = look_alikes_at(texts.wanted);
  const std::string wanted = fancy.empty()
                                 ? name_of_mark(texts.wanted)
                                 : fmt::format("{} ({})", fancy.front().name, visible(texts.wanted));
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

// The last few words before an offset, from the row above if this one has only begun.
std::string_view words_before(const Rows& side, std::size_t offset) {
  while (offset > 0 && is_space(side.text()[offset - 1])) --offset;
  if (offset == 0) return {};
  std::string_view words = side.between(side.start(offset - 1), offset);
  constexpr std::size_t longest = 28;
  while (words.size() > longest) {
    const std::size_t space = words.find(' ');
    words.remove_prefix(space == std::string_view::npos ? character_start(words, words.size() - longest + 3)
                                                        : space + 1);
  }
  return words;
}

// A difference of case is easier to see in whole words.
Edit widened_to_words(Edit edit, std::string_view wanted, std::string_view got) {
  const auto same_letter = [&](std::size_t e, std::size_t a) {
    return e < wanted.size() && a < got.size() && is_letter(got[a]) && wanted[e] == got[a];
  };
  while (same_letter(edit.start.expected - 1, edit.start.actual - 1))
    edit.start = {edit.start.expected - 1, edit.start.actual - 1};
  while (same_letter(edit.end.expected, edit.end.actual))
    edit.end = {edit.end.expected + 1, edit.end.actual + 1};
  return edit;
}

Words words_for(const Edit& edit, const Texts& texts) {
  const std::string wanted = in_quotes(trim(texts.wanted));
  const std::string got = in_quotes(trim(texts.got));
  if (edit.whole_rows) return about_rows(texts);
  switch (edit.cause) {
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
      return {"a different line", fmt::format("Your program printed {} where {} was expected.", got, wanted)};
  }
}

}  // namespace

Fault describe(const Edit& given, const Rows& expected, const Rows& actual, Position at) {
  const Edit edit =
      given.cause == Cause::letter_case ? widened_to_words(given, expected.text(), actual.text()) : given;
  Texts texts{expected.between(edit.start.expected, edit.end.expected),
              actual.between(edit.start.actual, edit.end.actual),
              {},
              false};
  while (edit.cause == Cause::whitespace && !texts.wanted.empty() && !texts.got.empty() &&
         texts.wanted.back() == texts.got.back()) {
    texts.wanted.remove_suffix(1);
    texts.got.remove_suffix(1);
  }
  const std::string_view before = words_before(actual, edit.start.actual);
  texts.at_row_start =
      actual.start(edit.start.actual) == edit.start.actual && expected.is_boundary(edit.start.expected);
  texts.place = before.empty() ? "at the very start" : "after " + in_quotes(before);
  if (texts.at_row_start && !before.empty() && !contains(texts.wanted, "\n") && !contains(texts.got, "\n"))
    texts.place = "at the start of the line";

  auto [title, message] = words_for(edit, texts);
  Fault fault;
  fault.cause = edit.cause;
  fault.at = at;
  fault.title = std::move(title);
  fault.message = std::move(message);
  const bool lacks_bytes = texts.got.empty() || (at.actual >= edit.end.actual && edit.end.actual > 0);
  const std::size_t gap = texts.got.empty() ? edit.start.actual : edit.end.actual;
  if (!lacks_bytes) fault.blamed = at.actual;
  // At the very start nothing came before, so it is the first statement that prints.
  if (lacks_bytes && !actual.text().empty()) fault.blamed = gap > 0 ? gap - 1 : 0;

  const std::string wanted_row = shape_of(trim(expected.row(edit.start.expected)));
  const std::string got_row = shape_of(trim(actual.row(edit.start.actual)));
  if (is_cosmetic(edit.cause)) {
    // By the whole row so far, or by the row that it opens, whichever stays the same from case to case.
    const std::string lead = shape_of(expected.between(
        expected.start(edit.start.expected - (edit.start.expected > 0 ? 1 : 0)), edit.start.expected));
    const std::string opened = shape_of(trim(expected.row(edit.end.expected)));
    const bool opens_row =
        texts.at_row_start && (!contains(texts.got, "\n") || actual.waits_at(edit.start.actual));
    fault.signature = fmt::format("{}|{}|{}|{}", name_of(edit.cause), opens_row ? opened : lead,
                                  shape_of(texts.wanted), shape_of(texts.got));
  } else {
    fault.signature = edit.cause == Cause::other                             ? wanted_row + "|" + got_row
                      : edit.cause == Cause::extra_output && edit.whole_rows ? got_row
                                                                             : wanted_row;
  }
  return fault;
}

}  // namespace grader
