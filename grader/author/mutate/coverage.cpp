#include <mutex>

#include "mutate/audit.hpp"
#include "os/parallel.hpp"
#include "sketch/outline.hpp"

namespace grader {

std::optional<std::vector<SourceLine>> unreached_lines(Examiner& examiner) {
  const std::vector<Case>& cases = examiner.suite().cases;
  if (!examiner.reference().build_for(cases.front()).built.can.lines) return std::nullopt;
  const auto instrumented = examiner.reference().variant(BuildOptions::Purpose::coverage);
  std::map<const Build*, std::string> marks_of;
  std::mutex mutex;
  parallel_for(cases.size(), examiner.jobs(), [&](std::size_t i) {
    const Build& build = instrumented->build_for(cases[i]);
    if (!build.built.ok) return;
    RunRequest request = request_for(cases[i]);
    request.wanted_files = {coverage_file};
    const std::string marks = instrumented->run(cases[i], request).files[coverage_file];
    if (marks.empty()) return;
    const std::scoped_lock lock(mutex);
    std::string& reached = marks_of[&build];
    reached.resize(std::max(reached.size(), marks.size()));
    for (std::size_t at = 0; at < marks.size(); ++at)
      reached[at] = static_cast<char>(reached[at] | marks[at]);
  });
  if (marks_of.empty()) return std::nullopt;

  // A build for snippets never runs the main program.
  const Outline outline = outline_of(*instrumented->candidate().submission());
  std::map<Place, bool> lines;
  for (const auto& [build, marks] : marks_of) {
    for (const auto& line : build->toolchain->read_coverage(marks, *build)) {
      const auto is_its_main = [&](const Definition& each) {
        return each.is_main() && each.place.file == line.first.file && each.holds(line.first.line);
      };
      if (!build->options.target.has_snippets || std::ranges::none_of(outline, is_its_main))
        lines[line.first] = lines[line.first] || line.second;
    }
  }
  std::vector<SourceLine> unreached;
  for (const auto& [place, was_reached] : lines) {
    SourceLine line =
        was_reached ? SourceLine{} : source_line(*instrumented->candidate().submission(), place);
    if (std::ranges::any_of(line.text, is_alphanumeric)) unreached.push_back(std::move(line));
  }
  return unreached;
}

}  // namespace grader
