#include "report/excerpt.hpp"

#include <variant>

#include "text/unicode.hpp"

namespace grader {
namespace {

// The row that holds the byte. With `at_prompt`, an offset where a line was typed is the end of that prompt.
Side locate(std::vector<ScreenRow> rows, std::size_t offset, bool at_prompt) {
  Side side{std::move(rows)};
  for (; side.index < side.rows.size(); ++side.index) {
    const ScreenRow& row = side.rows[side.index];
    const std::size_t end = row.offset + row.printed.size();
    const bool left_open = side.index + 1 == side.rows.size() && !row.typed && !row.printed.ends_with('\n');
    if (offset < end || (offset == end && (left_open || (at_prompt && row.typed && !row.printed.empty())))) {
      side.column = offset - row.offset;
      break;
    }
  }
  return side;
}

Side at_typed_line(std::vector<ScreenRow> rows, std::size_t number) {
  Side side{std::move(rows)};
  while (side.index < side.rows.size() && !(side.rows[side.index].typed && number-- == 0)) ++side.index;
  return side;
}

// Where only the output is known, it is cut into rows at the places where the program itself waited: back
// from the divergence, for as long as the two have the same text.
std::vector<TypedLine> borrowed_waits(const CaseStory& result, const Fault& fault) {
  const std::string_view expected =
      std::string_view(result.wanted.expected.output).substr(0, fault.at.expected);
  const std::string_view actual = std::string_view(result.actual.output).substr(0, fault.at.actual);
  const auto same = static_cast<std::size_t>(
      std::mismatch(expected.rbegin(), expected.rend(), actual.rbegin(), actual.rend()).first -
      expected.rbegin());
  std::vector<TypedLine> waits;
  for (const TypedLine& line : result.actual.typed) {
    const bool ends_a_faulty_prompt = line.offset == actual.size() && is_slip(fault.cause);
    if (line.offset > actual.size() || actual.size() - line.offset > same || ends_a_faulty_prompt) continue;
    waits.push_back({expected.size() - (actual.size() - line.offset), line.text});
  }
  return waits;
}

std::string with_visible_space(std::string_view text) {
  return replace_all(replace_all(visible(text), " ", "·"), "\\n", "↵");
}

}  // namespace

std::vector<ScreenRow> screen_rows(std::string_view output, const std::vector<TypedLine>& typed) {
  std::vector<ScreenRow> rows;
  std::size_t at = 0;
  const auto add_lines = [&](std::size_t end) {
    for (std::size_t newline = 0; (newline = output.substr(0, end).find('\n', at)) != std::string_view::npos;
         at = newline + 1) {
      rows.push_back({std::string(output.substr(at, newline + 1 - at)), std::nullopt, at});
    }
  };
  for (const TypedLine& line : typed) {
    add_lines(line.offset);
    rows.push_back({std::string(output.substr(at, line.offset - at)), line.text, at});
    at = line.offset;
  }
  add_lines(output.size());
  if (at < output.size()) rows.push_back({std::string(output.substr(at)), std::nullopt, at});
  return rows;
}

Excerpt excerpt_of(const CaseStory& result, const Fault& fault) {
  const Expectation& expected = result.wanted.expected;
  auto wanted =
      screen_rows(expected.output, expected.typed.empty() ? borrowed_waits(result, fault) : expected.typed);
  auto got = screen_rows(result.actual.output, result.actual.typed);
  if (result.wanted.is_played() && !got.empty()) return {{}, {got, got.size() - 1}};
  if (const auto* order = std::get_if<Misorder>(&fault.what)) {
    Excerpt excerpt{at_typed_line(std::move(wanted), order->typed_line),
                    at_typed_line(std::move(got), order->typed_line)};
    // The two have the same rows as far as the one on which the first of them waits.
    excerpt.expected.index = excerpt.actual.index = std::min(excerpt.expected.index, excerpt.actual.index);
    const auto size = [](const Side& side) {
      return side.index < side.rows.size() ? side.rows[side.index].printed.size() : 0;
    };
    excerpt.expected.column = excerpt.actual.column = std::min(size(excerpt.expected), size(excerpt.actual));
    return excerpt;
  }
  Excerpt excerpt{locate(wanted, fault.at.expected, false), locate(got, fault.at.actual, false)};
  // A hole at the start of a row may have taken nothing.
  const bool follows_a_hole =
      std::string_view(expected.output).substr(0, fault.at.expected).ends_with("}}") &&
      fault.blamed == fault.at.actual && !is_slip(fault.cause);
  if (excerpt.expected.column > 0 && excerpt.actual.column == 0 && !follows_a_hole)
    excerpt.actual = locate(std::move(got), fault.at.actual, true);
  if (excerpt.actual.column > 0 && excerpt.expected.column == 0)
    excerpt.expected = locate(std::move(wanted), fault.at.expected, true);
  return excerpt;
}

std::optional<PageExcerpt> excerpt_to_show(const CaseStory& result, Fault fault) {
  const bool ended = fault.kind == Fault::Kind::ending;
  if (!fault.is_in_dialogue() || (fault.snippet && ended && result.actual.output.empty()))
    return std::nullopt;
  if (ended) fault.at.expected = std::min(fault.at.actual, fault.at.expected);
  const bool has_expected = !result.wanted.is_played();
  return PageExcerpt{excerpt_of(result, fault), has_expected,
                     has_expected && fault.kind != Fault::Kind::exit_code};
}

MarkedRow mark_row(const Side& side, std::size_t width) {
  if (side.index >= side.rows.size()) return {};
  const ScreenRow& row = side.rows[side.index];
  const std::string_view text = row.printed;
  const std::size_t column = character_start(text, side.column);
  const std::size_t end = column + character_at(text, column).size;
  // The spaces around the difference, and those that end the row, would otherwise not be seen.
  const std::size_t lead = text.substr(0, column).find_last_not_of(' ') + 1;
  const std::size_t start = character_start(text, lead - std::min(lead, width / 2));
  const std::size_t content_end = std::max(end, text.find_last_not_of(" \n") + 1);
  const std::size_t run_end = std::min(text.find_first_not_of(' ', end), content_end);
  const bool about_space = column >= text.size() || is_space(text[column]);
  const auto spaces = [&](std::size_t from, std::size_t to) {
    return shorten(text.substr(from, to - from), width / 2);
  };
  MarkedRow marked;
  marked.before = (start > 0 ? "..." : "") + visible(text.substr(start, lead - start)) +
                  (about_space ? with_visible_space(spaces(lead, column)) : spaces(lead, column));
  marked.at = with_visible_space(text.substr(column, end - column));
  marked.after = (about_space ? with_visible_space(spaces(end, run_end)) : spaces(end, run_end)) +
                 visible(spaces(run_end, content_end)) + with_visible_space(spaces(content_end, text.size()));
  if (row.typed) marked.typed = visible(shorten(*row.typed, width / 2));
  return marked;
}

}  // namespace grader
