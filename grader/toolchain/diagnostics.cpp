#include "toolchain/diagnostics.hpp"

#include <re2/re2.h>

namespace grader {
namespace {

std::optional<Diagnostic> diagnostic_in(const std::string& line, const Build& build) {
  static const RE2 placed(R"(([^ :][^:]*):(?:(\d+):)?.*?(?i:(error|warning)): (.*?)(?: \[(-W[^\]]*)\])?)",
                          RE2::Latin1);
  static const RE2 of_the_linker(R"(\S.*(?:undefined reference|multiple definition).*)", RE2::Latin1);
  static const RE2 quoted("'([^']*)'", RE2::Latin1);
  std::string file;
  std::string number;
  std::string severity;
  Diagnostic found;
  // The driver's own lines only say that a stage failed. The quoted source is indented, and may say anything.
  if (line.starts_with("cc1") || line.starts_with("collect2")) return std::nullopt;
  if (!RE2::FullMatch(line, placed, &file, &number, &severity, &found.text, &found.option))
    return RE2::FullMatch(line, of_the_linker) ? std::optional(Diagnostic{.text = line}) : std::nullopt;
  found.severity = lower(severity) == "error" ? Diagnostic::Severity::error : Diagnostic::Severity::warning;
  found.place = build.place_of(file, parse_number<int>(number).value_or(1));
  RE2::PartialMatch(found.text, quoted, &found.subject);
  return found;
}

}  // namespace

void record_outcome(Build& build, const ToolRun& run) {
  Built& built = build.built;
  built.ok = run.ok;
  built.stopped = run.stopped;
  built.log = run.log;
  const Strings lines = lines_of(run.log);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (auto found = diagnostic_in(lines[i], build))
      built.diagnostics.emplace_back(std::move(*found)).log_line = i;
  }
}

}  // namespace grader
