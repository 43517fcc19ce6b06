#include "judge/judge.hpp"

#include <array>
#include <variant>

#include "judge/compared.hpp"
#include "judge/cosmetic.hpp"
#include "judge/order.hpp"
#include "judge/values.hpp"

namespace grader {
namespace {

Verdict verdict_for(const Ending& bad_ending) {
  const auto* stopped = std::get_if<Stopped>(&bad_ending);
  if (stopped == nullptr) return Verdict::crash;
  switch (*stopped) {
    case Stopped::cpu_time:
    case Stopped::wall_time: return Verdict::time_limit;
    case Stopped::memory: return Verdict::memory_limit;
    case Stopped::output:
    case Stopped::file_size: return Verdict::output_limit;
    case Stopped::processes: return Verdict::crash;
    default: return Verdict::wrong_output;
  }
}

bool dialogue_matches(const Case& wanted, const Transcript& actual, Strictness strictness) {
  if (wanted.is_played()) return actual.ruling && actual.ruling->kind == Ruling::Kind::pass;
  if (ended_too_soon(wanted, actual)) return false;
  if (wanted.is_loose()) return compared(wanted, actual).matches(strictness);
  const Matcher matcher(wanted.expected, actual.output, wanted.comparison, actual.typed, strictness);
  return !matcher.mismatch() && !check_order(wanted, actual, matcher);
}

bool files_match(const Case& wanted, const Transcript& actual) {
  return std::ranges::all_of(wanted.expected_files, [&](const auto& file) {
    const auto written = actual.files.find(file.first);
    return written != actual.files.end() &&
           compared_file(wanted, file.second, written->second).matches(Strictness::exact);
  });
}

// A type may be named without its namespace or package.
bool raised_as_expected(const Case& wanted, const Transcript& actual) {
  const auto is_it = [&](const std::string& type) {
    return type.substr(type.find_last_of(":.") + 1) ==
           wanted.raises.substr(wanted.raises.find_last_of(":.") + 1);
  };
  return !wanted.raises.empty() && actual.uncaught && !std::holds_alternative<Stopped>(actual.ending) &&
         (is_it(actual.uncaught->type) || std::ranges::any_of(actual.uncaught->base_types, is_it));
}

bool status_matches(const Case& wanted, const Transcript& actual) {
  return !wanted.raises.empty() || actual.left_waiting || wanted.accepts_status_of(actual);
}

std::size_t before_open_character(std::string_view text) {
  std::size_t at = text.size();
  while (at > 0 && text.size() - at < 3 && (static_cast<unsigned char>(text[at - 1]) & 0xC0U) == 0x80U) --at;
  return at > 0 && !is_ascii(text[at - 1]) ? at - 1 : text.size();
}

// Where the last word or number starts, with the marks and spaces before it: more output may change any of
// that.
std::size_t start_of_open_token(std::string_view text) {
  std::size_t at = text.find_last_not_of("0123456789+-.eE") + 1;
  const auto step_back = [&](std::size_t most, auto is_open) {
    for (const std::size_t end = at; at > 0 && end - at < most && is_open(text[at - 1]);) --at;
  };
  step_back(2 * longest_spelt_word, [](char c) { return is_letter(c) || !is_ascii(c); });
  step_back(longest_spelt_word, [](char c) { return !is_alphanumeric(c) && c != '\n'; });
  step_back(SIZE_MAX, is_space);
  return at;
}

// Whether all that is expected has come, and then many words. Nothing that follows changes that, so a flood
// is judged by its start.
bool has_overrun(const Case& wanted, const Transcript& so_far) {
  constexpr std::ptrdiff_t many_letters = 256;
  const Expectation& expected = wanted.expected;
  const std::string_view start =
      std::string_view(so_far.output).substr(0, 2 * expected.output.size() + 4 * kilobyte);
  if (!expected.holes.empty() || start.size() < expected.output.size() + 4 * kilobyte) return false;
  std::vector<TypedLine> typed = so_far.typed;
  std::erase_if(typed, [&](const TypedLine& line) { return line.offset > start.size(); });
  return std::ranges::any_of(std::array{Strictness::exact, Strictness::cosmetic}, [&](Strictness strictness) {
    const auto end = Matcher(expected, start, wanted.comparison, typed, strictness).mismatch();
    return end && end->expected == expected.output.size() &&
           std::ranges::count_if(start.substr(end->actual), is_alphanumeric) > many_letters;
  });
}

// Only with ignored prompts does anything have to come at a certain place.
bool can_still_earn_loosely(Case wanted, Transcript so_far) {
  Ignore& ignore = wanted.comparison.ignore;
  if (wanted.form == Case::Form::texts || ignore.line_order || ignore.output) return true;
  ignore.prompts = false;
  if (!std::ranges::all_of(so_far.typed, &TypedLine::seen_waiting) || can_still_earn(wanted, so_far))
    return true;
  // The line that is being printed may turn out to be a prompt.
  so_far.left_waiting = true;
  so_far = prompts_in(so_far, wanted).rest_of(so_far);
  wanted.expected =
      prompts_in(wanted.expected, wanted.ends != Case::Ends::by_itself).rest_of(wanted.expected);
  return can_still_earn(wanted, so_far);
}

}  // namespace

bool ended_badly(const Case& wanted, const Transcript& actual) {
  const bool is_allowed = wanted.may_raise || (wanted.exit_code && actual.exited_with(*wanted.exit_code));
  return !actual.left_waiting && !raised_as_expected(wanted, actual) &&
         (!actual.exited() || (actual.uncaught && !is_allowed));
}

bool ended_too_soon(const Case& wanted, const Transcript& actual) {
  return wanted.ends == Case::Ends::waiting && !actual.left_waiting;
}

bool result_matches(const Case& wanted, const Transcript& actual) {
  if (actual.failed_check) return false;
  if (!wanted.raises.empty()) return raised_as_expected(wanted, actual);
  if (actual.cut_short && !wanted.may_exit && wanted.exit_code.value_or(0) == 0) return false;
  return !wanted.returns || actual.own_equality == OwnEquality::yes ||
         (actual.returned &&
          same_value(parse_value(*wanted.returns), parse_value(*actual.returned), wanted.comparison));
}

bool passes(const Case& wanted, const Transcript& actual) {
  return !actual.unfit && !ended_badly(wanted, actual) && result_matches(wanted, actual) &&
         status_matches(wanted, actual) && dialogue_matches(wanted, actual, Strictness::exact) &&
         files_match(wanted, actual);
}

bool passes_by_doing_nothing(const Case& wanted) { return !wanted.snippet && passes(wanted, {}); }

Outcome judge(const Case& wanted, const Transcript& actual) {
  if (actual.unfit || (actual.ruling && actual.ruling->kind == Ruling::Kind::review))
    return {Verdict::not_run};
  if (ended_badly(wanted, actual)) return {verdict_for(actual.ending)};
  if (!files_match(wanted, actual) || !result_matches(wanted, actual)) return {Verdict::wrong_output};
  if (dialogue_matches(wanted, actual, Strictness::exact))
    return {status_matches(wanted, actual) ? Verdict::pass : Verdict::wrong_exit};
  return {Verdict::wrong_output,
          status_matches(wanted, actual) && dialogue_matches(wanted, actual, Strictness::cosmetic)};
}

bool has_printed_all(const Case& wanted, const Transcript& so_far) {
  // Where anything more may follow, there is no telling.
  if (wanted.is_loose())
    return wanted.form != Case::Form::texts && !wanted.comparison.ignore.output &&
           compared(wanted, so_far).matches(Strictness::cosmetic);
  return !has_overrun(wanted, so_far) &&
         !Matcher(wanted.expected, so_far.output, wanted.comparison, so_far.typed, Strictness::cosmetic)
              .mismatch();
}

bool can_still_earn(const Case& wanted, const Transcript& so_far) {
  if (wanted.is_loose()) return can_still_earn_loosely(wanted, so_far);
  if (has_overrun(wanted, so_far)) return true;
  const Expectation& expected = wanted.expected;
  // The last character may be half written.
  const std::string_view output =
      std::string_view(so_far.output).substr(0, before_open_character(so_far.output));
  // Some ways of comparing apply only once a line has been typed, as one still may be.
  std::vector<TypedLine> typed = so_far.typed;
  if (typed.empty()) typed.push_back({.offset = output.size() + 1});
  const std::size_t settled = start_of_open_token(output);
  const std::size_t laid_out =
      start_of_open_drawing(output, expected.typed.empty() ? expected.typed : so_far.typed);
  const auto is_final = [&](Position end) {
    // A pattern may yet match what follows. Output beyond all that is expected is left to the output limit.
    if (end.actual >= settled || end.expected == expected.output.size() ||
        (!expected.holes.empty() && expected.holes.front().offset <= end.expected))
      return false;
    return end.actual < laid_out ||
           (is_alphanumeric(output[end.actual]) && is_alphanumeric(expected.output[end.expected]));
  };
  return !std::ranges::all_of(
      Matcher(expected, output, wanted.comparison, typed, Strictness::cosmetic).dead_ends(), is_final);
}

}  // namespace grader
