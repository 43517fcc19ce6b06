#include "author/audit.hpp"
#include "compile/debug_info.hpp"
#include "grade/explain.hpp"
#include "support/parallel.hpp"

namespace grader {

// The compiler calls a hook at the start of each stretch of straight-line code; shim/coverage.c notes which
// ran.
std::optional<std::vector<SourceLine>> unreached_lines(Grader& grader) {
  const std::vector<Case>& cases = grader.suite().cases;
  if (!grader.reference().build_for(cases.front()).debuggable) return std::nullopt;
  const auto instrumented = grader.reference().variant({.coverage = true});
  const Build& build = instrumented->build_for(cases.front());
  if (!build.ok) return std::nullopt;
  std::string reached;
  std::mutex mutex;
  parallel_for(cases.size(), grader.jobs(), [&](std::size_t i) {
    RunRequest request = request_for(cases[i]);
    request.wanted_files = {".grader-coverage"};
    const std::string marks = instrumented->run(cases[i], request).files[".grader-coverage"];
    const std::scoped_lock lock(mutex);
    reached.resize(std::max(reached.size(), marks.size()));
    for (std::size_t at = 0; at < marks.size(); ++at)
      reached[at] = static_cast<char>(reached[at] | marks[at]);
  });
  if (reached.empty()) return std::nullopt;

  std::set<std::uint64_t> stretches{reached.size()};
  constexpr std::uint64_t to_return_address = 4;
  for (const auto& [address, symbol] : ElfFile(read_file(build.program.executable)).references()) {
    if (symbol == "__sanitizer_cov_trace_pc" && address + to_return_address < reached.size())
      stretches.insert(address + to_return_address);
  }
  const Submission& submission = *instrumented->candidate().submission();
  const DebugInfo debug(build.program.executable, submission);
  // A line's first code decides: the joins and clean-ups after it carry its number without being its work.
  std::map<Place, bool> lines;
  for (auto start = stretches.begin(); std::next(start) != stretches.end(); ++start) {
    constexpr std::uint64_t longest_call = 5;
    for (std::uint64_t address = *start; address + longest_call < *std::next(start); ++address) {
      if (const auto place = debug.place_of(address)) lines.emplace(*place, reached[*start] != 0);
    }
  }
  std::vector<SourceLine> unreached;
  for (const auto& [place, was_reached] : lines) {
    SourceLine line = was_reached ? SourceLine{} : source_line(submission, place.file, place.line);
    if (std::ranges::any_of(line.text, is_alphanumeric)) unreached.push_back(std::move(line));
  }
  return unreached;
}

}  // namespace grader
