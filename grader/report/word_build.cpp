#include "report/word_build.hpp"

#include <fmt/format.h>

namespace grader {
namespace {

std::string why_compiler_stopped(Stopped reason) {
  const std::string limit =
      reason == Stopped::memory      ? "needed more than " + size_text(compiler_limits.memory) + " of memory"
      : reason == Stopped::cpu_time  ? "ran for more than " + duration_text(compiler_limits.time)
      : reason == Stopped::wall_time ? "waited for more than " + duration_text(compiler_limits.wall_time())
                                     : "made too much output";
  return fmt::format(
      "error: the compiler was stopped, because it {}.\nLook for an #include of something that is not a "
      "header, or a "
      "template or macro that expands without end.\n",
      limit);
}

std::string word_habit(const Habit& habit) {
  switch (habit.kind) {
    case Habit::Kind::other_name: return habit.written + " for " + habit.taken_as;
    case Habit::Kind::untyped_main: return "main without a type";
    case Habit::Kind::encoding: return habit.written + " text";
    case Habit::Kind::byte_order_mark: return "a byte-order mark";
    case Habit::Kind::crlf: return "CRLF line ends";
    default: return habit.written;
  }
}

}  // namespace

std::string log_of(const Evidence& evidence) {
  const Built& built = evidence.built();
  if (built.source_is_empty && evidence.submission)
    return evidence.submission->main() + ": error: the file is empty. Was it saved?\n";
  return (built.stopped ? why_compiler_stopped(*built.stopped) : "") + built.log;
}

Strings notes_on_build(const Evidence& evidence) {
  const Built& built = evidence.built();
  Strings notes;
  if (const auto& submission = evidence.submission; submission && !submission->rivals.empty())
    notes.push_back(fmt::format("Several files have a main(). {} was graded, and not {}.", submission->main(),
                                join(submission->rivals, ", ")));
  Strings habits;
  for (const Habit& habit : built.forgiven) habits.push_back(word_habit(habit));
  if (!habits.empty()) notes.push_back(fmt::format("Adapted for this compiler: {}.", join(habits, ", ")));
  if (!built.own_engine.empty())
    notes.push_back(fmt::format(
        "This program uses {}. Its seed is the same in every run, but its numbers are not those of rand().",
        built.own_engine));
  if (!built.left_out.empty())
    notes.push_back(
        fmt::format("The files do not build together. The program is whole with only {}, so that was graded.",
                    join(built.units, ", ")));
  return notes;
}

std::string word(const OutOfReach& reason) {
  return reason.generator.empty() ? "it is statically linked"
                                  : fmt::format("it takes its random numbers from `{}`", reason.generator);
}

}  // namespace grader
