#include "judge/matcher.hpp"

#include <re2/re2.h>

#include <cmath>
#include <set>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

// Which bytes the comparison passes over. Empty when there are none.
std::vector<bool> ignored_bytes(std::string_view text, const Ignore& ignore,
                                std::span<const TypedLine> typed) {
  if (!ignore.any_space()) return {};
  std::vector<bool> ignored(text.size());
  const auto mark = [&](std::size_t from, std::size_t to) {
    for (; from < std::min(to, text.size()); ++from) ignored[from] = true;
  };
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = line_end(text, start);
    std::size_t content_end = end;
    while (content_end > start && is_space(text[content_end - 1])) --content_end;
    if (ignore.trailing_space) mark(content_end, end);
    if (ignore.blank_lines && content_end == start) mark(start, end + 1);
    if (ignore.carriage_returns && end > start && text[end - 1] == '\r') mark(end - 1, end);
    start = end + 1;
  }
  // Enter starts a new line on the screen, though not in the output.
  for (const TypedLine& line : typed) {
    const std::size_t next = text.find_first_not_of(" \t\r", line.offset);
    if (next < text.size() && text[next] == '\n') mark(line.offset, next + 1);
  }
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_space(text[i]) && (ignore.spacing || (ignore.space_amount && i > 0 && is_space(text[i - 1]))))
      ignored[i] = true;
  }
  if (ignore.outer_space || ignore.space_amount) {
    constexpr std::string_view spaces = " \t\n\v\f\r";
    mark(0, text.find_first_not_of(spaces));
    mark(text.find_last_not_of(spaces) + 1, text.size());
  }
  return ignored;
}

bool within(std::string_view expected, std::string_view actual, const Tolerance& tolerance) {
  if (expected == actual) return true;
  const auto is_whole = [](std::string_view number) {
    return number.find_first_of(".eE") == std::string_view::npos;
  };
  const auto value = [](std::string_view number) {
    return std::strtold(std::string(number).c_str(), nullptr);
  };
  // The zeros of "12:05" and "1,050" are part of what is asked for.
  const bool padded = expected.size() > 1 && expected[0] == '0' && is_digit(expected[1]);
  if (actual.empty() ||
      (padded && expected.substr(0, expected.find('.')).size() != actual.substr(0, actual.find('.')).size()))
    return false;
  const long double wanted = value(expected);
  const long double difference = std::fabs(wanted - value(actual));
  if (tolerance.exact_integers && is_whole(expected)) return is_whole(actual) && difference == 0;
  // The slack is for decimal fractions, which binary cannot hold: 1.1 is within 0.1 of 1.
  const long double allowed =
      std::max<long double>(tolerance.absolute, tolerance.relative * std::fabs(wanted));
  return std::isfinite(difference) && difference <= allowed * (1 + 1e-9L);
}

// A hole ends where its pattern does, which need not be the end of the output.
std::string_view without_end_anchor(std::string_view pattern) {
  if (!pattern.ends_with('$')) return pattern;
  const std::string_view before = pattern.substr(0, pattern.size() - 1);
  const std::size_t backslashes = before.size() - (before.find_last_not_of('\\') + 1);
  return backslashes % 2 == 0 ? before : pattern;
}

// Compiling a regex costs more than matching a case, and every case of a suite tends to use the same few.
const RE2& compiled(const std::string& pattern, bool ignore_case, bool bytes) {
  thread_local std::map<std::tuple<std::string, bool, bool>, RE2> known;
  RE2::Options options(bytes ? RE2::Latin1 : RE2::DefaultOptions);
  options.set_log_errors(false);
  options.set_longest_match(true);
  options.set_case_sensitive(!ignore_case);
  return known.try_emplace({pattern, ignore_case, bytes}, pattern, options).first->second;
}

}  // namespace

std::size_t number_length(std::string_view text) {
  const auto digits_from = [&](std::size_t at) {
    return std::min(text.find_first_not_of("0123456789", at), text.size());
  };
  const auto signed_at = [&](std::size_t at) {
    return at + (at < text.size() && (text[at] == '-' || text[at] == '+') ? 1 : 0);
  };
  const std::size_t start = signed_at(0);
  std::size_t end = digits_from(start);
  if (end + 1 < text.size() && text[end] == '.' && is_digit(text[end + 1])) end = digits_from(end + 1);
  if (end == start) return 0;
  if (end < text.size() && (text[end] == 'e' || text[end] == 'E') &&
      digits_from(signed_at(end + 1)) > signed_at(end + 1)) {
    end = digits_from(signed_at(end + 1));
  }
  return end;
}

// A hole can end in several places, so the search keeps every offset that the actual output may be at.
struct Matcher::Search {
  std::set<std::size_t> offsets;
  Position furthest;

  [[nodiscard]] bool would_improve(Position at) const {
    return at.expected > furthest.expected ||
           (at.expected == furthest.expected && at.actual > furthest.actual);
  }
  void reach(Position at) { furthest = would_improve(at) ? at : furthest; }
};

Matcher::Matcher(const Expectation& expected, std::string_view actual, const Comparison& comparison,
                 std::span<const TypedLine> typed)
    : expected_(expected), actual_(actual), comparison_(comparison) {
  const bool by_rows = comparison.ignore.blank_lines && !expected.typed.empty() && !typed.empty();
  const std::span<const TypedLine> none;
  expected_ignored_ = ignored_bytes(expected.output, comparison.ignore, by_rows ? expected.typed : none);
  actual_ignored_ = ignored_bytes(actual, comparison.ignore, by_rows ? typed : none);
  const bool forgives_space = comparison.ignore.any_space();
  if (by_rows) {
    stricter_ = std::make_unique<Matcher>(expected, actual, comparison);
  } else if (comparison.tolerance && (forgives_space || !expected.holes.empty())) {
    stricter_ = std::make_unique<Matcher>(expected, actual, Comparison{.ignore = comparison.ignore});
  } else if (forgives_space && !expected.holes.empty()) {
    stricter_ = std::make_unique<Matcher>(
        expected, actual, Comparison{.ignore = {.letter_case = comparison.ignore.letter_case}});
  }
}

std::size_t Matcher::skip_actual(std::size_t at, std::size_t end) const {
  while (!actual_ignored_.empty() && at < end && actual_ignored_[at]) ++at;
  return at;
}

// Past one character or number that both sides have.
std::optional<Position> Matcher::step(Position at, Position to) const {
  const std::string_view wanted =
      std::string_view(expected_.output).substr(at.expected, to.expected - at.expected);
  const std::string_view got = actual_.substr(at.actual, to.actual - at.actual);
  if (got.empty()) return std::nullopt;
  const char before = at.expected == 0 ? ' ' : expected_.output[at.expected - 1];
  if (comparison_.tolerance && !is_alphanumeric(before) && before != '.') {
    const std::size_t length = number_length(wanted);
    // In "0.{{\d+}}" the pattern holds the rest of the number.
    const std::string_view next = std::string_view(expected_.output).substr(to.expected);
    const bool is_partial =
        one_of(wanted.substr(length), {"", "."}) && (next.starts_with("{{\\d") || next.starts_with("{{[0-9"));
    if (length > 0 && !is_partial) {
      const std::size_t got_length = number_length(got);
      if (!within(wanted.substr(0, length), got.substr(0, got_length), *comparison_.tolerance))
        return std::nullopt;
      return Position{at.expected + length, at.actual + got_length};
    }
  }
  if (comparison_.ignore.letter_case) {
    const Character ours = character_at(wanted, 0);
    const Character theirs = character_at(got, 0);
    if (fold_case(ours.code) == fold_case(theirs.code))
      return Position{at.expected + ours.size, at.actual + theirs.size};
  }
  if (wanted[0] == got[0] || (comparison_.ignore.space_amount && is_space(wanted[0]) && is_space(got[0]))) {
    return Position{at.expected + 1, at.actual + 1};
  }
  return std::nullopt;
}

// Along expected text without holes, as far as the two agree.
Position Matcher::advance(Position at, Position to) const {
  const std::string_view wanted = expected_.output;
  if (expected_ignored_.empty() && actual_ignored_.empty() && !comparison_.tolerance &&
      !comparison_.ignore.letter_case) {
    const std::string_view left = wanted.substr(at.expected, to.expected - at.expected);
    const auto same = static_cast<std::size_t>(
        std::ranges::mismatch(left, actual_.substr(at.actual, to.actual - at.actual)).in1 - left.begin());
    return {at.expected + same, at.actual + same};
  }
  for (;;) {
    while (!expected_ignored_.empty() && at.expected < to.expected && expected_ignored_[at.expected])
      ++at.expected;
    if (at.expected == to.expected) return at;
    // A space before a hole that matches nothing is trailing on one side only.
    const bool before_hole = at.expected + 1 == to.expected && wanted.substr(to.expected).starts_with("{{");
    if (!before_hole || !step(at, to)) at.actual = skip_actual(at.actual, to.actual);
    const auto next = step(at, to);
    if (!next) return at;
    at = *next;
  }
}

// Tries each end of the hole, with the literal text after it. That text is the cheaper test, so it goes
// first.
void Matcher::cross_hole(const RE2& pattern, Position start, Position literal_end, bool last,
                         Search& search) const {
  // To \b and ^, the text starts with the hole: what came before may be a prompt, on another row.
  const re2::StringPiece text(actual_.data() + start.actual, actual_.size() - start.actual);
  re2::StringPiece longest;
  if (!pattern.Match(text, 0, literal_end.actual - start.actual, RE2::ANCHOR_START, &longest, 1)) return;
  for (std::size_t size = longest.size() + 1; size-- > 0;) {
    const std::size_t end = start.actual + size;
    Position reached = advance({start.expected, end}, literal_end);
    bool whole = reached.expected == literal_end.expected;
    if (whole && last) {
      reached.actual = skip_actual(reached.actual, literal_end.actual);
      whole = reached.actual == literal_end.actual;
    }
    if (whole ? search.offsets.contains(reached.actual) : !search.would_improve(reached)) continue;
    if (size < longest.size() && !pattern.Match(text, 0, size, RE2::ANCHOR_BOTH, nullptr, 0)) continue;
    search.reach(reached);
    if (whole) search.offsets.insert(reached.actual);
    if (whole && last) return;
  }
}

void Matcher::walk(Position from, Position to, bool to_the_end, Search& search) const {
  const auto& holes = expected_.holes;
  auto hole = std::ranges::lower_bound(holes, from.expected, {}, &Hole::offset);
  const auto is_ahead = [&] { return hole != holes.end() && hole->offset < to.expected; };
  const auto literal_end = [&] { return Position{is_ahead() ? hole->offset : to.expected, to.actual}; };
  search.furthest = advance(from, literal_end());
  if (search.furthest.expected == literal_end().expected) search.offsets.insert(search.furthest.actual);
  while (is_ahead() && !search.offsets.empty()) {
    // Holes that touch are one pattern.
    std::string pattern;
    std::size_t after = hole->offset;
    for (; is_ahead() && hole->offset == after; ++hole) {
      pattern.append("(?:").append(without_end_anchor(expected_.pattern(*hole))).append(")");
      after += hole->size;
    }
    const bool last = to_the_end && !is_ahead();
    const bool ascii_pattern =
        std::ranges::all_of(pattern, is_ascii) && !contains(pattern, "\\p") && !contains(pattern, "\\x{");
    for (const std::size_t offset : std::exchange(search.offsets, {})) {
      // In UTF-8 mode not even "." matches an invalid byte.
      const std::string_view line = actual_.substr(offset, 1024);
      const auto invalid = first_invalid_utf8(line);
      const bool as_bytes = ascii_pattern && invalid && (line.size() < 1024 || *invalid < 1020);
      const RE2& regex = compiled(pattern, comparison_.ignore.letter_case, as_bytes);
      for (const std::size_t start : std::set{offset, skip_actual(offset, to.actual)}) {
        cross_hole(regex, {std::min(after, to.expected), start}, literal_end(), last, search);
      }
      if (last && !search.offsets.empty()) return;
    }
  }
}

std::optional<Position> Matcher::mismatch(Position from, Position to) const {
  Search search;
  walk(from, to, true, search);
  for (const std::size_t offset : search.offsets) {
    const Position reached{to.expected, skip_actual(offset, to.actual)};
    if (reached.actual == to.actual) return std::nullopt;
    search.reach(reached);
  }
  if (stricter_ && !stricter_->mismatch(from, to)) return std::nullopt;
  return search.furthest;
}

std::vector<std::size_t> Matcher::counterparts(Position from, std::size_t expected_end) const {
  Search search;
  walk(from, {expected_end, actual_.size()}, false, search);
  return {search.offsets.begin(), search.offsets.end()};
}

}  // namespace grader
