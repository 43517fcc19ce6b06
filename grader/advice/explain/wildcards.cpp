#include "explain/wildcards.hpp"

#include "judge/rows.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

constexpr std::size_t most_searched = 8 * kilobyte;
constexpr std::size_t most_compared = 60;

bool takes_any_row(const Expectation& expected, const Hole& hole) {
  return !hole.reply &&
         RE2::FullMatch("Any 2 words, \"or\" more?", regex_for(std::string(expected.pattern(hole)), {}));
}

// How much the program had printed when it read the last line that comes before this expected text.
std::size_t start_of_answer(const Expectation& expected, const Transcript& actual, std::size_t due) {
  const std::size_t lines =
      std::min(Rows(expected.output, expected.typed).typed_by(due), actual.typed.size());
  return lines == 0 ? 0 : actual.typed[lines - 1].offset;
}

// The last of the `starts` whose text is most like `due`, whatever its numbers. Nothing if none is near.
std::optional<std::size_t> nearest(std::string_view due, std::string_view output,
                                   const std::vector<std::size_t>& starts) {
  const std::string shape = shape_of(lower(due.substr(0, most_compared)));
  std::optional<std::size_t> best;
  std::size_t least = shape.size() / 2;
  for (const std::size_t start : starts) {
    const std::string_view row =
        output.substr(start, std::min(line_end(output, start) - start, 2 * most_compared));
    const std::size_t distance = edit_distance(shape, shape_of(lower(row)).substr(0, shape.size()));
    if (distance <= least) std::tie(best, least) = std::pair(start, distance);
  }
  return best;
}

std::vector<std::size_t> starts_of_words(const Transcript& actual, std::size_t from) {
  const Rows rows(actual.output, actual.typed);
  std::vector<std::size_t> starts;
  for (std::size_t at = from; at < std::min(actual.output.size(), most_searched); ++at) {
    if (!is_space(actual.output[at]) && (rows.is_boundary(at) || at == 0 || is_space(actual.output[at - 1])))
      starts.push_back(at);
  }
  return starts;
}

// What it printed last, unless that only asked for input.
std::optional<std::size_t> last_answer(const Transcript& actual, const std::vector<std::size_t>& starts) {
  if (starts.empty() || (!actual.typed.empty() && starts.back() < actual.typed.back().offset))
    return std::nullopt;
  return *std::ranges::lower_bound(starts, Rows(actual.output, actual.typed).start(starts.back()));
}

}  // namespace

Position past_a_wildcard(const Expectation& expected, const Transcript& actual, const Matcher& matcher,
                         Position agreed, Position at) {
  const auto next = std::ranges::lower_bound(expected.holes, at.expected, {}, &Hole::offset);
  if (next == expected.holes.begin() || actual.output.size() > most_searched) return at;
  const Hole& hole = *std::prev(next);
  const std::size_t due = hole.offset + hole.size;
  const std::size_t end = std::min(Rows(expected.output, expected.typed).end(due),
                                   next == expected.holes.end() ? expected.output.size() : next->offset);
  if (hole.offset < agreed.expected || at.expected < due || at.expected >= end ||
      is_space(expected.output[due]) || !takes_any_row(expected, hole))
    return at;
  auto starts = starts_of_words(actual, start_of_answer(expected, actual, due));
  const auto reachable = matcher.counterparts(agreed, due);
  std::erase_if(starts, [&](std::size_t start) { return !std::ranges::binary_search(reachable, start); });
  auto start = nearest(trim(std::string_view(expected.output).substr(due, end - due)), actual.output, starts);
  // After other text, or before a mere mark, the hole may have its due and only the rest be missing.
  const bool opens_row =
      Rows(expected.output, expected.typed).is_boundary(hole.offset) && is_alphanumeric(expected.output[due]);
  if (!start && opens_row && trim(std::string_view(actual.output).substr(at.actual)).empty())
    start = last_answer(actual, starts);
  return start ? matcher.mismatch({due, *start}).value_or(at) : at;
}

std::optional<Fault> failed_search(const Expectation& expected, const Transcript& actual, Position at) {
  auto hole = std::ranges::find(expected.holes, at.expected, &Hole::offset);
  if (hole == expected.holes.end() || !takes_any_row(expected, *hole)) return std::nullopt;
  std::size_t end = hole->offset;
  for (; hole != expected.holes.end() && hole->offset == end && takes_any_row(expected, *hole); ++hole)
    end += hole->size;
  if (hole == expected.holes.end() || hole->offset != end || !hole->written.empty()) return std::nullopt;
  static const RE2 only_flags(R"(\(\?[a-zA-Z]*:([^()]*(?:\([^()]*\)[^()]*)*)\))", RE2::Latin1);
  std::string pattern(expected.inside(*hole));
  RE2::FullMatch(std::string(pattern), only_flags, &pattern);
  const auto starts = starts_of_words(actual, std::max(at.actual, start_of_answer(expected, actual, end)));
  const auto near = nearest(pattern, actual.output, starts);
  const auto start = near ? near : last_answer(actual, starts);
  const std::size_t from = start.value_or(actual.output.size());
  const Rows rows(actual.output, actual.typed);
  return Fault{.what = PatternMiss{.pattern = pattern,
                                   .got = std::string(trim(rows.between(from, rows.end(from)))),
                                   .is_anywhere = true},
               .likeness = {Likeness::Family::pattern, 0, {shape_of(pattern)}},
               .at = {hole->offset, from},
               .blamed = start};
}

}  // namespace grader
