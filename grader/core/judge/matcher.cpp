#include "judge/matcher.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <set>
#include <utility>

#include "judge/cosmetic.hpp"
#include "judge/meaning.hpp"
#include "text/regex.hpp"
#include "text/strings.hpp"
#include "text/unicode.hpp"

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
  // Of each run of space, one that is not forgiven for another reason stands for it all.
  bool kept_one = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_space(text[i]) && (ignore.spacing || (ignore.space_amount && kept_one))) ignored[i] = true;
    kept_one = is_space(text[i]) && (kept_one || !ignored[i]);
  }
  if (ignore.outer_space || ignore.space_amount) {
    constexpr std::string_view spaces = " \t\n\v\f\r";
    mark(0, text.find_first_not_of(spaces));
    mark(text.find_last_not_of(spaces) + 1, text.size());
  }
  return ignored;
}

std::string plain_integer(std::string_view number) {
  const std::string digits(number.substr(std::min(number.find_first_not_of("+-0"), number.size())));
  return number.starts_with('-') && !digits.empty() ? "-" + digits : digits;
}

bool within(std::string_view expected, std::string_view actual, const Tolerance& tolerance) {
  if (expected == actual) return true;
  const auto is_whole = [](std::string_view number) {
    return number.find_first_of(".eE") == std::string_view::npos;
  };
  const auto value = [](std::string_view number) {
    return std::strtod(std::string(number).c_str(), nullptr);
  };
  // The zeros of "12:05" and "1,050" are part of what is asked for.
  const bool padded = expected.size() > 1 && expected[0] == '0' && is_digit(expected[1]);
  if (actual.empty() ||
      (padded && expected.substr(0, expected.find('.')).size() != actual.substr(0, actual.find('.')).size()))
    return false;
  const double wanted = value(expected);
  const double allowed = std::max(tolerance.absolute, tolerance.relative * std::fabs(wanted));
  const bool both_whole = is_whole(expected) && is_whole(actual);
  // By their digits, since a double holds only the first 15.
  if ((tolerance.exact_integers && is_whole(expected)) || (both_whole && allowed < 1))
    return both_whole && plain_integer(expected) == plain_integer(actual);
  // The slack is for decimal fractions, which binary cannot hold: 1.1 is within 0.1 of 1.
  const double slack =
      allowed * 1e-9 + (allowed > 0 ? std::fabs(wanted) * std::numeric_limits<double>::epsilon() : 0);
  const double difference = std::fabs(wanted - value(actual));
  return std::isfinite(difference) && difference <= allowed + slack;
}

// A hole ends where its pattern does, which need not be the end of the output.
std::string_view without_end_anchor(std::string_view pattern) {
  if (!pattern.ends_with('$')) return pattern;
  const std::string_view before = pattern.substr(0, pattern.size() - 1);
  const std::size_t backslashes = before.size() - (before.find_last_not_of('\\') + 1);
  return backslashes % 2 == 0 ? before : pattern;
}

}  // namespace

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
                 std::span<const TypedLine> typed, Strictness strictness)
    : expected_(expected), actual_(actual), waits_(typed), comparison_(comparison), strictness_(strictness) {
  const bool by_rows = comparison.ignore.blank_lines && !expected.typed.empty() && !typed.empty();
  const std::span<const TypedLine> none;
  expected_ignored_ = ignored_bytes(expected.output, comparison.ignore, by_rows ? expected.typed : none);
  actual_ignored_ = ignored_bytes(actual, comparison.ignore, by_rows ? typed : none);
  const bool forgives_space = comparison.ignore.any_space();
  if (strictness != Strictness::exact) {
    pass_over_cosmetic_bytes(typed);
    stricter_ = std::make_shared<Matcher>(expected, actual, comparison, typed, Strictness::exact);
    // One that forgives no spelling passes over the same bytes.
    const auto as_spelt = std::make_shared<Matcher>(*this);
    as_spelt->strictness_ = Strictness::cosmetic_as_spelt;
    if (strictness == Strictness::cosmetic) stricter_ = as_spelt;
  } else if (by_rows) {
    forgive_less(comparison);
  } else if (comparison.tolerance && (forgives_space || !expected.holes.empty())) {
    forgive_less({.ignore = comparison.ignore});
  } else if (forgives_space && !expected.holes.empty()) {
    forgive_less({.ignore = {.letter_case = comparison.ignore.letter_case}});
  }
}

// Rows no longer tell blank lines, but they still end replies.
void Matcher::forgive_less(const Comparison& comparison) {
  stricter_ = std::make_shared<Matcher>(expected_, actual_, comparison);
  for (Matcher* each = stricter_.get(); each != nullptr; each = each->stricter_.get()) each->waits_ = waits_;
}

void Matcher::pass_over_cosmetic_bytes(std::span<const TypedLine> typed) {
  const auto add = [](std::vector<bool>& ignored, std::vector<bool> cosmetic) {
    for (std::size_t i = 0; i < ignored.size(); ++i) cosmetic[i] = cosmetic[i] || ignored[i];
    ignored = std::move(cosmetic);
  };
  // A pattern stands for words, whatever it is written with.
  std::string wanted = expected_.output;
  for (const Hole& hole : expected_.holes) {
    for (std::size_t i = 0; i < hole.size; ++i) wanted[hole.offset + i] = "abc"[i % 3];
  }
  add(expected_ignored_, cosmetic_bytes(wanted, expected_.typed));
  add(actual_ignored_,
      cosmetic_bytes(actual_, expected_.typed.empty() ? std::span<const TypedLine>() : typed));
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
  if (strictness_ != Strictness::exact) {
    auto taken = strictness_ == Strictness::cosmetic && !is_letter(before)
                     ? misspelt_start(wanted, got, expected_.output)
                     : std::nullopt;
    if (!taken) taken = alike_start(wanted, got);
    if (taken) return Position{at.expected + taken->expected, at.actual + taken->actual};
    // Before a hole, the number may go on in the pattern.
    if (is_digit(wanted[0]) &&
        (to.expected == expected_.output.size() || !std::ranges::all_of(wanted, is_digit)))
      return std::nullopt;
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
      !comparison_.ignore.letter_case && strictness_ == Strictness::exact) {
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

void Matcher::cross_reply(const Hole& hole, Position literal_end, Search& search) const {
  const std::size_t end = std::min(end_of_reply(hole), literal_end.actual);
  for (const std::size_t start : std::exchange(search.offsets, {})) {
    if (start > end || check_reply(hole.reply.value_or(Reply{}), actual_.substr(start, end - start)))
      continue;
    const Position reached =
        advance({std::min(hole.offset + hole.size, literal_end.expected), end}, literal_end);
    search.reach(reached);
    if (reached.expected == literal_end.expected) search.offsets.insert(reached.actual);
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
    if (hole->reply) {
      const Hole& reply = *hole++;
      cross_reply(reply, literal_end(), search);
      continue;
    }
    // Holes that touch are one pattern.
    std::string pattern;
    std::size_t after = hole->offset;
    for (; is_ahead() && hole->offset == after && !hole->reply; ++hole) {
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
      const RE2& regex = regex_for(
          pattern, {.ignore_case = comparison_.ignore.letter_case, .bytes = as_bytes, .longest = true});
      std::set starts{offset, skip_actual(offset, to.actual)};
      // Some of the punctuation that is passed over may be the pattern's.
      constexpr std::size_t most_starts = 16;
      for (std::size_t start = offset;
           strictness_ != Strictness::exact && start < std::min(*starts.rbegin(), offset + most_starts);
           ++start)
        starts.insert(start);
      for (const std::size_t start : starts) {
        cross_hole(regex, {std::min(after, to.expected), start}, literal_end(), last, search);
      }
      if (last && !search.offsets.empty()) return;
    }
  }
}

std::optional<Position> Matcher::own_mismatch(Position from, Position to) const {
  Search search;
  walk(from, to, true, search);
  for (const std::size_t offset : search.offsets) {
    const Position reached{to.expected, skip_actual(offset, to.actual)};
    if (reached.actual == to.actual) return std::nullopt;
    search.reach(reached);
  }
  return search.furthest;
}

std::optional<Position> Matcher::mismatch(Position from, Position to) const {
  const auto at = own_mismatch(from, to);
  return at && stricter_ && !stricter_->mismatch(from, to) ? std::nullopt : at;
}

std::pair<Position, Position> Matcher::passed_over_around(Position at) const {
  const auto is_set = [](const std::vector<bool>& marks, std::size_t index) {
    return index < marks.size() && marks[index];
  };
  Position start = at;
  // Up to a mismatch the two are the same, so they go back in step.
  while (is_set(expected_ignored_, start.expected - 1) && is_set(actual_ignored_, start.actual - 1))
    start = {start.expected - 1, start.actual - 1};
  while (is_set(expected_ignored_, at.expected)) ++at.expected;
  return {start, {at.expected, skip_actual(at.actual, actual_.size())}};
}

std::vector<Position> Matcher::dead_ends() const {
  std::vector<Position> ends = stricter_ ? stricter_->dead_ends() : std::vector<Position>{};
  ends.push_back(own_mismatch({}, end()).value_or(end()));
  return ends;
}

std::vector<std::size_t> Matcher::counterparts(Position from, std::size_t expected_end) const {
  Search search;
  walk(from, {expected_end, actual_.size()}, false, search);
  return {search.offsets.begin(), search.offsets.end()};
}

}  // namespace grader
