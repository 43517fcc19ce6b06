#include "explain/unasked.hpp"

#include "text/strings.hpp"

namespace grader {

bool is_unasked_for(std::string_view text, const Rows& expected) {
  constexpr std::size_t searched = 16 * kilobyte;
  const auto is_wordy = [](char c) { return is_letter(c) || c == '?'; };
  const std::string_view rest(std::ranges::find_if(text, is_wordy), text.end());
  const std::string words =
      shape_of(lower(trim(rest.substr(0, std::min<std::size_t>(rest.find('\n'), 300)))));
  return !words.empty() && !contains(shape_of(lower(expected.text().substr(0, searched))), words);
}

std::optional<Edit> words_before_an_answer(const Rows& expected, const Rows& actual, Position start) {
  constexpr int most_rows = 12;
  const std::string_view due = trim(expected.row(start.expected));
  if (due.empty() || !expected.typed().empty()) return std::nullopt;
  const bool is_a_word = std::ranges::any_of(due, is_letter);
  const std::string shape = shape_of(due);
  // What comes before the first read is a prompt, whatever numbers it has.
  std::size_t row =
      start.actual == 0 && !actual.typed().empty() ? actual.typed().front().offset : start.actual;
  std::optional<Edit> alike;
  for (int count = 0; count < most_rows && row < actual.text().size(); ++count, row = actual.end(row)) {
    const std::size_t end = actual.end(row);
    for (std::size_t at = std::max(row, start.actual + 1); at < end; ++at) {
      std::string_view rest = trim(actual.between(at, end));
      if (is_space(actual.text()[at]) ||
          (at > row && !has(std::string_view(" \t:=>"), actual.text()[at - 1])))
        continue;
      if (rest.ends_with('.') && !due.ends_with('.')) rest.remove_suffix(1);
      if (rest != due && (is_a_word || alike || shape_of(rest) != shape)) continue;
      if (!is_unasked_for(actual.between(start.actual, at), expected)) continue;
      const Edit edit{Cause::extra_output, start, {start.expected, at}, at == row};
      if (rest == due) return edit;
      alike = edit;
    }
    // The rows after it answer the rows that are due next.
    if (alike && expected.end(start.expected) < expected.text().size()) break;
  }
  return alike;
}

}  // namespace grader
