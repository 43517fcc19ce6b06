// The part of SlipFinder that tells a program's wording from its answers.

#include "judge/cosmetic.hpp"
#include "judge/slips.hpp"
#include "judge/word_edges.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

bool has_any(std::string_view text, std::string_view marks) {
  return text.find_first_of(marks) != std::string_view::npos;
}

std::string only(std::string text, std::string_view marks) {
  std::erase_if(text, [&](char c) { return !has(marks, c); });
  return text;
}

// Wording that is only the word due at `at` may be an entry of a table, unless the marks due after it make it
// a label or a cry. Its letters are counted, and not its words, which a second fault could split.
bool is_lone_word(std::string_view wording, const Rows& due, std::size_t at, std::string_view marks_due) {
  const auto letters = static_cast<std::size_t>(std::ranges::count_if(wording, is_letter));
  return letters > 0 && !has_any(marks_due, ":?!") &&
         letters <= end_of_word(due.text(), at) - start_of_word(due.text(), at) + 1;
}

// The stretches of a program's strings between their fields. With no source, the labels that it printed.
std::set<std::string, std::less<>> wording_of(const std::optional<std::string>& strings,
                                              const Transcript& actual, std::string_view typed) {
  static const RE2 field(R"(\{[^{}'"\n]*(?:['"]([^{}'"\n]*)['"][^{}\n]*)?\}|[{}]|\$[a-zA-Z_]\w*|)"
                         R"(%%|%(?:\(\w+\)|\d\$|,)[-,.\d]*[a-z]|(?:033|1b)\[[\d;]*m)",
                         RE2::Latin1);
  static const RE2 no_label(R"(([:?])|[^:?\n]*(?:\n|$))", RE2::Latin1);
  std::string text = strings ? *strings : actual.output.substr(0, 8 * kilobyte);
  RE2::GlobalReplace(&text, strings ? field : no_label, "\n\\1\n");
  std::set<std::string, std::less<>> wording;
  for (std::string_view line : split(text, '\n')) {
    constexpr std::string_view around = "\"'` \t";
    line = line.substr(0, line.find_last_not_of(around) + 1);
    if (line.empty()) continue;
    line.remove_prefix(line.find_first_not_of(around));
    if (line.size() > 1 && std::ranges::any_of(line, is_in_a_word) && !holds_whole(typed, line))
      wording.emplace(line);
  }
  return wording;
}

}  // namespace

SlipFinder::SlipFinder(const Case& wanted, const Transcript& actual,
                       const std::optional<std::string>& strings, const Suite& suite)
    : wanted_(wanted),
      suite_(suite),
      small_strings_(strings ? std::optional(lower(*strings)) : std::nullopt),
      wording_(wording_of(strings, actual, join(wanted.input, "\n"))),
      expected_(wanted.expected.output, wanted.expected.typed),
      actual_(actual.output, wanted.expected.typed.empty() ? wanted.expected.typed : actual.typed),
      exact_(wanted.expected, actual.output, wanted.comparison, actual.typed),
      cosmetic_(wanted.expected, actual.output, wanted.comparison, actual.typed, Strictness::cosmetic) {
  for (const std::string& line : wanted.input) {
    if (std::ranges::any_of(line, is_in_a_word)) typed_edges_ += {line.front(), line.back()};
  }
}

// The longest piece of wording that was printed whole over these bytes of the output.
std::string_view SlipFinder::wording_over(std::size_t from, std::size_t to) const {
  std::string_view longest;
  for (const std::string& piece : wording_) {
    if (piece.size() <= longest.size() || piece.size() < to - from) continue;
    const auto near = [&](std::size_t reach) {
      return actual_.between(to - std::min(to, reach), from + reach);
    };
    // A short word turns up inside others by chance.
    if (contains(near(piece.size()), piece) &&
        (piece.size() > 3 || holds_whole(near(piece.size() + 1), piece)))
      longest = piece;
  }
  return longest;
}

// Wording owns the spaces, the quotes and the one mark next to it, and so does the end of a row. The rest of
// a gap is part of an answer.
bool SlipFinder::gap_is_wording(Stretch gap) const {
  const auto [start, end, opens_a_row, closes] = gap;
  const bool opens = opens_a_row || start.actual == 0;
  if (!opens && !closes && !wording_over(start.actual - 1, end.actual + 1).empty()) return true;
  std::string ours = plain_form(expected_.between(start.expected, end.expected));
  std::string theirs = plain_form(actual_.between(start.actual, end.actual));
  const std::string_view left = opens ? "" : wording_over(start.actual - 1, start.actual);
  const std::string_view right = closes ? "" : wording_over(end.actual, end.actual + 1);
  const bool is_picked = is_lone_word(left, expected_, start.expected, ours) &&
                         is_lone_word(right, expected_, end.expected, ours);
  const bool follows_wording = !left.empty() && !is_picked;
  const bool ends_a_clause = closes || (!right.empty() && !is_picked);
  std::string answers(opens || follows_wording ? "" : actual_.between(start.actual - 1, start.actual));
  if (!ends_a_clause) answers += actual_.between(end.actual, end.actual + 1);

  // Answers too: a mark that was typed, one that stands alone as in a mask, and a list's last comma.
  std::string kept = answers.empty() ? "" : typed_edges_ + (closes && has(theirs, ',') ? "," : "");
  for (std::string* text : {&ours, &theirs}) {
    if (opens || follows_wording || ends_a_clause)
      std::erase_if(*text, [&](char c) { return has(std::string_view("\"'`"), c) && !has(kept, c); });
    for (const char mark : std::string_view(".,;?!(["))
      kept.append(contains(*text, std::string{' ', mark}) ? 1 : 0, mark);
  }
  if (only(ours, kept) != only(theirs, kept)) return false;

  const auto marks_are_same = [&] { return join(words_of(ours), "") == join(words_of(theirs), ""); };
  const bool is_spacing = marks_are_same();
  static const RE2 ending(R"(\s*(?:[.,;:=?]|!+)?\s*[(\[]?$)");
  static const RE2 opening(R"(^[)\]]?(?:\.+|\s*(?:[,;:=]|[!?]+))?\s*)");
  for (std::string* text : {&ours, &theirs}) {
    if (follows_wording && !answers.empty() && is_digit(answers[0])) std::erase(*text, '#');
    // A dash that ends a prompt is the sign of nothing.
    if (follows_wording && closes && actual_.waits_at(end.actual) && only(*text, "-") == "-")
      std::erase(*text, '-');
    if (ends_a_clause) RE2::Replace(text, ending, "");
    if (follows_wording) RE2::Replace(text, opening, "");
  }
  // Where no number or mark keeps words apart, the spaces do.
  const bool spaces_tell = std::ranges::any_of(answers, is_in_a_word) &&
                           !has_any(answers + ours, "0123456789,.;:!?=+-*/<>%$") &&
                           (!is_picked || ours.empty() || theirs.empty());
  return spaces_tell ? ours == theirs : is_spacing || marks_are_same();
}

bool SlipFinder::word_is_wording(const Slip& slip) const {
  const std::string_view ours = expected_.between(slip.start.expected, slip.end.expected);
  const std::string theirs = lower(actual_.between(slip.start.actual, slip.end.actual));
  const std::string_view next = expected_.between(slip.end.expected, slip.end.expected + 1);
  const std::string_view piece = wording_over(slip.start.actual, slip.end.actual);
  const bool is_picked = is_lone_word(piece, expected_, slip.start.expected, next);
  const std::string right_entry = std::string(ours).append(piece.ends_with(next) ? next : "");
  if (piece.empty() || (is_picked && wording_.contains(right_entry))) return false;
  if (slip.kind == Slip::Kind::letter_case) return true;

  // Where an answer stands, its ending makes "eight" of "eighty", and "day" of "days".
  const std::string_view before =
      trim(expected_.between(expected_.start(slip.start.expected), slip.start.expected));
  const bool is_led_up_to =
      !before.empty() && has_any(before.substr(before.size() - 1), "0123456789:=") && !has_any(next, ":?");
  if ((is_picked || is_led_up_to) && lower(ours).back() != theirs.back()) return false;

  // Hidden cases have no say in a public one, so a student's pack agrees with the whole suite.
  const auto [known, is_new] = is_expected_somewhere_.try_emplace(theirs);
  if (is_new)
    known->second = std::ranges::any_of(suite_.cases, [&](const Case& each) {
      return (wanted_.hidden || !each.hidden) && has_word(each.expected.output, theirs);
    });
  return !known->second;
}

}  // namespace grader
