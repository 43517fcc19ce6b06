#include "explain/edits.hpp"
#include "explain/unasked.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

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

Difference difference_of(const Edit& edit, const Rows& expected, const Rows& actual) {
  std::string_view wanted = expected.between(edit.start.expected, edit.end.expected);
  std::string_view got = actual.between(edit.start.actual, edit.end.actual);
  while (edit.cause == Cause::whitespace && !wanted.empty() && !got.empty() && wanted.back() == got.back()) {
    wanted.remove_suffix(1);
    got.remove_suffix(1);
  }
  return {.cause = edit.cause,
          .wanted = std::string(wanted),
          .got = std::string(got),
          .before = std::string(words_before(actual, edit.start.actual)),
          .whole_rows = edit.whole_rows,
          .at_row_start = actual.start(edit.start.actual) == edit.start.actual &&
                          expected.is_boundary(edit.start.expected),
          .offset = edit.start.actual};
}

// A row of marks, or one of several rows of numbers.
bool is_drawn(const Rows& side, std::size_t offset) {
  const auto has_no_words = [&](std::size_t at) {
    const std::string_view row = trim(side.row(at));
    return !row.empty() && std::ranges::none_of(row, is_letter) && is_ascii(row[0]);
  };
  const std::size_t start = side.start(offset);
  return has_no_words(offset) && (std::ranges::none_of(side.row(offset), is_digit) ||
                                  (start > 0 && has_no_words(start - 1)) || has_no_words(side.end(offset)));
}

// Each row of a drawing goes wrong in its own way, but one loop drew them all.
bool spoils_a_drawing(const Edit& edit, const Difference& difference, const Rows& expected,
                      const Rows& actual) {
  const std::size_t start = edit.start.expected;
  if (edit.cause == Cause::extra_output)
    return edit.whole_rows ? is_drawn(actual, edit.start.actual)
                           : is_drawn(expected, start) && !is_unasked_for(difference.got, expected);
  const bool is_between_rows =
      edit.cause == Cause::whitespace && (trim(expected.between(start, expected.end(start))).empty() ||
                                          contains(difference.got + difference.wanted, "\n"));
  return !is_between_rows && is_drawn(expected, start);
}

Likeness likeness_of(const Edit& edit, const Difference& difference, const Rows& expected,
                     const Rows& actual) {
  using enum Likeness::Family;
  const std::size_t start = edit.start.expected;
  if (spoils_a_drawing(edit, difference, expected, actual)) return {drawing};
  if (is_slip(edit.cause)) {
    // By the whole row so far, or by the row that it opens, whichever stays the same from case to case.
    const bool opens_row =
        difference.at_row_start && (!contains(difference.got, "\n") || actual.waits_at(edit.start.actual));
    const std::string_view context =
        opens_row ? trim(expected.row(edit.end.expected))
                  : expected.between(expected.start(start - (start > 0 ? 1 : 0)), start);
    return {slip,
            static_cast<int>(edit.cause),
            {shape_of(context), shape_of(difference.wanted), shape_of(difference.got)}};
  }
  const std::string due = shape_of(trim(expected.row(start)));
  const std::string came = shape_of(trim(actual.row(edit.start.actual)));
  if (edit.cause == Cause::other) return {other_row, 0, {due, came}};
  if (edit.cause == Cause::extra_output && !edit.whole_rows) return {row, 1, {due}};
  return {row, 0, {edit.cause == Cause::extra_output && edit.whole_rows ? came : due}};
}

}  // namespace

Fault fault_from(const Edit& edit, const Rows& expected, const Rows& actual, Position at) {
  const Edit shown =
      edit.cause == Cause::letter_case ? widened_to_words(edit, expected.text(), actual.text()) : edit;
  const Difference difference = difference_of(shown, expected, actual);
  Fault fault{.cause = edit.cause,
              .what = difference,
              .likeness = likeness_of(shown, difference, expected, actual),
              .at = at};
  if (edit.cause == Cause::extra_output && is_unasked_for(difference.got, expected))
    fault.unasked_at = shape_of(trim(expected.row(edit.start.expected)));
  const bool lacks_bytes = difference.got.empty() || (at.actual >= shown.end.actual && shown.end.actual > 0);
  const std::size_t gap = difference.got.empty() ? shown.start.actual : shown.end.actual;
  if (!lacks_bytes) fault.blamed = at.actual;
  // At the very start nothing came before, so it is the first statement that prints.
  if (lacks_bytes && !actual.text().empty()) fault.blamed = gap > 0 ? gap - 1 : 0;
  return fault;
}

}  // namespace grader
