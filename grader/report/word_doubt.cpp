#include "report/word_doubt.hpp"

#include <fmt/format.h>

#include "report/word_build.hpp"
#include "report/word_fault.hpp"
#include "source/python_libraries.hpp"

namespace grader {
namespace {

std::string word_want_of(const std::string& name) {
  const std::string remedy = name == "tkinter" ? "Install it (on Debian, python3-tk)"
                                               : fmt::format(
                                                     "Install it (`python3 -m pip install {}` in a virtual "
                                                     "environment on the PATH, or the system's package)",
                                                     package_of(name).value_or(name));
  return fmt::format(
      "This program imports {}, which the Python that ran it does not have. So its failures prove nothing, "
      "and those "
      "cases have no verdict. {}, and check again.{}",
      name, remedy,
      is_a_window_library(name) ? " Even then, a case in which it opens a window has no verdict." : "");
}

}  // namespace

std::string word_doubt(const Case& wanted, const Evidence& evidence, std::size_t count) {
  const Built& built = evidence.built_for(wanted.name);
  const auto found = evidence.runs.find(wanted.name);
  const Transcript run = found == evidence.runs.end() ? Transcript{} : found->second.transcript;
  const std::string error =
      run.uncaught && !run.uncaught->type.empty()
          ? fmt::format(" In case {} it {}.", wanted.name, word_ending(run, wanted.conditions.limits))
          : "";
  const auto about_the_value = [&](std::string_view why) {
    return fmt::format("Case {} has no verdict. The call returned {}, and the case expects {}. {}",
                       wanted.name, shown_value(run.returned.value_or("")),
                       shown_value(wanted.returns.value_or("")), why);
  };
  const Submission source = evidence.submission.value_or(Submission{});
  // Worked out again, since a student's evidence may have had the reason withheld after it was judged.
  switch (doubt_about(wanted, evidence)) {
    case Doubt::cannot_build:
      return fmt::format("Case {} has no verdict. {}", wanted.name, word(Unbuilt{built}).message);
    case Doubt::contender:
      return fmt::format(
          "{} was graded, but {} passes a case that it fails. It is not known which is the program, so those "
          "cases have no verdict. Hand in only one.",
          source.main(),
          source.contender == source.main() ? "a build of all the files together" : source.contender);
    case Doubt::constant:
      return fmt::format(
          "Some cases give the constant {0} another value, and the grader cannot tell where this program "
          "sets it. So its failures there prove nothing, and have no verdict. Define {0} once, by itself, "
          "outside any function.",
          built.unclear_constants.front());
    case Doubt::out_of_reach:
      return fmt::format(
          "The suite's rand and clock cannot be supplied to this program, because {}. So its failures prove "
          "nothing, and those cases have no verdict. Give source that uses the language's usual generator, "
          "or "
          "a dynamically linked program.{}",
          word(built.out_of_reach.value_or(OutOfReach{})), error);
    case Doubt::chance:
      return "This program draws random numbers that the suite cannot choose. So its failures prove nothing, "
             "and those cases have no verdict. Seed it as the task says, and draw whole numbers in one step; "
             "or have the suite list its values in "
             "`rand`." +
             error;
    case Doubt::terminal:
      return "This program needs a terminal, and was run without one, so those cases have no verdict. The "
             "suite can set `terminal: true` for its language." +
             error;
    case Doubt::prompts:
      return "The suite ignores prompts, and the grader could not see where this program waits for input. So "
             "its prompts cannot be told from its answers, and those cases have no verdict. Read input in "
             "the usual way.";
    case Doubt::window:
      return "This program opens a window, and the grader has no screen. So its failures prove nothing, and "
             "those cases have no verdict. A person must run it, unless the task asks for a program that "
             "only prints.";
    case Doubt::library: return word_want_of(run.unmet.library);
    case Doubt::rounding:
      return about_the_value(
          "Both may be rounding errors for 0. The suite can say so with `returns` or `tolerance`.");
    case Doubt::fields:
      return about_the_value("They keep their fields in other ways, so they cannot be compared.");
    default: return fmt::format("A person must judge {}, so there is no mark yet.", plural(count, "case"));
  }
}

std::string word_doubt_for_student(const Case& wanted, const Evidence& evidence) {
  const Built& built = evidence.built_for(wanted.name);
  const auto found = evidence.runs.find(wanted.name);
  const Transcript none;
  const Transcript& run = found == evidence.runs.end() ? none : found->second.transcript;
  switch (doubt_about(wanted, evidence)) {
    case Doubt::cannot_build: return word(Unbuilt{built}).message;
    case Doubt::contender: return "The grader cannot tell which of your files is the program.";
    case Doubt::constant:
      return fmt::format(
          "Some cases give the constant `{}` another value, and the grader cannot tell where your program "
          "sets it.",
          built.unclear_constants.front());
    case Doubt::out_of_reach:
      return fmt::format(
          "The grader cannot choose your program's random numbers or set its clock, because {}.",
          word(built.out_of_reach.value_or(OutOfReach{})));
    case Doubt::chance: return "Your program draws random numbers in a way that the grader cannot follow.";
    case Doubt::terminal: return "Your program needs a terminal, and the grader ran it without one.";
    case Doubt::prompts: return "The grader could not tell your program's prompts from its answers.";
    case Doubt::window: return "Your program opens a window, and the grader has no screen.";
    case Doubt::library:
      return fmt::format("Your program imports `{}`, which the machine that ran it does not have.",
                         run.unmet.library);
    case Doubt::rounding:
    case Doubt::fields:
      return fmt::format(
          "The grader cannot tell whether {}, which was returned, counts as the {} that is due.",
          shown_value(run.returned.value_or("")), shown_value(wanted.returns.value_or("")));
    default: return "The grader could not tell whether your program does what the task asks.";
  }
}

}  // namespace grader
