#include "explain/build_errors.hpp"

#include <stdexcept>

namespace grader {
namespace {

// The source is broken in ways that nobody can list, and a guess about it must never cost a report.
std::optional<Blunder> blunder_behind(const Diagnostic& error, const Built& built,
                                      const Submission& submission) try {
  if (auto blunder = linking_blunder(error, built.units, submission)) return blunder;
  const auto place = error.place ? error.place : error.reached_from;
  if (!place || !submission.files.contains(place->file)) return std::nullopt;
  if (auto blunder = syntax_blunder(error, *place, submission)) return blunder;
  return naming_blunder(error, *place, submission).value_or(Blunder{.place = *place});
} catch (const std::out_of_range&) {
  return std::nullopt;
}

}  // namespace

std::vector<BuildError> build_errors_of(const Built& built, const Submission& submission) {
  constexpr std::size_t most = 5;
  constexpr std::size_t most_read = 30;
  const Place start{submission.main(), 1};
  if (built.source_is_empty)
    return {{{Blunder::Kind::empty_file, start}, {}, source_line(submission, start)}};
  std::vector<BuildError> errors;
  std::size_t read = 0;
  for (const Diagnostic& said : built.ok ? built.set_aside : built.diagnostics) {
    if (!said.is_error()) continue;
    const auto blunder =
        built.stopped || ++read > most_read ? std::nullopt : blunder_behind(said, built, submission);
    if (!blunder || errors.size() == most) break;
    const bool is_repeated = std::ranges::any_of(errors, [&](const BuildError& each) {
      return each.blunder.place == blunder->place ||
             (!blunder->subject.empty() && each.blunder.subject == blunder->subject) ||
             (each.blunder.kind == Blunder::Kind::needs_namespace && blunder->kind == each.blunder.kind);
    });
    if (!is_repeated) errors.push_back({*blunder, said, source_line(submission, blunder->place)});
    if (blunder->derails()) break;
  }
  return errors;
}

}  // namespace grader
