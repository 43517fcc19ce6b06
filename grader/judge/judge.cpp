#include "judge/judge.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstring>

#include "judge/order.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

std::string describe_signal(int signal) {
  switch (signal) {
    case SIGSEGV:
      return "it used memory that is not its own, as with a bad index or pointer, or endless recursion "
             "(SIGSEGV, a segmentation fault)";
    case SIGBUS: return "it used memory that is not its own (SIGBUS, a bus error)";
    case SIGFPE: return "it divided by zero, or took a remainder of zero (SIGFPE, an arithmetic error)";
    case SIGABRT: return "it aborted, as after an uncaught exception or a failed assertion (SIGABRT)";
    case SIGILL:
    case SIGTRAP:
      return "it ran into an illegal instruction, as when a function ends without returning its value";
    default: return fmt::format("it was ended by signal {} ({})", signal, ::strsignal(signal));
  }
}

std::pair<Verdict, std::string_view> classify(const Ending& ending) {
  const auto* stopped = std::get_if<Stopped>(&ending);
  if (stopped == nullptr) return {Verdict::crash, "a crash"};
  switch (*stopped) {
    case Stopped::cpu_time: return {Verdict::time_limit, "an endless or slow loop"};
    case Stopped::wall_time: return {Verdict::time_limit, "a wait that never ends"};
    case Stopped::memory: return {Verdict::memory_limit, "too much memory"};
    case Stopped::output: return {Verdict::output_limit, "too much output"};
    case Stopped::file_size: return {Verdict::output_limit, "files that are too large"};
    case Stopped::processes: return {Verdict::crash, "too many processes"};
    default: return {Verdict::wrong_output, "wrong output"};
  }
}

Divergence divergence_at(const Fault& fault, std::string_view expected, std::string_view actual,
                         Position at) {
  const auto line_around = [](std::string_view text, std::size_t offset) {
    constexpr std::size_t most_each_way = 1000;
    const std::size_t start =
        std::max(line_start(text, offset), character_start(text, offset - std::min(offset, most_each_way)));
    return shorten(text.substr(start, std::min(line_end(text, offset) + 1, text.size()) - start),
                   2 * most_each_way);
  };
  const std::size_t start = line_start(actual, at.actual);
  return {.offset = at.actual,
          .line = line_number(actual, at.actual),
          .column = 1 + static_cast<int>(count_characters(actual.substr(
                            start, std::max(start, character_start(actual, at.actual)) - start))),
          .expected = line_around(expected, at.expected),
          .actual = line_around(actual, at.actual),
          .cause = fault.cause,
          .message = fault.message,
          .file = {}};
}

// Python and Java end with a message and a status where C++ would crash.
void blame_error(const Transcript& actual, Fault& early_end) {
  const Strings lines = lines_of(trim(actual.errors));
  if (lines.empty()) return;
  const std::string& message = lines.front().starts_with("Traceback") ? lines.back() : lines.front();
  early_end.title = "an error that ends the program";
  early_end.message = fmt::format("Your program ended too soon, with the error {}.", in_quotes(message, 160));
  early_end.signature = shape_of(message.substr(0, message.find(':')));
}

void judge_output(const Case& wanted, const Transcript& actual, Judgement& judgement) {
  const Matcher matcher(wanted.expected, actual.output, wanted.comparison, actual.typed);
  const bool exited = std::holds_alternative<Exited>(actual.ending);
  Diagnosis diagnosis = diagnose(wanted.expected, actual, matcher);
  if (diagnosis.faults.empty()) {
    const auto fault = exited ? check_order(wanted, actual, matcher) : std::nullopt;
    if (!fault) return;
    // The outputs match, so the dialogues part where the first of them waits.
    const auto due = matcher.counterparts({}, fault->at.expected);
    const std::size_t offset = std::min(fault->at.actual, due.empty() ? fault->at.actual : due.front());
    judgement.divergence = divergence_at(*fault, wanted.expected.output, actual.output,
                                         {fault->at.expected - (fault->at.expected > 0 ? 1 : 0), offset});
    judgement.faults.push_back(*fault);
    return;
  }
  if (diagnosis.cut_short && exited && !actual.exited_with(0)) blame_error(actual, diagnosis.faults.back());
  const Fault& first = diagnosis.faults.front();
  const auto misread = check_order_before(wanted, actual, matcher, first);
  judgement.divergence =
      divergence_at(misread.value_or(first), wanted.expected.output, actual.output, first.at);
  if (misread) {
    judgement.faults.push_back(*misread);
    return;
  }
  if (diagnosis.cut_short && !exited) diagnosis.faults.pop_back();
  judgement.only_cosmetic =
      exited && diagnosis.reached_the_end &&
      std::ranges::all_of(diagnosis.faults, [](const Fault& fault) { return is_cosmetic(fault.cause); });
  if (const auto fault =
          judgement.only_cosmetic ? check_order_roughly(wanted, actual, matcher, diagnosis) : std::nullopt) {
    diagnosis.faults.push_back(*fault);
    judgement.only_cosmetic = false;
  }
  judgement.faults = std::move(diagnosis.faults);
}

void judge_files(const Case& wanted, const Transcript& actual, Judgement& judgement) {
  for (const auto& [name, content] : wanted.expected_files) {
    const auto found = actual.files.find(name);
    const Expectation expected{content, {}, {}};
    Transcript written;
    if (found != actual.files.end()) written.output = found->second;
    const auto faults =
        diagnose(expected, written, Matcher(expected, written.output, wanted.comparison)).faults;
    if (found != actual.files.end() && faults.empty()) continue;
    Fault fault = plain_fault(Fault::Kind::file, {}, "a missing file",
                              fmt::format("Your program did not write the file {}.", in_quotes(name)));
    fault.cause = Cause::missing_output;
    if (found != actual.files.end()) {
      fault = faults.front();
      fault.kind = Fault::Kind::file;
      fault.blamed.reset();
      fault.title += " in " + visible(name);
      fault.message = fmt::format("In the file {}, line {}: {}", in_quotes(name),
                                  line_number(written.output, fault.at.actual), fault.message);
    }
    if (!judgement.divergence) {
      judgement.divergence = divergence_at(fault, content, written.output, fault.at);
      judgement.divergence->file = name;
    }
    judgement.faults.push_back(std::move(fault));
    judgement.only_cosmetic = false;
  }
}

}  // namespace

std::string describe_ending(const Ending& ending, const Limits& limits) {
  if (const auto* exited = std::get_if<Exited>(&ending))
    return fmt::format("ended with exit status {}", exited->code);
  if (const auto* signalled = std::get_if<Signalled>(&ending))
    return "crashed: " + describe_signal(signalled->signal);
  switch (std::get<Stopped>(ending)) {
    case Stopped::cpu_time:
      return fmt::format("was still running after {} of CPU time; look for a loop that never ends",
                         duration_text(limits.time));
    case Stopped::wall_time:
      return fmt::format("had not ended after {}; it was asleep, or waiting for something other than input",
                         duration_text(limits.wall_time()));
    case Stopped::memory: return fmt::format("needed more than {} of memory", size_text(limits.memory));
    case Stopped::output:
      return fmt::format("printed more than {}; look for a loop that never ends", size_text(limits.output));
    case Stopped::file_size:
      return fmt::format("wrote too much to files (the limit is {} for each, and four times that in all)",
                         size_text(limits.file_size));
    case Stopped::processes:
      return fmt::format("started too many processes or threads (the limit is {})", limits.processes);
    default: return "was stopped, because its output had already gone wrong";
  }
}

bool passes(const Case& wanted, const Transcript& actual) {
  if (!std::holds_alternative<Exited>(actual.ending) ||
      (wanted.exit_code && !actual.exited_with(*wanted.exit_code)))
    return false;
  const Matcher matcher(wanted.expected, actual.output, wanted.comparison, actual.typed);
  if (matcher.mismatch() || check_order(wanted, actual, matcher)) return false;
  Judgement of_files;
  judge_files(wanted, actual, of_files);
  return of_files.faults.empty();
}

Judgement judge(const Case& wanted, const Transcript& actual) {
  Judgement judgement;
  judgement.verdict = Verdict::pass;
  if (passes(wanted, actual)) return judgement;
  judgement.verdict = Verdict::wrong_output;
  judge_output(wanted, actual, judgement);
  const Position end{wanted.expected.output.size(), actual.output.size()};
  const std::string sentence = "Your program " + describe_ending(actual.ending, wanted.conditions.limits);
  if (!std::holds_alternative<Exited>(actual.ending)) {
    const auto [verdict, title] = classify(actual.ending);
    judgement.verdict = verdict;
    if (verdict != Verdict::wrong_output || judgement.faults.empty()) {
      judgement.faults.push_back(plain_fault(Fault::Kind::ending, end, std::string(title), sentence + "."));
      judgement.faults.back().signature = sentence;
      if (actual.met_end_of_input)
        judgement.faults.back().message += " It had asked for more input after the last line.";
    }
    if (judgement.divergence && judgement.faults.size() == 1)
      judgement.divergence->message = judgement.faults.front().message;
    return judgement;
  }
  judge_files(wanted, actual, judgement);
  if (wanted.exit_code && !actual.exited_with(*wanted.exit_code)) {
    if (judgement.faults.empty()) judgement.verdict = Verdict::wrong_exit;
    judgement.faults.push_back(plain_fault(Fault::Kind::exit_code, end, "a wrong exit status",
                                           fmt::format("{}; it should be {}.", sentence, *wanted.exit_code)));
    judgement.only_cosmetic = false;
  }
  return judgement;
}

bool has_failed(const Case& wanted, std::string_view output_so_far) {
  Transcript so_far;
  so_far.output = output_so_far.substr(0, output_so_far.rfind('\n') + 1);
  // The last row may be half written, so it counts only when it is far longer than any slip.
  constexpr std::size_t long_row = 1000;
  if (output_so_far.size() - so_far.output.size() > long_row) so_far.output = output_so_far;
  const Matcher matcher(wanted.expected, so_far.output, wanted.comparison);
  const auto first = matcher.mismatch();
  const auto& holes = wanted.expected.holes;
  // A pattern may yet match what follows. Output beyond all that is expected is left to the output limit.
  if (!first || first->expected == wanted.expected.output.size() ||
      (!holes.empty() && holes.front().offset <= first->expected))
    return false;
  const Expectation without_input{wanted.expected.output, holes, {}};
  return std::ranges::any_of(diagnose(without_input, so_far, matcher).faults, [&](const Fault& fault) {
    const bool serious = !fault.recovered || fault.cause == Cause::other || fault.cause == Cause::number;
    return serious && fault.at.actual < so_far.output.size();
  });
}

}  // namespace grader
