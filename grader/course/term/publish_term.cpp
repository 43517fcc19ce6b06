#include "term/publish_term.hpp"

#include "gradebook/term_reports.hpp"
#include "os/parallel.hpp"
#include "report/pages.hpp"
#include "term/assignment_reader.hpp"
#include "term/namesakes.hpp"
#include "term/term_folder.hpp"
#include "term/term_roster.hpp"
#include "text/unicode.hpp"

namespace grader {

std::string publish_term(const fs::path& file, const fs::path& out, const std::optional<RosterFile>& roster,
                         unsigned jobs) {
  const TermPlan plan = read_term_plan(parse_yaml(read_file(file, largest_yaml_file), file));
  const MarkedAssignments assignments =
      in_order_of_deadline(read_assignments(plan, file.parent_path(), jobs));
  Gradebook book = gather_students(plan, assignments);
  find_namesakes(book);
  work_out_totals(book);
  const Trends trends = trends_in(book);
  const std::vector<TermProblem> problems = problems_of_term(book);
  const auto filled = roster ? std::optional(fill_with_totals(*roster, book)) : std::nullopt;

  std::vector<fs::path> results;
  for (const MarkedAssignment& each : assignments)
    results.push_back(file.parent_path() / each.planned.results);
  TermFolder folder(out, results);
  Strings overviews;
  for (const fs::path& each : results) overviews.push_back(fs::relative(each, out) / "index.html");
  const Json json =
      term_json(book, trends, problems, filled ? std::optional(filled->outcome) : std::nullopt, overviews);
  folder.write_sheet("gradebook.csv", gradebook_csv(book));
  if (filled) folder.write_sheet(filled->outcome.file, filled->bytes);
  parallel_for(2, jobs, [&](std::size_t i) {
    if (i == 0) folder.write("term.json", dump(json));
    if (i == 1) folder.write("index.html", term_page(plan.name, json.dump()));
  });

  std::string summary = term_summary(book, trends, problems);
  if (filled) summary += word(filled->outcome, out);
  for (const std::string& notice : folder.notices()) summary += notice + "\n";
  return summary + fmt::format("Open {} in a browser. The totals are in gradebook.csv beside it.\n",
                               visible(joined_path(out.native(), "index.html")));
}

}  // namespace grader
