#include "explain/misorder.hpp"

#include "explain/diagnosis.hpp"
#include "judge/rows.hpp"

namespace grader {
namespace {

Fault order_fault(const Expectation& expected, const Transcript& actual, std::size_t index, bool early) {
  using How = Misorder::How;
  const TypedLine& wanted = expected.typed[index];
  const bool asked = index < actual.typed.size();
  const Position at{wanted.offset, asked ? actual.typed[index].offset : actual.output.size()};
  const std::string prompt(
      wanted.offset == 0 ? "" : trim(Rows(expected.output, expected.typed).row(wanted.offset - 1)));
  const How how = !asked ? How::never : early ? How::early : How::late;
  Fault fault{.kind = Fault::Kind::order,
              .cause = Cause::order,
              .what = Misorder{how, index, prompt, wanted.text},
              .likeness = {Likeness::Family::order, static_cast<int>(how), {shape_of(prompt)}},
              .at = at};
  if (asked && at.actual < actual.output.size() && (early || at.actual > 0))
    fault.blamed = early ? at.actual : at.actual - 1;
  if (!asked && wanted.offset > 0 && wanted.offset <= actual.output.size()) fault.blamed = wanted.offset - 1;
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

Fault fault_from(const OrderBreak& broken, const Case& wanted, const Transcript& actual) {
  const std::size_t line = broken.line;
  if (broken.how == OrderBreak::How::late) {
    if (auto fault =
            overlong_prompt(wanted, actual, {wanted.expected.typed[line].offset, actual.typed[line].offset}))
      return std::move(*fault);
  }
  return order_fault(wanted.expected, actual, line, broken.how == OrderBreak::How::early);
}

std::optional<Fault> misread_before(const Fault& first, const Case& wanted, const Transcript& actual,
                                    const Matcher& matcher) {
  // A prompt that is left out, or printed twice, moves a read too, and is the better explanation.
  const bool moves_a_read =
      first.recovered && (first.cause == Cause::missing_output || first.cause == Cause::extra_output);
  if (is_slip(first.cause) || !wanted.comparison.order || !wanted.expected.holes.empty() ||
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
    const bool follows_a_read = i > 0 && i < actual.typed.size() && asked == actual.typed[i - 1].offset;
    const bool reads_again = went_astray && follows_a_read && asked == first.at.actual;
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
      const bool early = at->expected < to.expected;
      Fault fault = order_fault(wanted.expected, actual, i, early);
      if (early && follows_a_read) {
        fault.what = Misorder{.how = Misorder::How::surplus, .typed_line = i, .typed = lines[i - 1].text};
        fault.likeness = {Likeness::Family::surplus_read};
      }
      return fault;
    }
    from = to;
  }
  return std::nullopt;
}

}  // namespace grader
