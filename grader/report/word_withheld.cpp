#include <fmt/format.h>

#include "report/word_fault.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Words word_what_is_known(const Withheld& fault, const std::string& program, Dialect dialect) {
  using enum Withheld::How;
  const auto says = [&](std::string title, const std::string& rest) {
    return Words{std::move(title), fmt::format("{} {}.", program, rest)};
  };
  switch (fault.how) {
    case output:
      return fault.due.empty()
                 ? says("extra output", "prints more after all that it should")
                 : says("wrong output", "goes wrong where it should print " + in_quotes(fault.due));
    case early_end:
      return says("an early end", "ended too soon; it should have gone on to print " + in_quotes(fault.due));
    case order: return says("reading at the wrong moment", "does not wait for input where it should");
    case status: return says("a wrong exit status", "should end with exit status " + fault.due);
    case file: return says("a wrong file", "does not write " + in_quotes(fault.due) + " as it should");
    case result:
      if (fault.due.empty()) return says("an exit", "exits before the case's code has finished");
      return says("a wrong result", "does not return " + shown_value(fault.due, dialect) + ", as it should");
    case exception:
      return says("a missing exception", "does not raise " + visible(fault.due) + ", as it should");
    case ruling: return says("wrong behaviour", "did not do what the task asks");
    case ending:
      if (fault.ending.uncaught && fault.due.empty() && !std::holds_alternative<Stopped>(fault.ending.ending))
        return says("an uncaught exception", "crashed with an uncaught exception");
      return word(fault.ending, program);
    default:
      return {"a build error",
              fault.place ? fmt::format("Line {} of {} does not compile with the instructor's files.",
                                        fault.place->line, visible(base_name(fault.place->file)))
                          : "Your files do not fit the instructor's."};
  }
}

}  // namespace

Words word(const Withheld& fault, const std::string& program, Dialect dialect) {
  Words words = word_what_is_known(fault, program, dialect);
  if (!fault.needed.empty()) {
    words.message +=
        fmt::format(" The instructor's code uses {}: check that you have it, as the task gives it.",
                    visible(fault.needed));
  } else if (fault.how == Withheld::How::build && !fault.place) {
    words.message += " Check that each name, parameter and type is as the task gives it.";
  }
  words.message +=
      " This case holds the instructor's code, so more is shown only once your own files alone go wrong in "
      "the same way.";
  return words;
}

}  // namespace grader
