#include "report/word_steps.hpp"

#include <fmt/format.h>

#include "text/unicode.hpp"

namespace grader {

std::string heading_of_steps(const Mistake& mistake) {
  if (mistake.steps.empty()) return "The steps of this run could not be recorded.";
  const auto* bad = std::get_if<BadEnding>(&mistake.fault.what);
  return bad != nullptr && std::holds_alternative<Stopped>(bad->ending)
             ? "Its steps, until we stopped watching:"
             : "The last steps, and what each changed:";
}

std::vector<StepRow> rows_of_steps(const Mistake& mistake) {
  constexpr std::size_t longest_code = 52;
  const auto is_elsewhere = [&](const ShownStep& step) {
    return step.source.file != mistake.steps.front().source.file || step.source.cell.cell > 0;
  };
  const bool names_files = std::ranges::any_of(mistake.steps, is_elsewhere);
  std::vector<StepRow> rows;
  std::size_t widest = 0;
  for (const ShownStep& step : mistake.steps) {
    if (step.moment.skipped > 0) rows.push_back({" ..."});
    Strings changes;
    for (const Holding& each : step.moment.variables) {
      if (each.is_changed) changes.push_back(each.name + " = " + each.value);
    }
    rows.push_back({visible(fmt::format("{:>4}  {}",
                                        names_files ? step.source.where() : std::to_string(step.source.line),
                                        shorten(replace_all(step.source.text, "\t", " "), longest_code))),
                    visible(join(changes, ", "))});
    if (!changes.empty()) widest = std::max(widest, display_width(rows.back().code));
  }
  for (StepRow& row : rows) {
    if (!row.changes.empty()) row.code += std::string(widest + 3 - display_width(row.code), ' ');
  }
  return rows;
}

}  // namespace grader
