#include "examine/snapshots.hpp"

#include <fmt/format.h>

#include "shim/settings.h"

namespace grader {

void set_snapshots_aside(Transcript& run) {
  const std::string mixed = std::exchange(run.output, {});
  std::string& kept = run.files[snapshots_file];
  std::size_t typed = 0;
  for (std::size_t from = 0;;) {
    const std::size_t start = std::min(mixed.find(SHIM_SNAPSHOT_START, from), mixed.size());
    const std::size_t end = mixed.find(SHIM_SNAPSHOT_END, start);
    for (; typed < run.typed.size() && (run.typed[typed].offset <= start || end == std::string::npos);
         ++typed)
      run.typed[typed].offset = run.output.size() + std::clamp(run.typed[typed].offset, from, start) - from;
    run.output.append(mixed, from, start - from);
    if (end == std::string::npos) return;
    kept += fmt::format("{}\t{}\t{}\n", run.output.size(), typed,
                        std::string_view(mixed).substr(start + 1, end - start - 1));
    from = end + 1;
  }
}

std::vector<Snapshot> snapshots_in(const Transcript& run) {
  constexpr std::size_t first_variable = 8;
  constexpr std::size_t most_variables = 24;
  constexpr std::size_t longest = 240;
  std::vector<Snapshot> snapshots;
  if (!run.files.contains(snapshots_file)) return snapshots;
  for (const std::string_view line : split(run.files.at(snapshots_file), '\n')) {
    const auto fields = split(line, '\t');
    if (fields.size() < 3) continue;
    const auto count = [&](std::size_t index) { return parse_number<std::size_t>(fields[index]); };
    Snapshot& each =
        snapshots.emplace_back(Snapshot{{.printed = count(0).value_or(0), .typed = count(1).value_or(0)}});
    each.depth = parse_number<long>(fields[2]).value_or(0);
    if (fields.size() < first_variable) continue;
    each.at.place = {std::string(fields[3]), parse_number<int>(fields[4]).value_or(0)};
    each.position = parse_number<long>(fields[5]).value_or(0);
    each.marks = fields[6];
    each.at.function = shorten(fields[7], longest);
    for (std::size_t i = first_variable; i + 2 < fields.size() && each.at.variables.size() < most_variables;
         i += 3) {
      // A local variable comes before the one that it hides.
      if (std::ranges::count(each.at.variables, fields[i], &Holding::name) == 0)
        each.at.variables.push_back(
            {shorten(fields[i], longest), shorten(fields[i + 1], longest), false, count(i + 2)});
    }
  }
  return snapshots;
}

}  // namespace grader
