#include "judge/line_order.hpp"

#include <utility>

#include "judge/line_pairs.hpp"

namespace grader {
namespace {

using Waits = std::vector<TypedLine>;

// Where each piece of the text ends.
std::vector<std::size_t> ends_of_rows(std::string_view text, const Waits& waits) {
  std::vector<std::size_t> ends;
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos;) ends.push_back(++at);
  for (const TypedLine& wait : waits) ends.push_back(std::min(wait.offset, text.size()));
  ends.push_back(text.size());
  std::ranges::sort(ends);
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  std::erase(ends, 0);
  return ends;
}

// Literal output does not say where its prompts end, so it is searched for those of the run.
std::optional<Waits> borrowed_waits(std::string_view expected, const Transcript& run) {
  Waits waits;
  std::size_t row = 0;
  std::size_t earliest = 0;
  for (const TypedLine& line : run.typed) {
    std::string_view prompt = std::string_view(run.output).substr(earliest, line.offset - earliest);
    prompt.remove_prefix(prompt.rfind('\n') + 1);
    earliest = line.offset;
    while (!expected.substr(row).starts_with(prompt)) {
      row = expected.find('\n', row) + 1;
      if (row == 0) return std::nullopt;
    }
    row += prompt.size();
    waits.push_back({row, line.text});
  }
  return waits;
}

// The last line may have another place in the other output, so it is given a newline like any other.
bool lacks_last_newline(std::string_view text, const Waits& waits) {
  return !text.empty() && !text.ends_with('\n') && (waits.empty() || waits.back().offset < text.size());
}

std::vector<Expectation> rows_of(const Expectation& expected, const Waits& waits) {
  std::vector<Expectation> rows;
  auto hole = expected.holes.begin();
  std::size_t start = 0;
  for (const std::size_t end : ends_of_rows(expected.output, waits)) {
    Expectation& row = rows.emplace_back(Expectation{.output = expected.output.substr(start, end - start)});
    for (; hole != expected.holes.end() && hole->offset < end; ++hole) {
      if (hole->offset + hole->size <= end) row.holes.emplace_back(*hole).offset -= start;
    }
    start = end;
  }
  if (lacks_last_newline(expected.output, waits)) rows.back().output += '\n';
  return rows;
}

void add_row(Expectation& whole, const Expectation& row) {
  for (const Hole& hole : row.holes) whole.holes.emplace_back(hole).offset += whole.output.size();
  whole.output += row.output;
}

bool is_blank(const Expectation& row) { return trim(row.output).empty(); }

Unmet stray(Unmet::How how, const std::string& line, const std::vector<Expectation>& expected,
            const Strings& printed, Position at) {
  return {.how = how,
          .text = line.ends_with('\n') ? line.substr(0, line.size() - 1) : line,
          .got = static_cast<std::size_t>(std::ranges::count(printed, line)),
          .wanted = static_cast<std::size_t>(std::ranges::count(expected, line, &Expectation::output)),
          .at = at};
}

}  // namespace

Compared in_the_runs_order(Compared reading, Unit unit) {
  const Transcript& run = reading.actual;
  const Expectation written = std::exchange(reading.wanted.expected, {});
  Comparison& comparison = reading.wanted.comparison;
  comparison.order = false;
  const std::optional<Waits> waits = unit == Unit::line      ? std::nullopt
                                     : written.typed.empty() ? borrowed_waits(written.output, run)
                                                             : written.typed;
  const Waits ours = waits.value_or(Waits{});
  const Waits theirs = waits ? run.typed : Waits{};
  const Ignore& ignore = comparison.ignore;
  const bool forgives_blanks = ignore.blank_lines || ignore.spacing || ignore.space_amount;

  std::vector<Expectation> expected = rows_of(written, ours);
  if (forgives_blanks) std::erase_if(expected, is_blank);
  Strings printed;
  for (Expectation& row : rows_of({.output = run.output}, theirs)) printed.push_back(std::move(row.output));
  const auto partners = pair_lines(expected, printed, comparison);

  Expectation& nearest = reading.wanted.expected;
  std::optional<Unmet> extra;
  std::vector<bool> is_paired(expected.size());
  auto wait = theirs.begin();
  const auto pass_waits = [&](std::size_t offset) {
    for (; wait != theirs.end() && wait->offset <= offset; ++wait)
      nearest.typed.push_back({nearest.output.size(), wait->text});
  };
  for (std::size_t i = 0, offset = 0; i < printed.size(); offset += printed[i++].size()) {
    pass_waits(offset);
    if (const auto partner = partners[i]) {
      is_paired[*partner] = true;
      add_row(nearest, expected[*partner]);
    } else if (trim(printed[i]).empty()) {
      if (forgives_blanks) nearest.output += printed[i];
    } else if (!extra) {
      extra = stray(Unmet::How::extra_line, printed[i], expected, printed, {nearest.output.size(), offset});
    }
  }
  pass_waits(run.output.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (is_paired[i]) continue;
    // A blank line more or less is only a slip.
    if (reading.unmet.empty() && !is_blank(expected[i]))
      reading.unmet.push_back(stray(Unmet::How::missing_line, expected[i].output, expected, printed,
                                    {nearest.output.size(), run.output.size()}));
    add_row(nearest, expected[i]);
  }
  if (extra) reading.unmet.push_back(*extra);
  if (lacks_last_newline(written.output, ours) && nearest.output.ends_with('\n')) nearest.output.pop_back();
  for (TypedLine& line : nearest.typed) line.offset = std::min(line.offset, nearest.output.size());
  return reading;
}

}  // namespace grader
