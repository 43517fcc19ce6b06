#include "report/steps_page.hpp"

#include <fmt/format.h>

#include <array>

#include "report/page_view.hpp"
#include "report/word_steps.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// Its last few rows.
View turns_view(const Moment& moment, const Transcript& run) {
  constexpr int most_rows = 6;
  constexpr std::size_t most_bytes = 400;
  const std::size_t end = std::min(moment.printed, run.output.size());
  std::size_t from = end;
  for (int rows = 0;
       from > 0 && end - from < most_bytes && (rows < most_rows || run.output[from - 1] != '\n'); --from)
    rows += run.output[from - 1] == '\n' ? 1 : 0;
  View turns(View::type::list);
  const std::size_t typed = std::min(moment.typed, run.typed.size());
  for (std::size_t i = typed - std::min<std::size_t>(typed, most_rows); i < typed; ++i) {
    const TypedLine& line = run.typed[i];
    if (line.offset < from || line.offset > end) continue;
    turns.push_back(view_of({{"printed", shown(run.output.substr(from, line.offset - from))},
                             {"typed", view_of({{"text", visible(shorten(line.text, 80))}})}}));
    from = line.offset;
  }
  turns.push_back(view_of({{"printed", shown(run.output.substr(from, end - from))}, {"typed", false}}));
  return turns;
}

}  // namespace

std::string steps_html(const Mistake& mistake, const CaseStory& example) {
  const auto id = [prefix = "s" + mistake.id()](std::size_t index) {
    return fmt::format("{}-{}", prefix, index);
  };
  View steps(View::type::list);
  for (std::size_t i = 0; i < mistake.steps.size(); ++i) {
    const auto& [moment, source, around] = mistake.steps[i];
    std::array<std::string, 3> code;
    for (const SourceLine& each : around)
      code.at(each.line < source.line    ? 0
              : each.line == source.line ? 1
                                         : 2) +=
          fmt::format("{:>3}  {}\n", each.cell.cell > 0 ? each.cell.line : each.line, each.text);
    View variables(View::type::list);
    for (const Holding& each : moment.variables)
      variables.push_back(
          view_of({{"text", visible(each.name + " = " + each.value)}, {"is_changed", each.is_changed}}));
    const bool is_last = i + 1 == mistake.steps.size();
    steps.push_back(view_of({{"id", id(i)},
                             {"number", std::to_string(i + 1)},
                             {"place", shown(source.where())},
                             {"is_last", is_last},
                             {"back", shown(i == 0 ? "" : id(i - 1))},
                             {"next", shown(is_last ? "" : id(i + 1))},
                             {"follows_a_gap", moment.skipped > 0},
                             {"above", shown(code[0])},
                             {"line", shown(code[1])},
                             {"below", shown(code[2])},
                             {"variables", variables},
                             {"turns", turns_view(moment, example.actual)}}));
  }
  return mistake.steps.empty()
             ? ""
             : render_page(
                   "steps.html",
                   view_of({{"heading", heading_of_steps(mistake)},
                            {"steps", steps},
                            {"count", std::to_string(mistake.steps.size())},
                            {"has_dialogue", !example.actual.output.empty() || !example.actual.typed.empty()},
                            {"newline", "\n"}}));
}

}  // namespace grader
