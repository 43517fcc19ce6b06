#include "explain/diagnosis.hpp"

#include <iterator>
#include <set>
#include <tuple>

#include "explain/edits.hpp"
#include "explain/unasked.hpp"
#include "explain/wildcards.hpp"
#include "judge/meaning.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

constexpr int most_edits_in_a_row = 4;
constexpr std::size_t most_rows_skipped = 12;
constexpr std::size_t most_differences = 20'000;
constexpr std::size_t most_faults = 40;
constexpr std::size_t everything = SIZE_MAX;

std::size_t ink_in(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_space));
}

class Diagnostician {
 public:
  Diagnostician(const Expectation& expected, const Transcript& actual, const Matcher& matcher)
      : expectation_(expected),
        transcript_(actual),
        expected_(expected.output, expected.typed),
        actual_(actual.output, actual.typed),
        matcher_(matcher) {}

  [[nodiscard]] Diagnosis run() const {
    Diagnosis diagnosis;
    std::set<Likeness> seen;
    Position agreed;
    std::size_t taken_for_slips = 0;
    for (std::size_t count = 0; count < most_differences && diagnosis.faults.size() < most_faults; ++count) {
      auto at = matcher_.mismatch(agreed);
      if (!at) break;
      at = past_a_wildcard(expectation_, transcript_, matcher_, agreed, past_patterns_that_fit(*at));
      if (auto fault = failed_search(expectation_, transcript_, *at)) {
        diagnosis.faults.push_back(std::move(*fault));
        break;
      }
      if (const Hole* hole = hole_at(at->expected); hole != nullptr && hole->reply) {
        diagnosis.faults.push_back(fault_in_reply(*hole, *at));
        break;
      }
      const auto edit = explain(*at);
      Fault fault = edit ? fault_from(*edit, expected_, actual_, *at) : fault_in_the_rest(*at);
      fault.recovered = edit.has_value();
      diagnosis.cut_short = at->actual == actual_.text().size();
      if (seen.insert(fault.likeness).second || diagnosis.cut_short)
        diagnosis.faults.push_back(std::move(fault));
      if (!edit) break;
      agreed = edit->end;
      if (edit->cause == Cause::punctuation)
        taken_for_slips += ink_in(expected_.between(edit->start.expected, edit->end.expected));
    }
    // Enough small edits turn any text into any other, and explain nothing.
    if (diagnosis.faults.size() > most_edits_in_a_row &&
        2 * taken_for_slips > ink_in(expected_.between(0, agreed.expected)))
      return {{fault_in_the_rest(diagnosis.faults.front().at)}};
    return diagnosis;
  }

 private:
  [[nodiscard]] const Hole* hole_at(std::size_t offset) const {
    const auto next = std::ranges::upper_bound(expectation_.holes, offset, {}, &Hole::offset);
    if (next == expectation_.holes.begin()) return nullptr;
    const Hole& hole = *std::prev(next);
    return offset < hole.offset + hole.size ? &hole : nullptr;
  }

  // Patterns that touch are matched as one, though a line is typed between them.
  [[nodiscard]] Position past_patterns_that_fit(Position at) const {
    for (std::size_t line = expected_.typed_by(at.expected);
         hole_at(at.expected) != nullptr && line < std::min(expected_.typed().size(), actual_.typed().size());
         ++line) {
      const Position wait{expected_.typed()[line].offset, actual_.typed()[line].offset};
      const auto next =
          wait.actual < at.actual || matcher_.mismatch(at, wait) ? std::nullopt : matcher_.mismatch(wait);
      if (!next) break;
      at = *next;
      line = expected_.typed_by(at.expected) - 1;
    }
    return at;
  }

  // No edit may reach into a pattern, whose text is not output.
  [[nodiscard]] std::vector<Edit> edits_at(Position at) const {
    std::vector<Edit> edits = small_edits(expected_, actual_, at);
    std::erase_if(edits, [&](const Edit& edit) {
      const auto next = std::ranges::lower_bound(expectation_.holes, at.expected, {}, &Hole::offset);
      return (edit.end.expected > at.expected && hole_at(at.expected) != nullptr) ||
             (next != expectation_.holes.end() && next->offset < edit.end.expected) ||
             feeds_a_pattern_the_next_row(edit, at);
    });
    return edits;
  }

  // Where a value is missing, taking the newline out would make the row below stand in for it.
  [[nodiscard]] bool feeds_a_pattern_the_next_row(const Edit& edit, Position at) const {
    if (hole_at(at.expected) == nullptr || !contains(actual_.between(at.actual, edit.end.actual), "\n"))
      return false;
    const auto with_edit = matcher_.mismatch(edit.end);
    const auto without = matcher_.mismatch({expected_.end(at.expected), actual_.end(at.actual)});
    return with_edit && (!without || without->expected > with_edit->expected);
  }

  [[nodiscard]] bool in_step(Position at) const {
    return expected_.typed().empty() || expected_.typed_by(at.expected) == actual_.typed_by(at.actual);
  }

  // Where spacing is ignored, an expected newline is matched even there.
  [[nodiscard]] bool is_inside_a_row(std::size_t actual) const {
    return !trim(actual_.between(actual_.start(actual), actual)).empty() &&
           !trim(actual_.between(actual, actual_.end(actual))).empty();
  }

  // Whether the expected row that goes on at `from` is matched to its end, given this many further edits.
  [[nodiscard]] bool finishes_row(Position from, int edits, bool numbers) const {
    const auto stop = matcher_.mismatch(from);
    if (!stop) return true;
    const std::size_t row_end = expected_.end(from.expected);
    const bool open_ended = row_end == from.expected || expected_.text()[row_end - 1] != '\n';
    if (stop->expected > row_end ||
        (stop->expected == row_end && row_end > from.expected &&
         (open_ended ? actual_.is_boundary(stop->actual) : !is_inside_a_row(stop->actual))))
      return true;
    return edits > 0 && std::ranges::any_of(edits_at(*stop), [&](const Edit& edit) {
             return (numbers || is_slip(edit.cause)) && fits(edit, edits - 1, numbers);
           });
  }

  [[nodiscard]] bool fits(const Edit& edit, int further_edits, bool numbers) const {
    const auto ends_a_row = [](const Rows& side, std::size_t from, std::size_t to) {
      return contains(side.between(from, to), "\n") || side.waits_at(to);
    };
    const bool mid_row =
        actual_.start(edit.start.actual) != edit.start.actual || !expected_.is_boundary(edit.start.expected);
    if (mid_row && ends_a_row(expected_, edit.start.expected, edit.end.expected) &&
        ends_a_row(actual_, edit.start.actual, edit.end.actual))
      return true;
    return finishes_row(edit.end, further_edits, numbers);
  }

  // The simplest explanation wins: the one that needs the fewest further edits in its row.
  [[nodiscard]] std::optional<Edit> best_small_edit(Position at) const {
    const std::vector<Edit> edits = edits_at(at);
    for (int further = 0; further < most_edits_in_a_row; ++further) {
      for (const Edit& edit : edits) {
        if (fits(edit, further, true)) return edit;
      }
    }
    constexpr std::size_t convincing_run = 10;
    const auto found =
        std::ranges::find_if(edits, [&](const Edit& edit) { return run_after(edit) >= convincing_run; });
    return found == edits.end() ? std::nullopt : std::optional(*found);
  }

  // How much output agrees after an edit, looking past a few cosmetic slips.
  [[nodiscard]] std::size_t run_after(const Edit& edit, int slips = 0) const {
    const auto stop = matcher_.mismatch(edit.end);
    if (!stop) return everything;
    std::size_t further = 0;
    for (const Edit& next : slips > 0 ? edits_at(*stop) : std::vector<Edit>{}) {
      if (is_slip(next.cause) && fits(next, 1, false))
        further = std::max(further, run_after(next, slips - 1));
    }
    return further == everything ? everything : stop->actual - edit.end.actual + further;
  }

  // Back to where the row began, as far as both sides have the same text.
  [[nodiscard]] Position row_start(Position at) const {
    std::size_t back = at.actual - actual_.start(at.actual);
    if (back == 0 && !expected_.typed().empty()) return at;
    back = std::min(back, at.expected);
    const bool same = lower(expected_.between(at.expected - back, at.expected)) ==
                      lower(actual_.between(at.actual - back, at.actual));
    return same ? Position{at.expected - back, at.actual - back} : at;
  }

  [[nodiscard]] std::optional<Edit> best_whole_rows(Position at) const {
    const Position start = row_start(at);
    std::optional<Edit> best;
    std::size_t best_run = 0;
    const auto consider = [&](Cause cause, Position end) {
      const Edit edit{cause, start, end, true};
      if (end == start || !in_step(end) || !finishes_row(end, 2, false)) return;
      if (const std::size_t run = run_after(edit, 3); run > best_run)
        std::tie(best, best_run) = std::pair{edit, run};
    };
    if (actual_.start(start.actual) != start.actual ||
        (!expected_.typed().empty() && !expected_.is_boundary(start.expected)))
      return best;
    Position end = start;
    for (std::size_t count = 0; count < most_rows_skipped; ++count) {
      end = {expected_.end(end.expected), actual_.end(end.actual)};
      if (expected_.typed().empty() || actual_.typed_by(end.actual) == actual_.typed_by(start.actual))
        consider(Cause::extra_output, {start.expected, end.actual});
      consider(Cause::missing_output, {end.expected, start.actual});
    }
    return best;
  }

  // Words that only one side has, in a row that is otherwise right.
  [[nodiscard]] std::optional<Edit> extra_or_missing_words(Position at) const {
    const std::string_view wanted = expected_.text();
    const std::string_view got = actual_.text();
    const bool inside_a_word = is_alphanumeric(got[at.actual]) || is_alphanumeric(wanted[at.expected]);
    while (inside_a_word && at.expected > 0 && at.actual > 0 && is_alphanumeric(got[at.actual - 1]) &&
           got[at.actual - 1] == wanted[at.expected - 1]) {
      at = {at.expected - 1, at.actual - 1};
    }
    const auto between_words = [](std::string_view text, std::size_t offset) {
      return offset == text.size() || !is_alphanumeric(text[offset - 1]) || !is_alphanumeric(text[offset]) ||
             (is_digit(text[offset - 1]) && is_letter(text[offset]));
    };
    const std::size_t shortest_shared = std::clamp<std::size_t>(expected_.row(at.expected).size(), 2, 4);
    const std::size_t shared_before = at.actual - actual_.start(at.actual);
    const Position end{expected_.end(at.expected), actual_.end(at.actual)};
    for (std::size_t size = 1; at.actual + size < end.actual || at.expected + size < end.expected; ++size) {
      const Position extra{at.expected, at.actual + size};
      const Position missing{at.expected + size, at.actual};
      if (extra.actual < end.actual && between_words(got, extra.actual) &&
          shared_before + end.actual - extra.actual >= shortest_shared && finishes_row(extra, 0, false)) {
        return Edit{Cause::extra_output, at, extra};
      }
      if (missing.expected < end.expected && between_words(wanted, missing.expected) &&
          hole_at(missing.expected - 1) == nullptr &&
          shared_before + end.expected - missing.expected >= shortest_shared &&
          finishes_row(missing, 0, false)) {
        return Edit{Cause::missing_output, at, missing};
      }
    }
    return std::nullopt;
  }

  // A row that is simply different, after which the dialogue goes on as it should.
  [[nodiscard]] std::optional<Edit> different_row(Position at) const {
    const Edit edit = rows_at(at);
    if (edit.end.expected == at.expected || edit.end.actual == at.actual || hole_at(at.expected) != nullptr)
      return std::nullopt;
    return in_step(edit.end) && finishes_row(edit.end, 2, false) ? std::optional(edit) : std::nullopt;
  }

  [[nodiscard]] Edit rows_at(Position at) const {
    // A hole is not text that was due.
    if (at.expected > 0 && hole_at(at.expected - 1) != nullptr && hole_at(at.expected) == nullptr &&
        actual_.is_boundary(at.actual))
      return {Cause::other, at, {expected_.end(at.expected), actual_.end(at.actual)}};
    const Position start = expected_.typed().empty()
                               ? row_start(at)
                               : Position{expected_.start(at.expected), actual_.start(at.actual)};
    return {Cause::other, start, {expected_.end(at.expected), actual_.end(at.actual)}};
  }

  // Edits of one kind that nearly touch, such as both brackets of "(s)", are one mistake.
  [[nodiscard]] Edit joined_with_neighbours(Edit edit) const {
    for (int joined = 0; joined < most_edits_in_a_row && is_slip(edit.cause); ++joined) {
      const auto stop = matcher_.mismatch(edit.end);
      if (!stop || stop->actual > edit.end.actual + 3 ||
          stop->expected >= expected_.end(edit.start.expected) ||
          contains(actual_.between(edit.start.actual, stop->actual), "\n")) {
        break;
      }
      const auto next = best_small_edit(*stop);
      if (!next || next->cause != edit.cause || edit.cause == Cause::look_alike) break;
      edit.end = next->end;
    }
    return edit;
  }

  [[nodiscard]] std::optional<Edit> explain(Position at) const {
    const auto small = best_small_edit(at);
    const bool blank_row =
        small && small->cause == Cause::whitespace && actual_.start(at.actual) == at.actual;
    if (small && is_slip(small->cause) && !blank_row) return joined_with_neighbours(*small);
    const auto rows = best_whole_rows(at);
    if (small && (!rows || run_after(*small, 3) >= run_after(*rows, 3))) return small;
    if (rows) return rows;
    if (at.actual == actual_.text().size() || at.expected == expected_.text().size()) return std::nullopt;
    if (const auto words = expected_.is_boundary(row_start(at).expected)
                               ? words_before_an_answer(expected_, actual_, row_start(at))
                               : std::nullopt)
      return words;
    if (const auto words = extra_or_missing_words(at)) return words;
    return different_row(at);
  }

  [[nodiscard]] Fault fault_in_reply(const Hole& hole, Position at) const {
    const std::string_view reply =
        actual_.between(at.actual, std::max(at.actual, matcher_.end_of_reply(hole)));
    const std::string forbidden =
        check_reply(hole.reply.value_or(Reply{}), reply).value_or(Misreply{}).forbidden;
    const std::size_t start = std::min(reply.find_first_not_of(" \n"), reply.size());
    const std::size_t fault_at = forbidden.empty() ? std::string::npos : lower(reply).find(forbidden);
    at.actual += fault_at == std::string::npos ? start : fault_at;
    return {.what = PatternMiss{std::string(expectation_.inside(hole)), std::string(trim(reply)), true,
                                forbidden},
            .likeness = {Likeness::Family::pattern, 0, {shape_of(hole.written), shape_of(forbidden)}},
            .at = at,
            .blamed = start < reply.size() ? std::optional(at.actual) : std::nullopt};
  }

  [[nodiscard]] Fault fault_in_the_rest(Position at) const {
    const Position end = matcher_.end();
    if (at.expected == end.expected)
      return fault_from({Cause::extra_output, at, end, true}, expected_, actual_, at);
    if (at.actual == end.actual) {
      Fault fault = fault_from({Cause::missing_output, at, end, true}, expected_, actual_, at);

      const std::size_t next =
          std::min(expected_.text().find_first_not_of(" \t\r\n", at.expected), end.expected);
      fault.what = CutShort{std::string(trim(expected_.between(next, expected_.end(next)))), end.actual == 0};
      return fault;
    }
    Fault fault = fault_from(rows_at(at), expected_, actual_, at);
    if (const Hole* hole = hole_at(at.expected)) {
      const std::string pattern(expectation_.inside(*hole));
      fault.what = PatternMiss{pattern, std::string(trim(actual_.between(at.actual, actual_.end(at.actual)))),
                               !hole->written.empty()};
      fault.likeness = {Likeness::Family::pattern, 0, {pattern}};
    }
    return fault;
  }

  const Expectation& expectation_;
  const Transcript& transcript_;
  Rows expected_;
  Rows actual_;
  const Matcher& matcher_;
};

}  // namespace

Diagnosis diagnose(const Expectation& expected, const Transcript& actual, const Matcher& matcher) {
  return Diagnostician(expected, actual, matcher).run();
}

}  // namespace grader
