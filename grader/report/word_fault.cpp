#include "report/word_fault.hpp"

#include <fmt/format.h>

#include <map>
#include <variant>

#include "model/suite.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string word_signal(int signal) {
  static const std::map<int, std::string_view> meanings{
      {4, "it ran into an illegal instruction, as when a function ends without returning its value"},
      {5, "it ran into an illegal instruction, as when a function ends without returning its value"},
      {6, "it aborted, as after an uncaught exception or a failed assertion (SIGABRT)"},
      {7, "it used memory that is not its own (SIGBUS, a bus error)"},
      {8, "it divided by zero, or took a remainder of zero (SIGFPE, an arithmetic error)"},
      {11,
       "it used memory that is not its own, as with a bad index or pointer, or endless recursion (SIGSEGV, a "
       "segmentation fault)"}};
  static const std::map<int, std::string_view> names{{1, "HUP"},   {2, "INT"},   {3, "QUIT"}, {9, "KILL"},
                                                     {13, "PIPE"}, {14, "ALRM"}, {15, "TERM"}};
  if (meanings.contains(signal)) return std::string(meanings.at(signal));
  return fmt::format("it was ended by signal {}{}", signal,
                     names.contains(signal) ? fmt::format(" (SIG{})", names.at(signal)) : "");
}

// The message is the rest of a sentence.
Words word_ending(const BadEnding& bad) {
  const Limits& limits = bad.limits;
  if (const auto& error = bad.uncaught; error && !std::holds_alternative<Stopped>(bad.ending)) {
    return {"an uncaught exception",
            fmt::format(
                "crashed with an uncaught exception: {}",
                in_quotes(error->message.empty() ? error->type : error->type + ": " + error->message, 160))};
  }
  if (const auto* exited = std::get_if<Exited>(&bad.ending))
    return {"a wrong exit status", fmt::format("ended with exit status {}", exited->code)};
  if (const auto* signalled = std::get_if<Signalled>(&bad.ending))
    return {"a crash", "crashed: " + word_signal(signalled->signal)};
  switch (std::get<Stopped>(bad.ending)) {
    case Stopped::cpu_time:
      return {"an endless or slow loop",
              fmt::format("was still running after {} of CPU time; look for a loop that never ends",
                          duration_text(limits.time))};
    case Stopped::wall_time:
      return {
          "a long pause or an endless wait",
          fmt::format("had not ended after {}; it was asleep, or waiting for something other than input. "
                      "A plain sleep is skipped, unless it is over a minute, never ends, or is among threads",
                      duration_text(limits.wall_time()))};
    case Stopped::memory:
      return {"too much memory", fmt::format("needed more than {} of memory", size_text(limits.memory))};
    case Stopped::output:
      return {"too much output",
              fmt::format("printed more than {}; look for a loop that never ends", size_text(limits.output))};
    case Stopped::file_size:
      return {"files that are too large",
              fmt::format("wrote too much to files (the limit is {} for each, and four times that in all)",
                          size_text(limits.file_size))};
    case Stopped::processes:
      return {"too many processes",
              fmt::format("started too many processes or threads (the limit is {})", limits.processes)};
    default: return {"wrong output", "was stopped, because its output had already gone wrong"};
  }
}

class Speaker {
 public:
  Speaker(const Fault& fault, Audience audience)
      : fault_(fault),
        program_(fault.snippet && fault.snippet->kind == Snippet::Kind::call
                     ? visible(shorten(join(words_of(fault.snippet->text), " "), 100))
                 : fault.snippet && fault.snippet->kind == Snippet::Kind::test ? "The test"
                 : fault.snippet                                               ? "The case's code"
                 : audience == Audience::student                               ? "Your program"
                 : audience == Audience::instructor                            ? "The program"
                                                                               : "It") {}

  Words operator()(const Difference& difference) const { return word(difference, program_); }

  Words operator()(const WrongResult& result) const { return word(result, program_, fault_.dialect); }
  Words operator()(const FailedCheck& check) const { return word(check); }
  Words operator()(const Misfit& misfit) const { return word(misfit); }
  Words operator()(const Unbuilt& unbuilt) const { return word(unbuilt); }

  Words operator()(const CutShort& cut) const {
    if (!cut.error.empty())
      return says("an error that ends the program", "ended too soon, with the error {}.",
                  in_quotes(cut.error, 160));
    return says(cut.printed_nothing ? "no output" : "an early end", "{}; it should have gone on to print {}.",
                cut.printed_nothing ? "printed nothing" : "ended too soon", in_quotes(cut.next_row));
  }

  Words operator()(const Ruling& ruling) const {
    const char* title =
        ruling.kind == Ruling::Kind::review ? "a dialogue that is not clear" : "wrong behaviour";
    return {ruling.title.empty() ? title : visible(shorten(ruling.title, 80)),
            ruling.message.empty() ? program_ + " did not do what the task asks."
                                   : visible(shorten(ruling.message, 1000))};
  }

  Words operator()(const NotWaiting& /*ended*/) const {
    return says("an early end", "ended here, where it should wait for more input.");
  }

  Words operator()(const PatternMiss& miss) const {
    if (miss.is_anywhere)
      return says("a missing or wrong answer", "prints nothing that fits the pattern {}{}.",
                  in_quotes(miss.pattern), miss.got.empty() ? "" : "; it printed " + in_quotes(miss.got));
    if (miss.is_described && miss.got.empty())
      return says("a missing reply", "printed nothing where it should print {}.", visible(miss.pattern));
    if (!miss.forbidden.empty())
      return says("a wrong reply", "should print {} here, and must not say {}.", visible(miss.pattern),
                  in_quotes(miss.forbidden));
    if (miss.is_described)
      return says("a wrong reply", "printed {} where it should print {}.", in_quotes(miss.got),
                  visible(miss.pattern));
    if (miss.got.empty())
      return says("a missing value", "printed nothing where the pattern {} should fit.",
                  visible(miss.pattern));
    return {"a different line", fmt::format("The text {} does not fit the pattern {}.", in_quotes(miss.got),
                                            visible(miss.pattern))};
  }

  Words operator()(const Misorder& order) const {
    const std::string prompt = in_quotes(order.prompt);
    switch (order.how) {
      case Misorder::How::early:
        return says("reading before prompting",
                    "reads input before it has shown {}; print (and flush) first, then read.", prompt);
      case Misorder::How::late:
        return says("printing before reading", "goes on printing after {}, where it should wait for input.",
                    prompt);
      case Misorder::How::never:
        return says("input that is never read", "never reads the line {}, which is typed after {}.",
                    in_quotes(order.typed), prompt);
      default:
        return says("a read too many",
                    "reads another line straight after {}, without printing anything in between.",
                    in_quotes(order.typed));
    }
  }

  Words operator()(const BadEnding& bad) const { return word(bad, program_); }
  Words operator()(const Withheld& withheld) const { return word(withheld, program_, fault_.dialect); }

  Words operator()(const Unmet& unmet) const { return word(unmet, program_); }

  Words operator()(const WrongStatus& status) const {
    if (status.wanted == any_failing_status)
      return says("a wrong exit status",
                  "ended with exit status 0; it should end with another, to show that it failed.");
    return says("a wrong exit status", "ended with exit status {}; it should be {}.", status.got,
                status.wanted);
  }

  Words operator()(const MissingFile& /*missing*/) const {
    return says("a missing file", "did not write the file {}.", in_quotes(fault_.file.file));
  }

  Words operator()(const WrongSeed& seed) const {
    const Words words = about_seed(seed);
    return seed.secondhand ? says(words.title, "gets other random numbers, through {}.", words.title) : words;
  }

 private:
  template <typename... Args>
  [[nodiscard]] Words says(std::string title, fmt::format_string<Args...> rest, Args&&... args) const {
    return {std::move(title), program_ + " " + fmt::format(rest, std::forward<Args>(args)...)};
  }

  [[nodiscard]] Words about_seed(const WrongSeed& seed) const {
    using enum WrongSeed::How;
    const std::string calls = fmt::format("By here {} has called rand() {}, expected {}", lower(program_),
                                          plural(seed.got, "time"), seed.wanted);
    switch (seed.how) {
      case drawn_first:
        return says("rand() before srand()", "calls rand() before it has seeded with srand(); seed first.");
      case never_seeded:
        return says("a missing srand()", "never seeded rand(); it should call srand() first (here with {}).",
                    seed.wanted);
      case seeded_again:
        return says("a repeated srand()",
                    "seeded again before drawing another number, which restarts the sequence; call srand() "
                    "once, outside the loop.");
      case seed_not_wanted:
        return says("a wrong seed", "seeded with {}, expected no call of srand().", seed.got);
      case not_seeded_again:
        return says("a missing srand()", "should have seeded again, with {}, before this number.",
                    seed.wanted);
      case no_draw:
        return says("no call of rand()",
                    "has not called rand(), which this task takes its random numbers from.");
      case too_few_draws:
        return {"too few calls of rand()", calls + "; draw a new number each time that one is due."};
      case too_many_draws:
        return {"too many calls of rand()", calls + ", so it is using other random numbers."};
      default:
        return says("a wrong seed", "seeded with {}, expected {} for this input{}.", seed.got, seed.wanted,
                    seed.from_clock ? "; this task does not seed from the time"
                                    : ", so it gets other random numbers");
    }
  }

  const Fault& fault_;
  std::string program_;
};

}  // namespace

Words word(const BadEnding& bad, const std::string& program) {
  const Words ending = word_ending(bad);
  return {ending.title,
          fmt::format("{} {}.{}", program, ending.message,
                      bad.asked_for_more ? " It had asked for more input after the last line." : "")};
}

Words word(const Fault& fault, Audience audience) {
  Words words = std::visit(Speaker(fault, audience), fault.what);
  if (fault.kind != Fault::Kind::file || std::holds_alternative<Withheld>(fault.what) ||
      std::holds_alternative<MissingFile>(fault.what))
    return words;
  if (const auto* unmet = std::get_if<Unmet>(&fault.what);
      unmet != nullptr && unmet->how == Unmet::How::missing_line)
    return {words.title + " in " + visible(fault.file.file),
            fmt::format("In the file {}: {}", in_quotes(fault.file.file), words.message)};
  return {
      words.title + " in " + visible(fault.file.file),
      fmt::format("In the file {}, line {}: {}", in_quotes(fault.file.file), fault.file.line, words.message)};
}

std::string word_ending(const Transcript& run, const Limits& limits) {
  return word_ending({run.ending, run.uncaught, limits}).message;
}

}  // namespace grader
