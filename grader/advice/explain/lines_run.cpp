#include "explain/lines_run.hpp"

#include "sketch/syntax_tree.hpp"

namespace grader {

bool has_run(const Place& place, const std::vector<Step>& steps, const Submission& submission) {
  const auto ran_within = [&](int first, int last) {
    return std::ranges::any_of(steps, [&](const Step& step) {
      return step.place.file == place.file && step.place.line >= first && step.place.line <= last;
    });
  };
  const SyntaxTree tree = syntax_tree_of(submission.text_of(place.file), submission.language.syntax);
  // The innermost comes last.
  for (auto each = tree.statements.rbegin(); each != tree.statements.rend(); ++each) {
    const int first = tree.line_of(each->span);
    const int last = tree.last_line_of(each->span);
    if (place.line < first || place.line > last) continue;
    // In `if (x) y();` the line has run even if the call has not.
    return ran_within(tree.keyword(*each) == "def" && last > first ? first + 1 : first, last);
  }
  const auto function = std::ranges::find_if(tree.functions, [&](const Definition& each) {
    return each.is_function_with_body() && each.holds(place.line);
  });
  return function == tree.functions.end() || ran_within(function->first_line, function->last_line);
}

}  // namespace grader
