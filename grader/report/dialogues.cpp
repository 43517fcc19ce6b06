#include "report/dialogues.hpp"

#include <fmt/format.h>

#include <map>
#include <variant>

#include "report/prose.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// pages/dialogues.js folds by the same two.
constexpr std::size_t rows_before = 14;
constexpr std::size_t rows_after = 4;
constexpr std::size_t most_rows_whole = 1000;
constexpr std::size_t most_rows_unasked = 100;
constexpr std::size_t longest_row = 400;

struct MarkedSide {
  std::vector<ScreenRow> rows;
  // The column of the difference, by row. One past the last row is the end of the output.
  std::map<std::size_t, std::size_t> marks;

  // Where only the output is known, each fault cuts it into rows in its own way.
  void mark(const Side& other) {
    if (other.index >= other.rows.size()) return void(marks.emplace(rows.size(), 0));
    const std::size_t start = other.rows[other.index].offset;
    if (other.index < rows.size() && rows[other.index].offset == start &&
        other.column <= rows[other.index].printed.size())
      return void(marks.emplace(other.index, other.column));
    const auto next = std::ranges::upper_bound(rows, start + other.column, {}, &ScreenRow::offset);
    if (next != rows.begin())
      marks.emplace(next - rows.begin() - 1, start + other.column - std::prev(next)->offset);
  }

  [[nodiscard]] bool is_near(std::size_t index) const {
    if (marks.empty()) return index + rows_before >= rows.size();
    const auto next = marks.lower_bound(index - std::min(index, rows_after));
    return next != marks.end() && next->first <= index + rows_before;
  }
};

// After other differences, an offset in one output says nothing of the other, so the two go by their rows.
void move_to_the_end(Excerpt& excerpt) {
  const std::vector<ScreenRow>& rows = excerpt.actual.rows;
  const bool is_left_open = !rows.empty() && !rows.back().typed && !rows.back().printed.ends_with('\n');
  excerpt.expected.index = excerpt.actual.index = rows.size() - (is_left_open ? 1 : 0);
  excerpt.actual.column = is_left_open ? rows.back().printed.size() : 0;
  excerpt.expected.column = 0;
}

ShownRow remark(std::string text, bool is_near) {
  return {.printed = std::move(text), .is_near = is_near, .is_remark = true};
}

// The first `most` rows, and those near a fault.
ShownRows shown_rows(const MarkedSide& side, std::size_t most, const Ending& ending) {
  ShownRows rows;
  std::size_t skipped = 0;
  const auto own_up = [&] {
    if (skipped > 0) rows.push_back(remark(fmt::format("({} left out)", plural(skipped, "line")), false));
    skipped = 0;
  };
  for (std::size_t i = 0; i < side.rows.size(); ++i) {
    if (i >= most && !side.is_near(i)) {
      ++skipped;
      continue;
    }
    own_up();
    ShownRow& row = rows.emplace_back(shown_row(side.rows[i]));
    row.is_near = side.is_near(i);
    if (const auto mark = side.marks.find(i); mark != side.marks.end())
      row.marked = mark_row({{side.rows[i]}, 0, mark->second}, 300);
  }
  own_up();
  const bool was_stopped = std::holds_alternative<Stopped>(ending);
  const std::string end = ending == Ending(Stopped::diverged) ? "(the rest is not shown)"
                          : was_stopped                       ? "(stopped here)"
                                                              : "(end of output)";
  if (side.marks.contains(side.rows.size())) {
    rows.emplace_back(remark(end, true)).marked = MarkedRow{.at = end};
  } else if (was_stopped || side.marks.empty()) {
    rows.push_back(remark(end, side.is_near(side.rows.size())));
  }
  return rows;
}

}  // namespace

bool Dialogues::has_far_rows() const {
  return std::ranges::any_of(sides, [](const ShownRows& rows) {
    return std::ranges::any_of(rows, [](const ShownRow& row) { return !row.is_near && !row.is_remark; });
  });
}

ShownRow shown_row(const ScreenRow& row) {
  ShownRow shown{
      visible_lines(shorten(std::string_view(row.printed).substr(0, row.printed.find('\n')), longest_row))};
  if (row.typed) shown.typed = visible(shorten(*row.typed, longest_row));
  return shown;
}

Dialogues dialogues_of(const CaseStory& story, const std::vector<const Fault*>& faults, Extent extent) {
  MarkedSide expected;
  MarkedSide actual;
  bool has_rows = false;
  for (const Fault* fault : faults) {
    auto excerpt = excerpt_to_show(story, *fault);
    if (!excerpt) continue;
    if (!std::exchange(has_rows, true)) {
      expected.rows = excerpt->expected.rows;
      actual.rows = excerpt->actual.rows;
    }
    if (fault->kind == Fault::Kind::ending && story.faults.size() > 1) move_to_the_end(*excerpt);
    if (!excerpt->is_marked) continue;
    expected.mark(excerpt->expected);
    actual.mark(excerpt->actual);
  }
  Dialogues both{.is_aside = !has_rows && !faults.empty()};
  if (!has_rows) {
    if ((story.actual.output.empty() && story.actual.typed.empty()) ||
        (both.is_aside && extent != Extent::whole))
      return {};
    expected.rows = screen_rows(story.wanted.expected.output, story.wanted.expected.typed);
    actual.rows = screen_rows(story.actual.output, story.actual.typed);
  }
  const bool is_played = story.wanted.is_played();
  // A program that had to be stopped was most likely printing the same thing for ever.
  const bool was_stopped = std::holds_alternative<Stopped>(story.actual.ending);
  const std::size_t enough = is_played ? (was_stopped ? most_rows_unasked : most_rows_whole)
                                       : expected.rows.size() + (was_stopped ? 0 : most_rows_unasked);
  const std::size_t most = extent == Extent::whole ? std::min(most_rows_whole, enough) : 0;
  if (!is_played && (has_rows || !expected.rows.empty()))
    both.sides.push_back(shown_rows(expected, most, {}));
  both.sides.push_back(shown_rows(actual, most, story.actual.ending));
  return both;
}

std::string rows_html(const ShownRows& rows) {
  std::string html;
  const auto add_typed = [&](const std::optional<std::string>& typed) {
    if (typed) html.append("<kbd>").append(escaped_html(*typed)).append("</kbd>");
  };
  bool is_far = false;
  for (const ShownRow& row : rows) {
    if (is_far == row.is_near) html += is_far ? "</span>" : "<span class=gap>…\n</span><span class=far>";
    is_far = !row.is_near;
    if (const auto& parts = row.marked) {
      html += fmt::format("<span class=here>{}<mark>{}</mark>{}", escaped_html(parts->before),
                          escaped_html(parts->at), escaped_html(parts->after));
      add_typed(parts->typed);
      html += "</span>";
    } else {
      html += escaped_html(row.printed);
      add_typed(row.typed);
      html += '\n';
    }
  }
  return is_far ? html + "</span>" : html;
}

}  // namespace grader
