#include "report/word_machine.hpp"

#include <fmt/format.h>

namespace grader {

Strings notes_on_machine(const Evidence& evidence, const Suite& suite) {
  Strings notes;
  if (evidence.tool && !evidence.tool->passed_over.empty())
    notes.push_back(fmt::format(
        "{} comes first on the PATH, but is too old, lacks a module or cannot run in the sandbox.",
        evidence.tool->passed_over));
  const auto order_went_unseen = [&](const Case& wanted) {
    const auto run = evidence.runs.find(wanted.name);
    return !wanted.hidden && wanted.comparison.order && !wanted.expected.typed.empty() &&
           run != evidence.runs.end() &&
           !std::ranges::all_of(run->second.transcript.typed, &TypedLine::seen_waiting);
  };
  if (std::ranges::any_of(suite.cases, order_went_unseen))
    notes.emplace_back(
        "The grader could not see when this program waits for input, so the order of its prompts and input "
        "was not judged.");
  return notes;
}

}  // namespace grader
