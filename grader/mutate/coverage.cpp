#include <mutex>

#include "mutate/audit.hpp"
#include "os/parallel.hpp"

namespace grader {

std::optional<std::vector<SourceLine>> unreached_lines(Examiner& examiner) {
  const std::vector<Case>& cases = examiner.suite().cases;
  if (!examiner.reference().build_for(cases.front()).built.can.lines) return std::nullopt;
  const auto instrumented = examiner.reference().variant(BuildOptions::Purpose::coverage);
  const Build& build = instrumented->build_for(cases.front());
  if (!build.built.ok) return std::nullopt;

  std::string reached;
  std::mutex mutex;
  parallel_for(cases.size(), examiner.jobs(), [&](std::size_t i) {
    RunRequest request = request_for(cases[i]);
    request.wanted_files = {coverage_file};
    const std::string marks = instrumented->run(cases[i], request).files[coverage_file];
    const std::scoped_lock lock(mutex);
    reached.resize(std::max(reached.size(), marks.size()));
    for (std::size_t at = 0; at < marks.size(); ++at)
      reached[at] = static_cast<char>(reached[at] | marks[at]);
  });
  if (reached.empty()) return std::nullopt;

  std::vector<SourceLine> unreached;
  for (const auto& [place, was_reached] : build.toolchain->read_coverage(reached, build)) {
    SourceLine line =
        was_reached ? SourceLine{} : source_line(*instrumented->candidate().submission(), place);
    if (std::ranges::any_of(line.text, is_alphanumeric)) unreached.push_back(std::move(line));
  }
  return unreached;
}

}  // namespace grader
