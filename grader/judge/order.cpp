#include "judge/order.hpp"

#include <fmt/format.h>

#include "judge/rows.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

Fault order_fault(const Expectation& expected, const Transcript& actual, std::size_t index, bool early) {
  const TypedLine& wanted = expected.typed[index];
  const bool asked = index < actual.typed.size();
  const Position at{wanted.offset, asked ? actual.typed[index].offset : actual.output.size()};
  const Rows rows(expected.output, expected.typed);
  const std::string_view prompt = wanted.offset == 0 ? "" : trim(rows.row(wanted.offset - 1));
  Fault fault = plain_fault(
      Fault::Kind::order, at, "reading before prompting",
      fmt::format("Your program reads input before it has shown {}; print (and flush) first, then read.",
                  in_quotes(prompt)));
  if (!asked) {
    fault.title = "input that is never read";
    fault.message = fmt::format("Your program never reads the line {}, which is typed after {}.",
                                in_quotes(wanted.text), in_quotes(prompt));
  } else if (!early) {
    fault.title = "printing before reading";
    fault.message = fmt::format("Your program goes on printing after {}, where it should wait for input.",
                                in_quotes(prompt));
  }
  fault.cause = Cause::order;
  fault.typed_line = index;
  if (asked && at.actual < actual.output.size()) fault.blamed = early ? at.actual : at.actual - 1;
  if (!asked && wanted.offset > 0 && wanted.offset <= actual.output.size()) fault.blamed = wanted.offset - 1;
  fault.signature = fault.title + shape_of(prompt);
  return fault;
}

// A pattern that follows a prompt also takes in whatever is too much at the end of that prompt. That is a
// fault of the prompt's text, not of the order.
std::optional<Fault> overlong_prompt(const Case& wanted, const Transcript& actual, Position wait) {
  const auto& holes = wanted.expected.holes;
  const auto hole = std::ranges::find(holes, wait.expected, &Hole::offset);
  if (hole == holes.end() || wait.actual == actual.output.size()) return std::nullopt;
  const Expectation prompt{
      wanted.expected.output.substr(0, wait.expected), {holes.begin(), hole}, wanted.expected.typed};
  const Transcript printed{.output = actual.output.substr(0, wait.actual), .typed = actual.typed};
  const auto faults = diagnose(prompt, printed, Matcher(prompt, printed.output, wanted.comparison)).faults;
  return faults.empty() ? std::nullopt : std::optional(faults.front());
}

}  // namespace

std::optional<Fault> check_order(const Case& wanted, const Transcript& actual, const Matcher& matcher) {
  if (!wanted.comparison.order) return std::nullopt;
  const auto& lines = wanted.expected.typed;
  Position from;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i >= actual.typed.size()) {
      // A program that never waits where we can see may have taken its input all the same.
      const bool unseen = !actual.typed.empty() && !actual.typed.back().seen_waiting;
      return unseen ? std::nullopt : std::optional(order_fault(wanted.expected, actual, i, false));
    }
    if (!actual.typed[i].seen_waiting) continue;
    const Position to{lines[i].offset, std::max(from.actual, actual.typed[i].offset)};
    if (const auto at = matcher.mismatch(from, to)) {
      const bool early = at->expected < to.expected;
      const auto in_prompt = early ? std::nullopt : overlong_prompt(wanted, actual, to);
      return in_prompt ? *in_prompt : order_fault(wanted.expected, actual, i, early);
    }
    from = to;
  }
  return std::nullopt;
}

std::optional<Fault> check_order_roughly(const Case& wanted, const Transcript& actual, const Matcher& matcher,
                                         const Diagnosis& diagnosis) {
  if (!wanted.comparison.order) return std::nullopt;
  constexpr std::size_t near = 6;
  const auto& lines = wanted.expected.typed;
  Position from;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i >= actual.typed.size()) return order_fault(wanted.expected, actual, i, false);
    const auto after =
        std::ranges::upper_bound(diagnosis.agreements, lines[i].offset, {}, &Position::expected);
    from = std::max(from, *std::prev(after));
    const auto places = matcher.counterparts(from, lines[i].offset);
    if (places.empty() || !actual.typed[i].seen_waiting) continue;
    const std::size_t asked = actual.typed[i].offset;
    const bool early = asked + near < places.front();
    if (early || asked > places.back() + near) return order_fault(wanted.expected, actual, i, early);
    from = {lines[i].offset, places.front()};
  }
  return std::nullopt;
}

std::optional<Fault> check_order_before(const Case& wanted, const Transcript& actual, const Matcher& matcher,
                                        const Fault& first) {
  // A prompt that is left out, or printed twice, moves a read too, and is the better explanation.
  const bool moves_a_read =
      first.recovered && (first.cause == Cause::missing_output || first.cause == Cause::extra_output);
  if (is_cosmetic(first.cause) || !wanted.comparison.order || !wanted.expected.holes.empty() ||
      !std::ranges::all_of(actual.typed, &TypedLine::seen_waiting))
    return std::nullopt;
  const auto& lines = wanted.expected.typed;
  // Text that is merely too much at the end of a prompt also delays the read.
  const bool went_astray = !first.recovered || first.cause == Cause::other;
  const std::size_t row = Rows(actual.output, actual.typed).start(first.at.actual);
  Position from;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::size_t asked = i < actual.typed.size() ? actual.typed[i].offset : SIZE_MAX;
    const bool was_due =
        lines[i].offset < first.at.expected ||
        (lines[i].offset == first.at.expected && went_astray && first.at.actual < actual.output.size());
    const bool reads_again =
        went_astray && i > 0 && asked == first.at.actual && asked == actual.typed[i - 1].offset;
    if ((!was_due && asked >= first.at.actual && !reads_again) ||
        (moves_a_read && asked >= row && asked <= first.at.actual))
      break;
    if (asked > first.at.actual) {
      Fault fault = order_fault(wanted.expected, actual, i, false);
      const auto due = matcher.counterparts(from, lines[i].offset);
      if (!due.empty() && due.front() > 0) fault.blamed = due.front() - 1;
      return fault;
    }
    const Position to{lines[i].offset, asked};
    if (const auto at = matcher.mismatch(from, to)) {
      Fault fault = order_fault(wanted.expected, actual, i, at->expected < to.expected);
      if (i > 0 && asked == actual.typed[i - 1].offset && at->expected < to.expected) {
        fault.is_surplus_read = true;
        fault.signature = fault.title = "a read too many";
        fault.message = fmt::format(
            "Your program reads another line straight after {}, without printing anything in between.",
            in_quotes(lines[i - 1].text));
      }
      return fault;
    }
    from = to;
  }
  return std::nullopt;
}

}  // namespace grader
