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

void add_once(Strings& list, const std::string& item) {
  if (!has(list, item)) list.push_back(item);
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

std::string log_of(const Built& built, const Evidence& evidence) {
  if (built.source_is_empty && evidence.submission)
    return evidence.submission->main() + ": error: the file is empty. Was it saved?\n";
  return (built.stopped ? why_compiler_stopped(*built.stopped) : "") + built.log;
}

Strings notes_on_build(const Evidence& evidence) {
  Strings notes;
  for (const Place& change :
       evidence.submission ? evidence.submission->changes_to_provided : std::vector<Place>{})
    notes.push_back(
        fmt::format("{} is not as it was provided: line {} is changed. The provided file was used instead.",
                    change.file, change.line));
  if (const auto& submission = evidence.submission; submission && !submission->rivals.empty())
    notes.push_back(fmt::format("Several files {}. {} was graded, and not {}.",
                                submission->language.needs_entry ? "have a main()" : "could be the program",
                                submission->main(), join(submission->rivals, ", ")));
  for (const std::string& name : evidence.submission ? evidence.submission->data_files : Strings{})
    notes.push_back(fmt::format(
        "{} was handed in, but the program is not given it: it runs with only the task's own files.", name));
  Strings habits;
  for (const Built& built : evidence.builds) {
    for (const Habit& habit : built.forgiven) add_once(habits, word_habit(habit));
  }
  if (!habits.empty()) notes.push_back(fmt::format("Adapted for this compiler: {}.", join(habits, ", ")));
  for (const Built& built : evidence.builds) {
    if (!built.left_out.empty())
      add_once(notes,
               fmt::format(
                   "The files do not build together. The program is whole with only {}, so that was graded.",
                   join(built.units, ", ")));
    for (const std::string& name : built.absent_constants)
      add_once(notes,
               fmt::format(
                   "Some cases give the constant {0} another value, but the program defines no constant {0}.",
                   name));
    for (const Diagnostic& error : built.set_aside) {
      const Place place = error.place.value_or(Place{});
      add_once(notes, fmt::format(
                          "{} does not compile, so functions were called without that part.",
                          place_words(place.file, place.line,
                                      evidence.submission ? evidence.submission->cell_of(place) : InCell{})));
    }
  }
  return notes;
}

std::string word(const OutOfReach& reason) {
  return reason.generator.empty() ? "it is statically linked"
                                  : fmt::format("it takes its random numbers from `{}`", reason.generator);
}

}  // namespace grader
